//! The last step: each function's definition, in 128 bits for `f32` and 192 for `f64`.
//!
//! It is rare, so it should be small and not fast. The compiler turns each [definition](definitions)
//! into a table of steps, and one short [loop](interpreter) runs any such table. Its numbers stay in
//! memory, so a GPU kernel needs few registers for it, and it needs only 32-bit integers.

mod coefficients;
mod definitions;
mod elementary;
mod interpreter;
mod long;
mod program;
mod special;

pub use long::Long;

use super::{Arguments, Formula, Shape};
use crate::machine::Machine;
use crate::types::Native;
use program::Program;

/// A function that has a last step.
pub trait Defined: Formula {
    /// For `f32` and for `f64`.
    #[doc(hidden)]
    const PROGRAMS: [Program<'static>; 2];
}

/// The function's magnitude, for arguments that are finite and not zero, away from its poles.
///
/// It is raised by a relative 2^-106 in `f32` and 2^-170 in `f64`, so that a tie ends above its midpoint.
#[inline(always)]
pub fn magnitude<F: Defined, T: Native>(machine: impl Machine, arguments: Arguments<F, T>) -> Long {
    let arguments = F::Shape::listed(arguments, Long::of_float, Long::of_integer);
    let program = const { F::PROGRAMS[(T::PRECISION > f32::MANTISSA_DIGITS) as usize] };
    interpreter::run::<T>(machine, program, arguments)
}
