//! What a digest is made of. The cases depend on nothing but the types, so it changes only with the
//! results.

use devmath::Type;
use devmath::catalog::{MAX_ARGUMENTS, Signature};

const CASES: u64 = 1 << 19;

/// SplitMix64's output function, which is also the hash.
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// The masks of a float's magnitude and of its exponent field.
fn masks(ty: Type) -> Option<(u64, u64)> {
    let (magnitude, fraction_bits) = (u64::MAX >> (65 - ty.bits()), ty.precision()? - 1);
    Some((magnitude, magnitude >> fraction_bits << fraction_bits))
}

/// The first 2^16 cases count through a first argument of 16 bits. The rest are random bits, of
/// which one in four is cut short, one in two is moderate, and one in eight is at an end of the range.
fn argument(ty: Type, index: u64, position: u64) -> u64 {
    let random = mix(3 * index + position);
    let choice = mix(random);
    if ty.bits() == 16 && position == 0 && index < 1 << 16 {
        return index;
    }
    let Some((_, exponents)) = masks(ty) else {
        return (random as i64 >> (choice % 64)) as u64;
    };
    let (unit, step) = (1 << exponents.trailing_zeros(), choice >> 8);
    let field = match choice % 16 {
        0..8 => (exponents / unit / 2 - 6 + step % 16) * unit,
        8 => step % 4 * unit,
        9 => exponents - step % 4 * unit,
        _ => random & exponents,
    };
    let cut = if choice >> 4 & 3 == 0 { (choice >> 32) as u32 % (unit.ilog2() + 1) } else { 0 };
    random >> cut << cut & !exponents | field
}

pub fn cases(signature: &Signature) -> impl Iterator<Item = [u64; MAX_ARGUMENTS]> {
    (0..CASES).map(|index| {
        let of = |at: usize| signature.arguments.get(at).map(|&ty| argument(ty, index, at as u64));
        std::array::from_fn(|at| of(at).unwrap_or(0))
    })
}

/// The digest of the results of [`cases`], with all NaNs taken as equal.
pub fn hash(signature: &Signature, results: impl Iterator<Item = [u64; 2]>) -> u64 {
    results.fold(0, |hash, results| {
        signature.results.iter().zip(results).fold(hash, |hash, (&ty, raw)| {
            let is_nan = masks(ty).is_some_and(|(magnitude, infinity)| raw & magnitude > infinity);
            mix(hash ^ if is_nan { u64::MAX } else { raw })
        })
    })
}
