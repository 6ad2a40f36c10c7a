//! Seeded arguments that are aimed at where an approximation is hard.

use crate::format::{Format, truncate};
use core::f64::consts::LN_2;
use devmath::Type;

/// A distribution, in terms of a [`Draw`]'s two `limits`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Any bits whose magnitude is between the limits, so each binade gets as many.
    Binades,
    /// Uniform by value between the limits.
    Values,
    /// As `Binades`, but next to a significand of at most 11 bits: the edges of table rows, and
    /// most thresholds.
    Edges,
    /// At every scale of distance from the first limit.
    Around,
    /// Next to multiples of the first limit, up to the second.
    Multiples,
    /// Uniform over the floats that are at most the second limit's count of steps from the first.
    Nearby,
    /// Integers of every length up to the second limit.
    Whole,
    /// The base of a power: near 1, of everyday size, or of any size.
    Base,
    /// The `y` for which `y log2 x` is between the limits, where `x` is the `Base` of this key.
    Exponent,
    /// The `x` for which `n log2 x` is between the limits, where `n` is the `Whole` of this key
    /// that goes up to [`LARGEST_WHOLE`].
    Root,
    /// The `Base` of this key, times a factor between the limits.
    Ratio,
    /// As `Root`, for the base 1 + `x`.
    Rate,
    /// The argument of a Bessel function whose order n is the `Whole` of this key that goes up to the
    /// second limit: within the first limit times the cube root of |n| of |n|.
    Turning,
}

/// See [`Shape::Root`].
pub const LARGEST_WHOLE: f64 = i32::MAX as f64;

impl Shape {
    const ALL: [Shape; 13] = {
        use Shape::*;
        [
            Binades, Values, Edges, Around, Multiples, Nearby, Whole, Base, Exponent, Root, Ratio,
            Rate, Turning,
        ]
    };
}

/// One argument, as a pure function of a case's index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Draw {
    /// The argument's type. An integer needs the shape `Whole`.
    pub ty: Type,
    /// The distribution.
    pub shape: Shape,
    /// Its parameters.
    pub limits: [f64; 2],
    /// Whether half of the values are negated.
    pub is_mirrored: bool,
    /// The seed.
    pub key: u32,
}

impl Draw {
    /// The lowest byte of [`Draw::to_words`], which no other pattern has.
    pub const KIND: u8 = u8::MAX;

    /// The bits of the argument of case `index`.
    pub fn at(self, index: u64) -> u64 {
        let ([first, second], format) = (self.limits, Format::of(self.ty));
        let source = &mut Source { state: u64::from(self.key) << 32 ^ index, format };
        let raw = match self.shape {
            Shape::Binades => source.binades(first, second),
            Shape::Values => source.values(first, second),
            Shape::Edges => source.edges(first, second),
            Shape::Around => source.step(source.bits(first), format.precision),
            Shape::Multiples => {
                let count = source.whole(second / first);
                // Round multiples are the edges of coarser reductions.
                let zeros = source.below(u64::from(count.max(1).ilog2().min(8)) + 1);
                source.beside(source.bits((count >> zeros << zeros) as f64 * first))
            }
            Shape::Nearby => {
                let radius = second as u64;
                source.moved(source.bits(first), |source| {
                    source.below(2 * radius + 1) as i64 - radius as i64
                })
            }
            Shape::Whole => {
                let value = source.signed_whole(second);
                let is_float = self.ty.is_float();
                return truncate(
                    self.ty,
                    if is_float { source.bits(value as f64) } else { value as u64 },
                );
            }
            Shape::Base => source.base(),
            Shape::Exponent => {
                let x = format.to_f64(source.base());
                source.values(first / libm::log2(x), second / libm::log2(x))
            }
            Shape::Root | Shape::Rate => {
                let n = source.signed_whole(LARGEST_WHOLE) as f64;
                let log = source.uniform(first, second) / n;
                let is_rate = self.shape == Shape::Rate;
                let x = if is_rate { libm::expm1(log * LN_2) } else { libm::exp2(log) };
                source.step(source.bits(x), 2)
            }
            Shape::Ratio => {
                let x = format.to_f64(source.base());
                let is_edge = source.below(4) == 0;
                let ratio = if is_edge {
                    source.edges(first, second)
                } else {
                    source.binades(first, second)
                };
                source.bits(x * format.to_f64(ratio))
            }
            Shape::Turning => {
                let n = source.signed_whole(second).abs() as f64;
                let reach = first * libm::cbrt(n);
                source.values((n - reach).max(0.0), n + reach)
            }
        };
        if self.is_mirrored && source.below(2) == 1 { raw ^ format.sign_mask() } else { raw }
    }

