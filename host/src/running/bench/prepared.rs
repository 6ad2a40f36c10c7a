//! A prepared divisor against the plain function, with one divisor for every case.

use devmath::catalog::{Instance, PREPARED_IMPLEMENTATION};
use devmath_ctest::Case;
use devmath_ctest::format::Format;
use devmath_ctest::padded;

/// The name and bits of an ordinary divisor and of a power of two, if `instance` can prepare them.
pub fn divisors(instance: Instance) -> Vec<(&'static str, u64)> {
    if !instance.function.variants.contains(&PREPARED_IMPLEMENTATION) {
        return Vec::new();
    }
    let ty = instance.signature.ty;
    let bits = |value: u8| match ty.is_float() {
        true => Format::of(ty).from_f64(value.into()),
        false => value.into(),
    };
    vec![("all by 7", bits(7)), ("all by 8", bits(8))]
}

pub fn with_divisor(cases: &[Case], divisor: u64) -> Vec<Case> {
    cases.iter().map(|&[x, ..]| padded([x, divisor])).collect()
}
