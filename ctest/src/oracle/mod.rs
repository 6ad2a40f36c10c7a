//! The right answers. Each function in the catalog has an oracle here under its own name.
#![allow(non_camel_case_types)]

pub mod approximate;
mod division;
mod exact;
mod long_division;
mod montgomery;
mod reduced;
mod rounded;

use crate::verdict::Expected;
use crate::{Case, Results};
use devmath::Type;

pub use approximate::rows::*;
pub use division::*;
pub use exact::*;
pub use long_division::*;
pub use reduced::*;
pub use rounded::*;

/// The reference for one function, in all of its types.
pub trait Oracle {
    /// The real function that each result approximates. They decide where a run searches.
    const REALS: &[approximate::Row] = &[];

    /// Whether there are arguments for which it demands nothing.
    const HAS_DOMAIN: bool = false;

    /// What the results of `case` must be. Callers pass a constant `ty` and inline this.
    fn expect(ty: Type, case: Case) -> Expected;

    /// Where several outcomes are allowed, the one to judge the `actual` results by.
    #[inline(always)]
    fn expect_given(ty: Type, case: Case, _actual: Results) -> Expected {
        Self::expect(ty, case)
    }

    /// Cases aimed at where the function is hard.
    #[cfg(feature = "std")]
    fn built(_ty: Type, _random: &mut crate::plan::Random) -> Vec<crate::plan::Part> {
        Vec::new()
    }

    /// Where a second sweep goes, if random bits are nearly always trivial.
    #[cfg(feature = "std")]
    fn bands(_ty: Type) -> Option<crate::plan::Bands> {
        None
    }
}

/// Whether results of type `ty` must come back from a GPU to be judged, as the GPU's build
/// lacks the precision.
pub const fn needs_host<O: Oracle>(ty: Type) -> bool {
    !O::REALS.is_empty() && matches!(ty, Type::F64)
}

/// The [`Rules`](crate::verdict::Rules) of a function in a type, as a constant.
#[macro_export]
macro_rules! rules {
    ($function:ident, $ty:ty) => {{
        use ::devmath::catalog::{Signature, bounds, kernels};
        let ty = <$ty as ::devmath::Scalar>::TYPE;
        let signature = Signature::of::<kernels::$function::devmath<$ty>>(ty);
        $crate::verdict::Rules::new(signature, bounds::$function)
    }};
}
