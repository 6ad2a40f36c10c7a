//! Generated from `coefficients.sollya` by `scripts/coefficients`. Do not edit.
#![allow(clippy::approx_constant, clippy::excessive_precision)]

use crate::approx::Numbers;

/// ln 2.
pub const LN_2: Numbers<2, 2> = Numbers {
    single: [6.93147182e-1, -1.90465421e-9],
    double: [6.9314718055994529e-1, 2.3190468138462996e-17],
};

/// 1 / ln 2.
pub const LOG2_E: Numbers<2, 2> = Numbers {
    single: [1.44269502, 1.92596303e-8],
    double: [1.4426950408889634, 2.0355273740931033e-17],
};

/// 1 / ln 10.
pub const LOG10_E: Numbers<2, 2> = Numbers {
    single: [4.34294492e-1, -1.01030500e-8],
    double: [4.3429448190325182e-1, 1.0983196502167651e-17],
};

/// log10(2). The first part is short, so its product with an exponent is exact.
pub const LOG10_2: Numbers<2, 2> = Numbers {
    single: [3.01033020e-1, -3.02435546e-6],
    double: [3.0102999566395283e-1, 2.8363394551044964e-14],
};

/// P in ln(1 + f) = f + f^2 P(f), for -5/16 <= f <= 3/8.
///
/// Approximation error: 7.52e-2 u in f32, 8.10e-2 u in f64.
pub const LOG: Numbers<9, 20> = Numbers {
    single: [
        -4.99999940e-1,
        3.33332390e-1,
        -2.50009209e-1,
        2.00082913e-1,
        -1.66343212e-1,
        1.40532985e-1,
        -1.28462046e-1,
        1.36859447e-1,
        -9.80871469e-2,
    ],
    double: [
        -5.0000000000000011e-1,
        3.3333333333334275e-1,
        -2.4999999999994399e-1,
        1.9999999999640788e-1,
        -1.6666666667401339e-1,
        1.4285714332931124e-1,
        -1.2499999971534947e-1,
        1.1111108067474590e-1,
        -9.9999992738436863e-2,
        9.0910198111968862e-2,
        -8.3334264976718558e-2,
        7.6898942850216825e-2,
        -7.1396448570697935e-2,
        6.6984485448294204e-2,
        -6.3065154229696871e-2,
        5.6421506740469252e-2,
        -5.0099511087533861e-2,
        6.1213746661023721e-2,
        -7.6798612035393593e-2,
        4.5653919759914049e-2,
    ],
};

/// 1 / (1 + x) for 0 <= x <= 1, within a relative 1.0e-2.
pub const LOG1P_SLOPE: Numbers<3, 3> = Numbers {
    single: [9.89898980e-1, -8.08080792e-1, 3.23232323e-1],
    double: [9.8989897966384888e-1, -8.0808079242706299e-1, 3.2323232293128967e-1],
};

/// Q in log2(1 + f) = f (C + Q(f)), for `f32` only.
///
/// Approximation error: 1.24e-2 u.
pub const LOG2: Numbers<11, 0> = Numbers {
    single: [
        2.01097254e-8,
        -7.21347511e-1,
        4.80897903e-1,
        -3.60674620e-1,
        2.88575739e-1,
        -2.40452379e-1,
        2.05040649e-1,
        -1.79098994e-1,
        1.72239780e-1,
        -1.68201566e-1,
        9.57259238e-2,
    ],
    double: [],
};

/// Q in log10(1 + f) = f (C + Q(f)), for `f32` only.
///
/// Approximation error: 1.14e-2 u.
pub const LOG10: Numbers<11, 0> = Numbers {
    single: [
        -9.88997684e-9,
        -2.17147246e-1,
        1.44764721e-1,
        -1.08572632e-1,
        8.68669897e-2,
        -7.24359602e-2,
        6.18379265e-2,
        -5.30983359e-2,
        5.00516631e-2,
        -5.48383929e-2,
        3.84966694e-2,
    ],
    double: [],
};

/// P in 1 / sqrt(1 - 2e) = 1 + e + e^2 P(e), for -0.0927 <= e <= 0.
///
/// Approximation error: 4.60e-6.
pub const ROOT_STEP: Numbers<2, 2> =
    Numbers { single: [1.48308754, 1.97515810], double: [1.4830875396728516, 1.9751580953598022] };

/// 1 / d, for 1.707 <= d <= 2.415.
///
/// Approximation error: 1.87e3 u in f32, 1.00e12 u in f64.
pub const RECIPROCAL: Numbers<4, 4> = Numbers {
    single: [1.97044587, -1.44869232, 4.71018374e-1, -5.71472235e-2],
    double: [
        1.9704480887412628,
        -1.4486953005876895,
        4.7101968210769968e-1,
        -5.7147411668037017e-2,
    ],
};

/// P in atanh s = s + s^3 P(s^2), for |s| <= 0.1717.
///
/// Approximation error: 4.91e-4 u in f32, 6.41e-5 u in f64.
pub const ATANH: Numbers<4, 9> = Numbers {
    single: [3.33333313e-1, 2.00004250e-1, 1.42550707e-1, 1.20145991e-1],
    double: [
        3.3333333333333331e-1,
        2.0000000000001558e-1,
        1.4285714285227213e-1,
        1.1111111188053684e-1,
        9.0909022020520286e-2,
        7.6926707739013722e-2,
        6.6556362775008704e-2,
        6.0545800628904155e-2,
        4.4157260380040614e-2,
    ],
};

/// P in atanh s = s + s^3 P(s^2), for |s| <= 0.283.
///
/// Approximation error: 1.37e-2 u in f32, 1.42e-2 u in f64.
pub const WIDE_ATANH: Numbers<4, 9> = Numbers {
    single: [3.33333015e-1, 2.00037867e-1, 1.41461164e-1, 1.31047919e-1],
    double: [
        3.3333333333333581e-1,
        1.9999999999876708e-1,
        1.4285714306819097e-1,
        1.1111109342206175e-1,
        9.0909927674356836e-2,
        7.6899263813021840e-2,
        6.7081276710294083e-2,
        5.4533725358779907e-2,
        7.6312842887764049e-2,
    ],
};

/// atanh of the largest float below 1.
pub const LAST_ATANH: Numbers<1, 1> =
    Numbers { single: [8.66434002], double: [1.8714973875118524e1] };

/// The logarithm from which a power is infinite: u / 4 short of the range's end.
pub const OVERFLOW: Numbers<2, 2> = Numbers {
    single: [8.87228394e1, -2.58696900e-7],
    double: [7.0978271289338397e2, 2.3719283798170479e-14],
};
