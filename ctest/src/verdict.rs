//! Whether a result is right and, if not, in what way.

use crate::format::Format;
use crate::{Case, Results};
use devmath::catalog::Signature;

/// What an oracle demands of one result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Want {
    /// Exactly these bits, the sign of a zero included.
    Bits(u64),
    /// Any quiet NaN.
    QuietNan,
    /// A number whose true error is below the bound.
    Near(Near),
}

/// A real number that a result must approximate.
///
/// The error is |result - truth| in ULP, where one ULP is the gap between the two floats on
/// either side of the truth. At a power of two it is the smaller gap, and beyond the largest
/// finite value it is the last one. The result must also have the truth's sign, stay in
/// `range`, and be infinite only if the truth rounds to infinity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Near {
    /// The truth as an `f64`. A zero keeps its sign, and infinity is far out of every range.
    pub value: f64,
    /// By how many ULP the truth's magnitude exceeds that of `value`. Only `f64` needs this.
    pub excess: f32,
    /// The least and greatest magnitude of the function, each to be rounded to the type.
    pub range: [f64; 2],
    /// Where the truth is smaller than this, the error is absolute: it is counted in ULP of
    /// this magnitude, and the sign is free.
    pub absolute_below: f64,
}

impl Near {
    /// The range of an unbounded function.
    pub const UNBOUNDED: [f64; 2] = [0.0, f64::INFINITY];

    /// `value`, with no limit on the range.
    #[inline(always)]
    pub fn to(value: f64) -> Near {
        Near { value, excess: 0.0, range: Near::UNBOUNDED, absolute_below: 0.0 }
    }

    /// The same truth, with an absolute error below `magnitude`.
    #[inline(always)]
    pub fn with_absolute_below(self, format: Format, magnitude: f64) -> Near {
        let near = Near { absolute_below: magnitude, ..self };
        // The excess is in ULP, which may have grown.
        let growth = near.ulp_exponent(format) - self.ulp_exponent(format);
        Near { excess: self.excess * f32::from_bits(((127 - growth).max(0) as u32) << 23), ..near }
    }

    /// The base-2 logarithm of one ULP of `format` here.
    #[inline(always)]
    fn ulp_exponent(self, format: Format) -> i32 {
        let magnitude = self.value.abs();
        let bits = if magnitude < self.absolute_below {
            self.absolute_below.to_bits() - 1
        } else {
            // A power of two that an `f64` formula missed by a few last bits is still one.
            let slack = if format.bits < 64 { 1 << 8 } else { u64::from(self.excess <= 0.0) };
            magnitude.to_bits().saturating_sub(slack)
        };
        let least = format.least_exponent();
        ((bits >> 52) as i32 - 1022 - format.precision as i32)
            .max(least)
            .min(least + format.max_shift() as i32)
    }

    /// By how many ULP a finite `actual` lies further from zero than the truth.
    #[inline(always)]
    fn overshoot(self, format: Format, actual: f64) -> f64 {
        let difference = actual - self.value;
        let outward = if self.value.is_sign_negative() { -difference } else { difference };
        in_units(format, outward, self.ulp_exponent(format)) - f64::from(self.excess)
    }

    /// The error of `actual` in ULP, which is 0 for a due overflow.
    #[inline(always)]
    pub fn error(self, format: Format, actual: f64) -> f64 {
        if actual.is_finite() {
            return self.overshoot(format, actual).abs();
        }
        let largest = format.to_f64(format.infinity() - 1).copysign(self.value);
        let is_due = actual == largest * f64::INFINITY && self.overshoot(format, largest) <= -0.5;
        if is_due { 0.0 } else { f64::INFINITY }
    }

    /// The bits of the correctly rounded truth.
    #[inline(always)]
    pub fn rounded(self, format: Format) -> u64 {
        let infinity = f64::INFINITY.copysign(self.value);
        format.from_f64(if self.error(format, infinity) == 0.0 { infinity } else { self.value })
    }

    /// Whether the bits `actual` have the right sign and are in the function's range.
    #[inline(always)]
    fn admits(self, format: Format, actual: u64) -> bool {
        let ([least, greatest], magnitude) = (self.range, format.magnitude(actual));
        let is_sign_right = format.is_negative(actual) == self.value.is_sign_negative()
            || self.value.abs() < self.absolute_below;
        is_sign_right && (format.from_f64(least)..=format.from_f64(greatest)).contains(&magnitude)
    }
}

/// What an oracle demands of a case. An absent second result is `Bits(0)`.
pub type Expected = [Want; 2];

