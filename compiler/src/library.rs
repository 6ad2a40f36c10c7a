//! The library's functions: each is compiled alone, then all are joined.

use crate::llvm::Unit;
use crate::{Target, abi, audit, source};
use anyhow::{Context as _, Result};
use devmath::Type;
use devmath::catalog::{Instance, PREPARED_IMPLEMENTATION, Signature};
use inkwell::context::Context;
use inkwell::module::Linkage;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// One public symbol of the library.
#[derive(Clone, Copy, Debug)]
pub struct Export {
    /// The function and its types.
    pub instance: Instance,
    /// `devmath`, or a variant.
    pub implementation: &'static str,
}

impl Export {
    /// Every symbol, in the catalog's order.
    pub fn all() -> impl Iterator<Item = Export> {
        Instance::all().flat_map(|instance| {
            let names = instance.function.exported_implementations();
            names.map(move |implementation| Export { instance, implementation })
        })
    }

    /// The variants that only the tester uses, which no artifact holds.
    pub fn for_tests() -> impl Iterator<Item = Export> {
        Instance::all()
            .filter(|instance| instance.function.variants.contains(&PREPARED_IMPLEMENTATION))
            .map(|instance| Export { instance, implementation: PREPARED_IMPLEMENTATION })
    }

    /// The public name.
    pub fn symbol(self) -> String {
        self.instance.symbol(self.implementation).to_string()
    }

    /// The name of its entry point in the [`Source`](crate::Source).
    pub fn entry(self) -> String {
        let Instance { function, signature } = self.instance;
        format!("raw.{}.{}.{}", function.name, self.implementation, signature.ty)
    }

    /// Optimises and audits the function, from the `piece` of its entry point, to bitcode.
    pub fn compile(self, target: Target, piece: &[u8]) -> Result<Vec<u8>> {
        let context = Context::create();
        Ok(self.optimised(&context, target, self.instance.signature, piece)?.bitcode())
    }

    /// One optimiser and one data layout serve every target, since rustc's stack variables do
    /// not suit AMD's. None is left afterwards.
    pub(crate) fn optimised<'c>(
        self,
        context: &'c Context,
        target: Target,
        signature: &Signature,
        piece: &[u8],
    ) -> Result<Unit<'c>> {
        let symbol = self.symbol();
        let wrapper = abi::typed_from_raw(signature, &symbol, &self.entry());
        let unit = Unit::parse(context, Target::Nvptx64, &wrapper)?;
        source::link_piece(&unit, piece, target)?;
        unit.export_only(&[&symbol])?;
        unit.allow_call(unit.function(&symbol)?);
        unit.optimise()?;
        audit::portable(&unit.module).with_context(|| format!("{symbol} fails its audit"))?;
        if signature.ty != Type::F64 {
            audit::free_of_f64(unit.function(&symbol)?)?;
        }
        share_tables(&unit);
        Ok(unit)
    }
}

/// Names each table by its contents, so that joining functions leaves one copy of it.
fn share_tables(unit: &Unit) {
    for table in unit.module.get_globals() {
        let contents = table.get_initializer().map(|value| value.to_string());
        let hash = BuildHasherDefault::<DefaultHasher>::new();
        let hash = hash.hash_one((contents, table.get_alignment()));
        table.set_name(&format!("devmath_table_{hash:016x}"));
        table.set_linkage(Linkage::LinkOnceODR);
    }
}

/// Joins results of [`Export::compile`].
pub(crate) fn join<'c>(context: &'c Context, functions: &[Vec<u8>]) -> Result<Unit<'c>> {
    let unit = Unit::empty(context)?;
    // Each link walks the whole of its destination.
    for group in functions.chunks(functions.len().isqrt().max(1)) {
        let part = Unit::empty(context)?;
        group.iter().try_for_each(|function| part.link(function))?;
        unit.link(&part.bitcode())?;
    }
    unit.module.get_globals().for_each(|table| table.set_linkage(Linkage::Internal));
    Ok(unit)
}

/// The PTX of `functions`, which were compiled for [`Target::Nvptx64`].
pub fn ptx(functions: &[Vec<u8>]) -> Result<String> {
    join(&Context::create(), functions)?.into_assembly()
}
