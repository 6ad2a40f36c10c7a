//! A NaN goes through every function that must pass it on. No oracle is asked.

use super::forms;
use devmath::Type;
use devmath::catalog::Instance;
use devmath_ctest::Case;
use devmath_ctest::format::Format;

/// Whether a NaN in this position is ignored while the other arguments are ordinary numbers.
fn ignores_nan(function: &str, position: usize) -> bool {
    matches!((function, position), ("fmin" | "fmax" | "minmag" | "maxmag", _) | ("copysign", 1))
}

/// Whether the function touches at most the sign bit, and so leaves a NaN signalling.
fn keeps_payload(function: &str) -> bool {
    matches!(function, "fabs" | "copysign" | "negation" | "assignment")
}

fn cases_with_a_nan(instance: Instance) -> Vec<Case> {
    let types = instance.signature.arguments;
    let ordinary = |ty: &Type| if ty.is_float() { Format::of(*ty).from_f64(2.5) } else { 3 };
    let mut cases = Vec::new();
    for (position, &ty) in types.iter().enumerate() {
        if !ty.is_float() || ignores_nan(instance.function.name, position) {
            continue;
        }
        let format = Format::of(ty);
        let (quiet, sign) = (format.quiet_nan(), format.sign_mask());
        for nan in [format.infinity() + 1, quiet - 1, quiet, sign - 1] {
            cases.extend([nan, nan | sign].map(|nan| {
                let mut case: Case =
                    std::array::from_fn(|index| types.get(index).map_or(0, ordinary));
                case[position] = nan;
                case
            }));
        }
    }
    cases.repeat(forms::COPIES / 8)
}

#[test]
fn a_nan_argument_makes_every_float_result_a_nan() {
    let mut failures = Vec::new();
    for instance in Instance::all() {
        let cases = cases_with_a_nan(instance);
        let passes_on = |(&ty, &raw): (&Type, &u64)| match keeps_payload(instance.function.name) {
            _ if !ty.is_float() => true,
            true => Format::of(ty).is_nan(raw),
            false => Format::of(ty).is_quiet_nan(raw),
        };
        if cases.is_empty() {
            continue;
        }
        for (form, results) in forms::results(instance, &cases) {
            let wrong = (cases.iter().zip(results)).find(|(_, results)| {
                !instance.signature.results.iter().zip(results).all(passes_on)
            });
            failures.extend(wrong.map(|wrong| format!("{instance}, {form}: {wrong:x?}")));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
