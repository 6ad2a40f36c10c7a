//! The ways to call a function that are built on its scalar and slice forms.

mod batch;
mod methods;
mod operand;
mod staged;

pub use batch::{BATCH, Batch};
pub use methods::Math;
pub use operand::Operand;
pub(crate) use operand::{View, number_operand};
pub use staged::{broadcast, in_place};
