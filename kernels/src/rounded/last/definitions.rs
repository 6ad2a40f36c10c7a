//! Each function's magnitude, or its negative, in forms that do not cancel.

use super::Defined;
use super::coefficients::{LOG2_10, LOG10_2, ONE_OVER_PI};
use super::long::Long;
use super::program::{Program, Recorder, Table, Term};
use crate::rounded::{error_function, exponential, gamma, inverse, logarithm, root, trigonometric};

macro_rules! program {
    ($precision:expr, ($x:ident $(, $y:ident)?) $definition:expr) => {{
        const TABLE: Table = {
            let recorder = Recorder::new($precision);
            let $x = recorder.argument(0);
            $(let $y = recorder.argument(1);)?
            $definition.finished()
        };
        const WORDS: &[u32] = &TABLE.words::<{ TABLE.length }>();
        TABLE.program(WORDS)
    }};
}

macro_rules! definitions {
    ($($family:ident::$formula:ident $arguments:tt = $definition:expr;)*) => {$(
        impl Defined for $family::$formula {
            const PROGRAMS: [Program<'static>; 2] = [
                program!(f32::MANTISSA_DIGITS, $arguments $definition),
                program!(f64::MANTISSA_DIGITS, $arguments $definition),
            ];
        }
    )*};
}

definitions! {
    exponential::Exp(x) = x.exp();
    exponential::Exp2(x) = x.exp2();
    exponential::Exp10(x) = x.by(LOG2_10).exp2();
    exponential::Expm1(x) = x.expm1();
    exponential::Exp2m1(x) = x.exp2m1();
    exponential::Exp10m1(x) = x.by(LOG2_10).exp2m1();
    exponential::Sinh(x) = {
        let excess = x.abs().expm1();
        excess.plus(excess.over(excess.plus_integer(1))).half()
    };
    exponential::Cosh(x) = {
        let power = x.exp();
        power.plus(power.reciprocal()).half()
    };
    exponential::Tanh(x) = {
        let excess = x.plus(x).expm1();
        excess.over(excess.plus_integer(2))
    };

    root::Cbrt(x) = x.power(x.constant(Long::ONE.times_ratio(1, 3)));
    root::Rsqrt(x) = x.root_reciprocal();
    root::Hypot(x, y) = x.square().plus(y.square()).root();

    error_function::Erf(x) = x.error_functions().0;
    error_function::Erfc(x) = {
        let tail = x.error_functions().1;
        x.if_negative(x.integer(2).minus(tail), tail)
    };

    gamma::Tgamma(x) = x.log_gamma().exp();
    gamma::Lgamma(x) = x.log_gamma();

    logarithm::Log(x) = x.log_plus(0);
    logarithm::Log2(x) = x.log2_plus(0);
    logarithm::Log10(x) = x.log2_plus(0).by(LOG10_2);
    logarithm::Log1p(x) = x.log_plus(1);
    logarithm::Log2p1(x) = x.log2_plus(1);
    logarithm::Log10p1(x) = x.log2_plus(1).by(LOG10_2);
    logarithm::Asinh(x) = {
        let square = x.square();
        square.over(square.plus_integer(1).root().plus_integer(1)).plus(x.abs()).log_plus(1)
    };
    logarithm::Acosh(x) = {
        let excess = x.plus_integer(-1);
        excess.times(x.plus_integer(1)).root().plus(excess).log_plus(1)
    };
    logarithm::Atanh(x) = {
        let x = x.abs();
        x.plus(x).over(x.integer(1).minus(x)).log_plus(1).half()
    };
    logarithm::Pow(x, y) = x.power(y);
    logarithm::Powr(x, y) = x.power(y);
    logarithm::Pown(x, n) = x.power(n);
    logarithm::Rootn(x, n) = x.power(n.reciprocal());

    trigonometric::Sin(x) = x.sine(0);
    trigonometric::Cos(x) = x.sine(1);
    trigonometric::Tan(x) = x.sine(0).over(x.sine(1));
    trigonometric::Sinpi(x) = x.sine_pi(0);
    trigonometric::Cospi(x) = x.sine_pi(1);
    trigonometric::Tanpi(x) = x.sine_pi(0).over(x.sine_pi(1));

    inverse::Asin(x) = x.angle(other_side(x));
    inverse::Acos(x) = other_side(x).angle(x);
    inverse::Atan(x) = x.angle(x.integer(1));
    // Where y / x is a subnormal midpoint, the angle is just below it, and is no tie.
    inverse::Atan2(y, x) = y.angle(x).nudged(-2);
    inverse::Asinpi(x) = x.angle(other_side(x)).by(ONE_OVER_PI);
    inverse::Acospi(x) = other_side(x).angle(x).by(ONE_OVER_PI);
    inverse::Atanpi(x) = x.angle(x.integer(1)).by(ONE_OVER_PI);
    inverse::Atan2pi(y, x) = y.angle(x).by(ONE_OVER_PI);
}

/// sqrt(1 - x^2).
const fn other_side(x: Term) -> Term {
    x.integer(1).minus(x.square()).root()
}