    /// The draw as kernel parameters.
    pub fn to_words(self) -> [u64; 3] {
        let ty = Type::ALL.iter().position(|&ty| ty == self.ty).unwrap_or(0);
        let fields =
            u32::from_le_bytes([Draw::KIND, ty as u8, self.shape as u8, self.is_mirrored.into()]);
        let [first, second] = self.limits.map(f64::to_bits);
        [u64::from(self.key) << 32 | u64::from(fields), first, second]
    }

    /// The inverse of [`Draw::to_words`].
    #[inline(always)]
    pub fn from_words([head, first, second]: [u64; 3]) -> Draw {
        let [_, ty, shape, is_mirrored] = (head as u32).to_le_bytes().map(usize::from);
        Draw {
            ty: Type::ALL.get(ty).copied().unwrap_or(Type::F32),
            shape: Shape::ALL.get(shape).copied().unwrap_or(Shape::Binades),
            limits: [f64::from_bits(first), f64::from_bits(second)],
            is_mirrored: is_mirrored != 0,
            key: (head >> 32) as u32,
        }
    }
}

/// Random floats of one format, as bits.
struct Source {
    state: u64,
    format: Format,
}

impl Source {
    /// SplitMix64.
    #[inline(always)]
    fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    #[inline(always)]
    fn below(&mut self, limit: u64) -> u64 {
        ((u128::from(self.next()) * u128::from(limit)) >> 64) as u64
    }

    #[inline(always)]
    fn uniform(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * ((self.next() >> 11) as i64 as f64 / (1_u64 << 53) as f64)
    }

    /// From 1 to `limit`, with as many of each length.
    #[inline(always)]
    fn whole(&mut self, limit: f64) -> u64 {
        let limit = (limit as u64).max(1);
        let top = 1 << self.below(u64::from(limit.ilog2()) + 1);
        top + self.below(top.min(limit + 1 - top))
    }

    #[inline(always)]
    fn signed_whole(&mut self, limit: f64) -> i64 {
        self.whole(limit) as i64 * (2 * self.below(2) as i64 - 1)
    }

    /// The float nearest to `value`. A NaN, whose bits differ between devices, gives 0.
    #[inline(always)]
    fn bits(&self, value: f64) -> u64 {
        match self.format.bits {
            _ if value.is_nan() => 0,
            64 => value.to_bits(),
            32 => (value as f32).to_bits().into(),
            _ => self.format.from_f64(value),
        }
    }

    /// `raw`, moved away from zero by a count of floats, and no further than zero or infinity.
    #[inline(always)]
    fn moved(&mut self, raw: u64, count: impl FnOnce(&mut Source) -> i64) -> u64 {
        let magnitude = self.format.magnitude(raw).saturating_add_signed(count(self));
        raw & self.format.sign_mask() | magnitude.min(self.format.infinity())
    }

    /// `raw`, moved by up to `2^length` floats, with as many moves of each length.
    #[inline(always)]
    fn step(&mut self, raw: u64, length: u32) -> u64 {
        self.moved(raw, |source| {
            let radius = 1 << source.below(u64::from(length) + 1);
            source.below(2 * radius + 1) as i64 - radius as i64
        })
    }

    /// `raw`, moved by a few floats or, as often, by any part of its significand.
    #[inline(always)]
    fn beside(&mut self, raw: u64) -> u64 {
        let length = if self.below(2) == 0 { 3 } else { self.format.precision - 4 };
        self.step(raw, length)
    }

    #[inline(always)]
    fn binades(&mut self, low: f64, high: f64) -> u64 {
        let (low, high) = (self.bits(low), self.bits(high).min(self.format.infinity() - 1));
        low + self.below(high.saturating_sub(low) + 1)
    }

    #[inline(always)]
    fn values(&mut self, low: f64, high: f64) -> u64 {
        let value = self.uniform(low, high);
        // Near zero, that sum leaves the last bits of an `f64` empty.
        let is_cancelled = self.format.bits == 64 && value.abs() < (high - low).abs();
        self.bits(value) ^ if is_cancelled { self.next() >> 44 } else { 0 }
    }

    #[inline(always)]
    fn edges(&mut self, low: f64, high: f64) -> u64 {
        let raw = self.binades(low, high);
        let zeros = (self.format.precision - 1).saturating_sub(self.below(11) as u32);
        self.beside(raw >> zeros << zeros)
    }

    #[inline(always)]
    fn base(&mut self) -> u64 {
        match self.below(4) {
            0 => self.step(self.bits(1.0), self.format.precision),
            1 => self.binades(0.5, 2.0),
            2 => self.edges(1.0 / 64.0, 64.0),
            _ => self.binades(0.0, f64::MAX),
        }
    }
}
