//! Every function as data. Exports, slice forms, tests and benchmarks all derive from it.
//!
//! ```
//! use devmath::Type;
//! use devmath::catalog::{Function, Instance};
//!
//! let remquo = Function::named("remquo").unwrap();
//! assert!(remquo.bound.is_reproducible() && remquo.bound.ulp(Type::F32) == 0.0);
//! assert!(remquo.implementations().eq(["devmath", "ocml", "prepared"]));
//! assert!(remquo.exported_implementations().eq(["devmath", "ocml"]));
//!
//! let single = remquo.instance(Type::F32).unwrap();
//! assert_eq!(single.symbol("devmath").to_string(), "devmath_remquo_f32");
//! assert_eq!(single.signature.column_sizes(), [4, 4, 0, 0, 4, 4]);
//! assert_eq!(Instance::all().count(), Function::all().flat_map(Function::instances).count());
//! ```

mod absolute;
#[macro_use]
mod expand;
mod names;

use crate::kernel::{Arguments, Kernel, Output};
use crate::types::Type;
use core::fmt;

pub use absolute::Absolute;
pub use names::Library;

families! { $
    remainder::catalog => remainder_kernels,
    exact::catalog::sign => sign_kernels,
    exact::catalog::integral => integral_kernels,
    exact::catalog::exponent => exponent_kernels,
    exact::catalog::order => order_kernels,
    exact::catalog::arithmetic => arithmetic_kernels,
    exact::catalog::relational => relational_kernels,
    exact::catalog::operators => operators_kernels,
    exponential::catalog => exponential_kernels,
    logarithm::catalog => logarithm_kernels,
    trigonometric::catalog => trigonometric_kernels,
    inverse::catalog => inverse_kernels,
    root::catalog => root_kernels,
    error_function::catalog => error_function_kernels,
    gamma::catalog => gamma_kernels,
    bessel::catalog => bessel_kernels,
    activation::catalog => activation_kernels,
    rounded::catalog => rounded_kernels,
    reduced::catalog => reduced_kernels,
}

/// The most arguments that a function has.
pub const MAX_ARGUMENTS: usize = 4;

/// What generated code calls the arguments, whatever their names in a row.
#[doc(hidden)]
pub const LETTERS: [&str; MAX_ARGUMENTS] = ["a", "b", "c", "d"];

/// The name of the implementation that a function has by default.
pub const DEFAULT_IMPLEMENTATION: &str = "devmath";

/// The variant that goes through a [`Divisor`](crate::Divisor). It prepares one for every call,
/// so it is only for testing, and the artifacts leave it out.
pub const PREPARED_IMPLEMENTATION: &str = "prepared";

/// The variant of a correctly rounded function whose first step is in `f64` on every GPU. The
/// artifacts choose that by the device, so it too is only for testing.
pub const DOUBLE_IMPLEMENTATION: &str = "double";

/// Whether the artifacts and the tester include the function `name`.
///
/// Building with `DEVMATH_ONLY=exp,log` leaves out all others, for a quick edit cycle. The Rust
/// functions are generic, cost nothing until they are used, and are always there.
#[doc(hidden)]
pub const fn is_built(name: &str) -> bool {
    let Some(list) = option_env!("DEVMATH_ONLY") else { return true };
    let (list, name) = (list.as_bytes(), name.as_bytes());
    let (mut start, mut end) = (0, 0);
    while end <= list.len() {
        if end == list.len() || list[end] == b',' {
            if list.split_at(end).0.split_at(start).1.eq_ignore_ascii_case(name) {
                return true;
            }
            start = end + 1;
        }
        end += 1;
    }
    false
}

/// Whether [`is_built`] holds for every function.
#[doc(hidden)]
pub const fn is_complete() -> bool {
    option_env!("DEVMATH_ONLY").is_none()
}

/// A function's tier: how far a result may be from the true value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Bound {
    /// Exact or correctly rounded: one bit pattern is right, NaN payloads aside.
    Exact,
    /// An approximation that is correctly rounded: to nearest, with ties to even.
    Rounded,
    /// Within 1 ULP, or 0.501 ULP in the 16-bit types, most of which [`Instance::bound`] tightens.
    OneUlp,
    /// Rounded once or twice, as the device prefers.
    FusedOrNot,
    /// Within this many ULP on the documented range, with bits that depend on the device.
    /// Subnormal arguments and results may count as zeros.
    Reduced(u16),
}

impl Bound {
    /// Whether every device gives the same bits, NaN payloads aside.
    #[inline]
    pub const fn is_reproducible(self) -> bool {
        matches!(self, Bound::Exact | Bound::Rounded | Bound::OneUlp)
    }

    /// Whether the function is a reproducible approximation of a real function.
    #[inline]
    pub const fn is_approximation(self) -> bool {
        matches!(self, Bound::Rounded | Bound::OneUlp)
    }

