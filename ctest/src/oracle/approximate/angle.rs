//! Angles as a small rest and a count of quarter turns.

/// The first 1280 bits of 2 / pi.
static TWO_OVER_PI: [u64; 20] = [
    0xa2f9_836e_4e44_1529,
    0xfc27_57d1_f534_ddc0,
    0xdb62_9599_3c43_9041,
    0xfe51_63ab_debb_c561,
    0xb724_6e3a_424d_d2e0,
    0x0649_2eea_09d1_921c,
    0xfe1d_eb1c_b129_a73e,
    0xe882_35f5_2ebb_4484,
    0xe99c_7026_b45f_7e41,
    0x3991_d639_8353_39f4,
    0x9c84_5f8b_bdf9_283b,
    0x1ff8_97ff_de05_980f,
    0xef2f_118b_5a0a_6d1f,
    0x6d36_7ecf_27cb_09b7,
    0x4f46_3f66_9e5f_ea2d,
    0x7527_bac7_ebe5_f17b,
    0x3d07_39f7_8a52_92ea,
    0x6bfb_5fb1_1f8d_5d08,
    0x5603_3046_fc7b_6bab,
    0xf0cf_bc20_9af4_361d,
];

/// The 64 bits of 2 / pi that start `position` bits after the point.
#[inline(always)]
pub fn bits_from(position: i32) -> u64 {
    let word = |index: i32| u128::from(TWO_OVER_PI.get(index as usize).copied().unwrap_or(0));
    ((word(position >> 6) << 64 | word((position >> 6) + 1)) << (position & 63) >> 64) as u64
}

/// The `r` and `k` in `|x| = (r + k) pi / 2` modulo 2 pi, for a normal `x`. `r` is at most 1/2
/// in magnitude, and is the sum of four terms, to within 2^-189.
///
/// `libm` has this too, but loops over arrays, which is slow on a CPU and worse on a GPU.
#[inline(always)]
pub fn quarter_turns(x: f64) -> ([f64; 4], u32) {
    let bits = x.abs().to_bits();
    let (significand, exponent) = (bits & u64::MAX >> 12 | 1 << 52, (bits >> 52) as i32 - 1075);
    // A fixed-point product with 2 bits before the point. Earlier bits give whole turns.
    let product =
        |word: i32| u128::from(significand) * u128::from(bits_from(exponent - 2 + 64 * word));
    let low = product(2) + (product(3) >> 64);
    let high = (product(0) << 64).wrapping_add(product(1) + (low >> 64));
    let (rest, low) = ((high << 2 | u128::from(low as u64 >> 62)) as i128, (low as u64) << 2);

    const UNIT: f64 = 1.0 / (1_u64 << 48) as f64;
    let digit = |bits: u64| (bits & u64::MAX >> 16) as i64 as f64;
    let terms = [
        (rest >> 80) as i64 as f64 * UNIT,
        digit((rest >> 32) as u64) * (UNIT * UNIT),
        digit((rest as u64) << 16 | low >> 48) * (UNIT * UNIT * UNIT),
        digit(low) * (UNIT * UNIT * UNIT * UNIT),
    ];
    (terms, (high.wrapping_add(1 << 125) >> 126) as u32)
}

/// The exact `r` and `k` in `|x| = r + k / 2` modulo 2, with |r| at most 1/4.
#[inline(always)]
pub fn half_turns(x: f64) -> (f64, u32) {
    let turn = x.abs() - 2.0 * libm::trunc(0.5 * x.abs());
    let quarters = (4.0 * turn) as u32;
    let quarters = quarters.div_ceil(2);
    (turn - 0.5 * f64::from(quarters), quarters % 4)
}
