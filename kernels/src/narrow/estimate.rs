//! The first tier on NVIDIA's GPUs: a short formula, kept where its error cannot change the rounding.
//!
//! For one argument a bound is not derived. It is the least with which every input is right while the
//! hardware's estimates are at the ends of their documented errors, and `tests/narrow.rs` prints it.

use crate::machine::Machine;
use crate::types::{Float, Scalar, Type};

/// A value near a function's result.
#[derive(Clone, Copy)]
pub struct Estimate {
    value: f32,
    /// What the error is proportional to, if not the value's ULP.
    scale: Option<f32>,
    /// A midpoint that is nearer than so many ULP, or 2^-24 of the scale, is in doubt. Zero is no test.
    pub bound: u32,
    condition: Option<bool>,
}

/// Whether a 16-bit `T` is the one with the range of `f32`.
#[inline(always)]
pub fn is_bf16<T: Float>() -> bool {
    T::TYPE == Type::Bf16
}

impl Estimate {
    /// A `value` with its `bounds` in `f16` and `bf16`. The test of ULP is blind to the midpoints of
    /// subnormals of `f16`.
    #[inline(always)]
    pub(super) fn new<T: Float>(value: f32, bounds: [u32; 2]) -> Self {
        let bound = if is_bf16::<T>() { bounds[1] } else { bounds[0] };
        Estimate { value, scale: None, bound, condition: None }
    }

    /// The same with an error in proportion to `scale`.
    #[inline(always)]
    pub(super) fn scaled(self, scale: f32) -> Self {
        Estimate { scale: Some(scale), ..self }
    }

    /// The same under a `condition`. In `bf16` it must be false where the value is NaN.
    #[inline(always)]
    pub(super) fn only_if(self, condition: bool) -> Self {
        Estimate { condition: Some(condition), ..self }
    }

    /// The same with a condition that the range of `f16` makes needless.
    #[inline(always)]
    pub(super) fn in_bf16_only_if<T: Float>(self, condition: bool) -> Self {
        if is_bf16::<T>() { self.only_if(condition) } else { self }
    }

    /// The nearest `T`, and whether that is sure to be the function's.
    #[inline(always)]
    pub fn rounded<T: Float>(self, machine: impl Machine) -> (T, bool) {
        let Estimate { value, scale, bound, condition } = self;
        let (bits, share) = (value.to_bits(), bound as f32 / (1 << 24) as f32);
        // In `bf16` the rounding is a sum and a shift, since a tie is never sure.
        let half = 1 << (23 - T::PRECISION);
        let upper = |sum: u32| T::from_raw((sum >> 16).into());
        let narrowed = |x: f32| T::rounded(Scalar::from_raw(x.to_raw()));
        let (result, is_sure) = match scale {
            Some(scale) if bound > 0 && is_bf16::<T>() => {
                // The midpoint below a power of two is missed, if the error is over a quarter of a step.
                let midpoint = f32::from_bits(bits & 0xffff_0000 | half);
                let distance = f32::rounded(value.working() - midpoint.working());
                (upper(bits.wrapping_add(half)), distance.abs() > scale.abs() * share)
            }
            Some(scale) if bound > 0 => {
                let one = narrowed(machine.fma(scale, share, value));
                (one, one.to_raw() == narrowed(machine.fma(scale, -share, value)).to_raw())
            }
            _ => {
                // The hardware's NaN has every bit but the sign, and the sum would carry out of it.
                let may_carry = is_bf16::<T>() && condition.is_none();
                let capped = if may_carry { (bits as i32).min(0x7fff_0000) as u32 } else { bits };
                let sum = capped.wrapping_add(half + bound.saturating_sub(1));
                let is_far = sum % (2 * half) >= (2 * bound).saturating_sub(1);
                (if is_bf16::<T>() { upper(sum) } else { narrowed(value) }, is_far)
            }
        };
        (result, is_sure & condition.unwrap_or(true))
    }
}

/// Defines [`Details`](super::Details) that have an estimate. After a colon are those of the later tiers.
macro_rules! estimates {
    ($(
        $(#[$doc:meta])*
        $name:ident<$type:ident>($machine:ident, $($argument:ident),+) $(: $base:ident)? $body:block
    )*) => {$(
        $(#[$doc])*
        pub struct $name;

        impl super::Details for $name {
            #[inline(always)]
            fn estimate<$type: Float>(
                $machine: impl Machine,
                [$($argument,)+ ..]: super::Widened,
            ) -> Option<Estimate> {
                Some($body)
            }

            $(#[inline(always)]
            fn corrected<T: Float>(x: f32, result: f32) -> f32 {
                $base::corrected::<T>(x, result)
            }

            #[inline(always)]
            fn is_in_doubt<T: Float>(arguments: super::Widened, result: f32) -> bool {
                $base::is_in_doubt::<T>(arguments, result)
            }

            #[inline(always)]
            fn excess(machine: impl Machine, arguments: [f64; crate::catalog::MAX_ARGUMENTS], result: f64) -> i8 {
                $base::excess(machine, arguments, result)
            })?
        }
    )*};
}
