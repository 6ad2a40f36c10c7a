//! What cases are judged by, and what comes of it.

use crate::model::findings::Count;
use anyhow::{Result, ensure};
use devmath::catalog::Instance;
use devmath_ctest::Results;
use devmath_ctest::checker::Checker;
use devmath_ctest::verdict::{ROUNDED, Verdict};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RuleSet {
    /// devmath's bounds, with zero signs, quiet NaNs and all of a second result
    #[default]
    Strict,
    /// OpenCL's limits, with the allowances of the Khronos CTS
    Cts,
    /// The strict rules, and every result correctly rounded: to nearest, with ties to even
    Rounded,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::Args, Serialize, Deserialize)]
pub struct Standard {
    /// What to judge by
    #[arg(long, value_enum, default_value_t)]
    pub rules: RuleSet,
    /// With --rules cts, let subnormals be flushed to zero
    #[arg(long)]
    pub ftz: bool,
    /// Fail an error of X ULP or more, in place of the rules' own bound
    #[arg(long, value_name = "X", value_parser = parse_bound, allow_negative_numbers = true)]
    #[serde(rename = "ulp_limit", default, skip_serializing_if = "Option::is_none")]
    pub max_ulp: Option<f64>,
}

fn parse_bound(text: &str) -> Result<f64> {
    let bound: f64 = text.parse()?;
    let range = ROUNDED..=1e30;
    ensure!(range.contains(&bound), "it must be from 0.5, which is correct rounding, to 1e30");
    Ok(bound)
}

impl Standard {
    /// The options, as typed.
    pub fn options(self) -> String {
        let rules = match (self.rules, self.ftz) {
            (RuleSet::Strict, _) => "",
            (RuleSet::Cts, false) => "--rules cts",
            (RuleSet::Cts, true) => "--rules cts --ftz",
            (RuleSet::Rounded, _) => "--rules rounded",
        };
        let bound = self.max_ulp.map_or(String::new(), |bound| format!(" --max-ulp {bound}"));
        format!("{rules}{bound}").trim_start().to_owned()
    }

    /// Fails if the options contradict each other, or ask what cannot be said of `instance`.
    pub fn check(self, instance: Instance) -> Result<()> {
        ensure!(
            !self.ftz || self.rules == RuleSet::Cts,
            "--ftz needs --rules cts, as the strict rules never allow flushing"
        );
        ensure!(
            self.max_ulp.is_none() || self.rules != RuleSet::Rounded,
            "--max-ulp cannot go with --rules rounded, which has its own bound"
        );
        ensure!(
            self.applies_to(instance),
            "{} may differ by device, and has no correctly rounded result",
            instance.function.name
        );
        Ok(())
    }

    /// Whether `instance` can be judged in this way.
    pub fn applies_to(self, instance: Instance) -> bool {
        self.bound() != Some(ROUNDED) || instance.function.bound.is_reproducible()
    }

    /// The bound that takes the place of each function's own.
    pub fn bound(self) -> Option<f64> {
        if self.rules == RuleSet::Rounded { Some(ROUNDED) } else { self.max_ulp }
    }

    /// The oracle of `instance`, with that bound.
    pub fn checker(self, instance: Instance) -> Checker {
        let checker = Checker::new(instance);
        self.bound().map_or(checker, |bound| checker.with_bound(bound))
    }
}

/// The judgement of one case, over every way that its approximations can err.
pub struct Ruling {
    /// The results that fared worst.
    pub actual: Results,
    pub verdict: Verdict,
    /// Whether they fail only in a way that the real hardware may not share.
    pub is_undecided: bool,
    /// Whether the case is misrounded, as 0 or 1.
    pub misrounded: Count,
    pub(crate) fails_strict: bool,
    pub(crate) fails_cts: bool,
}

/// How a subject, a run or a command ended, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Passed,
    /// Nothing failed, but some of the plan was not run.
    Partial,
    /// Nothing surely failed, but results depend on a hardware approximation, no case could be
    /// judged, or an error stopped the run.
    Undecided,
    Failed,
}

impl Outcome {
    pub fn word(self) -> &'static str {
        match self {
            Outcome::Passed => "passed",
            Outcome::Partial => "partial",
            Outcome::Undecided => "NO VERDICT",
            Outcome::Failed => "FAILED",
        }
    }
}
