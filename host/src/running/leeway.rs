//! The results that C leaves open, and devmath fixes. A function with C's name may give any of them.

use crate::backends::worker::Worker;
use crate::model::findings::Findings;
use anyhow::Result;
use devmath::Type;
use devmath_ctest::checker::Checker;
use devmath_ctest::column::{self, RESULTS};
use devmath_ctest::format::Format;
use devmath_ctest::table::Table;
use devmath_ctest::verdict::Want;
use devmath_ctest::{Case, Results, guard};

#[derive(Clone, Copy)]
pub enum Leeway {
    /// A quotient needs only its sign and three bits, and is free beside a NaN.
    Quotient,
    /// The exponent of an infinity or a NaN is free.
    Exponent,
    /// `FP_ILOGB0` and `FP_ILOGBNAN` each have two possible values.
    Ilogb,
    /// The sign is that of a zero argument, and is free at the other poles, -inf and NaN.
    GammaSign,
    /// A signalling NaN may give NaN where a quiet one is passed over.
    Signalling,
    /// The same, and either of two zeros may be chosen.
    Extreme,
}

impl Leeway {
    /// That of the function which C calls `name`.
    pub fn of(name: &str) -> Option<Leeway> {
        Some(match name {
            "remquo" => Leeway::Quotient,
            "frexp" => Leeway::Exponent,
            "ilogb" => Leeway::Ilogb,
            "lgamma_r" => Leeway::GammaSign,
            "hypot" | "pow" | "pown" | "compoundn" => Leeway::Signalling,
            "fmax" | "fmin" => Leeway::Extreme,
            _ => return None,
        })
    }

    /// Whether the case is of a kind that C leaves open. This is quick, and rules out most.
    #[inline(always)]
    fn may_apply(self, format: Format, [x, y, ..]: Case, actual: Results) -> bool {
        match self {
            Leeway::Quotient => true,
            Leeway::GammaSign => !format.is_finite(actual[0]),
            _ => format.magnitude(x) == 0 || !format.is_finite(x) || format.is_nan(y),
        }
    }

    /// `actual`, with devmath's choice in place of any other that C allows.
    pub fn settle(self, checker: &Checker, case: Case, actual: Results) -> Results {
        let signature = checker.instance.signature;
        let (format, [x, y, ..]) = (Format::of(signature.ty), case);
        let [first, second] = actual.map(|bits| bits as i32);
        let is_zero = |bits| format.magnitude(bits) == 0;
        let is_signalling = |(ty, bits): (&Type, u64)| {
            ty.is_float() && format.is_nan(bits) && !format.is_quiet_nan(bits)
        };
        let has_signalled = || {
            format.is_quiet_nan(actual[0])
                && signature.arguments.iter().zip(case).any(is_signalling)
        };
        // Result `at` becomes the oracle's, if that is one value and `is_alike`.
        let replaced = |at: usize, is_alike: &dyn Fn(i32) -> bool| {
            let mut settled = actual;
            match checker.expect(case)[at] {
                Want::Bits(bits) if is_alike(bits as i32) => settled[at] = bits,
                _ => {}
            }
            settled
        };
        let freed = |at| replaced(at, &|_| true);
        match self {
            _ if !self.may_apply(format, case, actual) || guard::has_strayed(signature, actual) => {
                actual
            }
            Leeway::Quotient if format.is_nan(actual[0]) => freed(1),
            Leeway::Quotient if second == 0 || (second < 0) == format.is_negative(x ^ y) => {
                replaced(1, &|ours| ours.unsigned_abs() % 8 == second.unsigned_abs() % 8)
            }
            Leeway::Exponent if !format.is_finite(x) => freed(1),
            Leeway::Ilogb if is_zero(x) && first == -i32::MAX => freed(0),
            Leeway::Ilogb if format.is_nan(x) && first == i32::MIN => freed(0),
            Leeway::GammaSign if is_zero(x) => {
                replaced(1, &|_| second == if format.is_negative(x) { -1 } else { 1 })
            }
            Leeway::GammaSign => replaced(1, &|ours| ours == 0),
            Leeway::Signalling | Leeway::Extreme if has_signalled() => freed(0),
            Leeway::Extreme if is_zero(x) && is_zero(y) && [x, y].contains(&actual[0]) => freed(0),
            _ => actual,
        }
    }

    /// Computes the cases of `table`, and judges their settled results. The findings show the
    /// results as they were given.
    pub fn check(
        self,
        checker: &Checker,
        worker: &mut dyn Worker,
        table: &mut Table,
    ) -> Result<Findings> {
        worker.apply(table)?;
        let (columns, sizes, mut given) =
            (table.pointers(), table.signature().column_sizes(), Vec::new());
        let format = Format::of(table.signature().ty);
        for row in 0..table.rows() {
            // SAFETY: the table has this row.
            let (case, actual) = unsafe { column::row(columns, sizes, row) };
            if !self.may_apply(format, case, actual) {
                continue;
            }
            let settled = self.settle(checker, case, actual);
            if settled != actual {
                given.push((case, actual));
                for (at, bits) in (RESULTS..).zip(settled) {
                    // SAFETY: as above, and the table is borrowed for writing.
                    unsafe { column::store(columns[at], sizes[at], row, bits) };
                }
            }
        }
        let mut findings = Findings::of_table(checker, table)?;
        for example in findings.examples_mut() {
            let changed = given.iter().find(|(case, _)| *case == example.case);
            example.actual = changed.map_or(example.actual, |&(_, actual)| actual);
        }
        Ok(Findings { left_open: given.len() as u64, ..findings })
    }
}
