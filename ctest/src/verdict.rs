//! Whether a result is right and, if not, in what way.

use crate::format::Format;
use crate::{Case, Results};
use devmath::Type;
use devmath::catalog::{Bound, Signature};

/// The bound that demands correct rounding of an approximation, ties to even included.
pub const ROUNDED: f64 = 0.5;

/// An error within this many ULP of a half is too close to call. It is twice what an oracle may
/// be off by.
const DOUBT: f64 = 1.0 / 32768.0;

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
    /// The bits of the correctly rounded truth, once a better oracle has been asked for them.
    pub nearest: Option<u64>,
}

/// Whether a result is the float nearest to the truth. Any NaN will do for a NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rounding {
    /// It is, or that was not asked.
    Right,
    /// The oracle cannot tell.
    TooClose,
    /// It is misrounded.
    Wrong,
}

impl Near {
    /// The range of an unbounded function.
    pub const UNBOUNDED: [f64; 2] = [0.0, f64::INFINITY];

    /// `value`, with no limit on the range.
    #[inline(always)]
    pub fn to(value: f64) -> Near {
        Near { value, excess: 0.0, range: Near::UNBOUNDED, absolute_below: 0.0, nearest: None }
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
    pub(crate) fn overshoot(self, format: Format, actual: f64) -> f64 {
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
        if self.shortfall(format, actual) <= 0.5 { 0.0 } else { f64::INFINITY }
    }

    /// By how many ULP the truth falls short of an `actual` that is not finite. An infinity counts
    /// as the power of two after the largest finite value.
    #[inline(always)]
    fn shortfall(self, format: Format, actual: f64) -> f64 {
        let largest = format.to_f64(format.infinity() - 1).copysign(self.value);
        match actual == largest * f64::INFINITY {
            true => self.overshoot(format, largest) + 1.0,
            false => f64::INFINITY,
        }
    }

    /// Whether the bits `actual`, which have this `error`, are the correctly rounded truth.
    #[inline(always)]
    fn rounding(self, format: Format, actual: u64, mut error: f64) -> Rounding {
        if let Some(nearest) = self.nearest {
            return if actual == nearest { Rounding::Right } else { Rounding::Wrong };
        }
        let mut doubt = DOUBT;
        if !format.is_finite(actual) {
            error = self.shortfall(format, format.to_f64(actual));
        } else if self.value.abs() < self.absolute_below {
            // The oracle is only good to a share of the absolute bound. Beyond a small share of a
            // true ULP, the truth may be in another binade or have the other sign.
            let growth = self.growth(format);
            (error, doubt) = (error * growth, doubt * growth);
            if doubt > 0.125 || format.magnitude(actual) == 0 {
                doubt = 2.0 * doubt + 1.0;
            }
        } else if format.is_negative(actual) != self.value.is_sign_negative() {
            return Rounding::Wrong;
        }
        if (error - 0.5).abs() <= doubt {
            return Rounding::TooClose;
        }
        if error < 0.5 { Rounding::Right } else { Rounding::Wrong }
    }

    /// How many times the gap between two floats here one ULP is.
    #[inline(always)]
    fn growth(self, format: Format) -> f64 {
        let own = Near { absolute_below: 0.0, ..self }.ulp_exponent(format);
        f64::from_bits((((self.ulp_exponent(format) - own).min(1023) + 1023) as u64) << 52)
    }

    /// From the truth for an `f64`, the nearest float of a narrower `format`, if that is certain.
    pub fn narrowed(self, format: Format) -> Option<u64> {
        const FRACTION: i32 = 40;
        let double = Format::of(Type::F64);
        let growth = self.growth(double);
        if growth > 1e6 || !self.value.is_normal() {
            return None;
        }
        // The value is a whole number of the smaller gaps, and may be 2^53 of them.
        let exponent = Near { absolute_below: 0.0, ..self }.ulp_exponent(double);
        let gaps = in_units(double, self.value.abs(), exponent) as i128;
        let [low, high] = [-DOUBT, DOUBT].map(|doubt| {
            let offset = (f64::from(self.excess) + doubt) * growth * (1_u64 << FRACTION) as f64;
            format.round(((gaps << FRACTION) + offset as i128) as u128, exponent - FRACTION)
        });
        (low == high).then_some(low | if self.value < 0.0 { format.sign_mask() } else { 0 })
    }

    /// The bits of the rounded truth, which next to a midpoint may be one step off.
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
    /// The worst rounding of a float result.
    pub rounding: Rounding,
}

impl Verdict {
    /// The verdict on exactly the right bits.
    pub const PERFECT: Verdict = Verdict { failure: None, ulp: 0.0, rounding: Rounding::Right };
}

/// The types and the error bound that a function's results are judged by.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The types.
    pub signature: Signature,
    /// The kind of function.
    pub tier: Bound,
    /// The largest error allowed, in ULP.
    pub bound: f64,
    /// Whether verdicts say how a result is rounded.
    pub decides_rounding: bool,
}

