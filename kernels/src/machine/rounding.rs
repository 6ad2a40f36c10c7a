//! Rounding to integers, for CPUs that have instructions for it.
//!
//! LLVM replaces calls of these C functions with its generic operations, which become one
//! instruction and vectorise. The single-lane intrinsics do not vectorise. An unoptimised build
//! keeps the calls, and Rust's own runtime library defines them where there is no C library.

macro_rules! roundings {
    ($($double:ident $single:ident,)*) => {$(
        // SAFETY: this is C's signature, and the function is pure.
        unsafe extern "C" {
            pub safe fn $double(x: f64) -> f64;
        }

        /// LLVM replaces only the `f64` function, and then drops these exact conversions.
        #[inline(always)]
        pub fn $single(x: f32) -> f32 {
            $double(x.into()) as f32
        }
    )*};
}

roundings!(rint rintf, floor floorf, ceil ceilf, trunc truncf,);
