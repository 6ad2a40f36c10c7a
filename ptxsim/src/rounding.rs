//! IEEE arithmetic and conversion on bit patterns, in every format and rounding direction.

use half::{bf16, f16};
pub use rustc_apfloat::Round;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert};

use crate::types::Format;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Fma,
    Divide,
    Reciprocal,
    SquareRoot,
}

/// Evaluates `$body` with `$soft` naming the software float type of `$format`.
macro_rules! with_soft_float {
    ($format:expr, $soft:ident => $body:expr) => {
        match $format {
            Format::F16 => {
                type $soft = Half;
                $body
            }
            Format::Bf16 => {
                type $soft = BFloat;
                $body
            }
            Format::F32 => {
                type $soft = Single;
                $body
            }
            Format::F64 => {
                type $soft = Double;
                $body
            }
        }
    };
}

fn convert<F: Float>(value: f64, round: Round) -> F
where
    Double: FloatConvert<F>,
{
    Double::from_bits(value.to_bits().into()).convert_r(round, &mut false).value
}

impl Format {
    pub fn bits(self) -> u32 {
        match self {
            Self::F16 | Self::Bf16 => 16,
            Self::F32 => 32,
            Self::F64 => 64,
        }
    }

    pub fn sign(self) -> u64 {
        1 << (self.bits() - 1)
    }

    /// The bits of infinity, which are also the mask of the exponent.
    pub fn infinity(self) -> u64 {
        match self {
            Self::F16 => 0x7c00,
            Self::Bf16 => 0x7f80,
            Self::F32 => 0x7f80_0000,
            Self::F64 => 0x7ff << 52,
        }
    }

    pub fn magnitude(self, bits: u64) -> u64 {
        bits & (self.sign() - 1)
    }

    pub fn is_nan(self, bits: u64) -> bool {
        self.magnitude(bits) > self.infinity()
    }

    /// The NaN that the GPU's arithmetic creates.
    pub fn nan(self) -> u64 {
        if self == Self::F64 { 0xfff8 << 48 } else { self.sign() - 1 }
    }

    /// Replaces a subnormal with a zero of its sign, if `ftz` is set.
    #[inline]
    pub fn flush(self, bits: u64, ftz: bool) -> u64 {
        if ftz && bits & self.infinity() == 0 { bits & self.sign() } else { bits }
    }

    /// Clamps to [+0, 1], with NaN going to +0, if `sat` is set.
    pub fn saturate(self, bits: u64, sat: bool) -> u64 {
        match sat.then(|| self.widen(bits)) {
            None => bits,
            Some(value) if value > 0.0 => self.nearest(value.min(1.0)),
            Some(_) => 0,
        }
    }

    /// The value of the low bits of `bits`, exactly.
    #[inline]
    pub fn widen(self, bits: u64) -> f64 {
        match self {
            Self::F16 => f16::from_bits(bits as u16).to_f64(),
            Self::Bf16 => bf16::from_bits(bits as u16).to_f64(),
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F64 => f64::from_bits(bits),
        }
    }

    pub fn nearest(self, value: f64) -> u64 {
        self.narrow(value, Round::NearestTiesToEven)
    }

    /// Rounds `value` once. Only f64 keeps a NaN's payload.
    #[inline]
    pub fn narrow(self, value: f64, round: Round) -> u64 {
        let single = value as f32;
        let is_nearest = round == Round::NearestTiesToEven;
        let is_single = f64::from(single) == value;
        match self {
            Self::F64 => value.to_bits(),
            _ if value.is_nan() => self.nan(),
            Self::F32 if is_nearest || is_single => single.to_bits().into(),
            // `half` may go from f64 through f32, which would round twice.
            Self::F16 if is_nearest && is_single => f16::from_f32(single).to_bits().into(),
            Self::Bf16 if is_nearest && is_single => bf16::from_f32(single).to_bits().into(),
            _ => with_soft_float!(self, Soft => convert::<Soft>(value, round).to_bits() as u64),
        }
    }

