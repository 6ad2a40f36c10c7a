//! What is kept of a batch of verdicts: a few words, small enough to come back from a GPU.

use crate::column::{self, Columns};
use crate::format::{Format, integer_value};
use crate::oracle::Oracle;
use crate::verdict::{Cause, Expected, Rounding, Rules, Verdict, Want};
use crate::{Case, Results, guard};
use devmath::Type;
use devmath::catalog::Bound;

const CAUSES: usize = Cause::ALL.len();

/// The places in [`Tally::counts`] after those of the causes.
const CASES: usize = CAUSES;
const UNJUDGED: usize = CAUSES + 1;
const MISROUNDED: usize = CAUSES + 2;
const TOO_CLOSE: usize = CAUSES + 3;

/// A row that a GPU hands back to the host, as it is too close to call.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Doubt {
    /// Its number in the batch.
    pub index: u64,
    /// Its arguments.
    pub case: Case,
    /// The subject's results.
    pub actual: Results,
}

/// Counts, and the positions of the cases worth showing.
///
/// Two tallies merge by adding their `counts` and taking the larger of their `picks`, in any
/// order, which a GPU does with atomics. All zeros is the empty tally.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Tally {
    /// The failures of each cause, then all cases, those of which nothing is demanded, the
    /// misrounded ones, and those that no oracle could call.
    pub counts: [u64; TOO_CLOSE + 1],
    /// The simplest failure of each cause, then the largest error. Each is a score above the
    /// complement of the index, so that the first of equals wins.
    pub picks: [u64; CAUSES + 1],
}

/// What every case changes. Apart from the arrays of a [`Tally`], it stays in registers.
#[derive(Default)]
struct Sums {
    cases: u32,
    unjudged: u32,
    misrounded: u32,
    too_close: u32,
    worst: u64,
}

impl Tally {
    /// Judges the rows `start`, `start + stride`, ... below `count`. Those that are too close to
    /// call go to `settle`, which gives their verdict or takes them away.
    ///
    /// # Safety
    /// The columns must hold `count` elements of the types in `rules`.
    #[inline(always)]
    pub unsafe fn of_rows<O: Oracle>(
        rules: Rules,
        columns: Columns,
        rows: [u32; 3],
        settle: impl FnMut(Doubt) -> Option<Verdict>,
    ) -> Tally {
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
                settle,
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
        mut settle: impl FnMut(Doubt) -> Option<Verdict>,
    ) -> Tally {
        let sizes = rules.signature.column_sizes();
        let mut tally = Tally::default();
        let (mut index, mut sums) = (start, Sums::default());
        while index < count {
            // SAFETY: the index is below `count`.
            let (case, actual) = unsafe { column::row(columns, sizes, index as usize) };
            let expected = expect_given(case, actual);
            let verdict = verdict(rules, case, expected, actual);
            // Only the reduced forms have a domain, and outside it the oracle echoes the result.
            if matches!(rules.tier, Bound::Reduced(_)) && expected[0] == Want::Bits(actual[0]) {
                sums.unjudged += u32::from(is_outside_domain(case));
            }
            if verdict.rounding != Rounding::TooClose {
                tally.note(&mut sums, rules, index, case, verdict);
            } else if let Some(verdict) = settle(Doubt { index: index.into(), case, actual }) {
                core::hint::cold_path();
                tally.note(&mut sums, rules, index, case, verdict);
            }
            index += stride;
        }
        tally.with_sums(sums)
    }

    /// The tally of one row.
    pub fn of_one(rules: Rules, Doubt { index, case, .. }: Doubt, verdict: Verdict) -> Tally {
        let (mut tally, mut sums) = (Tally::default(), Sums::default());
        tally.note(&mut sums, rules, index as u32, case, verdict);
        tally.with_sums(sums)
    }

    #[inline(always)]
    fn note(&mut self, sums: &mut Sums, rules: Rules, index: u32, case: Case, verdict: Verdict) {
        let pick = |score: u32| u64::from(score) << 32 | u64::from(!index);
        if let Some(cause) = verdict.failure {
            // The limit changes nothing, but shows LLVM that a GPU's judge has no path to a panic.
            let slot = (cause as usize).min(CAUSES - 1);
            let simplest = &mut self.picks[slot];
            *simplest = pick(!complexity(rules.signature.arguments, case)).max(*simplest);
            self.counts[slot] += 1;
        }
        // The rows come in order, so the first of equals stays.
        if verdict.ulp.to_bits() > (sums.worst >> 32) as u32 {
            core::hint::cold_path();
            sums.worst = pick(verdict.ulp.to_bits());
        }
        sums.cases += 1;
        sums.misrounded += u32::from(verdict.rounding == Rounding::Wrong);
        sums.too_close += u32::from(verdict.rounding == Rounding::TooClose);
    }

    #[inline(always)]
    fn with_sums(mut self, sums: Sums) -> Tally {
        self.counts[CASES] = sums.cases.into();
        self.counts[UNJUDGED] = sums.unjudged.into();
        self.counts[MISROUNDED] = sums.misrounded.into();
        self.counts[TOO_CLOSE] = sums.too_close.into();
        self.picks[CAUSES] = sums.worst;
        self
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
        self.counts[CASES]
    }

    /// How many of them any result would have passed.
    pub fn unjudged(&self) -> u64 {
        self.counts[UNJUDGED]
    }

    /// How many have a float result that is not the correctly rounded one.
    pub fn misrounded(&self) -> u64 {
        self.counts[MISROUNDED]
    }

    /// How many may have one, for all that the oracles can tell.
    pub fn too_close(&self) -> u64 {
        self.counts[TOO_CLOSE]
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
        true => {
            Verdict { failure: Some(Cause::SecondResult), ulp: f32::INFINITY, ..Verdict::PERFECT }
        }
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
