//! An NVIDIA GPU whose estimates are as far off as `docs/simulator.md` allows.

use devmath::Native;
use devmath::machine::schedule::Abilities;
use devmath::machine::{Baseline, Machine};

/// The function says how each estimate errs in turn, in halves of its bound: from -2 to 2.
#[derive(Clone, Copy)]
pub struct Sloppy<F>(pub F);

/// The hardware's only NaN.
const NAN: f32 = f32::from_bits(0x7fff_ffff);

fn flushed(x: f32) -> f32 {
    if x.is_subnormal() { 0.0_f32.copysign(x) } else { x }
}

impl<F: Fn() -> i64> Sloppy<F> {
    /// Up to 2 ULP from `x`.
    fn off<T: Native>(self, x: T) -> T {
        let (step, infinity) = (self.0(), T::of(f64::INFINITY));
        if x.abs() > T::of(0.0) && x.abs() < infinity {
            let magnitude = x.abs().to_raw().saturating_add_signed(step).min(infinity.to_raw());
            T::from_raw(magnitude).times_sign(x)
        } else {
            x
        }
    }

    /// An `f32` that is within `error` of `exact`.
    fn within(self, exact: f64, error: f64) -> f32 {
        let way = self.0();
        if !exact.is_finite() || error == 0.0 {
            return if exact.is_nan() { NAN } else { exact as f32 };
        }
        let end = (exact + way as f64 / 2.0 * error) as f32;
        match (f64::from(end) - exact).abs() > error {
            true if f64::from(end) > exact => end.next_down(),
            true => end.next_up(),
            false => end,
        }
    }
}

macro_rules! as_baseline {
    ($($name:ident($($operand:ident),+))*) => {$(
        fn $name<T: Native>(self, $($operand: T),+) -> T {
            Baseline.$name($($operand),+)
        }
    )*};
}

/// What an `f32` instruction makes of its result.
fn finished(x: f32) -> f32 {
    if x.is_nan() { NAN } else { flushed(x) }
}

impl<F: Fn() -> i64 + Copy> Machine for Sloppy<F> {
    as_baseline!(sqrt(x) rint(x) floor(x) ceil(x) trunc(x));

    fn abilities(self) -> Abilities {
        Abilities::GPU
    }

    /// Unlike the baseline's, this vectorises where the build has the instruction.
    fn fma<T: Native>(self, a: T, b: T, c: T) -> T {
        T::by_width([a, b, c], |[a, b, c]| a.mul_add(b, c), |[a, b, c]| a.mul_add(b, c))
    }

    fn has_estimates(self) -> bool {
        true
    }

    fn has_bounded_estimates(self) -> bool {
        true
    }

    fn reciprocal_estimate<T: Native>(self, x: T) -> T {
        // Other GPUs may be off by two.
        T::by_width([x], |[x]| finished(self.off(1.0 / flushed(x))), |[x]| self.off(1.0 / x))
    }

    fn sqrt_estimate(self, x: f32) -> f32 {
        let exact = f64::from(flushed(x)).sqrt();
        self.within(exact, exact * f64::from(f32::EPSILON))
    }

    fn rsqrt_estimate(self, x: f32) -> f32 {
        finished(self.off((1.0 / f64::from(flushed(x)).sqrt()) as f32))
    }

    fn exp2_estimate(self, x: f32) -> f32 {
        finished(self.off(f64::from(x).exp2() as f32))
    }

    fn log2_estimate(self, x: f32) -> f32 {
        let exact = f64::from(flushed(x)).log2();
        self.within(exact, exact.abs().max(1.0) * 2.0 * f64::from(f32::EPSILON))
    }
}
