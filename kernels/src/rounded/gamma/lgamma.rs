//! ln |gamma(x)| = F - ln |d|, or if x is reflected, ln |d / sin(pi x)| - F.
//!
//! From 3 on it is F alone. Below that the terms cancel next to the zeros: at 1, at 2 and below -2.
//! The error there is absolute, and the first step's bound grows as the result shrinks. No `f32` but 1
//! and 2 has a result under 2^-25, so the last step's absolute 2^-103 leaves over 75 bits.

use super::stirling::{LEAST, is_reflected, stirling};
use crate::approx::{Biased, OfOne};
use crate::gamma::{self as plain, LgammaWithSign};
use crate::kernel::{Kernel, Profile};
use crate::machine::Machine;
use crate::rounded::exponential::reduction::E;
use crate::rounded::last::Defined;
use crate::rounded::logarithm::reduction::{Logarithm, is_reducible};
use crate::rounded::trigonometric::sine_pi;
use crate::rounded::{Formula, One, Precision, Value, Ziv};
use crate::types::{Native, Single};
use core::marker::PhantomData;

pub struct Lgamma;

impl Formula for Lgamma {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Lgamma, T>;
    const FIRST_BITS: i32 = 40;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let (of, is_reflected) = (P::Word::of, is_reflected(x));
        let (log, product) = stirling::<P>(machine, x);
        if x >= of(LEAST) {
            return Value::of(log);
        }
        let divisor = match is_reflected {
            true => product.over(machine, sine_pi(machine, x, of(1.0))),
            false => product,
        };
        let divisor = divisor.times_sign(divisor.high);
        // A pole makes the quotient infinite or a NaN.
        let is_finite = divisor.high < of(f64::INFINITY);
        let difference = (log - Logarithm::of_wide(divisor).to_base::<E>(machine)).normalised();

        let absolute = machine.fma(log.high.abs(), of(1.0 / 16.0), of(1.0));
        let relative = Biased::binade(difference.high.abs(), of(1.0)).unscale_normal(absolute);
        Value::of(if is_reflected { -difference } else { difference })
            .with_error_times(relative + of(1.0))
            .only_if(is_reducible(divisor.high))
            .exactly_if((x == of(1.0)) | (x == of(2.0)), of(0.0))
            .exactly_if(is_reflected & !is_finite, of(f64::INFINITY))
    }

    #[inline(always)]
    fn is_plain_right<T: Native>(_: impl Machine, (x,): (T,)) -> bool {
        (x == T::of(1.0)) | (x == T::of(2.0))
    }
}

/// The kernel of `cr_lgamma_r`: that of `F`, with the plain function's sign.
pub struct WithSign<F, T, const IN_DOUBLES: bool>(PhantomData<(F, T)>);

#[inline(always)]
fn sign<T: Single>(machine: impl Machine, arguments: (T,)) -> i32 {
    LgammaWithSign::general(machine, arguments).1
}

impl<F: Defined<Shape = One>, T: Single, const IN_DOUBLES: bool> Kernel
    for WithSign<F, T, IN_DOUBLES>
{
    type Arguments = (T,);
    type Output = (T, i32);
    const PROFILE: Profile = Ziv::<F, T, IN_DOUBLES>::PROFILE;

    #[inline(always)]
    fn common(machine: impl Machine, arguments: (T,)) -> ((T, i32), bool) {
        let (result, is_valid) = Ziv::<F, T, IN_DOUBLES>::common(machine, arguments);
        ((result, sign(machine, arguments)), is_valid)
    }

    #[inline(always)]
    fn general(machine: impl Machine, arguments: (T,)) -> (T, i32) {
        (Ziv::<F, T, IN_DOUBLES>::general(machine, arguments), sign(machine, arguments))
    }
}
