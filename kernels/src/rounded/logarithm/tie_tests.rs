//! Powers that are floats or midpoints, which no sample finds.

use super::{Pow, Pown, Powr, Rootn};
use crate::approx::is_single;
use crate::kernel::Kernel;
use crate::machine::Baseline;
use crate::rounded::last::{Defined, magnitude};
use crate::rounded::{Arguments, Pairs, Ziv, first_step};
use crate::types::Native;

/// The number `odd` 2^`exponent`.
#[derive(Clone, Copy)]
struct Dyadic {
    odd: u64,
    exponent: i32,
}

/// The exponent of the least subnormal.
fn least<T: Native>() -> i32 {
    T::MIN_EXPONENT + 1 - T::PRECISION as i32
}

impl Dyadic {
    fn power(self, n: u32) -> Option<Self> {
        Some(Dyadic { odd: self.odd.checked_pow(n)?, exponent: self.exponent * n as i32 })
    }

    /// How many bits `T` has no room for. One makes a tie.
    fn excess<T: Native>(self) -> u32 {
        let of_length = (self.odd.ilog2() + 1).saturating_sub(T::PRECISION);
        of_length.max((least::<T>() - self.exponent).max(0) as u32)
    }

    fn rounded<T: Native>(self) -> T {
        let excess = self.excess::<T>().min(u64::BITS);
        let (odd, unit) = (u128::from(self.odd), 1 << excess);
        let (kept, twice_lost) = (odd / unit, odd % unit * 2);
        let nearest = kept + u128::from(twice_lost + kept % 2 > unit);
        T::of(libm::ldexp(nearest as f64, self.exponent + excess as i32))
    }

    fn exact<T: Native>(self) -> Option<T> {
        Some(self.rounded()).filter(|&x| self.excess::<T>() == 0 && x < T::of(f64::INFINITY))
    }
}

/// The last step must give the `expected` result, and each first step must give it or decline.
fn check<F: Defined, T: Native>(arguments: Arguments<F, T>, expected: T) {
    assert_eq!(magnitude::<F, T>(Baseline, arguments).rounded::<T>(), expected.abs());
    let in_pairs = is_single::<T>().then(|| first_step::<F, Pairs, T>(Baseline, arguments));
    for (result, is_valid) in in_pairs.into_iter().chain([Ziv::<F, T>::common(Baseline, arguments)])
    {
        assert!(!is_valid || result.to_raw() == expected.to_raw(), "{result:?}, not {expected:?}");
    }
}

/// Reaches `base`^`n` by each function. Gives that power, if `T` holds the base.
fn check_power<T: Native>(base: Dyadic, n: u32) -> Option<Dyadic> {
    let (x, power) = (base.exact::<T>()?, base.power(n)?);
    let result = power.rounded::<T>();
    let signed = if n % 2 == 1 { -result } else { result };
    check::<Pown, T>((-x, n as i32), signed);
    check::<Pow, T>((-x, T::of(n.into())), signed);
    for root in [2, 4, 8] {
        let Some(radicand) = base.power(root).and_then(Dyadic::exact) else { continue };
        check::<Powr, T>((radicand, T::of(f64::from(n) / f64::from(root))), result);
        check::<Rootn, T>((radicand, root as i32), x);
    }
    Some(power)
}

/// Tries powers of up to p + 1 bits: near 1, near overflow, and all through the subnormals.
fn check_exact_results_and_ties<T: Native>() {
    let (precision, mut ties) = (T::PRECISION as i32, [0; 2]);
    for n in 1..=34 {
        let largest = libm::exp2(f64::from(precision + 1) / f64::from(n)) as u64;
        let spread = (1..largest).step_by(largest as usize / 48 + 2);
        for odd in spread.chain((1..largest).take(32)).chain((1..=largest).rev().take(32)) {
            let small = (least::<T>() - precision - 2) / n..=T::MIN_EXPONENT / n;
            let large = (T::MAX_EXPONENT - precision) / n;
            for exponent in small.chain([-precision / n, -1, 0, 1, large, large + 1]) {
                let power = check_power::<T>(Dyadic { odd: odd | 1, exponent }, n as u32);
                if let Some(tie) = power.filter(|power| power.excess::<T>() == 1) {
                    ties[usize::from(tie.exponent < least::<T>())] += 1;
                }
            }
        }
    }
    assert!(ties.iter().all(|&count| count > 50), "normal and subnormal ties: {ties:?}");

    // Half of the least subnormal, from negative powers.
    let depth = 1 - least::<T>();
    for n in (2..=depth).filter(|n| depth % n == 0) {
        check::<Pow, T>((T::power_of_two(depth / n), T::of((-n).into())), T::of(0.0));
    }
}

#[test]
fn exact_results_and_ties_are_found_in_f32() {
    check_exact_results_and_ties::<f32>();
}

#[test]
fn exact_results_and_ties_are_found_in_f64() {
    check_exact_results_and_ties::<f64>();
}
