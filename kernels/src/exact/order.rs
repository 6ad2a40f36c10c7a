//! Functions of the order of two values.

use super::bits::{infinity, magnitude, quieted, sign_mask};
use crate::types::{Float, Native, Scalar, Word};
use core::hint::select_unpredictable;

/// Whichever of `x` and `y` is ahead, or `otherwise` if their ranks are equal or NaN.
#[inline(always)]
fn ahead<W: Native>([x, y]: [W; 2], [x_rank, y_rank]: [W; 2], otherwise: W) -> W {
    let not_x = select_unpredictable(y_rank > x_rank, y, otherwise);
    select_unpredictable(x_rank > y_rank, x, not_x)
}

/// `extreme`, or a quiet NaN if `x` or `y` is a NaN.
#[inline(always)]
fn if_ordered<W: Native>([x, y]: [W; 2], extreme: W) -> W {
    select_unpredictable(x.is_nan() | y.is_nan(), x + y, extreme)
}

/// The neighbour of `x` towards the infinity with the bit `sign`.
#[inline(always)]
fn neighbour<T: Float>(x: T, sign: T::Bits) -> T {
    let (one, size) = (T::Bits::from_raw(1), magnitude(x));
    let outward = size.wrapping_add(one).min(infinity::<T>()) | sign;
    let is_inward = x.to_bits() ^ sign > sign_mask::<T>();
    let next = select_unpredictable(is_inward, x.to_bits().wrapping_sub(one), outward);
    select_unpredictable(size > infinity::<T>(), quieted(x), T::from_bits(next))
}

kernels! {
    /// `fmin`.
    Arithmetic: Fmin(machine, x: T, y: T) -> T {
        T::rounded(machine.min(x.working(), y.working()))
    };

    /// `fmax`.
    Arithmetic: Fmax(machine, x: T, y: T) -> T {
        T::rounded(machine.max(x.working(), y.working()))
    };

    /// `minmag`.
    Arithmetic: Minmag(machine, x: T, y: T) -> T {
        let (x, y) = (x.working(), y.working());
        T::rounded(ahead([x, y], [y.abs(), x.abs()], machine.min(x, y)))
    };

    /// `maxmag`.
    Arithmetic: Maxmag(machine, x: T, y: T) -> T {
        let (x, y) = (x.working(), y.working());
        T::rounded(ahead([x, y], [x.abs(), y.abs()], machine.max(x, y)))
    };

    /// `fminimum`.
    Arithmetic: Fminimum(machine, x: T, y: T) -> T {
        let (x, y) = (x.working(), y.working());
        T::rounded(if_ordered([x, y], machine.min(x, y)))
    };

    /// `fmaximum`.
    Arithmetic: Fmaximum(machine, x: T, y: T) -> T {
        let (x, y) = (x.working(), y.working());
        T::rounded(if_ordered([x, y], machine.max(x, y)))
    };

    /// `fminimum_mag`.
    Arithmetic: FminimumMag(machine, x: T, y: T) -> T {
        let (x, y) = (x.working(), y.working());
        T::rounded(ahead([x, y], [y.abs(), x.abs()], if_ordered([x, y], machine.min(x, y))))
    };

    /// `fmaximum_mag`.
    Arithmetic: FmaximumMag(machine, x: T, y: T) -> T {
        let (x, y) = (x.working(), y.working());
        T::rounded(ahead([x, y], [x.abs(), y.abs()], if_ordered([x, y], machine.max(x, y))))
    };

    /// `fdim`.
    Arithmetic: Fdim(_, x: T, y: T) -> T {
        let (x, y) = (x.working(), y.working());
        T::rounded(select_unpredictable(x <= y, T::Working::of(0.0), x - y))
    };

    /// `nextup`.
    Bits: Nextup(_, x: T) -> T {
        neighbour(x, T::Bits::default())
    };

    /// `nextdown`.
    Bits: Nextdown(_, x: T) -> T {
        neighbour(x, sign_mask::<T>())
    };

    /// `nextafter`. Neighbouring values of one sign have neighbouring bits.
    Arithmetic: Nextafter(_, x: T, y: T) -> T {
        let (is_up, is_down) = (x.working() < y.working(), x.working() > y.working());
        let step = T::Bits::from_raw(if is_up == x.has_sign() { u64::MAX } else { 1 });
        let is_zero = magnitude(x) == T::Bits::default();
        (T::from_bits(x.to_bits().wrapping_add(step)), (is_up | is_down) & !is_zero)
    } else |_, (x, y)| {
        if magnitude(x).max(magnitude(y)) > infinity::<T>() {
            quieted(T::from_bits(infinity::<T>()))
        } else if x.working() == y.working() {
            y
        } else {
            T::from_raw(1).times_sign(y)
        }
    };
}
