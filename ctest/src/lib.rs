//! Inputs, oracles and verdicts.
//!
//! Values travel as raw bits in a `u64`, beside their [`devmath::Type`]. Everything outside the
//! `std` feature is also compiled to PTX, so that a GPU makes and judges cases with the same
//! code as the CPU. The oracles share no arithmetic with the kernels.
#![cfg_attr(not(feature = "std"), no_std)]

#[cfg(feature = "std")]
pub mod checker;
pub mod column;
#[cfg(feature = "std")]
pub mod cts;
pub mod draw;
pub mod format;
pub mod guard;
pub mod oracle;
pub mod pattern;
#[cfg(feature = "std")]
pub mod plan;
#[cfg(feature = "std")]
pub mod table;
pub mod tally;
pub mod verdict;

/// The bits of a case's arguments. Those that the function lacks are zero.
pub type Case = [u64; devmath::catalog::MAX_ARGUMENTS];

/// The case that starts with these arguments.
#[inline(always)]
pub fn padded<const N: usize>(arguments: [u64; N]) -> Case {
    let mut case = Case::default();
    case[..N].copy_from_slice(&arguments);
    case
}

/// The bits of a case's results. The second is zero if the function has only one.
pub type Results = [u64; 2];

/// Where cargo found this package, for the build of `device`, which reads its source.
#[doc(hidden)]
pub const PACKAGE_DIRECTORY: Option<&str> = option_env!("CARGO_MANIFEST_DIR");
