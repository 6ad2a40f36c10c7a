//! Sines, cosines and tangents, of radians and of half turns.

mod both;
mod coefficients;
mod half_turns;
mod radians;
mod reduction;

pub use both::Both;
pub use half_turns::{Cospi, Sinpi, Tanpi, sine_pi};
pub use radians::{Cos, Sin, Sincos, Tan};
