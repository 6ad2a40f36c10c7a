//! Lets Python choose a loop where NumPy's own search would not. NumPy remembers each answer.

use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyTuple};
use std::ffi::{c_int, c_void};
use std::{mem::transmute, ptr::null_mut, slice};

/// The place of `PyUFunc_AddPromoter` in the table of NumPy 2, which the `numpy` crate lacks.
const ADD_PROMOTER: usize = 44;

type AddPromoter = unsafe extern "C" fn(*mut PyObject, *mut PyObject, *mut PyObject) -> c_int;

/// Has `ufunc` ask `devmath._promotion.promote` about any types that are not exactly a loop's.
pub fn install(ufunc: &Bound<PyAny>) -> PyResult<()> {
    let py = ufunc.py();
    let table = py.import("numpy._core.umath")?.getattr("_UFUNC_API")?.cast_into::<PyCapsule>()?;
    let table = table.pointer_checked(None)?.cast::<*const c_void>();
    let anything = PyTuple::new(py, vec![None::<bool>; operands(ufunc)?])?;
    // SAFETY: only NumPy 2 has that module, and `promote` is what this capsule's name says.
    let status = unsafe {
        let name = c"numpy._ufunc_promoter";
        let capsule = ffi::PyCapsule_New(promote as *mut c_void, name.as_ptr(), None);
        let capsule = Bound::from_owned_ptr_or_err(py, capsule)?;
        let add = transmute::<*const c_void, AddPromoter>(table.add(ADD_PROMOTER).read());
        add(ufunc.as_ptr(), anything.as_ptr(), capsule.as_ptr())
    };
    if status < 0 { Err(PyErr::fetch(py)) } else { Ok(()) }
}

fn operands(ufunc: &Bound<PyAny>) -> PyResult<usize> {
    ufunc.getattr("nargs")?.extract()
}

/// Each array has a DType or null for each operand. Those `fixed` are the caller's `dtype=`.
unsafe extern "C" fn promote(
    ufunc: *mut PyObject,
    given: *const *mut PyObject,
    fixed: *const *mut PyObject,
    chosen: *mut *mut PyObject,
) -> c_int {
    // SAFETY: NumPy passes live objects, and takes over the references in `chosen`.
    let ask = |py: Python| unsafe {
        let ufunc = Bound::from_borrowed_ptr(py, ufunc);
        let count = operands(&ufunc)?;
        let [given, fixed] = [given, fixed].map(|dtypes| {
            let dtypes = slice::from_raw_parts(dtypes, count).iter();
            Vec::from_iter(dtypes.map(|&dtype| Bound::from_borrowed_ptr_or_opt(py, dtype)))
        });
        let answer =
            py.import("devmath._promotion")?.call_method1("promote", (ufunc, given, fixed));
        let mut answer = answer?.extract::<Vec<Option<Bound<PyAny>>>>()?.into_iter();
        for index in 0..count {
            chosen.add(index).write(answer.next().flatten().map_or(null_mut(), Bound::into_ptr));
        }
        PyResult::Ok(0)
    };
    Python::attach(|py| {
        ask(py).unwrap_or_else(|error| {
            error.restore(py);
            -1
        })
    })
}
