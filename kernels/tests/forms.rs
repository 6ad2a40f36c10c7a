//! The forms that are built on the slices give the bits of scalar calls.

use devmath::slice::{broadcast, in_place};
use devmath::{BATCH, Batch, Float, Math, bf16, f16};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// On each side of a batch's end.
const LENGTHS: [usize; 7] = [0, 1, 9, BATCH - 1, BATCH, BATCH + 1, 3 * BATCH + 17];

/// Distinct values, of which some need a general path.
fn values(length: usize) -> Vec<f32> {
    (0..length).map(|at| if at % 50 == 49 { 1e30 } else { 0.37 * at as f32 + 0.1 }).collect()
}

fn each<R>(x: &[f32], function: impl Fn(f32) -> R) -> Vec<R> {
    x.iter().map(|&x| function(x)).collect()
}

#[test]
fn in_place_takes_numbers_and_slices() {
    for length in LENGTHS {
        let x = values(length);
        let (mut power, mut remainder, mut quotient) = (x.clone(), x.clone(), vec![0; length]);
        in_place::pow(&mut power, 0.3);
        assert_eq!(power, each(&x, |x| devmath::pow(x, 0.3)));
        in_place::remquo(&mut remainder, &power, &mut quotient);
        let expected = each(&x, |x| devmath::remquo(x, devmath::pow(x, 0.3)));
        assert!(remainder.into_iter().zip(quotient).eq(expected));
    }
}

#[test]
fn a_number_may_stand_for_any_argument() {
    for length in LENGTHS {
        let (x, mut out) = (values(length), vec![0.0; length]);
        broadcast::pow(0.99, &x, &mut out);
        assert_eq!(out, each(&x, |x| devmath::pow(0.99, x)));
        broadcast::ldexp(&x, -3, &mut out);
        assert_eq!(out, each(&x, |x| x / 8.0));
    }
    let mut days = [0; 3];
    broadcast::mod_floor(&[-1, 7, 9], 7, &mut days);
    assert_eq!(days, [6, 0, 2]);
}

#[test]
fn an_expression_of_batches_is_that_of_each_element() {
    let expected = |x: f32| {
        let (sine, cosine) = devmath::sincos(x);
        (1.0 - -sine * x) / (cosine + 3.0) * 0.1 - x
    };
    for length in LENGTHS {
        let x = values(length);
        let mut pairs = each(&x, |x| [x, 0.0]);
        for (pairs, plain) in pairs.chunks_mut(BATCH).zip(x.chunks(BATCH)) {
            let x = Batch::gather(pairs, |pair| pair[0]);
            let (sine, cosine) = x.sincos();
            let mut result = (1.0 - -sine * x) / (cosine + 3.0);
            result *= 0.1;
            (result - plain).scatter(pairs, |pair, result| pair[1] = result);
        }
        assert_eq!(pairs, each(&x, |x| [x, expected(x)]));
    }
}

#[test]
fn other_lengths_are_refused_before_any_change() {
    let refusal = |work: &mut dyn FnMut()| {
        *catch_unwind(AssertUnwindSafe(work)).unwrap_err().downcast::<&str>().unwrap()
    };
    let (mut x, longer) = (values(2 * BATCH), values(2 * BATCH + 1));
    assert!(refusal(&mut || in_place::pow(&mut x, &longer)).contains("differ in length"));
    let shorter = &mut [0; BATCH];
    assert!(refusal(&mut || in_place::remquo(&mut x, 0.7, shorter)).contains("differ in length"));
    assert_eq!(x, values(2 * BATCH));
    assert!(refusal(&mut || _ = Batch::from(&x[..])).contains("chunks(BATCH)"));
    assert!(refusal(&mut || _ = Batch::from(&x[..3]) + &x[..4]).contains("differ in length"));
}

#[test]
fn generic_code_has_operators_and_methods() {
    fn check<T: Float>() {
        let [three, seven] = [3.0, 7.0].map(T::from_f64);
        let mut x = -seven;
        x *= three;
        x /= seven;
        x -= seven;
        x += three;
        assert_eq!(x.mod_floor(three).to_string(), "2");
        assert!(x < three && (x / seven + three * three).pown(2) == T::from_f64(64.0));
        assert_eq!(seven.log(), devmath::log(seven));
    }
    check::<f16>();
    check::<bf16>();
    check::<f32>();
    check::<f64>();
}

#[test]
fn the_narrow_floats_compare_print_and_convert() {
    let (nan, zero) = (f16::from_f32(f32::NAN), f16::from(0_u8));
    assert_eq!((nan.partial_cmp(&zero), zero.partial_cmp(&-zero)), (None, Some(0.cmp(&0))));
    assert!(bf16::from_bits(1) > bf16::from_bits(0) && f16::from(-128_i8) < zero);
    assert_eq!(format!("{:>6.2} {:e}", f16::from_f32(1.5), bf16::from(255_u8)), "  1.50 2.55e2");
    assert_eq!(f64::from(f16::from(7_u8) % f16::from(4_u8)), 3.0);
    assert_eq!(f32::from(bf16::from_f64(1.0 + 1.0 / 256.0 + 1e-12)), 1.0 + 1.0 / 128.0);
}