    pub fn round_integer(self, value: i128, round: Round) -> u64 {
        with_soft_float!(self, Soft => Soft::from_i128_r(value, round).value.to_bits() as u64)
    }

    pub fn calculate(self, operation: Arithmetic, round: Round, operands: [u64; 3]) -> u64 {
        let mask = self.sign() | (self.sign() - 1);
        let bits = with_soft_float!(self, Soft => {
            let [a, b, c] = operands.map(|bits| Soft::from_bits((bits & mask).into()));
            let result = match operation {
                Arithmetic::Add => a.add_r(b, round),
                Arithmetic::Subtract => a.sub_r(b, round),
                Arithmetic::Multiply => a.mul_r(b, round),
                Arithmetic::Fma => a.mul_add_r(b, c, round),
                Arithmetic::Divide => a.div_r(b, round),
                Arithmetic::Reciprocal => Soft::from_u128(1).value.div_r(a, round),
                Arithmetic::SquareRoot => return self.square_root(self.widen(operands[0]), round),
            };
            result.value.to_bits() as u64
        });
        if self.is_nan(bits) { self.nan() } else { bits }
    }

    /// Steps from the nearest root when its square, which is exact in binary128, is on the wrong side.
    fn square_root(self, value: f64, round: Round) -> u64 {
        let nearest = self.nearest(value.sqrt());
        let [root, value] = [self.widen(nearest), value].map(|value| convert::<Quad>(value, round));
        let square = (root * root).value;
        match round {
            Round::TowardPositive if square < value => nearest + 1,
            Round::TowardNegative | Round::TowardZero if square > value => nearest - 1,
            _ => nearest,
        }
    }
}

/// `a * b + c`, rounded up, down or towards zero, without branches.
///
/// The product is exact in f64 and the two-sum gives the error of the addition, so `excess` has the
/// sign of the exact result less `near`, which is one of its two neighbours. Rounding down is
/// rounding up between negations, which also gives an exact zero its sign.
#[inline(always)]
pub fn directed_fma(a: f32, b: f32, c: f32, round: Round) -> f32 {
    let sign: f32 = if round == Round::TowardNegative { -1.0 } else { 1.0 };
    let (product, addend) = (f64::from(a * sign) * f64::from(b), f64::from(c * sign));
    let sum = product + addend;
    let added = sum - product;
    let error = (product - (sum - added)) + (addend - added);
    let near = sum as f32;
    let excess = (sum - f64::from(near)) + error;
    let (is_short, is_up) = (excess > 0.0, round != Round::TowardZero);
    let (outward, inward) = if near.is_sign_negative() {
        (false, is_short)
    } else {
        (is_short & is_up, (excess < 0.0) & !is_up)
    };
    f32::from_bits(near.to_bits().wrapping_add(outward.into()).wrapping_sub(inward.into())) * sign
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::lanes::Lane;

    #[test]
    fn directed_fma_matches_the_software_float() {
        let special =
            [0.0, 1.0, 1e-45, f32::MIN_POSITIVE, 1.0 + f32::EPSILON, f32::MAX, f32::INFINITY];
        let mut random = StdRng::seed_from_u64(1);
        for _ in 0..100_000 {
            let operands = [(); 3].map(|()| match random.random::<u32>() {
                bits if random.random() => bits,
                bits => special.choose(&mut random).unwrap().to_bits() | bits & 1 << 31,
            });
            let [a, b, c] = operands.map(f32::from_bits);
            for round in [Round::TowardZero, Round::TowardNegative, Round::TowardPositive] {
                let expected =
                    Format::F32.calculate(Arithmetic::Fma, round, operands.map(u64::from));
                assert_eq!(
                    directed_fma(a, b, c, round).to_register(),
                    expected,
                    "{operands:x?} {round:?}"
                );
            }
        }
    }
}
