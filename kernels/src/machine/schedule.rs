//! Chooses among ways to the same bits, from what a machine can do.
//!
//! A function's file gives its paths and the facts about them. Only this file, `shortcut.rs` and
//! `blocks.rs` know what those cost on each machine.

use super::Machine;
use crate::types::{Native, Scalar};
use core::hint::{black_box, select_unpredictable};

/// What a branch is on a machine.
#[derive(Clone, Copy, PartialEq)]
pub enum Branches {
    /// Free if the CPU predicts it, and dear if not.
    Predicted,
    /// About three instructions, and a warp with lanes on both sides runs both.
    Divergent,
    /// There is none: SIMD lanes run both sides, and blend the results.
    Blended,
}

/// What a machine does well.
#[derive(Clone, Copy)]
pub struct Abilities {
    /// What a branch is.
    pub branches: Branches,
    /// A subnormal product costs a CPU from ten to over a hundred cycles, for a whole vector.
    pub has_fast_subnormals: bool,
    /// Whether there is arithmetic on 8 and 16 bits.
    pub has_narrow_integers: bool,
    /// Whether a product of 128 bits, and a division of one, are single instructions.
    pub has_wide_integers: bool,
    /// Whether one instruction chooses between two floats by a flag.
    pub has_float_select: bool,
}

impl Abilities {
    /// One call at a time on a CPU.
    pub const SCALAR: Abilities = Abilities {
        branches: Branches::Predicted,
        has_fast_subnormals: false,
        has_narrow_integers: true,
        has_wide_integers: cfg!(target_arch = "x86_64"),
        has_float_select: !cfg!(target_arch = "x86_64"),
    };
    /// A CPU's vectors.
    pub const SIMD: Abilities = Abilities {
        branches: Branches::Blended,
        has_wide_integers: false,
        has_float_select: true,
        ..Abilities::SCALAR
    };
    /// A GPU's threads.
    pub const GPU: Abilities = Abilities {
        branches: Branches::Divergent,
        has_fast_subnormals: true,
        has_narrow_integers: false,
        ..Abilities::SIMD
    };
}

/// A method that a function offers beside its usual one.
#[derive(Clone, Copy)]
pub enum Method {
    /// Spends a few operations to keep subnormals out of products.
    AvoidingSubnormals,
    /// Starts from the hardware's estimate instead of a series.
    Estimating,
    /// Rounds a formula of estimates to 16 bits, where their errors cannot matter.
    RoundingEstimate,
    /// Reads coefficients from a table instead of evaluating two polynomials.
    ReadingTable,
    /// Multiplies in 64-bit words, with a third of the latency of floats.
    InWideIntegers,
    /// Computes on a narrow integer in 32 bits.
    InWholeRegisters,
    /// Branches round one product of up to 32 bits.
    SkippingProduct,
    /// Evaluates a polynomial with half the latency, and one operation more.
    TwoChains,
}

/// Whether `method` is the faster way on `machine`.
#[inline(always)]
pub fn prefers(machine: impl Machine, method: Method) -> bool {
    let abilities = machine.abilities();
    match method {
        Method::AvoidingSubnormals => !abilities.has_fast_subnormals,
        Method::Estimating => machine.has_estimates(),
        Method::RoundingEstimate => machine.has_bounded_estimates(),
        Method::ReadingTable => !blends(machine),
        Method::InWideIntegers => abilities.has_wide_integers,
        Method::InWholeRegisters => !abilities.has_narrow_integers,
        Method::SkippingProduct | Method::TwoChains => {
            !matches!(abilities.branches, Branches::Divergent)
        }
    }
}

#[inline(always)]
pub(crate) fn blends(machine: impl Machine) -> bool {
    matches!(machine.abilities().branches, Branches::Blended)
}

#[inline(always)]
fn predicts(machine: impl Machine) -> bool {
    matches!(machine.abilities().branches, Branches::Predicted)
}