    /// The largest error allowed in a result of type `ty`, in ULP.
    #[inline]
    pub const fn ulp(self, ty: Type) -> f64 {
        match (self, ty) {
            (Bound::Exact | Bound::FusedOrNot, _) => 0.0,
            (Bound::Reduced(ulp), _) => ulp as f64,
            (Bound::Rounded, _) => 0.5,
            (Bound::OneUlp, Type::F16 | Type::Bf16) => 0.501,
            (Bound::OneUlp, _) => 1.0,
        }
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Bound::Exact => write!(formatter, "exact"),
            Bound::Rounded => write!(formatter, "correctly rounded"),
            Bound::OneUlp => write!(formatter, "1 ULP"),
            Bound::FusedOrNot => write!(formatter, "fused or not, by device"),
            Bound::Reduced(ulp) => write!(formatter, "{ulp} ULP, by device"),
        }
    }
}

/// What it means when finite arguments other than zero give a zero or an infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extremes {
    /// That is the true value: a zero of the function, or a pole.
    True,
    /// The true value has underflowed or overflowed.
    OutOfRange,
}

/// One row of the catalog.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Function {
    /// The name in Rust, in symbols and on the command line.
    pub name: &'static str,
    /// The row's comment, in Markdown. Its lines may start with a space.
    pub description: &'static str,
    /// The names of the arguments.
    pub argument_names: &'static [&'static str],
    /// The names of the results.
    pub result_names: &'static [&'static str],
    /// One signature for each type that the function has.
    pub signatures: &'static [Signature],
    /// Implementations besides the default one, with the same results.
    pub variants: &'static [&'static str],
    /// The accuracy. [`Instance::bound`] has that of each type.
    pub bound: Bound,
    /// False if a row of [`Bound::OneUlp`] is not correctly rounded in `f16` and `bf16`.
    pub is_rounded_in_16_bits: bool,
    /// An absolute error that is allowed beside `bound`, where its description says that it cancels.
    pub absolute: Option<Absolute>,
    /// For a correctly rounded function, the name of its 1-ULP form.
    pub plain: Option<&'static str>,
    /// For an approximation, the total of its error budget in `f32` and `f64`, in ULP: the terms
    /// that its file derives, and 0.5 for the last rounding. No measured error may exceed it.
    pub budget: Option<[f64; 2]>,
    /// For each argument, the lowest and highest value of everyday use.
    pub everyday: &'static [(f64, f64)],
    /// If OpenCL has it, the ULP that its full profile allows in `f32`, `f64` and `f16`.
    pub opencl: Option<[f64; 3]>,
    /// If C writes it as an operator, that expression in `a` and `b`.
    pub operator: Option<&'static str>,
    /// Its other names in C, libdevice and OCML.
    pub aliases: &'static [&'static str],
    /// Its name among the operations that state their rounding: `add` for `__nv_fadd_rn` and
    /// `__ocml_add_rte_f32`.
    pub to_nearest: Option<&'static str>,
    /// The name of its counterpart in libdevice, if that is not its own.
    pub libdevice: Option<&'static str>,
    /// False if its name means something else in C and libdevice, or is free for programs to use.
    pub is_named_so_in_c: bool,
    /// If the drop-in libm replaces C's function of this name, what it needs for `errno`. It leaves
    /// those whose results are the same in every libm, or must follow the rounding mode.
    pub libm: Option<Extremes>,
}

/// The types of a function's arguments and results.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Signature {
    /// The type that names this form of the function.
    pub ty: Type,
    /// From one to [`MAX_ARGUMENTS`] arguments.
    pub arguments: &'static [Type],
    /// One or two results. C returns the first and stores the second through a pointer.
    pub results: &'static [Type],
}

impl Signature {
    /// The sizes of four arguments and then two results, with 0 for those that are absent.
    #[inline(always)]
    pub fn column_sizes(&self) -> [usize; MAX_ARGUMENTS + 2] {
        let size = |types: &[Type], index: usize| types.get(index).map_or(0, |ty| ty.bytes());
        let (arguments, results) = (self.arguments, self.results);
        [
            size(arguments, 0),
            size(arguments, 1),
            size(arguments, 2),
            size(arguments, 3),
            size(results, 0),
            size(results, 1),
        ]
    }

    /// The same without the fourth argument.
    ///
    /// ```
    /// # #![allow(deprecated)]
    /// let remquo = devmath::catalog::Function::named("remquo").unwrap();
    /// assert_eq!(remquo.instance(devmath::Type::F32).unwrap().signature.sizes(), [4, 4, 0, 4, 4]);
    /// ```
    #[deprecated = "use `column_sizes`, which has every argument"]
    pub fn sizes(&self) -> [usize; 5] {
        let [a, b, c, .., first, second] = self.column_sizes();
        [a, b, c, first, second]
    }

