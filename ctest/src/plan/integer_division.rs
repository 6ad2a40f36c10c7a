//! Pairs that are hard for an integer division, and that random bits almost never hit.

use super::{Part, Random};
use crate::format::truncate;
use crate::padded;
use devmath::Type;
use rand::RngExt;

/// The divisors drawn for each length.
const DIVISORS: usize = 32;

/// Every kind of pair, in all four combinations of sign.
pub fn parts(ty: Type, random: &mut Random) -> Vec<Part> {
    let bits = ty.bits() - u32::from(ty.is_signed_integer());
    let largest = u64::MAX >> (64 - bits);
    let mut number =
        |length: u32| random.random_range(1 << (length - 1)..=u64::MAX >> (64 - length));
    let (mut any, mut multiples) = (Vec::new(), Vec::new());
    for (length, index) in (1..=bits).flat_map(|length| (0..DIVISORS).map(move |i| (length, i))) {
        // A multiplier's error is at its extremes beside a power of two.
        let least = 1 << (length - 1);
        let y =
            [least, least | 1, least | (least - 1)].get(index).copied().unwrap_or(number(length));
        any.extend((1..=bits).step_by(bits as usize / 7).map(|length| (number(length), y)));
        // That error shows first just below the largest multiple.
        for x in [largest, number(bits), number(length)] {
            let multiple = x - x % y;
            let neighbours = [multiple.wrapping_sub(1), multiple, multiple.wrapping_add(1)];
            multiples.extend(neighbours.map(|x| (x, y)));
        }
    }
    let signed = |(x, y): (u64, u64)| {
        let (minus_x, minus_y) = (x.wrapping_neg(), y.wrapping_neg());
        [(x, y), (minus_x, y), (x, minus_y), (minus_x, minus_y)]
            .map(|(x, y)| padded([truncate(ty, x), truncate(ty, y)]))
    };
    [("operands of many lengths", any), ("exact multiples and their neighbours", multiples)]
        .map(|(name, pairs)| Part::listed(name, pairs.into_iter().flat_map(signed).collect()))
        .into()
}
