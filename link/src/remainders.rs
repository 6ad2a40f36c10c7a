//! What is known of remainders, beyond what LLVM knows.

use crate::routines::Routine;
use devmath::Type;
use inkwell::llvm_sys::core;
use inkwell::values::{AsValueRef, BasicValueEnum};

/// How the quotient is rounded, for the remainders that a second one leaves unchanged. The
/// floored ones are not among them: their result may round up to the divisor.
pub fn rounding(routine: &Routine) -> Option<&'static str> {
    match routine.name {
        "fmod" => Some("trunc"),
        "remainder" => Some("rint"),
        _ => None,
    }
}

/// A remainder by a constant power of two.
#[derive(Clone, Copy, Debug)]
pub struct ShortPath {
    ty: Type,
    rounding: &'static str,
    exponent: i32,
}

impl ShortPath {
    /// One for each lane of `divisor`, if each is a constant that allows it.
    pub fn for_lanes(routine: &Routine, divisor: BasicValueEnum) -> Option<Vec<ShortPath>> {
        let (ty, rounding) = (routine.signature.ty, rounding(routine)?);
        // The reciprocal must be normal in the type that computes.
        let limit = if ty == Type::F64 { 1022 } else { 126 };
        let path = |value: f64| {
            let exponent = (value.abs().to_bits() >> 52) as i32 - 1023;
            let is_power_of_two = value.to_bits() << 12 == 0 && exponent.abs() <= limit;
            is_power_of_two.then_some(ShortPath { ty, rounding, exponent })
        };
        constants(divisor)?.into_iter().map(path).collect()
    }

    /// Defines `result` from the typed operand `x`. Both have the library's type.
    ///
    /// Scaling by a power of two is exact unless it overflows, or underflows to something that
    /// rounds to a quotient of 0 all the same. Then the fma is exact, as its result is the
    /// remainder. Where the scaling could overflow, a large finite `x` is a multiple of the divisor.
    pub fn lines(self, result: &str, x: &str, library_type: &str) -> String {
        let (r, ShortPath { rounding, exponent, .. }) = (result, self);
        let (ty, suffix) = if self.ty == Type::F64 { ("double", "f64") } else { ("float", "f32") };
        let power = |exponent: i32| format!("0x{:016X}", ((exponent + 1023) as u64) << 52);
        let (widen, narrow) = match self.ty {
            Type::F16 => (
                format!(
                    "{r}.half = bitcast {x} to half
                     {r}.x = fpext half {r}.half to float"
                ),
                format!(
                    "{r}.narrow = fptrunc float {r}.signed to half
                     {r} = bitcast half {r}.narrow to {library_type}"
                ),
            ),
            // A remainder fits the type of its operands, so the lower half is zero.
            Type::Bf16 => (
                format!(
                    "{r}.word = bitcast {x} to i16
                     {r}.low = zext i16 {r}.word to i32
                     {r}.high = shl i32 {r}.low, 16
                     {r}.x = bitcast i32 {r}.high to float"
                ),
                format!(
                    "{r}.bits = bitcast float {r}.signed to i32
                     {r}.upper = lshr i32 {r}.bits, 16
                     {r}.narrow = trunc i32 {r}.upper to i16
                     {r} = bitcast i16 {r}.narrow to {library_type}"
                ),
            ),
            _ => (
                format!("{r}.x = bitcast {x} to {ty}"),
                format!("{r} = bitcast {ty} {r}.signed to {ty}"),
            ),
        };
        let is_large = match exponent {
            0.. => "or i1 false, false".to_owned(),
            _ => format!("fcmp oge {ty} {r}.size, {}", power(exponent + 53)),
        };
        format!(
            "{widen}
             {r}.size = call {ty} @llvm.fabs.{suffix}({ty} {r}.x)
             {r}.scaled = fmul {ty} {r}.size, {}
             {r}.quotient = call {ty} @llvm.{rounding}.{suffix}({ty} {r}.scaled)
             {r}.negated = fneg {ty} {r}.quotient
             {r}.rest = call {ty} @llvm.fma.{suffix}({ty} {r}.negated, {ty} {}, {ty} {r}.size)
             {r}.is_large = {is_large}
             {r}.zero = fmul {ty} {r}.size, 0.0
             {r}.chosen = select i1 {r}.is_large, {ty} {r}.zero, {ty} {r}.rest
             {r}.sign = call {ty} @llvm.copysign.{suffix}({ty} 1.0, {ty} {r}.x)
             {r}.signed = fmul {ty} {r}.chosen, {r}.sign
             {narrow}\n",
            power(-exponent),
            power(exponent),
        )
    }
}

/// The value of each lane of a constant.
fn constants(value: BasicValueEnum) -> Option<Vec<f64>> {
    // SAFETY: the value is alive, and each call is given the kind of constant that it needs.
    unsafe {
        let lanes = match value {
            BasicValueEnum::VectorValue(vector) if vector.is_const() => {
                (0..vector.get_type().get_size())
                    .map(|lane| core::LLVMGetAggregateElement(value.as_value_ref(), lane))
                    .collect()
            }
            _ => vec![value.as_value_ref()],
        };
        let number = |lane| {
            let lane = core::LLVMIsAConstantFP(lane);
            (!lane.is_null()).then(|| core::LLVMConstRealGetDouble(lane, &mut 0))
        };
        lanes.into_iter().map(number).collect()
    }
}