    /// Whether the compiled library has it in the vector function ABI: all its arguments and its one
    /// result are `f32`, or all are `f64`.
    pub fn has_vector_form(&self) -> bool {
        let is_uniform =
            self.results == [self.ty] && self.arguments.iter().all(|&it| it == self.ty);
        is_uniform && matches!(self.ty, Type::F32 | Type::F64)
    }

    #[doc(hidden)]
    pub const fn of<K: Kernel<Arguments: Arguments>>(ty: Type) -> Self {
        Signature { ty, arguments: K::Arguments::TYPES, results: K::Output::TYPES }
    }
}

/// A function in one of its types.
#[derive(Clone, Copy, Debug)]
pub struct Instance {
    /// The row.
    pub function: &'static Function,
    /// The types.
    pub signature: &'static Signature,
}

impl Function {
    /// What a row of this `bound` has unless it says otherwise.
    pub(crate) const fn defaults(bound: Bound) -> Function {
        Function {
            name: "",
            description: "",
            argument_names: &[],
            result_names: &[],
            signatures: &[],
            variants: &[],
            bound,
            is_rounded_in_16_bits: true,
            absolute: None,
            plain: None,
            budget: None,
            everyday: &[],
            // The reduced tiers are OpenCL's own: `half_*`, then `native_*` and `mad`.
            opencl: match bound {
                Bound::Reduced(8192) => Some([8192.0; 3]),
                Bound::Reduced(_) | Bound::FusedOrNot => Some([f64::INFINITY; 3]),
                Bound::Exact | Bound::Rounded | Bound::OneUlp => None,
            },
            operator: None,
            aliases: &[],
            to_nearest: None,
            libdevice: None,
            is_named_so_in_c: true,
            libm: None,
        }
    }

    /// Every row that this build's tools cover: all, unless `DEVMATH_ONLY` was set.
    pub fn all() -> impl Iterator<Item = &'static Function> {
        FAMILIES.iter().copied().flatten().filter(|function| is_built(function.name))
    }

    /// The row with this name.
    pub fn named(name: &str) -> Option<&'static Function> {
        Function::all().find(|function| function.name == name)
    }

    /// The row that [`Function::plain`] names, whether or not this build's tools cover it.
    pub fn plain_row(&self) -> Option<&'static Function> {
        FAMILIES.iter().copied().flatten().find(|row| Some(row.name) == self.plain)
    }

    /// The function in each of its types.
    pub fn instances(&'static self) -> impl Iterator<Item = Instance> {
        self.signatures.iter().map(move |signature| Instance { function: self, signature })
    }

    /// The function in type `ty`, if it has that type.
    pub fn instance(&'static self, ty: Type) -> Option<Instance> {
        self.instances().find(|instance| instance.signature.ty == ty)
    }

    /// The default implementation, then the variants.
    pub fn implementations(&self) -> impl Iterator<Item = &'static str> {
        [DEFAULT_IMPLEMENTATION].into_iter().chain(self.variants.iter().copied())
    }

    /// The implementations that have a symbol in the artifacts.
    pub fn exported_implementations(&self) -> impl Iterator<Item = &'static str> {
        let for_tests = [PREPARED_IMPLEMENTATION, DOUBLE_IMPLEMENTATION];
        self.implementations().filter(move |name| !for_tests.contains(name))
    }
}

impl Instance {
    /// Every function in every type.
    pub fn all() -> impl Iterator<Item = Instance> {
        Function::all().flat_map(Function::instances)
    }

    /// The accuracy in this type.
    pub fn bound(self) -> Bound {
        let is_rounded = self.function.is_rounded_in_16_bits;
        match (self.function.bound, self.signature.ty) {
            (Bound::OneUlp, Type::F16 | Type::Bf16) if is_rounded => Bound::Rounded,
            (bound, _) => bound,
        }
    }

    /// Its `cr_` form, if this type has one, and otherwise itself.
    pub fn rounded(self) -> Instance {
        let row = Function::all().find(|row| row.plain == Some(self.function.name));
        row.and_then(|row| row.instance(self.signature.ty)).unwrap_or(self)
    }

    /// The exported name, such as `devmath_remquo_f32` or `devmath_remquo_ocml_f32`.
    pub fn symbol(self, implementation: &str) -> impl fmt::Display {
        let (name, ty) = (self.function.name, self.signature.ty);
        fmt::from_fn(move |formatter| match implementation {
            DEFAULT_IMPLEMENTATION => write!(formatter, "devmath_{name}_{ty}"),
            variant => write!(formatter, "devmath_{name}_{variant}_{ty}"),
        })
    }
}

impl fmt::Display for Instance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.function.name, self.signature.ty)
    }
}
