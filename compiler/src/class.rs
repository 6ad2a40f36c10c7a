//! `llvm.is.fpclass` as tests of integers, for the readers and languages that lack it.

use crate::ir::Ty;
use std::ops::Range;

/// A float is in the classes if its bits, masked with `kept`, lie in one of the `ranges`.
pub struct ClassTest {
    pub kept: u128,
    pub ranges: Vec<Range<u128>>,
}

impl ClassTest {
    /// Each class is a range of bit patterns, and neighbouring classes join into one range.
    pub fn new(ty: Ty, classes: u128) -> ClassTest {
        let fraction_bits = match ty {
            Ty::F16 => 10,
            Ty::Bf16 => 7,
            Ty::F32 => 23,
            _ => 52,
        };
        let (sign, normal) = (1_u128 << (ty.bits() - 1), 1 << fraction_bits);
        let infinity = sign - normal;
        // Zero, subnormal, normal, infinite, signalling and quiet, with their bits in `classes`.
        let starts = [0, 1, normal, infinity, infinity + 1, infinity + normal / 2, sign];
        let [positive, negative] = [[6, 7, 8, 9, 0, 1], [5, 4, 3, 2, 0, 1]]
            .map(|row| row.map(|bit| classes >> bit & 1 == 1));
        let halves = [(0, positive), (sign, negative)];
        let (halves, kept) = match positive == negative {
            true => (&halves[..1], sign - 1),
            false => (&halves[..], 2 * sign - 1),
        };

        let mut ranges: Vec<Range<u128>> = Vec::new();
        for (offset, is_chosen) in halves {
            for class in (0..is_chosen.len()).filter(|&class| is_chosen[class]) {
                let range = offset + starts[class]..offset + starts[class + 1];
                match ranges.last_mut() {
                    Some(last) if last.end == range.start => last.end = range.end,
                    _ => ranges.push(range),
                }
            }
        }
        ClassTest { kept, ranges }
    }
}
