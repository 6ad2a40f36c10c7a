//! Sines, cosines and tangents, of radians and of half turns.

mod both;
mod coefficients;
mod half_turns;
mod radians;
mod reduction;

pub use both::Both;
#[allow(unused_imports, reason = "for the gamma functions")]
pub use half_turns::sine_pi;
pub use half_turns::{Cospi, Sinpi, Tanpi};
pub use radians::{Cos, Sin, Sincos, Tan};
