//! Roots. Each is one Newton step from an exact residual, so pairs of `f32` cost little more than
//! the plain function, and spare the conversions to `f64` and back.

mod cbrt;
mod hypot;
mod rsqrt;

pub use cbrt::Cbrt;
pub use hypot::Hypot;
pub use rsqrt::Rsqrt;
