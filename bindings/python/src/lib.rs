//! The extension module `devmath._core`. `python/devmath/_core.pyi` gives its Python types.
#![cfg_attr(some_functions, allow(unused))]

mod flags;
mod kernels;
mod promoter;
mod routing;
mod strided;
mod ufunc;

#[pyo3::pymodule(name = "_core")]
mod core {
    use crate::{kernels, promoter, routing, ufunc};
    use devmath::catalog::{Function, Instance};
    use devmath::machine::Simd;
    use pyo3::exceptions::PyValueError;
    use pyo3::prelude::*;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// How many arguments a scalar form reads.
    #[pymodule_export]
    const MAX_ARGUMENTS: usize = devmath::catalog::MAX_ARGUMENTS;

    fn function(name: &str) -> PyResult<&'static Function> {
        Function::named(name).ok_or_else(|| PyValueError::new_err(format!("no function {name}")))
    }

    /// The ufunc of a function. `bfloat16` is NumPy's number for that type, if it has one, and
    /// `front_of` gives the callable that takes over a call with an argument of some class, or `None`.
    #[pyfunction]
    fn make_ufunc<'py>(
        name: &str,
        doc: &str,
        bfloat16: Option<i32>,
        front_of: Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let ufunc = ufunc::of_function(front_of.py(), function(name)?, doc, bfloat16)?;
        promoter::install(&ufunc)?;
        routing::install(&ufunc, front_of);
        Ok(ufunc)
    }

    /// The ufunc of a function in one type, which takes `bf16` as its bits.
    #[pyfunction]
    fn make_typed_ufunc<'py>(py: Python<'py>, name: &str, ty: &str) -> PyResult<Bound<'py, PyAny>> {
        ufunc::of_instance(py, instance(name, ty)?)
    }

    fn instance(name: &str, ty: &str) -> PyResult<Instance> {
        let found = function(name)?.instances().find(|it| it.signature.ty.name() == ty);
        found.ok_or_else(|| PyValueError::new_err(format!("{name} has no type {ty}")))
    }

    /// The address of a [`kernels::Scalar`].
    #[pyfunction]
    fn scalar_address(name: &str, ty: &str) -> PyResult<usize> {
        Ok(kernels::Forms::of(instance(name, ty)?).scalar as usize)
    }

    /// A PTX module with a function in every type, or with all functions.
    #[pyfunction]
    fn ptx(name: Option<&str>) -> String {
        name.map_or_else(|| device::PTX.into(), |name| device::ptx_parts(&[name]).collect())
    }

    /// The bits of the nearest `bf16`.
    #[pyfunction]
    fn bfloat16_bits(value: f64) -> u16 {
        devmath::bf16::from_f64(value).to_bits()
    }

    /// Keeps the ufuncs from AVX-512, or lets them use it again, for tests and benchmarks.
    #[pyfunction]
    fn allow_avx512(is_allowed: bool) {
        kernels::ALLOWS_AVX512.store(is_allowed, std::sync::atomic::Ordering::Relaxed);
    }

    /// The instructions that the ufuncs use.
    #[pyfunction]
    fn simd() -> String {
        format!("{:?}", Simd::detect().min(kernels::simd_limit()))
    }
}
