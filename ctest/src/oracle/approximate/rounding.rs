//! The correctly rounded result of a case that is too close to a midpoint for its first oracle.

use super::{Point, Row, multi};
use crate::Case;
use crate::format::Format;
use crate::verdict::Want;
use devmath::Type;

/// Where a series' first term is below this, its second is under 2^-58 of that.
const TINY: f64 = 1.0 / (1_u64 << 60) as f64;

impl Row {
    /// The bits of the correctly rounded result, from the quickest oracle that is sure of them.
    /// The result must not be prescribed or NaN. Only `jn` and `yn` can be out of reach.
    pub fn rounded(self, ty: Type, case: Case) -> Option<u64> {
        let (format, point) = (Format::of(ty), (self.arguments)(ty, case));
        beside_first_term(self.name, point, format)
            .or_else(|| self.in_double_double(ty, case))
            .or_else(|| multi::rounded(self.name, point, format))
    }

    /// For a type narrower than `f64`, what the oracle of `f64` says.
    fn in_double_double(self, ty: Type, mut case: Case) -> Option<u64> {
        if ty == Type::F64 {
            return None;
        }
        for (raw, _) in case.iter_mut().zip(self.types(ty)).filter(|(_, ty)| ty.is_float()) {
            *raw = Format::of(ty).to_f64(*raw).to_bits();
        }
        let Want::Near(near) = (self.want)(Type::F64, case) else { return None };
        near.narrowed(Format::of(ty))
    }
}

/// The result where the first term of a series is exact, and the second decides only a tie.
///
/// Half of the subnormal results of these functions are such cases: too many for balls.
fn beside_first_term(name: &str, [x, y, ..]: Point, format: Format) -> Option<u64> {
    let (term, exponent, is_further_out) = match name {
        "silu" | "gelu" | "gelu_tanh" => (x, -1, x > 0.0),
        "cyl_bessel_i1" => (x, -1, true),
        "j1" => (x, -1, false),
        "atan2" if y > 0.0 => {
            // The product of fractions does not underflow.
            let [(above, high), (below, low)] = [x, y].map(libm::frexp);
            let is_exact = (above / below).mul_add(below, -above) == 0.0;
            is_exact.then_some((above / below, high - low, false))?
        }
        _ => return None,
    };
    (libm::ldexp(term, exponent).abs() < TINY).then(|| {
        let double = Format::of(Type::F64);
        let scaled = double.decode(term.to_bits());
        let significand =
            (u128::from(scaled.significand) << 64) - 1 + 2 * u128::from(is_further_out);
        let exponent = exponent + scaled.shift as i32 + double.least_exponent() - 64;
        format.round(significand, exponent) | if term < 0.0 { format.sign_mask() } else { 0 }
    })
}
