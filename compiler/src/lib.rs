//! Turns the bitcode of devmath's Rust source into GPU artifacts.
//!
//! [`Source`] joins what rustc made for the host and moves it to a GPU target. From it come the
//! [`Library`] that users vendor and the tester's small modules. Each is audited before it is
//! emitted.

mod abi;
mod audit;
mod llvm;
mod peer;
mod source;
mod target;
mod tester;

pub use peer::{Naming, Peer};
pub use source::{Library, Source};
pub use target::Target;
pub use tester::Tester;
