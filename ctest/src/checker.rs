//! The oracle of each catalog entry, behind one type that is chosen at run time.

use crate::column::Columns;
use crate::oracle::{self, Oracle};
use crate::plan::{Bands, Part, Random};
use crate::table::Table;
use crate::tally::{Doubt, Tally, accepts_anything, verdict};
use crate::verdict::{Expected, ROUNDED, Rounding, Rules, Verdict, Want};
use crate::{Case, Results};
use devmath::catalog::Instance;
use devmath::machine::Simd;
use devmath::{Scalar, Type, bf16, f16};

/// Judges one function in one type.
#[derive(Clone, Copy)]
pub struct Checker {
    /// What is judged.
    pub instance: Instance,
    /// See [`Oracle::REALS`].
    pub reals: &'static [oracle::approximate::Row],
    /// Whether a GPU cannot make the verdicts.
    pub needs_host: bool,
    /// What it is judged by.
    pub rules: Rules,
    expect: fn(Type, Case) -> Expected,
    expect_given: fn(Type, Case, Results) -> Expected,
    built: fn(Type, &mut Random) -> Vec<Part>,
    tally: unsafe fn(&Checker, Columns, [u32; 3]) -> Tally,
    bands: fn(Type) -> Option<Bands>,
}

impl Checker {
    /// The checker of `instance`, with its own bound.
    pub fn new(instance: Instance) -> Checker {
        Checker::of_row(instance).with_bound(instance.bound().ulp(instance.signature.ty))
    }

    /// The same with another bound, unless the function is exact. [`ROUNDED`] demands correct
    /// rounding.
    ///
    /// Where an absolute bound applies, most cases need the slowest oracle to tell their rounding.
    /// Such a function's is decided only on demand.
    pub fn with_bound(self, bound: f64) -> Checker {
        let decides_rounding = self.instance.function.absolute.is_none() || bound == ROUNDED;
        Checker { rules: self.rules.with(bound, decides_rounding), ..self }
    }

    fn of_row(instance: Instance) -> Checker {
        macro_rules! return_if_chosen {
            ($function:ident, devmath, $ty:ident) => {
                if const { devmath::catalog::is_built(stringify!($function)) }
                    && (instance.function.name, instance.signature.ty)
                        == (stringify!($function), $ty::TYPE)
                {
                    #[cfg_attr(
                        target_arch = "x86_64",
                        target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt")
                    )]
                    unsafe fn tally(checker: &Checker, columns: Columns, rows: [u32; 3]) -> Tally {
                        let Rules { bound, decides_rounding, .. } = checker.rules;
                        let rules = const { crate::rules!($function, $ty) };
                        let rules = rules.with(bound, decides_rounding);
                        let settle = |doubt: Doubt| Some(checker.judge(doubt.case, doubt.actual));
                        // SAFETY: `Checker::tally` passes a table with this signature.
                        unsafe { Tally::of_rows::<oracle::$function>(rules, columns, rows, settle) }
                    }
                    return Checker {
                        instance,
                        reals: oracle::$function::REALS,
                        needs_host: oracle::needs_host::<oracle::$function>($ty::TYPE),
                        rules: crate::rules!($function, $ty),
                        expect: oracle::$function::expect,
                        expect_given: oracle::$function::expect_given,
                        built: oracle::$function::built,
                        bands: oracle::$function::bands,
                        tally,
                    };
                }
            };
            ($($variant:tt)*) => {};
        }
        devmath::for_each_kernel!(return_if_chosen);
        unreachable!("{instance} is not in the catalog")
    }

    /// What the results of `case` must be.
    pub fn expect(&self, case: Case) -> Expected {
        (self.expect)(self.instance.signature.ty, case)
    }

    /// The same, with the correctly rounded value of each approximation.
    pub fn expect_rounded(&self, case: Case) -> Expected {
        self.with_nearest(case, self.expect(case))
    }

    fn with_nearest(&self, case: Case, mut expected: Expected) -> Expected {
        for (want, real) in expected.iter_mut().zip(self.reals) {
            if let Want::Near(near) = want {
                near.nearest = real.rounded(self.instance.signature.ty, case);
            }
        }
        expected
    }

    /// Judges one case, with better oracles if the first cannot tell how it is rounded.
    #[inline(never)]
    pub fn judge(&self, case: Case, actual: Results) -> Verdict {
        let expected = (self.expect_given)(self.instance.signature.ty, case, actual);
        match verdict(self.rules, case, expected, actual) {
            Verdict { rounding: Rounding::TooClose, .. } => {
                verdict(self.rules, case, self.with_nearest(case, expected), actual)
            }
            verdict => verdict,
        }
    }

    /// Judges a row that a GPU has handed back.
    pub fn settle(&self, doubt: Doubt) -> Tally {
        Tally::of_one(self.rules, doubt, self.judge(doubt.case, doubt.actual))
    }

    /// Judges every row of `table`.
    ///
    /// # Panics
    /// If the table is for another signature, or has 2^32 rows or more.
    pub fn tally(&self, table: &Table) -> Tally {
        self.tally_share(table, 0, 1)
    }

    /// The same as [`Checker::tally`], on several threads.
    pub fn tally_on(&self, threads: usize, table: &Table) -> Tally {
        std::thread::scope(|scope| {
            let share = |index| scope.spawn(move || self.tally_share(table, index, threads));
            let shares: Vec<_> = (0..threads).map(share).collect();
            let tallies = shares.into_iter().map(|share| share.join().expect("an oracle failed"));
            tallies.fold(Tally::default(), Tally::merged)
        })
    }

    fn tally_share(&self, table: &Table, index: usize, shares: usize) -> Tally {
        assert_eq!(table.signature(), self.instance.signature);
        let [start, end] = [index, index + 1].map(|edge| {
            u32::try_from(table.rows() * edge / shares).expect("a table has under 2^32 rows")
        });
        let (columns, rows) = (table.read_only_pointers(), [start, 1, end]);
        // SAFETY: the table has these types and at least `end` rows, and is only read. Every CPU
        // with AVX2 and BMI2 has the rest of the features.
        unsafe {
            if cfg!(not(target_arch = "x86_64")) || Simd::detect() >= Simd::Avx2 {
                return (self.tally)(self, columns, rows);
            }
            // One slower loop serves every function, since a second of each would double the build.
            let (rules, expect_given) = (self.rules, self.expect_given);
            let expect = |case, actual| expect_given(rules.signature.ty, case, actual);
            Tally::with(
                rules,
                expect,
                |case| accepts_anything(expect_given, rules, case),
                columns,
                rows,
                |doubt| Some(self.judge(doubt.case, doubt.actual)),
            )
        }
    }

    /// Where a second sweep goes, if the function needs one.
    pub(crate) fn bands(&self) -> Option<Bands> {
        (self.bands)(self.instance.signature.ty)
    }

    /// Cases aimed at where the function is hard.
    pub(crate) fn built(&self, random: &mut Random) -> Vec<Part> {
        (self.built)(self.instance.signature.ty, random)
    }
}
