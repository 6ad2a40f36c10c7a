//! The functions of a whole array, which only the IR for nvptx64 has: `T (i32 count, T* values)`.

use super::{definition, ptx};
use crate::Target;
use crate::abi::llvm_type;
use crate::ir::Node;
use crate::library::optimised;
use crate::lower::lower;
use anyhow::{Context as _, Result};
use devmath::Type;
use devmath::catalog::{LETTERS, is_built};
use inkwell::context::Context;

/// One of them in one type.
#[derive(Clone, Copy, Debug)]
pub struct ArrayExport {
    /// The name in Rust.
    pub name: &'static str,
    /// The type of the values and of the result.
    pub ty: Type,
}

impl ArrayExport {
    /// Those that this build has.
    pub fn all() -> impl Iterator<Item = ArrayExport> {
        let names = ["norm", "rnorm"].into_iter().filter(|name| is_built(name));
        names.flat_map(|name| [Type::F32, Type::F64].map(|ty| ArrayExport { name, ty }))
    }

    /// The public name, which is also that of its entry point.
    pub fn symbol(self) -> String {
        format!("devmath_{}_{}", self.name, self.ty)
    }

    /// Its text, in the form that [`function`](super::function) gives.
    pub fn text(self, piece: &[u8]) -> Result<String> {
        let (context, symbol, float) = (Context::create(), self.symbol(), llvm_type(self.ty));
        let [count, values, ..] = LETTERS;
        let prototype = format!("{float} @{symbol}(i32 %{count}, {float}* %{values})");
        let declaration = format!("declare {prototype}");
        let unit = optimised(
            &context,
            Target::Nvptx64,
            (&symbol, self.ty == Type::F64),
            &declaration,
            piece,
        )?;
        let function = Node::of_function(&unit.module, unit.function(&symbol)?);
        let mut body = lower(function, None).with_context(|| format!("in {symbol}"))?;
        ptx::pin(&mut body)?;
        Ok(definition(Target::Nvptx64, &prototype, &body))
    }
}
