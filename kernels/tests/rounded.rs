//! Holds the first step of each correctly rounded function to the error bound that its rounding test
//! uses. `DEVMATH_SAMPLES` sets the count of cases, and `--nocapture` shows what was measured.

mod sloppy;

use devmath::approx::Biased;
use devmath::catalog::{Function, is_built, kernels};
use devmath::kernel::{Arguments as Tuple, Kernel};
use devmath::machine::Baseline;
use devmath::rounded::{self, Arguments, Doubles, Formula, Last, Pairs, Precision, Value, Ziv};
use devmath::{Native, Scalar};
use sloppy::Sloppy;
use std::f64::consts::TAU;

/// What one precision's first step did.
#[derive(Default)]
struct Tally {
    /// The largest error, as a share of the bound, and its arguments.
    worst: (f64, [u64; 2]),
    declined_everyday: u64,
}

impl Tally {
    fn add<F: Formula<Plain: Kernel<Arguments: Tuple>>, P: Precision>(
        &mut self,
        index: u64,
        raw: [u64; 2],
    ) {
        let arguments: Arguments<F, f32> = Tuple::from_raw([raw[0], raw[1], 0, 0]);
        let machine = Sloppy(move || (index / 4 % 3) as i64 * 2 - 2);
        let (result, is_valid) = rounded::first_step::<F, P>(machine, arguments);
        self.declined_everyday += u64::from(!is_valid && index.is_multiple_of(2));
        let expected = Ziv::<F, f32>::general(Baseline, arguments);
        let is_same =
            result.to_bits() == expected.to_bits() || result.is_nan() && expected.is_nan();
        assert!(is_same || !is_valid, "{raw:x?} gives {result:e}, not {expected:e}");

        let first = rounded::value::<F, P>(machine, arguments);
        if first.is_valid && !first.known.applies && expected.is_finite() && expected != 0.0 {
            let [(high, low), (true_high, true_low)] =
                [words(first), words(rounded::value::<F, Last>(Baseline, arguments))];
            let error = ((high - true_high + (low - true_low)) / true_high).abs();
            let share = error / double(first.growth) * 2_f64.powi(F::FIRST_BITS);
            if share > self.worst.0 {
                self.worst = (share, raw);
            }
        }
    }
}

fn double<T: Native>(x: T) -> f64 {
    x.with_width(f64::from, |x| x)
}

fn words<P: Precision>(value: Value<P>) -> (f64, f64) {
    let scale = 2_f64.powi(value.exponent.map_or(0, Biased::to_i32));
    (double(value.wide.high) * scale, double(value.wide.low) * scale)
}

/// Half are everyday cases. The others have one argument or both of random bits.
fn case(row: &Function, index: u64) -> [u64; 2] {
    let types = row.signatures[0].arguments;
    std::array::from_fn(|position| {
        let random = (index * 2 + position as u64 + 1).wrapping_mul(TAU.to_bits() | 1);
        let random = (random ^ random >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 16;
        let Some(&(low, high)) = row.everyday.get(position) else { return 0 };
        let everyday = low + (high - low) * (random as f64 / 2_f64.powi(48));
        match types[position].is_float() {
            _ if index % 2 == 1 && index % 6 != 3 - 2 * position as u64 => random >> 16,
            true => (everyday as f32).to_raw(),
            false => (everyday.round() as i32).to_raw(),
        }
    })
}

/// The largest share of the bound that a first step uses.
fn measure<F: Formula<Plain: Kernel<Arguments: Tuple>>>(row: &Function) -> f64 {
    let count = std::env::var("DEVMATH_SAMPLES").map_or(1 << 17, |text| text.parse().unwrap());
    let mut tallies = [Tally::default(), Tally::default()];
    for index in 0..count {
        tallies[0].add::<F, Pairs>(index, case(row, index));
        tallies[1].add::<F, Doubles>(index, case(row, index));
    }
    for (Tally { worst: (share, raw), declined_everyday }, name) in
        tallies.iter().zip(["pairs", "doubles"])
    {
        println!(
            "{} in {name}: {share:.3} of 2^-{} at {raw:x?}; declines {declined_everyday} everyday cases in {}",
            row.name,
            F::FIRST_BITS,
            count / 2
        );
        assert!(declined_everyday * 500 < count / 2, "{} declines too many", row.name);
    }
    tallies[0].worst.0.max(tallies[1].worst.0)
}

trait Measured {
    fn measure(row: &Function) -> f64;
}

impl<F: Formula<Plain: Kernel<Arguments: Tuple>>> Measured for Ziv<F, f32> {
    fn measure(row: &Function) -> f64 {
        measure::<F>(row)
    }
}

#[test]
fn first_steps_stay_within_their_bounds() {
    let mut beyond = Vec::new();
    macro_rules! check {
        // These two are made of the others.
        (cr_sincos, $($rest:tt)*) => {};
        (cr_lgamma_r, $($rest:tt)*) => {};
        ($function:ident, double, f32) => {
            if const { is_built(stringify!($function)) } {
                let row = Function::named(stringify!($function)).unwrap();
                // The rest of the bound is for the rounding test's own error, and for cases not drawn.
                beyond.extend((kernels::$function::devmath::<f32>::measure(row) > 0.75).then_some(row.name));
            }
        };
        ($($other:tt)*) => {};
    }
    devmath::for_each_kernel!(check);
    assert_eq!(beyond, [""; 0]);
}
