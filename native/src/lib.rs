//! Every kernel of devmath, compiled for this CPU and chosen by name.
//!
//! Vectorising them all takes most of the tester's build. In a crate of their own they compile
//! once, and beside the rest.

use devmath::catalog::{Instance, is_built, kernels};
use devmath::kernel::{Arguments, Kernel, Output, Source, no_second};
use devmath::machine::{self, Simd};
use devmath::{Divisor, Scalar, Type, bf16, f16};
use devmath_ctest::column::{Columns, RESULTS};
use devmath_ctest::table::Table;
use std::hint::black_box;

/// Both forms of one kernel. Each fills in the results of a table with the kernel's signature.
#[derive(Clone, Copy)]
pub struct Native {
    /// The slice form, with SIMD up to a limit.
    pub slices: fn(Simd, &mut Table),
    /// The scalar form, called once for each case.
    pub scalars: fn(&mut Table),
}

impl Native {
    /// The kernel of `instance` in one of its implementations.
    pub fn find(instance: Instance, implementation: &str) -> Option<Native> {
        macro_rules! return_if_chosen {
            ($function:ident, $implementation:ident, $ty:ident) => {
                if const { is_built(stringify!($function)) }
                    && is_chosen(instance, stringify!($function), $ty::TYPE)
                    && implementation == stringify!($implementation)
                {
                    return Some(Native::of::<kernels::$function::$implementation<$ty>>());
                }
            };
        }
        devmath::for_each_kernel!(return_if_chosen);
        None
    }

    /// The slice form of a [`Divisor`] that is made from a table's first `y`, if `instance` has one.
    pub fn by_one_divisor(instance: Instance) -> Option<fn(&mut Table)> {
        macro_rules! return_if_chosen {
            ($function:ident, prepared, $ty:ident) => {
                if const { is_built(stringify!($function)) }
                    && is_chosen(instance, stringify!($function), $ty::TYPE)
                {
                    type Subject = kernels::$function::prepared<$ty>;
                    return Some(|table| {
                        let divisor = Divisor::new($ty::from_raw(table.row(0).0[1]));
                        let ((x, _), first, second) =
                            split::<($ty, $ty), <Subject as Kernel>::Output>(table);
                        Subject::slices_by(Simd::WIDEST, x, &divisor, first, second);
                    });
                }
            };
            ($($other:tt)*) => {};
        }
        devmath::for_each_kernel!(return_if_chosen);
        None
    }

    fn of<K: Kernel<Arguments: Arguments>>() -> Native {
        Native { slices: slices::<K>, scalars: |table| each_case(table, machine::scalar::<K>) }
    }
}

/// Whether `instance` is the function `name` in `ty`.
#[inline(never)]
pub fn is_chosen(instance: Instance, name: &str, ty: Type) -> bool {
    (instance.function.name, instance.signature.ty) == (name, ty)
}

/// A table's arguments and its two columns of results, typed.
#[inline(always)]
fn split<A: Arguments, O: Output>(
    table: &mut Table,
) -> (A::Slices<'_>, &mut [O::First], &mut [O::Second]) {
    let signature = table.signature();
    assert!(signature.arguments == A::TYPES && signature.results == O::TYPES);
    if O::First::TYPE == Type::Bool {
        table.bytes(RESULTS).fill(0);
    }
    let (columns, count) = (table.pointers(), table.rows());
    // SAFETY: the columns are distinct, aligned arrays of `count` valid values of these types.
    unsafe { typed_columns::<A, O>(columns, count) }
}

/// The arguments and the two results in `columns`, typed.
///
/// # Safety
/// For `'a`, the columns that these types have must be aligned arrays of `count` values, and nothing
/// else may touch a result's.
#[inline(always)]
pub unsafe fn typed_columns<'a, A: Arguments, O: Output>(
    columns: Columns,
    count: usize,
) -> (A::Slices<'a>, &'a mut [O::First], &'a mut [O::Second]) {
    let second = match size_of::<O::Second>() {
        0 => no_second(count).as_mut_ptr().cast(),
        _ => columns[RESULTS + 1].cast(),
    };
    // SAFETY: the caller's promise.
    unsafe {
        let first = std::slice::from_raw_parts_mut(columns[RESULTS].cast(), count);
        (A::slices(columns, count), first, std::slice::from_raw_parts_mut(second, count))
    }
}

/// Runs a kernel's slice form on `columns`, with SIMD up to `limit`.
///
/// # Safety
/// As for [`typed_columns`], with the kernel's types.
#[inline(always)]
pub unsafe fn over_columns<K: Kernel<Arguments: Arguments>>(
    limit: Simd,
    columns: Columns,
    count: usize,
) {
    // SAFETY: the caller's promise.
    let (rows, first, second) = unsafe { typed_columns::<K::Arguments, K::Output>(columns, count) };
    machine::slices::<K>(limit, rows, first, second);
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
