//! Modular powers of two without a 128-bit division, which a GPU does a bit at a time.

/// `value * 2^shift` modulo `modulus`, for a `shift` below 2^11 and a nonzero `modulus` whose
/// odd part is below 2^56.
#[inline(always)]
pub fn shifted_modulo(value: u64, shift: u32, modulus: u64) -> u64 {
    const SQUARINGS: u32 = 8;
    // Cancel the common factor, which leaves no shift or an odd modulus.
    let twos = modulus.trailing_zeros().min(shift);
    let (shift, modulus) = (shift - twos, (modulus >> twos).max(1));
    if shift == 0 {
        return (value % modulus) << twos;
    }

    // An odd number is its own inverse modulo 8, and each Newton step doubles the correct bits.
    let inverse = (0..5).fold(modulus, |inverse, _| {
        inverse.wrapping_mul(2_u64.wrapping_sub(modulus.wrapping_mul(inverse)))
    });
    // a b / 2^64: subtracting the right multiple of the modulus clears the low word.
    let multiply = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        let multiple = u128::from((product as u64).wrapping_mul(inverse)) * u128::from(modulus);
        let (difference, is_negative) =
            ((product >> 64) as u64).overflowing_sub((multiple >> 64) as u64);
        if is_negative { difference.wrapping_add(modulus) } else { difference }
    };
    // This is 2^64 times a power of two, and the last product cancels that factor.
    let mut power = ((modulus.wrapping_neg() % modulus) << (shift >> SQUARINGS)) % modulus;
    for bit in (0..SQUARINGS).rev() {
        power = multiply(power, power << (shift >> bit & 1));
    }
    multiply(power, value) << twos
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::Random;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn agrees_with_doubling_a_step_at_a_time() {
        let mut random = Random::seed_from_u64(0);
        for bits in (1..=53).cycle().take(500) {
            let modulus = random.random_range(1_u64..1 << bits) << random.random_range(0..8);
            let value = random.random_range(0..1 << 53);
            let mut expected = value % modulus;
            for shift in 0..1 << 11 {
                assert_eq!(shifted_modulo(value, shift, modulus), expected);
                expected = 2 * expected % modulus;
            }
        }
    }
}
