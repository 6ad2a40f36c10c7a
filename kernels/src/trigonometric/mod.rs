//! Sines, cosines and tangents, of radians and of half turns.

pub mod catalog;
mod coefficients;
mod half_turns;
mod radians;
mod reduction;
mod sine;
mod tangent;

pub use half_turns::{Cospi, Sincospi, Sinpi, Tanpi};
pub use radians::{Cos, OfRadians, Sin, Sincos, Tan};
pub use reduction::Angle;
