//! The catalog's rows for this family. Each takes its other fields from the plain function's row.

use super::gamma::{self, WithSign};
use super::trigonometric::{self, Both};
use super::{Ziv, error_function, exponential, inverse, logarithm, root};

/// A CPU's first step is in `f64` anyway, so there the tester's variant is the same code.
const ON_DEVICE: bool = cfg!(devmath_llvm);

/// A row is `cr_name<Types>(arguments) -> (results) = family::plain by Formula`, with `in Kernel` after that
/// if another kernel than [`Ziv`] takes the formula.
macro_rules! rounded {
    ($dollar:tt $(
        $name:ident<$class:ident> $arguments:tt -> $results:tt = $family:ident::$plain:ident by $formula:ty $(, in $kernel:ident)?;
    )*) => {
        catalog! { $dollar rounded_kernels; $(
            #[doc = concat!("[`", stringify!($plain), "`], correctly rounded: to nearest, with ties to even.")]
            fn $name<T: $class> $arguments -> $results {
                kernel: kernel!($($kernel)?, $formula, T, false),
                variants: [double: kernel!($($kernel)?, $formula, T, ON_DEVICE)],
                bound: Rounded,
                plain: Some(stringify!($plain)),
                everyday: row(crate::$family::catalog::ROWS, stringify!($plain)).everyday,
            }
        )*}
    };
}

macro_rules! kernel {
    (, $($parameters:tt)*) => { Ziv<$($parameters)*> };
    ($kernel:ident, $($parameters:tt)*) => { $kernel<$($parameters)*> };
}

const fn row(
    rows: &'static [crate::catalog::Function],
    name: &str,
) -> &'static crate::catalog::Function {
    let mut index = 0;
    while !rows[index].name.eq_ignore_ascii_case(name) {
        index += 1;
    }
    &rows[index]
}

rounded! { $
    cr_exp<Native>(x: T) -> (result: T) = exponential::exp by exponential::Exp;
    cr_exp2<Native>(x: T) -> (result: T) = exponential::exp2 by exponential::Exp2;
    cr_exp10<Native>(x: T) -> (result: T) = exponential::exp10 by exponential::Exp10;
    cr_expm1<Native>(x: T) -> (result: T) = exponential::expm1 by exponential::Expm1;
    cr_exp2m1<Native>(x: T) -> (result: T) = exponential::exp2m1 by exponential::Exp2m1;
    cr_exp10m1<Native>(x: T) -> (result: T) = exponential::exp10m1 by exponential::Exp10m1;
    cr_sinh<Native>(x: T) -> (result: T) = exponential::sinh by exponential::Sinh;
    cr_cosh<Native>(x: T) -> (result: T) = exponential::cosh by exponential::Cosh;
    cr_tanh<Native>(x: T) -> (result: T) = exponential::tanh by exponential::Tanh;

    cr_cbrt<Native>(x: T) -> (result: T) = root::cbrt by root::Cbrt;
    cr_rsqrt<Native>(x: T) -> (result: T) = root::rsqrt by root::Rsqrt;
    cr_hypot<Native>(x: T, y: T) -> (result: T) = root::hypot by root::Hypot;

    cr_erf<Native>(x: T) -> (result: T) = error_function::erf by error_function::Erf;
    cr_erfc<Native>(x: T) -> (result: T) = error_function::erfc by error_function::Erfc;

    cr_tgamma<Single>(x: T) -> (result: T) = gamma::tgamma by gamma::Tgamma;
    cr_lgamma<Single>(x: T) -> (result: T) = gamma::lgamma by gamma::Lgamma;
    cr_lgamma_r<Single>(x: T) -> (result: T, sign: i32) = gamma::lgamma_r by gamma::Lgamma, in WithSign;

    cr_log<Native>(x: T) -> (result: T) = logarithm::log by logarithm::Log;
    cr_log2<Native>(x: T) -> (result: T) = logarithm::log2 by logarithm::Log2;
    cr_log10<Native>(x: T) -> (result: T) = logarithm::log10 by logarithm::Log10;
    cr_log1p<Native>(x: T) -> (result: T) = logarithm::log1p by logarithm::Log1p;
    cr_log2p1<Native>(x: T) -> (result: T) = logarithm::log2p1 by logarithm::Log2p1;
    cr_log10p1<Native>(x: T) -> (result: T) = logarithm::log10p1 by logarithm::Log10p1;
    cr_asinh<Native>(x: T) -> (result: T) = logarithm::asinh by logarithm::Asinh;
    cr_acosh<Native>(x: T) -> (result: T) = logarithm::acosh by logarithm::Acosh;
    cr_atanh<Native>(x: T) -> (result: T) = logarithm::atanh by logarithm::Atanh;
    cr_pow<Native>(x: T, y: T) -> (result: T) = logarithm::pow by logarithm::Pow;
    cr_powr<Native>(x: T, y: T) -> (result: T) = logarithm::powr by logarithm::Powr;
    cr_pown<Native>(x: T, n: i32) -> (result: T) = logarithm::pown by logarithm::Pown;
    cr_rootn<Native>(x: T, n: i32) -> (result: T) = logarithm::rootn by logarithm::Rootn;

    cr_sin<Native>(x: T) -> (result: T) = trigonometric::sin by trigonometric::Sin;
    cr_cos<Native>(x: T) -> (result: T) = trigonometric::cos by trigonometric::Cos;
    cr_tan<Native>(x: T) -> (result: T) = trigonometric::tan by trigonometric::Tan;
    cr_sinpi<Native>(x: T) -> (result: T) = trigonometric::sinpi by trigonometric::Sinpi;
    cr_cospi<Native>(x: T) -> (result: T) = trigonometric::cospi by trigonometric::Cospi;
    cr_tanpi<Native>(x: T) -> (result: T) = trigonometric::tanpi by trigonometric::Tanpi;
    cr_sincos<Native>(x: T) -> (sine: T, cosine: T) = trigonometric::sincos by trigonometric::Sincos, in Both;

    cr_asin<Native>(x: T) -> (result: T) = inverse::asin by inverse::Asin;
    cr_acos<Native>(x: T) -> (result: T) = inverse::acos by inverse::Acos;
    cr_atan<Native>(x: T) -> (result: T) = inverse::atan by inverse::Atan;
    cr_atan2<Native>(y: T, x: T) -> (result: T) = inverse::atan2 by inverse::Atan2;
    cr_asinpi<Native>(x: T) -> (result: T) = inverse::asinpi by inverse::Asinpi;
    cr_acospi<Native>(x: T) -> (result: T) = inverse::acospi by inverse::Acospi;
    cr_atanpi<Native>(x: T) -> (result: T) = inverse::atanpi by inverse::Atanpi;
    cr_atan2pi<Native>(y: T, x: T) -> (result: T) = inverse::atan2pi by inverse::Atan2pi;
}
