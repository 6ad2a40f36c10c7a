//! Sines, cosines and tangents, of radians and of half turns.

pub mod catalog;
mod coefficients;
mod half_turns;
mod radians;
mod reduction;
mod sine;
mod tangent;

pub use half_turns::{Cospi, Sincospi, Sinpi, Tanpi};
pub(crate) use half_turns::{modulo_two, reduce as reduce_half_turns};
pub use radians::{Cos, OfRadians, Sin, Sincos, Tan};
pub(crate) use reduction::Angle;
