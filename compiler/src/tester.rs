//! The tester's PTX modules. Each is small, so that a run loads only what it needs.

use crate::llvm::Unit;
use crate::primitives::FOR_ANY_GPU;
use crate::{Target, abi, audit, source};
use anyhow::{Context as _, Result};
use devmath::Type;
use devmath::catalog::{MAX_ARGUMENTS, Signature};
use inkwell::context::Context;

const PTX_KERNEL_CONVENTION: u32 = 71;

/// A module with the one kernel `name`, which needs no subject, from its `piece`.
pub fn kernel(name: &str, piece: &[u8]) -> Result<String> {
    let context = Context::create();
    finish(with_kernel(&context, name, piece, "")?, name)
}

/// A module in which the harness kernel `name` calls `symbol`, inlined from `library`. The
/// symbol's signature is `callee`, which may have wider floats than the harness's.
pub fn harness(
    name: &str,
    piece: &[u8],
    signature: &Signature,
    (symbol, callee): (&str, &Signature),
    library: &[u8],
) -> Result<String> {
    let layout = define_layout(signature);
    let glue = abi::call_on_bits(signature, "devmath.subject", symbol, callee) + &layout;
    let context = Context::create();
    let unit = with_kernel(&context, name, piece, &glue)?;
    unit.link_needed(library)?;
    unit.forget_processor();
    unit.force_inline(unit.function(symbol)?);
    finish(unit, name).with_context(|| format!("in the harness of {symbol}"))
}

fn with_kernel<'c>(context: &'c Context, name: &str, piece: &[u8], glue: &str) -> Result<Unit<'c>> {
    let unit = Unit::parse(context, Target::Nvptx64, &format!("{glue}{FOR_ANY_GPU}"))?;
    unit.request(name);
    source::link_piece(&unit, piece, Target::Nvptx64)?;
    unit.function(name)?.set_call_conventions(PTX_KERNEL_CONVENTION);
    Ok(unit)
}

/// Defines the constants that specialise the harness to a signature.
fn define_layout(signature: &Signature) -> String {
    let sizes = signature.column_sizes().map(|bytes| format!("i64 {bytes}"));
    let is_float = |at| signature.arguments.get(at).is_some_and(|ty: &Type| ty.is_float());
    let floats: [_; MAX_ARGUMENTS] =
        std::array::from_fn(|at| format!("i8 {}", u8::from(is_float(at))));
    format!(
        "@devmath.sizes = constant [{} x i64] [{}]
         @devmath.floats = constant [{MAX_ARGUMENTS} x i8] [{}]\n",
        sizes.len(),
        sizes.join(", "),
        floats.join(", "),
    )
}

fn finish(unit: Unit, kernel: &str) -> Result<String> {
    unit.export_only(&[kernel])?;
    unit.forbid_jump_tables(unit.function(kernel)?);
    unit.optimise()?;
    audit::resolved(&unit.module).with_context(|| format!("{kernel} fails its audit"))?;
    unit.into_assembly()
}
