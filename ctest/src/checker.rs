//! The oracle of each catalog entry, behind one type that is chosen at run time.

use crate::column::Columns;
use crate::oracle::{self, Oracle};
use crate::plan::{Part, Random};
use crate::table::Table;
use crate::tally::Tally;
use crate::verdict::{Expected, Rules, Verdict};
use crate::{Case, Results};
use devmath::catalog::Instance;
use devmath::{Scalar, Type, bf16, f16};

/// Judges one function in one type.
#[derive(Clone, Copy)]
pub struct Checker {
    /// What is judged.
    pub instance: Instance,
    rules: Rules,
    expect: fn(Type, Case) -> Expected,
    built: fn(Type, &mut Random) -> Vec<Part>,
    tally: unsafe fn(Columns, u32) -> Tally,
}

impl Checker {
    /// The checker of `instance`.
    pub fn new(instance: Instance) -> Checker {
        macro_rules! return_if_chosen {
            ($function:ident, devmath, $ty:ident) => {
                if const { devmath::catalog::is_built(stringify!($function)) }
                    && (instance.function.name, instance.signature.ty)
                        == (stringify!($function), $ty::TYPE)
                {
                    #[multiversion::multiversion(targets("x86_64+avx2+fma+bmi1+bmi2+lzcnt"))]
                    unsafe fn tally(columns: Columns, count: u32) -> Tally {
                        let rules = const { crate::rules!($function, $ty) };
                        // SAFETY: `Checker::tally` passes a table with this signature.
                        unsafe {
                            Tally::of_rows::<oracle::$function>(rules, columns, [0, 1, count])
                        }
                    }
                    return Checker {
                        instance,
                        rules: crate::rules!($function, $ty),
                        expect: oracle::$function::expect,
                        built: oracle::$function::built,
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

    /// Judges one case.
    pub fn judge(&self, case: Case, actual: Results) -> Verdict {
        self.rules.judge(case, self.expect(case), actual)
    }

    /// Judges every row of `table`.
    ///
    /// # Panics
    /// If the table is for another signature, or has 2^32 rows or more.
    pub fn tally(&self, table: &mut Table) -> Tally {
        assert_eq!(table.signature(), self.instance.signature);
        let rows = u32::try_from(table.rows()).expect("a table has under 2^32 rows");
        // SAFETY: the table has these types and this many rows.
        unsafe { (self.tally)(table.pointers(), rows) }
    }

    /// Cases aimed at where the function is hard.
    pub(crate) fn built(&self, random: &mut Random) -> Vec<Part> {
        (self.built)(self.instance.signature.ty, random)
    }
}
