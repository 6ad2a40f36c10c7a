//! The oracles against the standards' tables, and against each other.

use crate::{case, row};
use devmath::Type::{self, Bf16, F16, F32, F64};
use devmath_ctest::format::Format;
use devmath_ctest::oracle::{self, Oracle, reals};
use devmath_ctest::padded;
use devmath_ctest::plan::{Random, search};
use devmath_ctest::verdict::Want;
use rand::SeedableRng;

/// Functions, then cases as `arguments = result`. `±` is first plus and then minus throughout.
const PRESCRIBED: &str = "
    exp exp2 exp10: ±0 = 1, -inf = 0, inf = inf, nan = nan
    expm1 exp2m1 exp10m1: ±0 = ±0, -inf = -1, inf = inf
    sinh asinh cbrt: ±0 = ±0, ±inf = ±inf
    cosh: ±0 = 1, ±inf = inf
    tanh erf: ±0 = ±0, ±inf = ±1
    log log2 log10: ±0 = -inf, 1 = 0, -1 = nan, -inf = nan, inf = inf
    log1p log2p1 log10p1: ±0 = ±0, -1 = -inf, -2 = nan, inf = inf
    acosh: 1 = 0, ±0 = nan, 0.5 = nan, -1 = nan, -1e4 = nan, -inf = nan, inf = inf
    atanh: ±0 = ±0, ±1 = ±inf, ±2 = nan
    rcbrt: ±0 = ±inf, ±inf = ±0
    rsqrt: ±0 = ±inf, inf = 0, -1 = nan
    pow pown: nan 0 = 1, ±inf 0 = 1, ±0 -3 = ±inf, ±0 -2 = inf, ±0 3 = ±0, ±0 2 = 0
    pow pown rootn: ±inf 3 = ±inf, ±inf -3 = ±0, inf -2 = 0, nan 1 = nan
    pow: 1 nan = 1, -1 ±inf = 1, ±0 -inf = inf, -2 0.5 = nan, ±0.5 inf = 0, -inf 0.5 = inf
    powr: 2 ±0 = 1, 1 7 = 1, ±0 -3 = inf, ±0 -inf = inf, ±0 3 = 0, -1 2 = nan, -2 0 = nan
    powr: ±0 ±0 = nan, inf ±0 = nan, 1 ±inf = nan, 1 nan = nan, nan 0 = nan
    rootn: ±0 -3 = ±inf, ±0 -2 = inf, ±0 3 = ±0, ±0 2 = 0, 1 0 = nan, -4 2 = nan, -inf 2 = nan
    compoundn: nan 0 = 1, inf 0 = 1, -1 0 = 1, 3 0 = 1, ±0 -7 = 1, -2 0 = nan, -inf 2 = nan
    compoundn: -1 -3 = inf, -1 3 = 0, inf 3 = inf, inf -3 = 0, nan 1 = nan
    hypot: ±inf nan = inf, nan ±inf = inf, -3 ±0 = 3, nan 1 = nan
    rhypot: ±inf nan = 0, nan ±inf = 0, ±0 0 = inf, nan 1 = nan
    norm3d: ±inf nan 1 = inf, nan 1 ±inf = inf, ±0 -0 0 = 0, 1 nan 0 = nan
    rnorm3d: ±inf nan 1 = 0, nan 1 ±inf = 0, ±0 -0 0 = inf, 1 nan 0 = nan
    norm4d: nan ±inf nan 1 = inf, nan 1 1 ±inf = inf, ±0 -0 0 -0 = 0, 1 0 0 nan = nan
    rnorm4d: nan ±inf nan 1 = 0, nan 1 1 ±inf = 0, ±0 -0 0 -0 = inf, 1 0 0 nan = nan
    sin tan sinpi tanpi asin asinpi: ±0 = ±0, ±inf = nan
    cos cospi: ±0 = 1, ±inf = nan
    sinpi: ±1 = ±0, ±2 = ±0, ±4096 = ±0
    cospi: ±0.5 = 0, ±1.5 = 0
    tanpi: ±2 = ±0, 1 = -0, -1 = 0, 0.5 = inf, 1.5 = -inf, -0.5 = -inf, -1.5 = inf
    acos acospi: 1 = 0, ±2 = nan
    atan: ±0 = ±0, ±inf = ±1.5707963267948966
    atanpi: ±0 = ±0, ±inf = ±0.5
    atan2: ±0 -0 = ±3.141592653589793, ±0 0 = ±0, ±inf -inf = ±2.356194490192345
    atan2pi: ±0 -0 = ±1, ±0 0 = ±0, ±0 -2 = ±1, ±0 2 = ±0, ±2 -0 = ±0.5, ±2 -inf = ±1
    atan2pi: ±2 inf = ±0, ±inf 2 = ±0.5, ±inf -inf = ±0.75, ±inf inf = ±0.25
    erfc: -inf = 2, inf = 0
    erfcx: ±0 = 1, -inf = inf, inf = 0
    normcdf sigmoid: ±0 = 0.5, -inf = 0, inf = 1
    erfinv: ±0 = ±0, ±1 = ±inf, ±2 = nan, ±inf = nan
    erfcinv: ±0 = inf, 1 = 0, 2 = -inf, -1 = nan, 3 = nan, ±inf = nan
    normcdfinv: ±0 = -inf, 0.5 = 0, 1 = inf, -1 = nan, 2 = nan, ±inf = nan
    logaddexp: ±inf ±inf = ±inf, inf -inf = inf, -inf -3 = -3, ±0 -inf = 0, 2 inf = inf
    logaddexp: nan ±inf = nan, ±inf nan = nan
    silu gelu gelu_tanh: ±0 = ±0, -inf = -0, inf = inf
    softplus: ±0 = 0.6931471805599453, -inf = 0, inf = inf
    cyl_bessel_i0: ±0 = 1, ±inf = inf
    cyl_bessel_i1: ±0 = ±0, ±inf = ±inf
    j0: ±0 = 1, ±inf = 0
    j1: ±0 = ±0, ±inf = ±0
    y0 y1: ±0 = -inf, -1 = nan, -inf = nan, inf = 0
    jn: 0 ±0 = 1, ±2 -0 = 0, 3 ±0 = ±0, ±3 0 = ±0, ±2 -inf = 0, 3 ±inf = ±0, 0 nan = nan
    yn: 0 ±0 = -inf, ±2 0 = -inf, -3 ±0 = inf, ±3 -1 = nan, 2 -inf = nan, ±3 inf = ±0
    tgamma: ±0 = ±inf, -1 = nan, -inf = nan, inf = inf
    lgamma: 1 = 0, 2 = 0, ±0 = inf, -3 = inf, ±inf = inf";