impl Rules {
    /// The rules of a function in this `tier`.
    pub const fn new(signature: Signature, tier: Bound) -> Rules {
        let (bound, decides_rounding) = (tier.ulp(signature.ty), tier.is_reproducible());
        Rules { signature, tier, bound, decides_rounding }
    }

    /// The same with what a run can choose. An exact function's rules stay constants.
    #[inline(always)]
    pub fn with(self, bound: f64, decides_rounding: bool) -> Rules {
        match self.tier {
            Bound::Exact | Bound::FusedOrNot => self,
            Bound::Reduced(_) => Rules { bound, ..self },
            _ => Rules { bound, decides_rounding, ..self },
        }
    }

    /// Whether an approximation fails if it is misrounded.
    #[inline(always)]
    pub fn demands_rounding(self) -> bool {
        self.tier.is_approximation() && self.bound == ROUNDED
    }

    /// Judges the results of `case`.
    #[inline(always)]
    pub fn judge(self, case: Case, expected: Expected, actual: Results) -> Verdict {
        // A closure here would not be inlined, and would lose the types as constants.
        let first = self.judge_one(0, case, expected[0], actual[0]);
        let second = self.judge_one(1, case, expected[1], actual[1]);
        Verdict {
            failure: first.failure.or(second.failure.and(Some(Cause::SecondResult))),
            ulp: if first.ulp > second.ulp { first.ulp } else { second.ulp },
            rounding: first.rounding.max(second.rounding),
        }
    }

    #[inline(always)]
    fn judge_one(self, index: usize, case: Case, want: Want, actual: u64) -> Verdict {
        let Some(&ty) = self.signature.results.get(index) else { return Verdict::PERFECT };
        let format = Format::of(ty);
        let failed = |cause, ulp, is_misrounded: bool| {
            let is_counted = is_misrounded && self.decides_rounding;
            let rounding = if is_counted { Rounding::Wrong } else { Rounding::Right };
            Verdict { failure: Some(cause), ulp, rounding }
        };
        match want {
            Want::Bits(bits) if bits == actual => Verdict::PERFECT,
            Want::QuietNan if format.is_quiet_nan(actual) => Verdict::PERFECT,
            Want::QuietNan => failed(Cause::Nan, f32::INFINITY, !format.is_nan(actual)),
            Want::Bits(_) if !ty.is_float() => failed(Cause::OverBound, 0.0, false),
            Want::Bits(bits) => {
                let error = ulp_error(format, format.to_f64(bits), format.to_f64(actual));
                failed(self.cause(format, case, bits, actual), error as f32, true)
            }
            Want::Near(near) => self.judge_near(format, case, near, actual),
        }
    }

    #[inline(always)]
    fn judge_near(self, format: Format, case: Case, near: Near, actual: u64) -> Verdict {
        // Most results are plainly the nearest float, which every bound allows.
        let error = near.overshoot(format, format.to_f64(actual)).abs();
        if error < 0.5 - DOUBT
            && near.value.abs() >= near.absolute_below
            && near.admits(format, actual)
        {
            return Verdict { ulp: error as f32, ..Verdict::PERFECT };
        }
        let error = near.error(format, format.to_f64(actual));
        let rounding = match self.decides_rounding {
            true => near.rounding(format, actual, error),
            false => Rounding::Right,
        };
        // What the better oracle says corrects the first one's figure.
        let ulp = match (near.nearest, rounding, format.is_finite(actual)) {
            (None, ..) => error,
            (_, Rounding::Right, true) => error.min(0.5),
            (_, Rounding::Right, false) => 0.0,
            (.., true) => error,
            (.., false) => f64::INFINITY,
        } as f32;
        let is_over = match self.demands_rounding() {
            true => rounding == Rounding::Wrong,
            // Within the oracle's own error of the bound, the result may be just over it.
            false => ulp >= (self.bound * (1.0 - 1e-6)) as f32,
        };
        let failure = if is_over {
            let expected = near.nearest.unwrap_or(format.from_f64(near.value));
            Some(self.cause(format, case, expected, actual))
        } else if near.admits(format, actual) {
            None
        } else if format.magnitude(actual) == 0 {
            Some(Cause::ZeroSign)
        } else {
            Some(Cause::OutOfRange)
        };
        Verdict { failure, ulp, rounding }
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
