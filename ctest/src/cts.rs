//! The verdict of the Khronos CTS's brute-force sweeps: OpenCL's limits, and its allowances.

use crate::checker::Checker;
use crate::format::Format;
use crate::verdict::{Cause, Expected, Near, Verdict, Want};
use crate::{Case, Results};
use devmath::Type;

/// Where `half_sin`, `half_cos` and `half_tan` stop being defined.
const HALF_DOMAIN: f64 = 65536.0;

/// Judges one function in one type as the CTS would.
#[derive(Clone, Copy)]
pub struct Cts {
    checker: Checker,
    /// The largest error allowed, in ULP.
    pub limit: f64,
    may_flush: bool,
}

impl Cts {
    /// The rules, if OpenCL has the function. With `ftz`, subnormals may be flushed to zero.
    pub fn new(checker: Checker, ftz: bool) -> Option<Cts> {
        let name = checker.instance.function.name;
        let limit = checker.instance.opencl_limit()?;
        Some(Cts { checker, limit, may_flush: ftz || name.starts_with("half_") })
    }

    /// Revises the `strict` verdict on a case. What passes strictly passes here too.
    pub fn revise(&self, case: Case, actual: Results, strict: Verdict) -> Verdict {
        if strict.failure.is_none() {
            return strict;
        }
        match self.first_wrong(case, actual) {
            Some(_) if self.may_flush && self.passes_with_flushed_arguments(case, actual) => {}
            Some(0) => return strict,
            Some(_) => return Verdict { failure: Some(Cause::SecondResult), ..strict },
            None => {}
        }
        // What an allowance excuses is no measure of accuracy.
        let is_measured = strict.ulp.is_finite() && f64::from(strict.ulp) <= self.limit;
        Verdict { failure: None, ulp: if is_measured { strict.ulp } else { 0.0 }, ..strict }
    }

    /// Whether every case passes, given the largest strict error among them.
    pub fn passes_all_within(&self, ulp: f32) -> bool {
        self.checker.instance.signature.results.iter().all(|ty| ty.is_float())
            && (ulp == 0.0 || ulp < f32::MAX && f64::from(ulp) < self.limit)
    }

    /// Makes zeros of the subnormal arguments from the left, so none is flushed while an earlier
    /// one is kept. A predicate must flush them all.
    fn passes_with_flushed_arguments(&self, case: Case, actual: Results) -> bool {
        let Some((at, format)) = self.first_subnormal(case) else { return false };
        let is_predicate = !self.checker.instance.signature.results[0].is_float();
        [0, format.sign_mask()].into_iter().any(|zero| {
            let mut flushed = case;
            flushed[at] = zero;
            let may_stop = !is_predicate || self.first_subnormal(flushed).is_none();
            may_stop && self.first_wrong(flushed, actual).is_none()
                || self.passes_with_flushed_arguments(flushed, actual)
        })
    }

    fn first_subnormal(&self, case: Case) -> Option<(usize, Format)> {
        let types = self.checker.instance.signature.arguments.iter().enumerate();
        (types.filter(|(_, ty)| ty.is_float()).map(|(at, &ty)| (at, Format::of(ty))))
            .find(|&(at, format)| format.is_subnormal(case[at]))
    }

    fn first_wrong(&self, case: Case, actual: Results) -> Option<usize> {
        let expected = self.checker.expect(case);
        let types = self.checker.instance.signature.results;
        (0..types.len()).find(|&at| match types[at].is_float() {
            true => !self.accepts_float(types[at], case, expected[at], actual[at]),
            false => !self.accepts_integer(case, expected, at, actual[at]),
        })
    }

    fn accepts_integer(&self, [x, ..]: Case, expected: Expected, at: usize, actual: u64) -> bool {
        let format = Format::of(self.checker.instance.signature.ty);
        match (self.checker.instance.function.name, expected[at]) {
            ("remquo", Want::Bits(bits)) => {
                expected[0] == Want::QuietNan || (bits ^ actual) & 127 == 0
            }
            ("lgamma_r", _) => true,
            ("ilogb", _) if format.magnitude(x) == 0 => {
                [i32::MIN, -i32::MAX].contains(&(actual as i32))
            }
            ("ilogb", _) if format.is_nan(x) => [i32::MIN, i32::MAX].contains(&(actual as i32)),
            (_, want) => want == Want::Bits(actual),
        }
    }

    fn accepts_float(&self, ty: Type, [x, ..]: Case, want: Want, actual: u64) -> bool {
        let (name, format) = (self.checker.instance.function.name, Format::of(ty));
        let value = format.to_f64(actual);
        let (truth, is_rounded) = match want {
            Want::Bits(bits) => (Near::to(format.to_f64(bits)), true),
            Want::QuietNan => (Near::to(f64::NAN), true),
            Want::Near(near) => (Near { absolute_below: 0.0, ..near }, false),
        };
        let is_far_out = || format.is_finite(x) && format.to_f64(x).abs() > HALF_DOMAIN;
        match name {
            _ if name == "mad" || name.starts_with("native_") => return true,
            _ if truth.value.is_nan() || value.is_nan() => {
                return truth.value.is_nan() && value.is_nan();
            }
            _ if self.limit.is_infinite() || value == truth.value => return true,
            "half_sin" | "half_cos" if is_far_out() => {
                return value.abs() <= 1.0 + self.limit * f64::from(f32::EPSILON);
            }
            "half_tan" if is_far_out() => return true,
            _ => {}
        }

        let least_normal = format.to_f64(format.min_normal());
        // These may have rounded up to the least normal, from a value that can be flushed.
        let may_have_rounded_up =
            is_rounded && ["multiply", "divide", "fma", "ldexp"].contains(&name);
        let is_tiny = truth.value.abs() < least_normal
            || may_have_rounded_up && truth.value.abs() == least_normal;
        let skips_subnormals = name == "nextafter"
            && value == least_normal.copysign(truth.value)
            && format.magnitude(x) == 0;
        if self.may_flush && is_tiny && (value == 0.0 || skips_subnormals) {
            return true;
        }
        if truth.value.is_infinite() && is_rounded {
            return false;
        }
        // In the narrower types, an infinity counts as the power of two after the largest value.
        let beyond = 2.0 * format.to_f64(format.infinity() - format.min_normal());
        let measured = value.clamp(-beyond, beyond);
        truth.error(format, value).min(truth.error(format, measured)) <= self.limit
    }
}