fn check_prescribed(name: &str, ty: Type, text: &str) {
    let numbers: Vec<f64> = text.split(' ').filter_map(|word| word.parse().ok()).collect();
    let (result, arguments) = numbers.split_last().unwrap();
    assert_eq!(arguments.len(), row(name).arity);
    let bits = Format::of(ty).from_f64(*result);
    let expected = if result.is_nan() { Want::QuietNan } else { Want::Bits(bits) };
    assert_eq!(
        (row(name).want)(ty, case(row(name), ty, arguments)),
        expected,
        "{name} {ty} {text}"
    );
}

#[test]
fn prescribed_results_are_demanded_bit_for_bit() {
    for (names, cases) in PRESCRIBED.lines().filter_map(|line| line.split_once(':')) {
        for text in cases.split(',').flat_map(|text| ["+", "-"].map(|sign| text.replace('±', sign)))
        {
            for ty in [F16, Bf16, F32, F64] {
                names.split_whitespace().for_each(|name| check_prescribed(name, ty, &text));
            }
        }
    }
}

#[test]
fn the_sign_of_gamma_is_zero_where_it_has_none() {
    let signs = [(3.0, 1), (-0.5, -1), (-1.5, 1), (-2.5, -1), (f64::INFINITY, 1)];
    let none = [0.0, -0.0, -1.0, -1e300, f64::NEG_INFINITY, f64::NAN].map(|x| (x, 0));
    for (x, sign) in signs.into_iter().chain(none) {
        let [_, want] = oracle::lgamma_r::expect(F64, padded([x.to_bits()]));
        assert_eq!(want, Want::Bits((sign as u32).into()), "{x}");
    }
}

/// An `f64` oracle panics unless `xprec` and `fpmath` agree, and here `libm` must agree too.
#[test]
fn three_libraries_agree_on_the_hard_cases() {
    for row in reals() {
        for ty in [F32, F64] {
            let types: Vec<Type> = row.types(ty).collect();
            for part in search::parts(row, ty, 8000, &mut Random::seed_from_u64(0)) {
                for narrow in (0..part.count()).map(|index| part.case(&types, index)) {
                    let Want::Near(near) = (row.want)(ty, narrow) else { continue };
                    let point = (row.arguments)(ty, narrow);
                    if ty == F32
                        && let Want::Near(precise) = (row.want)(F64, case(row, F64, &point))
                        && (precise.value as f32).is_finite()
                    {
                        let error = near.error(Format::of(F32), precise.value);
                        assert!(error < 1e-6, "{} at {point:?}: {error}", row.name);
                    }
                }
            }
        }
    }
}
