//! The inverse trigonometric functions, in radians and in half turns.

mod arc;
mod arcsine;
mod arctangent;
mod coefficients;

use crate::inverse::{HalfTurns, Radians};

pub type Asin = arcsine::Asin<Radians>;
pub type Acos = arcsine::Acos<Radians>;
pub type Atan = arctangent::Atan<Radians>;
pub type Atan2 = arctangent::Atan2<Radians>;
pub type Asinpi = arcsine::Asin<HalfTurns>;
pub type Acospi = arcsine::Acos<HalfTurns>;
pub type Atanpi = arctangent::Atan<HalfTurns>;
pub type Atan2pi = arctangent::Atan2<HalfTurns>;
