//! A prepared divisor against the plain function, with one divisor for every case.

use super::cpu::Run;
use crate::backend::native::split;
use devmath::catalog::{Instance, PREPARED_IMPLEMENTATION, kernels};
use devmath::kernel::Kernel;
use devmath::machine::Simd;
use devmath::{Divisor, Scalar, bf16, f16};
use devmath_ctest::Case;
use devmath_ctest::format::Format;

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
    cases.iter().map(|&[x, ..]| [x, divisor, 0]).collect()
}

/// The slice form of a [`Divisor`] made from a table's first `y`.
pub fn slices(instance: Instance) -> Run {
    macro_rules! return_if_chosen {
        ($function:ident, prepared, $ty:ident) => {
            if const { devmath::catalog::is_built(stringify!($function)) }
                && (instance.function.name, instance.signature.ty)
                    == (stringify!($function), $ty::TYPE)
            {
                type Subject = kernels::$function::prepared<$ty>;
                return Box::new(|table| {
                    let divisor = Divisor::new($ty::from_raw(table.row(0).0[1]));
                    let ((x, _), first, second) =
                        split::<($ty, $ty), <Subject as Kernel>::Output>(table);
                    Subject::slices_by(Simd::WIDEST, x, &divisor, first, second);
                });
            }
        };
        ($($other:tt)*) => {};
    }
    devmath::for_each_kernel!(return_if_chosen);
    unreachable!("{instance} has no prepared divisor")
}
