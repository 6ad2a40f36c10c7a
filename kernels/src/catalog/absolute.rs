//! The absolute bound of a function whose terms cancel next to its zeros.

use super::{FAMILIES, Instance};
use crate::types::Type;

/// For each type, the `e` of an absolute error 2^e that is allowed where a function cancels.
///
/// There one ULP counts as at least 2^e, and a result that is within the bound may have either sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Absolute {
    pub f16: i32,
    pub bf16: i32,
    pub f32: i32,
    pub f64: i32,
}

impl Absolute {
    /// The exponent for the float type `ty`.
    #[inline(always)]
    pub const fn exponent(self, ty: Type) -> i32 {
        match ty {
            Type::F16 => self.f16,
            Type::Bf16 => self.bf16,
            Type::F32 => self.f32,
            _ => self.f64,
        }
    }

    /// What the row `name` states, for constants.
    #[doc(hidden)]
    pub const fn of(name: &str) -> Option<Absolute> {
        let mut families = FAMILIES;
        while let [family, later @ ..] = families {
            let mut rows = *family;
            while let [row, later @ ..] = rows {
                if row.name.eq_ignore_ascii_case(name) {
                    return row.absolute;
                }
                rows = later;
            }
            families = later;
        }
        None
    }
}

impl Instance {
    /// The `e` of its absolute bound 2^e, if it has one.
    pub fn absolute_exponent(self) -> Option<i32> {
        self.function.absolute.map(|absolute| absolute.exponent(self.signature.ty))
    }
}
