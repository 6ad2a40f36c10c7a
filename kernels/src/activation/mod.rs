//! The activation functions of neural networks, accurate in both tails.

pub mod catalog;
mod coefficients;
mod gelu;
mod logaddexp;
mod logistic;
mod softplus;

pub use gelu::Gelu;
pub use logaddexp::Logaddexp;
pub use logistic::{GeluTanh, Sigmoid, Silu};
pub use softplus::Softplus;

use crate::approx::Shortcut;
use crate::types::Native;
use core::hint::select_unpredictable;

/// The shortcut of x times a gate that is 1/2 at zero, and 0 or 1 beyond `limit`.
#[inline(always)]
fn like_a_ramp<T: Native>(x: T, limit: T) -> Shortcut<T> {
    let far = select_unpredictable(x < T::of(0.0), T::of(-0.0), x);
    Shortcut::at_both_ends(x, x * T::of(0.5), limit, far)
}
