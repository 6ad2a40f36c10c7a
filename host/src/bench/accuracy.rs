//! How accurate a contender is on the cases that it was timed on.

use super::cpu::Contender;
use devmath::catalog::Instance;
use devmath_ctest::checker::Checker;
use devmath_ctest::table::Table;
use serde::Serialize;
use std::fmt;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Accuracy {
    /// The largest error of a float result that has a size.
    pub max_ulp: f32,
    /// The cases whose error has none: a wrong NaN, infinity or returned integer.
    pub wrong: u64,
    pub cases: u64,
}

impl Accuracy {
    /// Integers that C stores through a pointer are not judged: `remquo`'s may have fewer bits.
    pub fn of(instance: Instance, contender: &Contender, tables: Vec<Table>) -> Accuracy {
        let (checker, mut accuracy) = (Checker::new(instance), Accuracy::default());
        let returns_float = instance.signature.results[0].is_float();
        for mut table in tables {
            contender(&mut table);
            for (case, results) in (0..table.rows()).map(|index| table.row(index)) {
                let verdict = checker.judge(case, results);
                if !verdict.ulp.is_finite() || !returns_float && verdict.failure.is_some() {
                    accuracy.wrong += 1;
                } else {
                    accuracy.max_ulp = accuracy.max_ulp.max(verdict.ulp);
                }
                accuracy.cases += 1;
            }
        }
        accuracy
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.max_ulp {
            ulp @ ..1e5 => write!(out, "{ulp:.2} ULP")?,
            ulp => write!(out, "{ulp:.1e} ULP")?,
        }
        match self.wrong {
            0 => Ok(()),
            wrong => write!(out, ", {wrong} of {} wrong", self.cases),
        }
    }
}
