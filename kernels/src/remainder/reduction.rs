//! What every way of reducing `x` by `y` shares, with the rounding of the quotient.
//!
//! Everything here works on magnitudes; callers put the signs back.

use crate::machine::Machine;
use crate::types::{Float, Native, Scalar, Word};
use core::hint::select_unpredictable;

/// A normal number to reduce by, with its reciprocal from [`Machine::reciprocal`].
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Modulus<W> {
    pub value: W,
    pub inverse: W,
}

impl<W: Native> Modulus<W> {
    #[inline(always)]
    pub fn new(machine: impl Machine, value: W) -> Self {
        Modulus { value, inverse: machine.reciprocal(value) }
    }

    /// The modulus `value`, which must be this one times a power of two. This is an ldexp of
    /// the reciprocal by the opposite power, so no further division is needed.
    #[inline(always)]
    pub fn rescaled(self, value: W) -> Self {
        let shift = value.to_bits().wrapping_sub(self.value.to_bits());
        Modulus { value, inverse: W::from_bits(self.inverse.to_bits().wrapping_sub(shift)) }
    }
}

/// A way to reduce by a divisor at any quotient, with the work on the divisor already done.
pub trait Reduction<W: Native>: Copy {
    /// |y|.
    fn magnitude(self) -> W;

    /// |y| times a power of two, the scale.
    fn modulus(self) -> W;

    /// The scaled `x` less a multiple of the modulus, and smaller than the modulus, for an `x`
    /// that came from `T`. The rest is NaN unless both operands are finite and y is not zero.
    /// Only the quotient, 0, need be right if `x` is under a quarter of y.
    fn reduce<T: Float<Working = W>>(self, machine: impl Machine, x: W) -> Residue<W>;

    /// Undoes the scale. Exact, since a remainder is a multiple of the smallest subnormal.
    fn unscale(self, rest: W) -> W;

    /// The IEEE remainder, from the result of [`Reduction::reduce`].
    #[inline(always)]
    fn nearest(self, machine: impl Machine, x: W, near: Residue<W>) -> Residue<W> {
        // Positive floats order as their bits do, so adding the parity turns > into >= for an
        // odd quotient: ties go to even.
        let parity = near.biased.to_bits() & W::Bits::from_raw(1);
        let twice = (near.rest.abs() + near.rest.abs()).to_bits();
        let Residue { mut rest, mut biased } = near;
        if twice.wrapping_add(parity) > self.modulus().to_bits() {
            let step = W::of(1.0).times_sign(rest);
            biased += step;
            rest = machine.fma(-step, self.modulus(), rest);
        }
        // The comparison also repairs the NaN of an infinite y.
        Residue {
            rest: select_unpredictable(x < self.magnitude() - x, x, self.unscale(rest)),
            biased: if near.rest.is_nan() { W::of(0.0) } else { biased },
        }
    }

    /// The remainder in [0, y) with a `lift`, from the result of [`Reduction::reduce`].
    #[inline(always)]
    fn truncated(self, x: W, Residue { rest, .. }: Residue<W>, lift: Lift) -> W {
        // An `if` would become a GPU branch that most warps take both sides of.
        select_unpredictable(
            x < self.magnitude(),
            lift.up(x),
            self.unscale(lift.up(not_negative(rest, self.modulus()))),
        )
    }
}

/// A factor of 2^p for a divisor whose remainders can be subnormal, on a machine that may flush
/// those. The floored and Euclidean results depend on such a remainder, and are normal.
#[derive(Clone, Copy)]
pub struct Lift {
    pub applies: bool,
}

impl Lift {
    pub const NONE: Lift = Lift { applies: false };

    #[inline(always)]
    pub fn of_divisor<T: Float>(machine: impl Machine, y: T) -> Lift {
        let least = T::Working::power_of_two(T::Working::MIN_EXPONENT + T::PRECISION as i32);
        let has_such = T::MIN_EXPONENT == T::Working::MIN_EXPONENT;
        Lift { applies: has_such & machine.may_flush() & (y.working().abs() < least) }
    }

    #[inline(always)]
    pub fn up<W: Native>(self, value: W) -> W {
        if self.applies { value * W::power_of_two(W::PRECISION as i32) } else { value }
    }

    #[inline(always)]
    pub fn down<W: Native>(self, value: W) -> W {
        if self.applies { value * W::power_of_two(-(W::PRECISION as i32)) } else { value }
    }
}

/// `x = k y + rest`, exactly.
#[derive(Clone, Copy)]
pub struct Residue<W> {
    /// Never -0.
    pub rest: W,
    /// An integer in [2^(p-1), 2^p) that equals k modulo 2^16, so that its low bits are k's.
    pub biased: W,
}

impl<W: Native> Residue<W> {
    /// A number that equals k modulo 2^16.
    #[inline(always)]
    pub fn quotient(self) -> u32 {
        self.biased.to_raw() as u32
    }
}

/// Adding this to a number up to 2^(p-2+unit) in magnitude rounds it to a multiple of 2^unit.
#[inline(always)]
pub fn bias<W: Native>(unit: i32) -> W {
    W::of(1.5) * W::power_of_two(W::PRECISION as i32 - 1 + unit)
}

/// Adds `modulus` to a `rest` in (-modulus, 0), and keeps any other. The bits of a negative float
/// are above those of every positive one, which spares a comparison.
#[inline(always)]
pub fn not_negative<W: Native>(rest: W, modulus: W) -> W {
    W::from_bits(rest.to_bits().min((rest + modulus).to_bits()))
}
