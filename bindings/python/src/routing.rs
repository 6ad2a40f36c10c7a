//! Sends a ufunc's calls on CuPy's arrays and PyTorch's tensors to their own front ends.
//!
//! NumPy's protocol cannot: PyTorch lacks `__array_ufunc__`, and CuPy's knows only its own functions.
//! A wrapper would not be a `numpy.ufunc`, so this replaces the ufunc's `vectorcall` instead.

use numpy::npyffi::{NpyTypes, PyUFuncObject, get_type_object};
use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use std::{ffi::c_void, mem::transmute, ptr::null_mut, slice, sync::OnceLock};

type Vectorcall = unsafe extern "C" fn(
    *mut PyObject,
    *const *mut PyObject,
    usize,
    *mut PyObject,
) -> *mut PyObject;

struct Routes {
    /// NumPy's own, which all ufuncs share.
    numpy: Vectorcall,
    /// The addresses of the commonest classes, which need no question.
    usual: [usize; 3],
    front_of: Py<PyAny>,
}

static ROUTES: OnceLock<Routes> = OnceLock::new();

pub fn install(ufunc: &Bound<PyAny>, front_of: Bound<PyAny>) {
    // SAFETY: this is a new ufunc, which no other thread has yet, and the field is in NumPy's ABI.
    unsafe {
        let field = &mut (*ufunc.as_ptr().cast::<PyUFuncObject>()).fields.vectorcall;
        let array = get_type_object(ufunc.py(), NpyTypes::PyArray_Type);
        let usual = [array, &raw mut ffi::PyFloat_Type, &raw mut ffi::PyLong_Type];
        let numpy = transmute::<*mut c_void, Vectorcall>(*field);
        ROUTES.get_or_init(|| Routes {
            numpy,
            usual: usual.map(|class| class.addr()),
            front_of: front_of.unbind(),
        });
        *field = call as Vectorcall as *mut c_void;
    }
}

unsafe extern "C" fn call(
    ufunc: *mut PyObject,
    arguments: *const *mut PyObject,
    count_and_flag: usize,
    names: *mut PyObject,
) -> *mut PyObject {
    let routes = ROUTES.get().expect("it is set before the first ufunc is returned");
    // SAFETY: Python calls with the GIL, the positional values and then one for each of the `names`.
    unsafe {
        let positional = count_and_flag & usize::MAX >> 1;
        let count =
            positional + if names.is_null() { 0 } else { ffi::PyTuple_Size(names) as usize };
        let values = if count == 0 { &[] } else { slice::from_raw_parts(arguments, count) };
        if values.iter().any(|&value| !routes.usual.contains(&ffi::Py_TYPE(value).addr())) {
            // This ends before NumPy's call, which may release the GIL without PyO3's knowledge.
            let routed = Python::attach(|py| {
                route(py, routes, ufunc, values, names).unwrap_or_else(|error| {
                    error.restore(py);
                    Some(null_mut())
                })
            });
            if let Some(result) = routed {
                return result;
            }
        }
        (routes.numpy)(ufunc, arguments, count_and_flag, names)
    }
}

/// The result of `front(ufunc, *arguments, **keywords)`, if the class of any value has a front end.
///
/// # Safety
/// The pointers must be live objects, and `names` null or a tuple that names the last `values`.
unsafe fn route(
    py: Python,
    routes: &Routes,
    ufunc: *mut PyObject,
    values: &[*mut PyObject],
    names: *mut PyObject,
) -> PyResult<Option<*mut PyObject>> {
    // SAFETY: the caller's promise.
    let bind = |&object: &*mut PyObject| unsafe { Bound::from_borrowed_ptr(py, object) };
    for class in values.iter().map(|value| bind(value).get_type()) {
        if routes.usual.contains(&class.as_ptr().addr()) {
            continue;
        }
        let front = routes.front_of.bind(py).call1((class,))?;
        if front.is_none() {
            continue;
        }
        let names = if names.is_null() { PyTuple::empty(py) } else { bind(&names).cast_into()? };
        let (positional, named) = values.split_at(values.len() - names.len());
        let keywords = PyDict::new(py);
        names
            .iter()
            .zip(named)
            .try_for_each(|(name, value)| keywords.set_item(name, bind(value)))?;
        let arguments = Vec::from_iter([&ufunc].into_iter().chain(positional).map(bind));
        return Ok(Some(front.call(PyTuple::new(py, arguments)?, Some(&keywords))?.into_ptr()));
    }
    Ok(None)
}
