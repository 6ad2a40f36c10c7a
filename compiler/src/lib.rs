//! Turns the bitcode of devmath's Rust source into GPU artifacts.
//!
//! [`Source`] cuts what rustc made for the host into a piece for each entry point. Each piece is
//! compiled alone: to a function for the [`ptx`] or the [`header`], to its [`published`] IR, or to
//! one of the [`tester`]'s small modules. Each is audited before it is emitted.

pub mod abi;
mod audit;
mod header;
mod ir;
pub mod libdevice;
mod library;
pub mod llvm;
mod lower;
mod old_bitcode;
mod operation;
mod peer;
mod primitives;
pub mod published;
pub mod soft;
mod source;
mod spirv;
mod target;
pub mod tester;

pub use header::header;
pub use library::{Export, Text, ptx};
pub use peer::{Naming, Peer, opencl_symbol};
pub use source::Source;
pub use spirv::{LLC_VARIABLE, Llc};
pub use target::Target;

/// Where cargo found this package, for the build of `device`, which reads its source.
#[doc(hidden)]
pub const PACKAGE_DIRECTORY: Option<&str> = option_env!("CARGO_MANIFEST_DIR");
