//! Repeated squaring in 64-bit words, for scalar calls on CPUs. A product takes a third of the
//! latency that it has in floats, and one call has no other lanes to hide that behind.

/// The largest power of two that [`times_power`] starts from.
pub const FIRST_BITS: i32 = 64;

/// `x * 2^(first_bits * 2^squarings)` modulo `modulus`. Both numbers are in [2^52, 2^53), and
/// `first_bits` is at least 1.
///
/// This is Barrett's reduction. The quotient loses under 1 from cutting the product to units of
/// 2^52, under 1 from its own cut, and under 2^-7 from the reciprocal's. So a rest is below 2.01
/// moduli, and its low word is all of it.
#[inline(always)]
pub fn times_power(x: u64, first_bits: u32, squarings: u32, modulus: u64) -> u64 {
    let high = |a: u64, b: u64| ((u128::from(a) * u128::from(b)) >> 64) as u64;
    // Setting the bit that the modulus already has shows that this cannot panic.
    let reciprocal = (((1 << 116) - 1) / u128::from(modulus | 1 << 52)) as u64;
    // Factors and results are kept times 2^6, which makes a high word the cut product.
    let multiply = |a: u64, b: u64| {
        let quotient = high(high(a, b), reciprocal);
        (a >> 6).wrapping_mul(b).wrapping_sub(quotient.wrapping_mul(modulus << 6))
    };

    let quotient = (reciprocal >> 52).wrapping_shr(64_u32.wrapping_sub(first_bits));
    let first = 2_u64.wrapping_shl(first_bits.wrapping_sub(1));
    let mut power = first.wrapping_sub(quotient.wrapping_mul(modulus)) << 6;
    for _ in 0..squarings {
        power = multiply(power, power);
    }
    let rest = multiply(power, x << 6) >> 6;
    let lowered = |rest: u64| rest.min(rest.wrapping_sub(modulus));
    lowered(lowered(rest))
}
