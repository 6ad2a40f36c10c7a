//! The library's functions: each is compiled alone, then all are joined.

use crate::llvm::{Unit, load_lazily};
use crate::primitives::FOR_ANY_GPU;
use crate::{Target, abi, audit, source};
use anyhow::{Context as _, Result};
use devmath::Type;
use devmath::catalog::{Bound, DOUBLE_IMPLEMENTATION, Instance, Signature};
use inkwell::context::Context;
use inkwell::module::Linkage;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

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
        Instance::all().flat_map(|instance| {
            let exported = Vec::from_iter(instance.function.exported_implementations());
            // In `f64` there is only one first step.
            let is_alike =
                move |it| it == DOUBLE_IMPLEMENTATION && instance.signature.ty == Type::F64;
            let names = (instance.function.implementations())
                .filter(move |&it| !exported.contains(&it) && !is_alike(it));
            names.map(move |implementation| Export { instance, implementation })
        })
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

    /// Whether it has `f64` on every device. A 16-bit function of several arguments settles doubts in it.
    pub(crate) fn needs_f64(self) -> bool {
        let Signature { ty, arguments, .. } = *self.instance.signature;
        let has_doubts = ty.bits() == 16 && arguments.len() > 1;
        ty == Type::F64
            || self.implementation == DOUBLE_IMPLEMENTATION
            || self.instance.bound() == Bound::Rounded && has_doubts
    }

    /// The correctly rounded form, if there is one.
    pub fn rounded(self) -> Export {
        Export { instance: self.instance.rounded(), ..self }
    }

    /// Optimises and audits the function, from the `piece` of its entry point, to bitcode.
    pub fn compile(self, target: Target, piece: &[u8]) -> Result<Vec<u8>> {
        let context = Context::create();
        let answers = if target == Target::Nvptx64 { FOR_ANY_GPU } else { "" };
        Ok(self.optimised(&context, target, self.instance.signature, piece, answers)?.bitcode())
    }

    /// One optimiser and one data layout serve every target, since rustc's stack variables do
    /// not suit AMD's. Lowering moves the arrays that remain. `answers` defines primitives that the target leaves open.
    pub(crate) fn optimised<'c>(
        self,
        context: &'c Context,
        target: Target,
        signature: &Signature,
        piece: &[u8],
        answers: &str,
    ) -> Result<Unit<'c>> {
        let symbol = self.symbol();
        let wrapper = abi::typed_from_raw(signature, &symbol, &self.entry()) + answers;
        optimised(context, target, (&symbol, self.needs_f64()), &wrapper, piece)
    }
}

/// The audited function `symbol`, which `glue` defines or takes from `piece`.
pub(crate) fn optimised<'c>(
    context: &'c Context,
    target: Target,
    (symbol, needs_f64): (&str, bool),
    glue: &str,
    piece: &[u8],
) -> Result<Unit<'c>> {
    let unit = Unit::parse(context, Target::Nvptx64, glue)?;
    source::link_piece(&unit, piece, target)?;
    unit.export_only(&[symbol])?;
    unit.allow_call(unit.function(symbol)?);
    unit.optimise()?;
    audit::portable(&unit.module).with_context(|| format!("{symbol} fails its audit"))?;
    // A function that asks is audited where the answer is no.
    if !needs_f64 && unit.module.get_function("dvm_has_fast_f64").is_none() {
        audit::free_of_f64(unit.function(symbol)?)?;
    }
    share_tables(&unit);
    Ok(unit)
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

/// The library as source text, in parts that can be left out.
#[derive(Default)]
pub struct Text {
    /// All of it.
    pub whole: String,
    /// The bytes of each part, and the functions that need it. All need a part that names none.
    pub parts: Vec<(Range<usize>, Vec<&'static str>)>,
}

impl Text {
    pub(crate) fn push(&mut self, text: &str, needed_by: &[&'static str]) {
        let start = self.whole.len();
        self.whole += text;
        match self.parts.last_mut() {
            Some((bytes, names)) if names == needed_by => bytes.end = self.whole.len(),
            _ => self.parts.push((start..self.whole.len(), needed_by.to_vec())),
        }
    }
}

/// The PTX of `functions`, which are [`Export::all`] compiled for [`Target::Nvptx64`].
pub fn ptx(functions: &[Vec<u8>]) -> Result<Text> {
    let (context, mut users) = (Context::create(), HashMap::<String, Vec<&str>>::new());
    for (export, bitcode) in Export::all().zip(functions) {
        let module = load_lazily(&context, bitcode)?;
        let tables = module.get_globals().map(|table| table.get_name().to_string_lossy().into());
        for name in tables.chain([export.symbol()]) {
            users.entry(name).or_default().push(export.instance.function.name);
        }
    }
    // LLVM prints the module whole: a comment before each function, and one line for each table.
    let (mut text, mut function) = (Text::default(), &Vec::new());
    for line in join(&context, functions)?.into_assembly()?.split_inclusive('\n') {
        if let Some(symbol) = line.strip_prefix("\t// .globl\t") {
            function = users.get(symbol.trim_end()).context("the PTX has an unknown symbol")?;
        }
        let table = line.strip_prefix(".global ");
        let table = table.and_then(|it| it.split([' ', '[']).find_map(|word| users.get(word)));
        text.push(line, table.unwrap_or(function));
    }
    Ok(text)
}
