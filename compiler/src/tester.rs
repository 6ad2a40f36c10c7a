//! The tester's PTX modules. Each is small, so that a run loads only what it needs.

use crate::llvm::Unit;
use crate::{Source, abi, audit};
use anyhow::{Context as _, Result};
use devmath::Type;
use devmath::catalog::Signature;
use inkwell::context::Context;

const PTX_KERNEL_CONVENTION: u32 = 71;

/// Compiles the kernels of `devmath-entries`.
pub struct Tester<'a>(pub &'a Source);

impl Tester<'_> {
    /// A module with the one kernel `name`, which needs no subject.
    pub fn kernel(&self, name: &str) -> Result<String> {
        let context = Context::create();
        let unit = self.with_kernel(&context, name, "")?;
        finish(unit, name)
    }

    /// A module in which the harness kernel `name` calls `symbol`, inlined from `library`.
    pub fn harness(
        &self,
        name: &str,
        signature: &Signature,
        symbol: &str,
        library: &[u8],
    ) -> Result<String> {
        let layout = define_layout(signature);
        let glue = abi::raw_from_typed(signature, "devmath.subject", symbol) + &layout;
        let context = Context::create();
        let unit = self.with_kernel(&context, name, &glue)?;
        unit.link_needed(library)?;
        unit.forget_processor();
        unit.force_inline(unit.function(symbol)?);
        finish(unit, name).with_context(|| format!("in the harness of {symbol}"))
    }

    fn with_kernel<'c>(&self, context: &'c Context, name: &str, glue: &str) -> Result<Unit<'c>> {
        let unit = Unit::parse(context, self.0.target, glue)?;
        unit.request(name);
        unit.link_needed(&self.0.bitcode)?;
        unit.function(name)?.set_call_conventions(PTX_KERNEL_CONVENTION);
        Ok(unit)
    }
}

/// Defines the constants that specialise the harness to a signature.
fn define_layout(signature: &Signature) -> String {
    let sizes = signature.sizes().map(|bytes| format!("i64 {bytes}")).join(", ");
    let is_float =
        |position| signature.arguments.get(position).is_some_and(|ty: &Type| ty.is_float());
    let floats =
        [0, 1, 2].map(|position| format!("i8 {}", u8::from(is_float(position)))).join(", ");
    format!(
        "@devmath.sizes = constant [5 x i64] [{sizes}]
         @devmath.floats = constant [3 x i8] [{floats}]\n"
    )
}

fn finish(unit: Unit, kernel: &str) -> Result<String> {
    unit.export_only(&[kernel])?;
    unit.forbid_jump_tables(unit.function(kernel)?);
    unit.optimise()?;
    audit::resolved(&unit.module).with_context(|| format!("{kernel} fails its audit"))?;
    unit.into_assembly()
}