/// What a function's general path is, beside its common one.
#[derive(Clone, Copy)]
pub enum General {
    /// It need be right only where the common path is not.
    Rest,
    /// The same, and many times as long.
    Long,
    /// The same, and never vectorised: it calls [`apart`](super::apart).
    Apart,
    /// It is right everywhere, and where the common path applies it adds no more than a branch.
    Whole,
    /// It is right everywhere, and adds a few operations more than that.
    WholeButLonger,
    /// It is right everywhere, and can share none of the common path's work.
    WholeButSeparate,
    /// It is the only path, and loops for as long as its arguments need. Slices make scalar calls.
    Looping,
}

impl General {
    /// Whether to take it for every argument. Slices still try the common path first.
    #[inline(always)]
    pub fn is_always_taken(self, machine: impl Machine) -> bool {
        match self {
            General::Rest | General::Long | General::Apart => false,
            General::Whole | General::Looping => true,
            General::WholeButLonger => !predicts(machine),
            // A warp seldom has a lane that needs it.
            General::WholeButSeparate => predicts(machine) || blends(machine),
        }
    }
}

/// Runs paths whose general one is right everywhere, given a cheap guess at whether the common one
/// applies. Also says whether it did, or seems to.
#[inline(always)]
pub fn by_guess<R>(
    machine: impl Machine,
    seems_common: bool,
    common: impl FnOnce() -> (R, bool),
    general: impl FnOnce() -> R,
) -> (R, bool) {
    // A CPU recovers sooner from a mispredicted branch that waits for no division.
    let tries = if predicts(machine) { seems_common } else { !blends(machine) };
    if tries && let (output, true) = common() {
        return (output, true);
    }
    (general(), seems_common && blends(machine))
}

/// `x`, or where subnormals are slow, a `stand_in` that makes none if it `is_idle`. The choice must
/// not change the caller's result.
#[inline(always)]
pub fn unless_idle<T>(machine: impl Machine, is_idle: bool, stand_in: T, x: T) -> T {
    select_unpredictable(is_idle && prefers(machine, Method::AvoidingSubnormals), stand_in, x)
}

/// The same for an `x` that a branch keeps from all but SIMD lanes.
#[inline(always)]
pub fn unless_idle_lane<T>(machine: impl Machine, is_idle: bool, stand_in: T, x: T) -> T {
    if is_idle && blends(machine) { stand_in } else { x }
}

/// `yes` or `no`, by a `condition` that is as often true as not.
#[inline(always)]
pub fn blend<T: Native>(machine: impl Machine, condition: bool, yes: T, no: T) -> T {
    if machine.abilities().has_float_select {
        return select_unpredictable(condition, yes, no);
    }
    // LLVM would turn a mask that it knew into a branch.
    let mask = black_box(T::Bits::from_raw(u64::from(condition).wrapping_neg()));
    T::from_bits(no.to_bits() ^ (no.to_bits() ^ yes.to_bits()) & mask)
}

/// The `usual` value, or if `is_rare` that of a path that reads a table. SIMD lanes always run
/// that path, because LLVM does not vectorise a read that is under a condition.
#[inline(always)]
pub fn or_from_table<T>(
    machine: impl Machine,
    is_rare: bool,
    usual: T,
    from_table: impl FnOnce() -> T,
) -> T {
    if !blends(machine) {
        return if is_rare { from_table() } else { usual };
    }
    select_unpredictable(is_rare, from_table(), usual)
}

/// The entry in a constant `column` of a table with rows of `WIDTH`. The `row` wraps.
#[inline(always)]
pub fn read_table<const WIDTH: usize, T: Copy, const N: usize>(
    machine: impl Machine,
    table: &[T; N],
    row: usize,
    column: usize,
) -> T {
    if const { N != 16 * WIDTH } || !blends(machine) {
        return table[(row * WIDTH + column) % N];
    }
    // With so few rows, a tree of blends is faster than a gather.
    let mut rivals = [table[column]; 16];
    for (row, rival) in rivals.iter_mut().enumerate() {
        *rival = table[row * WIDTH + column];
    }
    for bit in 0..4 {
        for pair in 0..8 {
            rivals[pair] =
                select_unpredictable(row >> bit & 1 == 0, rivals[2 * pair], rivals[2 * pair + 1]);
        }
    }
    rivals[0]
}
