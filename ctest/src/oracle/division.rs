//! Floored and Euclidean division, as NumPy, Rust and XLA define them.
//!
//! The float formulas start from the integer oracle of `fmod`. They are evaluated in `f64` and
//! rounded after each operation, which is exact for formats of under half its precision.

use super::long_division::truncated;
use super::{Oracle, remquo};
use crate::Case;
use crate::format::{Format, integer_value, truncate};
use crate::verdict::{Expected, Want};
use devmath::Type;

struct Floats {
    format: Format,
    x: f64,
    y: f64,
    /// `fmod(x, y)`.
    rest: f64,
}

impl Floats {
    #[inline(always)]
    fn new(ty: Type, [x, y, ..]: Case) -> Floats {
        let format = Format::of(ty);
        let rest = format.to_f64(truncated(format, x, y));
        Floats { format, x: format.to_f64(x), y: format.to_f64(y), rest }
    }

    #[inline(always)]
    fn want(&self, value: f64) -> Want {
        if value.is_nan() { Want::QuietNan } else { Want::Bits(self.format.from_f64(value)) }
    }

    #[inline(always)]
    fn has_other_sign(&self) -> bool {
        self.rest != 0.0 && (self.y < 0.0) != (self.rest < 0.0)
    }

    #[inline(always)]
    fn mod_floor(&self) -> Want {
        self.want(if self.has_other_sign() {
            self.rest + self.y
        } else {
            self.rest.copysign(self.y)
        })
    }

    #[inline(always)]
    fn div_floor(&self) -> Want {
        let Floats { x, y, rest, .. } = *self;
        // NumPy does the arithmetic of the 16-bit types in f32, and narrows only the result.
        let round =
            |value: f64| if self.format.bits == 64 { value } else { f64::from(value as f32) };
        let quotient = round(round(x - rest) / y);
        let quotient = if self.has_other_sign() { round(quotient - 1.0) } else { quotient };
        let floor = libm::floor(quotient);
        self.want(match () {
            () if y == 0.0 => x / y,
            () if quotient == 0.0 => 0_f64.copysign(x / y),
            () if quotient - floor > 0.5 => floor + 1.0,
            () => floor,
        })
    }

    #[inline(always)]
    fn rem_euclid(&self) -> Want {
        self.want(if self.rest < 0.0 { self.rest + self.y.abs() } else { self.rest })
    }

    #[inline(always)]
    fn div_euclid(&self) -> Want {
        let whole = libm::trunc(self.format.to_f64(self.format.from_f64(self.x / self.y)));
        let step = if self.y > 0.0 { -1.0 } else { 1.0 };
        self.want(if self.rest < 0.0 { whole + step } else { whole })
    }
}

/// x = quotient y + rest over all integers, with the quotient rounded towards zero.
struct Integers {
    ty: Type,
    y: i128,
    quotient: i128,
    rest: i128,
}

impl Integers {
    #[inline(always)]
    fn new(ty: Type, [x, y, ..]: Case) -> Integers {
        let (x, y) = (integer_value(ty, x), integer_value(ty, y));
        // Magnitudes fit 64 bits, which a GPU divides far faster than 128.
        let quotient = match (x.unsigned_abs() as u64).checked_div(y.unsigned_abs() as u64) {
            Some(magnitude) if (x < 0) == (y < 0) => i128::from(magnitude),
            Some(magnitude) => -i128::from(magnitude),
            None => -1,
        };
        Integers { ty, y, quotient, rest: x - quotient * y }
    }

    #[inline(always)]
    fn want(&self, value: i128) -> Want {
        Want::Bits(truncate(self.ty, value as u64))
    }

    #[inline(always)]
    fn has_other_sign(&self) -> bool {
        self.rest < 0 && self.y > 0 || self.rest > 0 && self.y < 0
    }

    #[inline(always)]
    fn mod_floor(&self) -> Want {
        self.want(self.rest + if self.has_other_sign() { self.y } else { 0 })
    }

    #[inline(always)]
    fn div_floor(&self) -> Want {
        self.want(self.quotient - i128::from(self.has_other_sign()))
    }

    #[inline(always)]
    fn rem_euclid(&self) -> Want {
        self.want(self.rest + if self.rest < 0 { self.y.abs() } else { 0 })
    }
}

macro_rules! oracles {
    ($($name:ident = |$ty:ident, $case:ident| $expected:expr;)*) => {$(
        #[doc = concat!("The oracle of [`devmath::", stringify!($name), "`].")]
        pub struct $name;

        impl Oracle for $name {
            #[inline(always)]
            fn expect($ty: Type, $case: Case) -> Expected {
                $expected
            }

            #[cfg(feature = "std")]
            fn built(ty: Type, random: &mut crate::plan::Random) -> Vec<crate::plan::Part> {
                match ty.is_float() {
                    true => crate::plan::division::parts(Format::of(ty), random),
                    false => crate::plan::integer_division::parts(ty, random),
                }
            }
        }
    )*};
}

/// The one result of the method `$name` of [`Floats`] or [`Integers`].
macro_rules! of_any_number {
    ($name:ident, $ty:ident, $case:ident) => {
        match $ty.is_float() {
            true => [Floats::new($ty, $case).$name(), NONE],
            false => [Integers::new($ty, $case).$name(), NONE],
        }
    };
}

const NONE: Want = Want::Bits(0);

oracles! {
    remainder = |ty, case| [remquo::expect(ty, case)[0], NONE];
    fmod = |ty, case| {
        let bits = truncated(Format::of(ty), case[0], case[1]);
        [if Format::of(ty).is_nan(bits) { Want::QuietNan } else { Want::Bits(bits) }, NONE]
    };
    rem = |ty, case| {
        let integers = Integers::new(ty, case);
        [integers.want(integers.rest), NONE]
    };
    mod_floor = |ty, case| of_any_number!(mod_floor, ty, case);
    div_floor = |ty, case| of_any_number!(div_floor, ty, case);
    rem_euclid = |ty, case| of_any_number!(rem_euclid, ty, case);
    div_euclid = |ty, case| [Floats::new(ty, case).div_euclid(), NONE];
    div_mod_floor = |ty, case| {
        let floats = Floats::new(ty, case);
        [floats.div_floor(), floats.mod_floor()]
    };
}
