//! Holds the first step of each correctly rounded function to the error bound that its rounding test
//! uses. `DEVMATH_SAMPLES` sets the count of cases, and `--nocapture` shows what was measured.

mod sloppy;

use devmath::approx::Biased;
use devmath::catalog::{Function, is_built, kernels};
use devmath::kernel::{Arguments as Tuple, Kernel};
use devmath::machine::Baseline;
use devmath::rounded::last::{self, Defined, Long};
use devmath::rounded::{self, Arguments, DoublePairs, Doubles, Pairs, Precision, Value, Ziv};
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

fn double<T: Native>(x: T) -> f64 {
    x.with_width(f64::from, |x| x)
}

/// The relative error of a `value`, whose magnitude should be `exact`.
fn error<P: Precision>(value: Value<P>, exact: Long) -> f64 {
    let power = value.exponent.map_or(0, Biased::to_i32) - exact.exponent;
    let [high, low] =
        [value.wide.high, value.wide.low].map(|word| libm::ldexp(double(word), power));
    let limb = |index: usize| libm::ldexp(exact.limbs[index].into(), -32 * (index as i32 + 1));
    let error = high.abs() - limb(0) - limb(1) + low * high.signum() - limb(2) - limb(3);
    (error / limb(0)).abs()
}

/// Half are everyday cases. The others have one argument or both of random bits.
fn case<T: Native>(row: &Function, index: u64) -> [u64; 2] {
    let types = row.signatures[0].arguments;
    std::array::from_fn(|position| {
        let random = (index * 2 + position as u64 + 1).wrapping_mul(TAU.to_bits() | 1);
        let random = (random ^ random >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let Some(&(low, high)) = row.everyday.get(position) else { return 0 };
        let everyday = low + (high - low) * (random as f64 / 2_f64.powi(64));
        let is_random = index % 2 == 1 && index % 6 != 3 - 2 * position as u64;
        match (types[position].is_float(), is_random) {
            (true, true) => random >> (64 - T::TYPE.bits()),
            (true, false) => T::of(everyday).to_raw(),
            (false, true) => random >> 32,
            (false, false) => (everyday.round() as i32).to_raw(),
        }
    })
}

/// The largest share of the bound 2^-`bits` that the first step in `P` uses.
fn measure<F: Defined, P: Precision, T: Native>(row: &Function, bits: i32) -> f64
where
    Arguments<F, T>: Tuple,
{
    let count = std::env::var("DEVMATH_SAMPLES").map_or(1 << 16, |text| text.parse().unwrap());
    let mut tally = Tally::default();
    for index in 0..count {
        let raw = case::<T>(row, index);
        let arguments: Arguments<F, T> = Tuple::from_raw([raw[0], raw[1], 0, 0]);
        let machine = Sloppy(move || (index / 4 % 3) as i64 * 2 - 2);
        let (result, is_valid) = rounded::first_step::<F, P, T>(machine, arguments);
        tally.declined_everyday += u64::from(!is_valid && index.is_multiple_of(2));
        let expected = Ziv::<F, T>::general(Baseline, arguments);
        let is_same = result.to_raw() == expected.to_raw() || result.is_nan() && expected.is_nan();
        assert!(is_same || !is_valid, "{} of {raw:x?} is {result:?}, not {expected:?}", row.name);
        let is_patched = Ziv::<F, T>::patch(machine, arguments).applies;
        assert!(!is_patched || expected.is_nan() && !is_valid, "{} patches {raw:x?}", row.name);

        let first = rounded::value::<F, P, T>(machine, arguments);
        let is_special = |&raw: &u64| !double(T::from_raw(raw)).is_finite();
        let has_value = double(expected).is_finite() && double(expected) != 0.0;
        // Where the result rounds to a constant, a formula may give its value at a clamped argument.
        let further = Tuple::from_raw([(T::from_raw(raw[0]) * T::of(1.5)).to_raw(), raw[1], 0, 0]);
        let further = rounded::value::<F, P, T>(machine, further).wide;
        let is_clamped = (further.high, further.low) == (first.wide.high, first.wide.low);
        let is_approximate = first.is_valid && !first.known.applies && !is_clamped;
        if is_approximate && has_value && !raw.iter().any(is_special) {
            let error = error(first, last::magnitude::<F, T>(Baseline, arguments));
            let share = error / double(first.growth) * 2_f64.powi(bits);
            if share > tally.worst.0 {
                tally.worst = (share, raw);
            }
        }
    }
    let Tally { worst: (share, raw), declined_everyday } = tally;
    println!(
        "{} in {}: {share:.3} of 2^-{bits} at {raw:x?}; declines {declined_everyday} everyday cases in {}",
        row.name,
        std::any::type_name::<P>().rsplit("::").next().unwrap(),
        count / 2
    );
    assert!(declined_everyday * 500 < count / 2, "{} declines too many", row.name);
    share
}

trait Measured {
    fn measure(row: &Function) -> f64;
}

impl<F: Defined> Measured for Ziv<F, f32>
where
    Arguments<F, f32>: Tuple,
{
    fn measure(row: &Function) -> f64 {
        let in_pairs = measure::<F, Pairs, f32>(row, F::FIRST_BITS);
        in_pairs.max(measure::<F, Doubles, f32>(row, F::FIRST_BITS))
    }
}

impl<F: Defined> Measured for Ziv<F, f64>
where
    Arguments<F, f64>: Tuple,
{
    fn measure(row: &Function) -> f64 {
        measure::<F, DoublePairs, f64>(row, F::DOUBLE_BITS)
    }
}

#[test]
fn first_steps_stay_within_their_bounds() {
    let mut beyond = Vec::new();
    macro_rules! check {
        // These two are made of the others.
        (cr_sincos, $($rest:tt)*) => {};
        (cr_lgamma_r, $($rest:tt)*) => {};
        ($function:ident, double, $ty:ident) => {
            if const { is_built(stringify!($function)) } {
                let row = Function::named(stringify!($function)).unwrap();
                // The rest of the bound is for the rounding test's own error, and for cases not drawn.
                beyond.extend((kernels::$function::devmath::<$ty>::measure(row) > 0.75).then_some(row.name));
            }
        };
        ($($other:tt)*) => {};
    }
    devmath::for_each_kernel!(check);
    assert_eq!(beyond, [""; 0]);
}
