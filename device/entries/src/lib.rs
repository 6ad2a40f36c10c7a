//! The entry points that the artifacts are compiled from. Only their bitcode is ever used.
//!
//! Values cross these boundaries as raw bits in a `u64`, so that nothing depends on the host's
//! calling convention. `devmath-compiler` adds the typed signatures, and LLVM removes the casts.
#![no_std]

mod arrays;
mod example;
mod harness;
mod library;
mod soft;
mod tester;
mod thread;
