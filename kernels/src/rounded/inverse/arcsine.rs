//! The inverse sine and cosine.
//!
//! Up to 1/2, asin |x| is a series in t = |x|. Beyond it, asin |x| = pi / 2 - 2 asin t, where
//! t^2 = (1 - |x|) / 2 is exact. That difference cancels by at most a factor 2, which doubles the
//! errors of the fit and, in pairs of `f32`, of the root and of the terms that are one float.
//!
//! For `f64` the errors are these, in units of 2^-71. The bound is 8.
//!
//! | | Up to 1/2 | Beyond, doubled |
//! |---|---|---|
//! | The fit | 1 | 2 |
//! | Its roundings, at a square whose low word is within u, or zero | 3.8 | 3.8 |
//! | The root, the operations on pairs and the rounding test | 0.1 | 0.1 |

use super::arc::{Arc, Unit};
use super::coefficients::ARCSINE;
use crate::approx::OfOne;
use crate::inverse as plain;
use crate::machine::Machine;
use crate::rounded::formula::lift;
use crate::rounded::{Formula, One, Precision, Value, Wide};
use crate::types::Native;
use core::marker::PhantomData;

/// asin |`x`|, which is a NaN beyond 1.
#[inline(always)]
fn arcsine<P: Precision>(machine: impl Machine, x: P::Word) -> Arc<P> {
    let of = P::Word::of;
    let (near_square, far_square) =
        (Wide::<P>::product(machine, x, x), machine.fma(x.abs(), of(-0.5), of(0.5)));
    let is_far = x.abs() > of(0.5);
    let (square, t) = if P::IS_PAIR {
        // A pair has no root of zero.
        let root = Wide::select(
            far_square == of(0.0),
            Wide::of(of(0.0)),
            Wide::of(far_square).sqrt(machine),
        );
        (
            Wide::select(is_far, Wide::of(far_square), near_square),
            Wide::select(is_far, root, Wide::of(x.abs())),
        )
    } else {
        // The lesser square is the right one, and the root of x^2 is exact.
        let square =
            Wide::of(if near_square.high < far_square { near_square.high } else { far_square });
        (square, square.sqrt(machine))
    };
    // A choice between constants would be a branch that a scalar call mispredicts.
    let side = of(1.0).copysign(of(0.5) - x.abs());
    Arc {
        eighths: of(1.0) - side,
        factor: machine.fma(side, of(1.5), of(-0.5)),
        tabled: None,
        lifted: t.scaled(lift::<P>()),
        ratio: ARCSINE.at(machine, square),
    }
}

pub struct Asin<U>(PhantomData<U>);

impl<U: Unit> Formula for Asin<U> {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Asin<U>, T>;
    const FIRST_BITS: i32 = 40;
    const DOUBLE_BITS: i32 = 68;
    const DOMAIN: [f64; 2] = [-1.0, 1.0];

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        Value::of(arcsine(machine, x).measure::<U>(machine)).with_sign_of(x).lowered()
    }
}

/// acos x = pi / 2 - asin x, in which the eighths cancel exactly.
pub struct Acos<U>(PhantomData<U>);

impl<U: Unit> Formula for Acos<U> {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Acos<U>, T>;
    const FIRST_BITS: i32 = 40;
    const DOUBLE_BITS: i32 = 68;
    const DOMAIN: [f64; 2] = [-1.0, 1.0];

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let side = -P::Word::of(1.0).copysign(x);
        Value::of(arcsine(machine, x).past_right_angle(machine, side, 0.0).measure::<U>(machine))
            .lowered()
    }
}
