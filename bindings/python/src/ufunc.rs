//! Makes NumPy's ufuncs. All that one points to is leaked, since NumPy never says when it is done.

use crate::{flags, strided::Loop};
use devmath::Type;
use devmath::catalog::{Function, Instance};
use numpy::npyffi::{NPY_TYPES::*, PY_UFUNC_API, PyUFuncGenericFunction, npy_intp};
use pyo3::{ffi, prelude::*};
use std::ffi::{CString, c_char, c_int, c_long, c_void};

/// `PyUFunc_None`: a reduction has no identity, and goes in order.
const NO_IDENTITY: c_int = -1;

/// NumPy takes the first loop that all arguments cast to safely, and has its own in this order.
const ORDER: [Type; 11] = {
    use Type::*;
    [I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64]
};

/// NumPy's number for a type, where `bfloat16` is the one that it gave to that.
fn type_number(ty: Type, bfloat16: c_int) -> c_int {
    let is_long = size_of::<c_long>() == 8;
    let built_in = match ty {
        Type::Bf16 => return bfloat16,
        Type::F16 => NPY_HALF,
        Type::F32 => NPY_FLOAT,
        Type::F64 => NPY_DOUBLE,
        Type::I8 => NPY_BYTE,
        Type::U8 => NPY_UBYTE,
        Type::I16 => NPY_SHORT,
        Type::U16 => NPY_USHORT,
        Type::I32 => NPY_INT,
        Type::U32 => NPY_UINT,
        Type::I64 if is_long => NPY_LONG,
        Type::U64 if is_long => NPY_ULONG,
        Type::I64 => NPY_LONGLONG,
        Type::U64 => NPY_ULONGLONG,
        Type::Bool => NPY_BOOL,
        _ => unreachable!("NumPy has no {ty}"),
    };
    built_in as c_int
}

pub fn of_function<'py>(
    py: Python<'py>,
    function: &'static Function,
    doc: &str,
    bfloat16: Option<c_int>,
) -> PyResult<Bound<'py, PyAny>> {
    let instances = ORDER.into_iter().filter_map(|ty| function.instance(ty));
    let ufunc = of_loops(py, function, doc, instances.flat_map(Loop::all).collect())?;
    let Some((instance, bfloat16)) = function.instance(Type::Bf16).zip(bfloat16) else {
        return Ok(ufunc);
    };
    for each in Loop::all(instance) {
        let mut types = Vec::from_iter(each.types.iter().map(|&ty| type_number(ty, bfloat16)));
        let (object, data) = (ufunc.as_ptr().cast(), Box::into_raw(Box::new(each)).cast());
        // SAFETY: `types` has an entry for each operand, which NumPy copies, and `data` is a `Loop`.
        let status = unsafe {
            let types = types.as_mut_ptr();
            PY_UFUNC_API.PyUFunc_RegisterLoopForType(py, object, bfloat16, INNER, types, data)
        };
        if status < 0 {
            return Err(PyErr::fetch(py));
        }
    }
    Ok(ufunc)
}

pub fn of_instance(py: Python<'_>, instance: Instance) -> PyResult<Bound<'_, PyAny>> {
    of_loops(py, instance.function, "", Loop::all(instance).collect())
}

fn of_loops<'py>(
    py: Python<'py>,
    function: &Function,
    doc: &str,
    loops: Vec<Loop>,
) -> PyResult<Bound<'py, PyAny>> {
    let types = loops.iter().flat_map(|each| each.types.iter().copied());
    let types = Vec::from_iter(types.map(|ty| type_number(ty, NPY_USHORT as c_int) as c_char));
    let data = Vec::from_iter(loops.leak().iter_mut().map(|it| (&raw mut *it).cast::<c_void>()));
    // pandas, CuPy and Dask choose their own function by this name, if it is one of NumPy's.
    let name = CString::new(format!("devmath_{}", function.name))?;
    let (count, doc) = (data.len(), CString::new(doc)?);
    // SAFETY: each array has `count` loops' entries, and lives for ever.
    unsafe {
        let ufunc = PY_UFUNC_API.PyUFunc_FromFuncAndData(
            py,
            vec![INNER; count].leak().as_mut_ptr(),
            data.leak().as_mut_ptr(),
            types.leak().as_mut_ptr(),
            count as c_int,
            function.argument_names.len() as c_int,
            function.result_names.len() as c_int,
            NO_IDENTITY,
            name.into_raw(),
            doc.into_raw(),
            0,
        );
        Bound::from_owned_ptr_or_err(py, ufunc)
    }
}

const INNER: PyUFuncGenericFunction = Some(inner);

/// The inner loop of every ufunc. NumPy may have released the GIL.
unsafe extern "C" fn inner(
    starts: *mut *mut c_char,
    counts: *mut npy_intp,
    steps: *mut npy_intp,
    data: *mut c_void,
) {
    // SIMD code also computes paths that it discards, so its flags say nothing about the results.
    // SAFETY: NumPy passes aligned operands of the types that `data`, a `Loop`, was registered with.
    let outcome = flags::unchanged_by(|| unsafe {
        (*data.cast::<Loop>()).run(starts.cast(), steps, *counts as usize)
    });
    if outcome.is_err() {
        let message = c"devmath: an integer argument does not fit in 32 bits";
        // SAFETY: the GIL is held for the call. NumPy looks for an error after its loops.
        unsafe {
            let state = ffi::PyGILState_Ensure();
            ffi::PyErr_SetString(ffi::PyExc_OverflowError, message.as_ptr());
            ffi::PyGILState_Release(state);
        }
    }
}
