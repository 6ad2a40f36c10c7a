//! The bounds that keep foreign PTX from exhausting time or memory.

pub const TEXT_BYTES: usize = 64 << 20;
/// Operations and branch targets in a module. Most instructions decode to one operation.
pub const OPERATIONS: usize = 4 << 20;
/// The functions and variables at the top level of a module.
pub const DEFINITIONS: usize = 1 << 18;
/// All the `.global` and `.const` variables of a module.
pub const VARIABLE_BYTES: u64 = 256 << 20;
/// A thread's `.local` memory, over all active calls. A GPU allows the same.
pub const LOCAL_BYTES: u64 = 512 << 10;
/// One `.param` variable.
pub const PARAMETER_BYTES: u64 = 32 << 10;
/// The 32-bit registers, parameters and constants of all the functions that a launch calls.
pub const ROWS: usize = 2 << 20;
pub const SCOPE_DEPTH: usize = 64;
pub const CALL_DEPTH: usize = 256;
pub const THREADS_PER_BLOCK: u32 = 1024;
/// What one warp may execute, in units of the time that a vectorised operation takes.
pub const WARP_EFFORT: u64 = 1 << 26;
