//! One function for each kernel in the catalog, named `raw.<function>.<implementation>.<type>`.

use devmath::catalog::kernels;
use devmath::kernel::{Arguments, Output};
use devmath::{bf16, f16};

macro_rules! export {
    // This variant differs only in `f32`.
    ($function:ident, double, f64) => {};
    ($function:ident, $implementation:ident, $ty:ident) => {
        const _: () = {
            // SAFETY: the catalog makes the name unique.
            #[unsafe(export_name = concat!(
                "raw.", stringify!($function), ".", stringify!($implementation), ".", stringify!($ty)
            ))]
            extern "C" fn raw(a: u64, b: u64, c: u64, d: u64, results: &mut [u64; 2]) {
                if const { !devmath::catalog::is_built(stringify!($function)) } {
                    return;
                }
                type Subject = kernels::$function::$implementation<$ty>;
                let output = devmath::machine::scalar::<Subject>(Arguments::from_raw([a, b, c, d]));
                *results = Output::to_raw(output);
            }
        };
    };
}

devmath::for_each_kernel!(export);
