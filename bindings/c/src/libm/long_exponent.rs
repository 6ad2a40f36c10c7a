//! C's `pown`, `compoundn` and `rootn`, which take a `long long`, with the bits of `devmath-link`'s.

use super::environment::held;
use super::errors::{Floats, Reporting, check, is_below};
use devmath::kernel::Kernel;
use devmath::machine::{mode::in_default_mode, scalar};
use devmath::{Float, expm1, fabs, fma, ldexp, pow, reciprocal, rint, signbit};
use std::f64::consts::{LN_2, LOG2_E};

/// ln 2 - `LN_2`.
const LN_2_REST: f64 = f64::from_bits(0x3c7a_bc9e_3b39_803f);

#[inline(always)]
pub fn pown<K: Kernel<Arguments = (T, i32), Output = T>, T: Float + Into<f64>>(x: T, n: i64) -> T
where
    (T, i32): Floats<T>,
{
    match i32::try_from(n) {
        Ok(n) => scalar::<Reporting<K, true>>((x, n)),
        Err(_) => beyond_an_int(x, n, power),
    }
}

#[inline(always)]
pub fn compoundn<K: Kernel<Arguments = (T, i32), Output = T>, T: Float + Into<f64>>(
    x: T,
    n: i64,
) -> T
where
    (T, i32): Floats<T>,
{
    match i32::try_from(n) {
        // At -1 a zero or an infinity is the true value. The test raises no exception.
        fitting if signbit(x) && !is_below(x, 0) => {
            Reporting::<K, false>::holding((x, fitting.unwrap_or(farthest_int(n))))
        }
        Ok(n) => scalar::<Reporting<K, true>>((x, n)),
        Err(_) => beyond_an_int(x, n, compound),
    }
}

#[inline(always)]
pub fn rootn<K: Kernel<Arguments = (T, i32), Output = T>, T: Float>(x: T, n: i64) -> T
where
    (T, i32): Floats<T>,
{
    match i32::try_from(n) {
        // Its common path divides by an `n` of zero.
        Ok(n @ 0) => Reporting::<K, true>::holding((x, n)),
        Ok(n) => scalar::<Reporting<K, true>>((x, n)),
        Err(_) => beyond_an_int(x, n, root),
    }
}

#[cold]
fn beyond_an_int<T: Float>(x: T, n: i64, function: fn((T, i64)) -> T) -> T {
    let result = held((x, n), |arguments| in_default_mode(arguments, function));
    check([x; 2], result, true);
    result
}

fn power<T: Float + Into<f64>>((x, n): (T, i64)) -> T {
    match power_near_one(fabs(x) - T::from_f64(1.0), n) {
        Some(magnitude) => with_sign(magnitude, x, n),
        None => devmath::pown(x, farthest_int(n)),
    }
}

fn compound<T: Float + Into<f64>>((x, n): (T, i64)) -> T {
    power_near_one(x, n).unwrap_or_else(|| devmath::compoundn(x, farthest_int(n)))
}

/// The farthest `int` with the sign and parity of `n`. It takes a base that is not near 1 out of
/// range too.
fn farthest_int(n: i64) -> i32 {
    (if n < 0 { i32::MIN } else { i32::MAX - 1 }) | n as i32 & 1
}

fn root<T: Float>((x, n): (T, i64)) -> T {
    if n % 2 == 0 && x < T::default() {
        return T::from_f64(f64::NAN);
    }
    let degree = T::from_f64(if size_of::<T>() == 8 { n as f64 } else { (n as f32).into() });
    // The result's logarithm is under 2^-21, so the roundings of 1 / n cost under 2^-20 ULP.
    with_sign(pow(fabs(x), reciprocal(degree)), x, n)
}

fn with_sign<T: Float>(magnitude: T, x: T, n: i64) -> T {
    if signbit(x) && n % 2 != 0 { -magnitude } else { magnitude }
}

/// (1 + `d`)^`n`, unless |`d`| is above 2^-20 or a NaN.
fn power_near_one<T: Float + Into<f64>>(d: T, n: i64) -> Option<T> {
    let of = T::from_f64;
    let d = Some(d).filter(|&d| fabs(d) <= ldexp(of(1.0), -20))?;
    // t + tail = n ln(1 + d) = n d (1 - d/2 + d^2/3 - d^3/4), within 2^-(p+7) wherever the
    // result is finite.
    let high = of((n & -2048) as f64);
    let low = of((i128::from(n) - high.into() as i128) as f64);
    let t = high * d;
    let bend = d * fma(d, fma(d, of(-0.25), of(1.0 / 3.0)), of(-0.5));
    let tail = fma(fma(low, d, t), bend, fma(low, d, fma(high, d, -t)));
    // That is k ln 2 + r + r_low. The head is exact.
    let k = rint(fma(high, d, tail) * of(LOG2_E));
    let (head, foot) =
        (fma(-k, of(LN_2), t), fma(-k, of(LN_2 - of(LN_2).into() + LN_2_REST), tail));
    let r = head + foot;
    let r_low = head - r + foot;
    // An ULP of m is at most half of one of 1 + m, so the error stays under 1 ULP.
    let (m, one) = (expm1(r), of(1.0));
    let rough = m + one;
    let significand = rough + fma(r_low, rough, m - (rough - one));
    // Far out of range, k is too coarse to reduce t.
    let is_beyond = fabs(k) > of(4096.0);
    Some(ldexp(if is_beyond { one } else { significand }, (k.into() as i32).clamp(-4096, 4096)))
}