/// The kind of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// A zero has the wrong sign.
    ZeroSign,
    /// The first result is right, and the second, such as a quotient, is not.
    SecondResult,
    /// A subnormal argument or result is involved.
    Subnormal,
    /// A NaN is missing, unwanted or signalling.
    Nan,
    /// Any other wrong value.
    OverBound,
    /// The value is near enough, but has the wrong sign or is outside the function's range.
    OutOfRange,
}

impl Cause {
    /// Every cause, in the order of their discriminants.
    pub const ALL: [Cause; 6] = [
        Cause::ZeroSign,
        Cause::SecondResult,
        Cause::Subnormal,
        Cause::Nan,
        Cause::OverBound,
        Cause::OutOfRange,
    ];
}

/// The judgement of one case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// Why the case failed, if it did.
    pub failure: Option<Cause>,
    /// The largest error of a float result in ULP. Infinite if it cannot be measured.
    pub ulp: f32,
}

const PERFECT: Verdict = Verdict { failure: None, ulp: 0.0 };

/// The types and the error bound that a function's results are judged by.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The types.
    pub signature: Signature,
    /// The largest error allowed, in ULP.
    pub bound: f64,
}

impl Rules {
    /// Judges the results of `case`.
    #[inline(always)]
    pub fn judge(self, case: Case, expected: Expected, actual: Results) -> Verdict {
        // A closure here would not be inlined, and would lose the types as constants.
        let first = self.judge_one(0, case, expected[0], actual[0]);
        let second = self.judge_one(1, case, expected[1], actual[1]);
        Verdict {
            failure: first.failure.or(second.failure.and(Some(Cause::SecondResult))),
            ulp: if first.ulp > second.ulp { first.ulp } else { second.ulp },
        }
    }

    #[inline(always)]
    fn judge_one(self, index: usize, case: Case, want: Want, actual: u64) -> Verdict {
        let Some(&ty) = self.signature.results.get(index) else { return PERFECT };
        let format = Format::of(ty);
        let failed = |cause, ulp| Verdict { failure: Some(cause), ulp };
        match want {
            Want::Bits(bits) if bits == actual => PERFECT,
            Want::QuietNan if format.is_quiet_nan(actual) => PERFECT,
            Want::QuietNan => failed(Cause::Nan, f32::INFINITY),
            Want::Bits(_) if !ty.is_float() => failed(Cause::OverBound, 0.0),
            Want::Bits(bits) => {
                let error = ulp_error(format, format.to_f64(bits), format.to_f64(actual));
                failed(self.cause(format, case, bits, actual), error as f32)
            }
            Want::Near(near) => {
                let ulp = near.error(format, format.to_f64(actual)) as f32;
                // Within the oracle's own error of the bound, the result may be just over it.
                if ulp >= (self.bound * (1.0 - 1e-6)) as f32 {
                    failed(self.cause(format, case, format.from_f64(near.value), actual), ulp)
                } else if near.admits(format, actual) {
                    Verdict { failure: None, ulp }
                } else if format.magnitude(actual) == 0 {
                    failed(Cause::ZeroSign, ulp)
                } else {
                    failed(Cause::OutOfRange, ulp)
                }
            }
        }
    }

    #[inline(always)]
    fn cause(self, format: Format, case: Case, expected: u64, actual: u64) -> Cause {
        let has_subnormal_argument = (self.signature.arguments.iter().zip(case))
            .any(|(&ty, raw)| ty.is_float() && Format::of(ty).is_subnormal(raw));
        if format.magnitude(expected | actual) == 0 {
            Cause::ZeroSign
        } else if has_subnormal_argument || format.is_subnormal(expected) {
            Cause::Subnormal
        } else if format.is_nan(expected) || format.is_nan(actual) {
            Cause::Nan
        } else {
            Cause::OverBound
        }
    }
}

/// |`actual` - `truth`| in units of the spacing of `format` at `truth`.
#[inline(always)]
fn ulp_error(format: Format, truth: f64, actual: f64) -> f64 {
    if !(truth.is_finite() && actual.is_finite()) {
        return f64::INFINITY;
    }
    Near::to(truth).error(format, actual)
}

/// `value / 2^exponent`, for the exponent of a ULP of `format`.
#[inline(always)]
fn in_units(format: Format, value: f64, exponent: i32) -> f64 {
    let power = |exponent: i32| f64::from_bits(((exponent + 1023) as u64) << 52);
    match format.bits {
        // In two factors, because the reciprocal of the smallest spacing is out of range.
        64 => value * power(-exponent / 2) * power(exponent / 2 - exponent),
        _ => value * power(-exponent),
    }
}
