//! The values at which each type changes character.

use crate::Case;
use crate::format::{Format, truncate};
use devmath::Type;
use devmath::catalog::Instance;
use std::collections::BTreeSet;

/// The special values of `ty`, in both signs.
pub fn values(ty: Type) -> Vec<u64> {
    let values: BTreeSet<u64> = match ty.is_float() {
        true => floats(Format::of(ty)),
        false => integers(ty),
    };
    values.into_iter().collect()
}

fn floats(format: Format) -> BTreeSet<u64> {
    let (normal, infinity) = (format.min_normal(), format.infinity());
    let last_fractional = 2_f64.powi(format.precision as i32 - 1);
    let with_neighbours = [0.25, 0.5, 1.0, 1.5, 2.0, 3.0, last_fractional, 2.0 * last_fractional]
        .into_iter()
        .chain([31, 32, 63, 64].map(|exponent| 2_f64.powi(exponent)))
        .map(|value| format.from_f64(value))
        // The middle NaN is the first quiet one, so this has both kinds of NaN.
        .chain([normal, 2 * normal, infinity - normal, infinity, format.quiet_nan()])
        .flat_map(|raw| [raw - 1, raw, raw + 1]);
    let plain = [0.1, 2.5, 3.5, 4.0, 100.0, 1000.0, std::f64::consts::PI];
    with_neighbours
        .chain(plain.map(|value| format.from_f64(value)))
        .chain([0, 1, 2, 3, 4, 5, 7, normal / 2, normal / 3, format.sign_mask() - 1])
        .flat_map(|magnitude| [magnitude, magnitude | format.sign_mask()])
        .collect()
}

fn integers(ty: Type) -> BTreeSet<u64> {
    (0..ty.bits())
        .map(|bit| 1_u64 << bit)
        .flat_map(|power| [power - 1, power, power + 1])
        .chain([6, 10, 100, 1000])
        .flat_map(|value| [value, value.wrapping_neg()])
        .map(|value| truncate(ty, value))
        .collect()
}

/// The few values at which a float changes the most, in both signs.
fn landmarks(format: Format) -> Vec<u64> {
    let (normal, infinity) = (format.min_normal(), format.infinity());
    let ends = [0, 1, normal - 1, normal, infinity - 1, infinity, infinity + 1, format.quiet_nan()];
    let magnitudes = ends.into_iter().chain([1.0, 3.0].map(|value| format.from_f64(value)));
    magnitudes.flat_map(|magnitude| [magnitude, magnitude | format.sign_mask()]).collect()
}

/// Every combination of the arguments' special values. Those of three arguments are millions, which
/// only an exact oracle judges quickly, so beyond that a float has only its landmarks.
pub fn cross_product(Instance { function, signature }: Instance) -> Vec<Case> {
    let most = if function.bound.is_approximation() { 2 } else { 3 };
    let mut cases = vec![Case::default()];
    for (position, &ty) in signature.arguments.iter().enumerate() {
        let is_thinned = signature.arguments.len() > most && ty.is_float();
        let values = if is_thinned { landmarks(Format::of(ty)) } else { values(ty) };
        let extend = |mut case: Case| {
            values.iter().map(move |&value| {
                case[position] = value;
                case
            })
        };
        cases = cases.into_iter().flat_map(extend).collect();
    }
    cases
}
