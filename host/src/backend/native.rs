//! The Rust kernels, compiled for this CPU and chosen by name.

use crate::subject::Subject;
use anyhow::{Result, bail};
use devmath::catalog::kernels;
use devmath::kernel::{Arguments, Kernel, Output, Source};
use devmath::machine::{self, Simd};
use devmath::{Scalar, Type, bf16, f16};
use devmath_ctest::column::{self, Columns, RESULTS};
use devmath_ctest::table::Table;
use std::hint::black_box;
use std::marker::PhantomData;

/// Both forms of one kernel. Each fills in the results of a table with the kernel's signature.
#[derive(Clone, Copy)]
pub struct Native {
    /// The slice form, with SIMD up to a limit.
    pub slices: fn(Simd, &mut Table),
    /// The scalar form, called once for each case.
    pub scalars: fn(&mut Table),
}

impl Native {
    /// The kernel of `subject`.
    pub fn find(subject: &Subject) -> Result<Native> {
        let Subject { instance, implementation } = subject;
        let chosen = (instance.function.name, implementation.as_str(), instance.signature.ty);
        macro_rules! return_if_chosen {
            ($function:ident, $implementation:ident, $ty:ident) => {
                if const { devmath::catalog::is_built(stringify!($function)) }
                    && chosen == (stringify!($function), stringify!($implementation), $ty::TYPE)
                {
                    return Ok(Native::of::<kernels::$function::$implementation<$ty>>());
                }
            };
        }
        devmath::for_each_kernel!(return_if_chosen);
        let known: Vec<_> = instance.function.implementations().collect();
        bail!(
            "on the CPU, {instance} has no implementation `{implementation}`, only: {}",
            known.join(", ")
        )
    }

    fn of<K: Kernel<Arguments: Arguments>>() -> Native {
        Native { slices: slices::<K>, scalars: |table| each_case(table, machine::scalar::<K>) }
    }
}

/// A table's arguments as the source of a slice form.
#[derive(Clone, Copy)]
pub(crate) struct Rows<A> {
    columns: Columns,
    count: usize,
    arguments: PhantomData<A>,
}

impl<A: Arguments> Source for Rows<A> {
    type Item = A;

    fn has_length(self, length: usize) -> bool {
        self.count == length
    }

    #[inline(always)]
    unsafe fn item(self, index: usize) -> A {
        let at = |position: usize| {
            let bytes = A::TYPES.get(position).map_or(0, |ty| ty.bytes());
            // SAFETY: `split` checked the types, and the caller the index.
            unsafe { column::load(self.columns[position], bytes, index) }
        };
        A::from_raw([at(0), at(1), at(2)])
    }
}

/// A table's arguments and its two columns of results, typed.
pub(crate) fn split<A: Arguments, O: Output>(
    table: &mut Table,
) -> (Rows<A>, &mut [O::First], &mut [O::Second]) {
    assert_eq!((table.signature().arguments, table.signature().results), (A::TYPES, O::TYPES));
    if O::First::TYPE == Type::Bool {
        table.bytes(RESULTS).fill(0);
    }
    let (columns, count) = (table.pointers(), table.rows());
    // SAFETY: the columns are distinct, aligned arrays of `count` valid values of these types.
    unsafe {
        let first = std::slice::from_raw_parts_mut(columns[RESULTS].cast(), count);
        let second = std::slice::from_raw_parts_mut(columns[RESULTS + 1].cast(), count);
        (Rows { columns, count, arguments: PhantomData }, first, second)
    }
}

fn slices<K: Kernel<Arguments: Arguments>>(limit: Simd, table: &mut Table) {
    let (rows, first, second) = split::<K::Arguments, K::Output>(table);
    machine::slices::<K>(limit, rows, first, second);
}

/// Fills in the table's results with one scalar call of `function` for each case.
///
/// # Panics
/// If the table has another signature.
#[inline(always)]
pub fn each_case<A: Arguments, O: Output>(table: &mut Table, function: impl Fn(A) -> O) {
    let (rows, first, second) = split::<A, O>(table);
    for (index, (first, second)) in first.iter_mut().zip(second).enumerate() {
        // Hiding the index keeps the loop from being vectorised.
        // SAFETY: the results have as many rows as the arguments.
        (*first, *second) = function(unsafe { rows.item(black_box(index)) }).split();
    }
}
