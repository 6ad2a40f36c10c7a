//! What C asks of its math functions beyond OpenCL.

mod environment;
mod errors;
mod long_exponent;

use devmath::kernel::Kernel;
use devmath::machine::scalar;
use devmath::{Float, signbit};
use errors::Floats;
pub use errors::Reporting;
pub use long_exponent::{compoundn, pown, rootn};
use std::ffi::c_int;

#[link(name = "m")]
unsafe extern "C" {
    static mut signgam: c_int;
}

/// Where OpenCL's sign is 0, C's is -1 for -0 and otherwise 1.
#[inline(always)]
pub fn lgamma_r<K, T: Float>(x: T) -> (T, c_int)
where
    K: Kernel<Arguments = (T,), Output = (T, i32)>,
    (T,): Floats<T>,
{
    type Lgamma<K> = Reporting<K, false>;
    // Its common path overflows on some negative arguments.
    let (result, sign) =
        if signbit(x) { Lgamma::<K>::holding((x,)) } else { scalar::<Lgamma<K>>((x,)) };
    let is_minus_zero = x.to_raw() == (-T::default()).to_raw();
    (result, if sign < 0 || is_minus_zero { -1 } else { 1 })
}

#[inline(always)]
pub fn lgamma<K, T: Float>(x: T) -> T
where
    K: Kernel<Arguments = (T,), Output = (T, i32)>,
    (T,): Floats<T>,
{
    let (result, sign) = lgamma_r::<K, T>(x);
    // SAFETY: C leaves it to the program that no other thread uses the variable.
    unsafe { signgam = sign };
    result
}
