//! Runs PTX text on the CPU, a 32-lane warp at a time, and counts its instructions.
//!
//! ```
//! use devmath_ptxsim::{Approximation, Launch, Memory, Module};
//!
//! let module = Module::parse(
//!     ".version 6.3 .target sm_75 .address_size 64
//!      .entry count(.param .u64 total) {
//!          .reg .b64 %address;
//!          ld.param.u64 %address, [total];
//!          red.global.add.u32 [%address], 1;
//!      }",
//! )?;
//! let mut memory = Memory::default();
//! let total = memory.allocate(4)?;
//! let launch = Launch {
//!     kernel: "count",
//!     blocks: 2,
//!     threads_per_block: 50,
//!     parameters: &[total],
//!     approximation: Approximation::Nearest,
//! };
//! assert_eq!(module.launch(&mut memory, &launch)?.warps, 4);
//! let mut bytes = [0; 4];
//! memory.read(total, &mut bytes)?;
//! assert_eq!(u32::from_le_bytes(bytes), 100);
//! # Ok::<(), devmath_ptxsim::Error>(())
//! ```

mod access;
mod body;
mod builder;
mod cost;
mod declaration;
mod error;
mod excerpt;
mod flow;
mod instruction;
mod lanes;
mod lexer;
mod limits;
mod memory;
mod module;
mod ops;
mod outline;
mod program;
mod rounding;
mod types;
mod warp;

pub use error::Error;
pub use excerpt::{Declaration, Excerpt, excerpt};
pub use memory::Memory;
pub use module::Module;
pub use outline::{Signature, signatures};

/// How `.approx` instructions err.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Approximation {
    /// Not at all: the result is the nearest representable value.
    #[default]
    Nearest,
    /// As far towards minus infinity as the documented error allows.
    Low,
    /// As far towards plus infinity as the documented error allows.
    High,
    /// Anywhere within the documented error, by a hash of this seed and the operands.
    Scattered(u64),
}

/// One run of a kernel over a one-dimensional grid.
#[derive(Clone, Copy, Debug)]
pub struct Launch<'a> {
    /// The name of an `.entry`.
    pub kernel: &'a str,
    /// The size of the grid.
    pub blocks: u32,
    /// The size of a block, from 1 to 1024.
    pub threads_per_block: u32,
    /// One value for each kernel parameter, truncated to the parameter's size.
    pub parameters: &'a [u64],
    /// How `.approx` instructions err.
    pub approximation: Approximation,
}

/// What a launch executed. An instruction counts once for a warp, however many lanes are active.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    /// Warps run.
    pub warps: u64,
    /// PTX instructions issued, summed over the warps.
    pub ptx_instructions: u64,
    /// The same, weighted by what ptxas makes of each for sm_90. This is a model, not a timing.
    pub modelled_instructions: u64,
    /// Those of them that take the `f64` unit.
    pub double_instructions: u64,
    /// Instructions issued whose result depends on [`Approximation`].
    pub approximate_instructions: u64,
}
