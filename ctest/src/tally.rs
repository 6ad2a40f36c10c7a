//! What is kept of a batch of verdicts: a few words, small enough to come back from a GPU.

use crate::column::{self, Columns};
use crate::format::{Format, integer_value};
use crate::oracle::Oracle;
use crate::verdict::{Cause, Expected, Rules, Verdict, Want};
use crate::{Case, Results, guard};
use devmath::Type;

const CAUSES: usize = Cause::ALL.len();

/// Counts, and the positions of the cases worth showing.
///
/// Two tallies merge by adding their `counts` and taking the larger of their `picks`, in any
/// order, which a GPU does with atomics. All zeros is the empty tally.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Tally {
    /// The failures of each cause, then all cases, then those of which nothing is demanded.
    pub counts: [u64; CAUSES + 2],
    /// The simplest failure of each cause, then the largest error. Each is a score above the
    /// complement of the index, so that the first of equals wins.
    pub picks: [u64; CAUSES + 1],
}

impl Tally {
    /// Judges the rows `start`, `start + stride`, ... below `count`.
    ///
    /// # Safety
    /// The columns must hold `count` elements of the types in `rules`.
    #[inline(always)]
    pub unsafe fn of_rows<O: Oracle>(rules: Rules, columns: Columns, rows: [u32; 3]) -> Tally {
        // SAFETY: the caller's promise.
        unsafe {
            Tally::with(
                rules,
                #[inline(always)]
                |case, actual| O::expect_given(rules.signature.ty, case, actual),
                #[inline(always)]
                |case| const { O::HAS_DOMAIN } && accepts_anything(O::expect_given, rules, case),
                columns,
                rows,
            )
        }
    }

    /// The same with an oracle that is given as functions.
    ///
    /// # Safety
    /// As for [`Tally::of_rows`].
    #[inline(always)]
    pub(crate) unsafe fn with(
        rules: Rules,
        expect_given: impl Fn(Case, Results) -> Expected,
        is_outside_domain: impl Fn(Case) -> bool,
        columns: Columns,
        [start, stride, count]: [u32; 3],
    ) -> Tally {
        let sizes = rules.signature.column_sizes();
        let mut tally = Tally::default();
        let (mut index, mut cases, mut unjudged, mut worst) = (start, 0, 0, 0);
        while index < count {
            // SAFETY: the index is below `count`.
            let (case, actual) = unsafe { column::row(columns, sizes, index as usize) };
            let expected = expect_given(case, actual);
            let Verdict { failure, ulp } = verdict(rules, case, expected, actual);
            // Only the reduced forms have a domain, and outside it the oracle echoes the result.
            if rules.bound > 1.0 && expected[0] == Want::Bits(actual[0]) {
                unjudged += u64::from(is_outside_domain(case));
            }
            let pick = |score: u32| u64::from(score) << 32 | u64::from(!index);
            if let Some(cause) = failure {
                let simplest = &mut tally.picks[cause as usize];
                *simplest = pick(!complexity(rules.signature.arguments, case)).max(*simplest);
                tally.counts[cause as usize] += 1;
            }
            if ulp > 0.0 {
                worst = pick(ulp.to_bits()).max(worst);
            }
            cases += 1;
            index += stride;
        }
        tally.counts[CAUSES] = cases;
        tally.counts[CAUSES + 1] = unjudged;
        tally.picks[CAUSES] = worst;
        tally
    }

    /// The tally of both sets of rows.
    pub fn merged(self, other: Tally) -> Tally {
        Tally {
            counts: core::array::from_fn(|slot| self.counts[slot] + other.counts[slot]),
            picks: core::array::from_fn(|slot| self.picks[slot].max(other.picks[slot])),
        }
    }

    /// How many cases there were.
    pub fn cases(&self) -> u64 {
        self.counts[CAUSES]
    }

    /// How many of them any result would have passed.
    pub fn unjudged(&self) -> u64 {
        self.counts[CAUSES + 1]
    }

    /// Each cause that occurred, with its count and the index of its simplest case.
    pub fn failures(&self) -> impl Iterator<Item = (Cause, u64, u32)> {
        (Cause::ALL.into_iter().zip(self.counts).zip(self.picks))
            .filter(|((_, count), _)| *count > 0)
            .map(|((cause, count), pick)| (cause, count, !pick as u32))
    }

    /// The index of the case with the largest error, unless all were exact.
    pub fn worst(&self) -> Option<u32> {
        Some(self.picks[CAUSES]).filter(|&pick| pick != 0).map(|pick| !pick as u32)
    }
}

/// The verdict on results as a harness gives them.
#[inline(always)]
pub(crate) fn verdict(rules: Rules, case: Case, expected: Expected, actual: Results) -> Verdict {
    match guard::has_strayed(&rules.signature, actual) {
        true => Verdict { failure: Some(Cause::SecondResult), ulp: f32::INFINITY },
        false => rules.judge(case, expected, actual),
    }
}

/// Whether the oracle takes even a signalling NaN, which no approximation may give.
#[inline(always)]
pub(crate) fn accepts_anything(
    expect_given: impl Fn(Type, Case, Results) -> Expected,
    rules: Rules,
    case: Case,
) -> bool {
    let (ty, signalling) = (rules.signature.ty, Format::of(rules.signature.ty).infinity() + 1);
    expect_given(ty, case, [signalling, 0])[0] == Want::Bits(signalling)
}

/// How hard a case is to read: short significands, exponents near zero and plus signs are easy.
#[inline(never)]
pub fn complexity(types: &[Type], case: Case) -> u32 {
    let length = |value: u64| 64 - value.leading_zeros();
    let of_argument = |(&ty, raw): (&Type, u64)| {
        if !ty.is_float() {
            let value = integer_value(ty, raw);
            return 4 * length(value.unsigned_abs() as u64) + u32::from(value < 0);
        }
        let format = Format::of(ty);
        let scaled = format.decode(raw);
        let digits = length(scaled.significand).saturating_sub(scaled.significand.trailing_zeros());
        let exponent = (scaled.shift + length(scaled.significand)) as i32 + format.least_exponent();
        let distance = if digits > 0 && format.is_finite(raw) { exponent - 1 } else { 0 };
        4 * digits + 2 * length(distance.unsigned_abs().into()) + u32::from(format.is_negative(raw))
    };
    types.iter().zip(case).map(of_argument).sum()
}
