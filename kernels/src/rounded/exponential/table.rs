//! The reduction for `f64`: b^x = 2^n T e^r, with the integer k = 256 n + j nearest to 256 x log2 b.
//!
//! T is the `f64` nearest to 2^(j/256), and r makes up for its rounding. The high word of r is exact
//! or one rounded product, and under 2^-9.52. The low word is under 2^-44, and the sum is within 2^-95.
//! With h and l for those words, only the terms of e^r from r^2 / 2 on see the rounded sum h + l.
//!
//! | Error, in 2^-74 | Of T e^r, relative | Of e^r - 1, over \|r\| |
//! |---|---|---|
//! | The fit | 0.01 | 1 |
//! | Rounding h + l | 2.8 | 1.9 |
//! | Its powers | 1 | 1.3 |
//! | The series in one word | 2 | 0.5 |
//! | Rounding the low word | 3 | 0.7 |
//! | Total | 8.9 | 5.4 |

use super::coefficients::{EXP, POWERS};
use super::reduction::{Base, E};
use crate::approx::{Biased, Pair, read_table};
use crate::machine::Machine;
use crate::types::Native;

const ROW_BITS: u32 = 8;
const ROWS: f64 = (1 << ROW_BITS) as f64;

/// The integer k.
#[derive(Clone, Copy)]
pub struct Steps<T>(Biased<T>);

impl<T: Native> Steps<T> {
    #[inline(always)]
    pub fn of<B: Base>(machine: impl Machine, x: T) -> Self {
        Steps(Biased::nearest_product(machine, x, T::of(ROWS / B::STEP)))
    }

    /// The row of k, or of -k if it `is_negated`.
    #[inline(always)]
    pub fn row(self, machine: impl Machine, is_negated: bool) -> Row<T> {
        let k = if is_negated { self.0.to_i32().wrapping_neg() } else { self.0.to_i32() };
        let read =
            |column| T::of(read_table::<2, _, _>(machine, &POWERS, k as u8 as usize, column));
        Row { n: Biased::of(k >> ROW_BITS), power: read(0), shortfall: read(1) }
    }

    /// x ln b - k ln 2 / 256, with `small` added to its low word.
    #[inline(always)]
    pub fn rest<B: Base>(self, machine: impl Machine, x: T, small: T) -> Pair<T> {
        let ([first, second, _], [log, log_low, _]) = (B::WIDE_STEP.0, B::NATURAL_LOG.0);
        let k = self.0.value();
        let exact = machine.fma(k, T::of(-first / ROWS), x);
        let low = match second == 0.0 {
            true => small,
            false => machine.fma(k, T::of(-second * log / ROWS), small),
        };
        if B::STEP == E::STEP {
            return Pair { high: exact, low };
        }
        Pair::two_product(machine, exact, T::of(log)).plus_low(machine.fma(
            exact,
            T::of(log_low),
            low,
        ))
    }
}

/// 2^(k/256) = 2^n `power` e^`shortfall`.
#[derive(Clone, Copy)]
pub struct Row<T> {
    pub n: Biased<T>,
    /// T, which is in [1, 2).
    pub power: T,
    /// Within u of zero.
    pub shortfall: T,
}

/// The argument of an exponential, reduced.
#[derive(Clone, Copy)]
pub struct Tabled<T> {
    pub row: Row<T>,
    pub r: Pair<T>,
}

impl<T: Native> Tabled<T> {
    #[inline(always)]
    pub fn of<B: Base>(machine: impl Machine, x: T) -> Self {
        let steps = Steps::of::<B>(machine, x);
        let row = steps.row(machine, false);
        Tabled { row, r: steps.rest::<B>(machine, x, row.shortfall) }
    }

    /// T e^r. Its low word is under 2^-20 of it.
    #[inline(always)]
    pub fn factor(self, machine: impl Machine) -> Pair<T> {
        let (power, r) = (self.row.power, self.r.rounded());
        let small = machine.fma(r * r, EXP.double.in_words(machine, 1, r), self.r.low);
        let Pair { high, low } = Pair::product_plus(machine, power, self.r.high, power);
        Pair { high, low: machine.fma(power, small, low) }
    }

    /// 2^n T e^r - 1, as (S - 1) + S (e^r - 1) with S = 2^n T.
    ///
    /// The second term is at most 1.002 times the sum, so the error is that of e^r - 1 and one more
    /// rounding of a low word under 2^-21.6: 6.1 in all. Where that term is the larger, the sum's
    /// significand is near 1.39, so [`Pair::product_plus`] is still exact.
    #[inline(always)]
    pub fn minus_one(self, machine: impl Machine) -> Pair<T> {
        let (power, excess) = (self.row.n.scale_normal(self.row.power), self.excess(machine));
        let whole = Pair::two_sum(power, T::of(-1.0));
        let Pair { high, low } = Pair::product_plus(machine, power, excess.high, whole.high);
        Pair { high, low: machine.fma(power, excess.low, low + whole.low) }
    }

    /// e^r - 1.
    #[inline(always)]
    fn excess(self, machine: impl Machine) -> Pair<T> {
        let (Pair { high: h, low: l }, r) = (self.r, self.r.rounded());
        let Pair { high, low } = Pair::product_plus(machine, h, h * T::of(0.5), h);
        let low = low + machine.fma(l, h, l);
        Pair { high, low: machine.fma(r * r * r, EXP.double.in_words(machine, 2, r), low) }
    }
}
