//! Whether a result is right and, if not, in what way.

use crate::format::Format;
use crate::{Case, Results};
use devmath::Type;
use devmath::catalog::Signature;

/// What an oracle demands of one result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Want {
    /// Exactly these bits, the sign of a zero included.
    Bits(u64),
    /// Any quiet NaN.
    QuietNan,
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
}

impl Cause {
    /// Every cause, in the order of their discriminants.
    pub const ALL: [Cause; 5] =
        [Cause::ZeroSign, Cause::SecondResult, Cause::Subnormal, Cause::Nan, Cause::OverBound];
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
        let judge = |index: usize| match self.signature.results.get(index) {
            Some(&ty) => self.judge_one(ty, case, expected[index], actual[index]),
            None => PERFECT,
        };
        let (first, second) = (judge(0), judge(1));
        Verdict {
            failure: first.failure.or(second.failure.and(Some(Cause::SecondResult))),
            ulp: if first.ulp > second.ulp { first.ulp } else { second.ulp },
        }
    }

    #[inline(always)]
    fn judge_one(self, ty: Type, case: Case, want: Want, actual: u64) -> Verdict {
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
pub fn ulp_error(format: Format, truth: f64, actual: f64) -> f64 {
    if !(truth.is_finite() && actual.is_finite()) {
        return f64::INFINITY;
    }
    let exponent = (truth.to_bits() >> 52 & 0x7ff) as i32 - 1023;
    let spacing = (exponent + 1 - format.precision as i32).max(format.least_exponent());
    // In two factors, because the reciprocal of f64's smallest spacing is out of range.
    let power = |exponent: i32| f64::from_bits(((exponent + 1023) as u64) << 52);
    (actual - truth).abs() * power(-spacing / 2) * power(spacing / 2 - spacing)
}
