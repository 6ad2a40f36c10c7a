//! The functions of orders 0 and 1 below 8, from a polynomial for each eighth of a binade.
//!
//! A row has f(c + h) = f(c) + h (f'(c) + h Q(h)), in which h is exact. If a zero is within half a
//! row's width of the row, c is the float nearest to it. The zero is then within half a step of c,
//! and h is a whole number of steps, so the sum cancels at most one bit. J and I have one more row
//! for all x below 1/2, with c = 0.
//!
//! | Relative error, in u | |
//! |---|---|
//! | rounding Q and its coefficients, where h^2 Q is at most 0.15 of the result | 0.30 |
//! | approximation | 0.05 |

use super::coefficients::{I0_ROWS, I1_ROWS, ROWS_0, ROWS_1};
use super::{FAR, Kind};
use crate::approx::{Aligned, Method, Pair, is_single, per_width, prefers};
use crate::machine::Machine;
use crate::types::Native;
use core::hint::select_unpredictable;

/// Where the second row starts.
pub const START: f64 = 0.5;
/// How many rows there are from there on.
const ROWS: u32 = 32;

/// The rows of a function, or those of J and then Y.
#[derive(Clone, Copy)]
pub struct Table {
    single: &'static [f32],
    double: &'static [f64],
    /// Whether a row's change can exceed its value. It is known at compile time.
    has_zeros: bool,
}

macro_rules! table {
    ($rows:ident, $has_zeros:literal) => {
        Table {
            single: &Aligned($rows.single).0,
            double: &Aligned($rows.double).0,
            has_zeros: $has_zeros,
        }
    };
}

impl Table {
    /// J and Y.
    #[inline(always)]
    pub fn ordinary<const ORDER: u32>() -> Table {
        if const { ORDER == 0 } {
            const { table!(ROWS_0, true) }
        } else {
            const { table!(ROWS_1, true) }
        }
    }

    /// I, which counts as of the first kind.
    #[inline(always)]
    pub fn modified<const ORDER: u32>() -> Table {
        if const { ORDER == 0 } {
            const { table!(I0_ROWS, false) }
        } else {
            const { table!(I1_ROWS, false) }
        }
    }

    /// The function of an `a` below 8 that has no sign. Y needs one from 1/2 up.
    #[inline(always)]
    pub fn value<T: Native>(self, machine: impl Machine, kind: Kind, a: T) -> Pair<T> {
        let eighths = |x: T| (x.to_raw() >> (T::PRECISION - 4)) as i32;
        let row = (eighths(a) - eighths(T::of(START)) + 1).clamp(0, ROWS as i32) as u32;
        let row = row + if kind == Kind::Second { ROWS } else { 0 };
        let length = if is_single::<T>() { 12 } else { 16 };
        let start = row as usize * length;

        let h = a - self.at(start);
        let mut place = length - 1;
        let mut rest = self.at(start + place);
        while place > 5 {
            place -= 1;
            rest = machine.fma(rest, h, self.at(start + place));
        }
        // Next to an extremum this low word is inexact, but the whole term is small.
        let slope = Pair::product_plus(machine, h, rest, self.at(start + 3));
        let change = slope.plus_low(self.at(start + 4)).times_float(machine, h);
        let value = Pair { high: self.at(start + 1), low: self.at(start + 2) };
        if self.has_zeros { value + change } else { value.plus_smaller(change) }
    }

    /// [`Table::value`] if `a` is below 8, and otherwise what `far` gives.
    #[inline(always)]
    pub fn value_or<T: Native>(
        self,
        machine: impl Machine,
        kind: Kind,
        a: T,
        far: impl FnOnce() -> T,
    ) -> T {
        let is_near = a < T::of(FAR);
        // LLVM does not vectorise a read that is under a condition.
        match prefers(machine, Method::ReadingTable) {
            true if is_near => self.value(machine, kind, a).rounded(),
            true => far(),
            false => select_unpredictable(is_near, self.value(machine, kind, a).rounded(), far()),
        }
    }

    #[inline(always)]
    fn at<T: Native>(self, index: usize) -> T {
        match is_single::<T>() {
            true => per_width(self.single[index], 0.0),
            false => T::of(self.double[index]),
        }
    }
}
