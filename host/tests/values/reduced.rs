//! The reduced-accuracy oracles allow what OpenCL allows, and no more.

use devmath::Type;
use devmath::catalog::Function;
use devmath_ctest::checker::Checker;

const TINY: f32 = 1e-40;
const INFINITY: f32 = f32::INFINITY;
const ODD: f32 = 1.0 + f32::EPSILON;

/// A function, its arguments, results that are allowed, and results that are not.
type Row = (&'static str, &'static [f32], &'static [f32], &'static [f32]);

const ROWS: &[Row] = &[
    ("mad", &[ODD, ODD, -ODD], &[f32::EPSILON * ODD, f32::EPSILON], &[0.0, f32::NAN]),
    ("half_sqrt", &[2.25], &[1.5009, 1.4991], &[1.501, 1.499]),
    ("half_sqrt", &[TINY], &[1e-20, 0.0, -0.0], &[1e-19, f32::NAN]),
    ("half_sqrt", &[-0.0], &[-0.0], &[0.0]),
    ("half_log2", &[1.0], &[0.0], &[-0.0, 1e-7]),
    ("half_log2", &[TINY], &[-132.88, -INFINITY], &[-126.0, INFINITY, f32::NAN]),
    ("half_exp2", &[0.0], &[1.0], &[ODD]),
    ("half_exp2", &[-127.0], &[f32::MIN_POSITIVE / 2.0, 0.0], &[TINY]),
    ("half_exp2", &[-125.0], &[f32::MIN_POSITIVE * 2.0], &[0.0]),
    ("half_exp2", &[127.9999], &[f32::MAX, INFINITY], &[-INFINITY]),
    ("half_exp2", &[127.99], &[], &[INFINITY]),
    ("half_divide", &[TINY, TINY], &[1.0, 0.0, f32::NAN], &[2.0, INFINITY]),
    ("half_divide", &[1e-30, TINY], &[1e10, INFINITY], &[0.0, f32::NAN]),
    ("native_divide", &[TINY, TINY], &[1.0, 0.0, INFINITY, f32::NAN], &[2.0]),
    ("half_divide", &[1e38, 2e38], &[0.5], &[0.0]),
    ("half_sin", &[core::f32::consts::PI], &[-8.742e-8], &[0.0]),
    ("half_sin", &[65536.0], &[0.692], &[0.0]),
    ("half_sin", &[65537.0], &[0.0, -1.0], &[1.1, f32::NAN]),
    ("half_sin", &[INFINITY], &[f32::NAN], &[0.0]),
    ("native_sin", &[core::f32::consts::PI], &[0.0, 5e-7], &[2e-6]),
    ("native_divide", &[INFINITY, 2e38], &[INFINITY, f32::NAN], &[]),
    ("native_divide", &[INFINITY, 2e37], &[INFINITY], &[f32::NAN]),
    ("native_sin", &[7.0], &[0.0], &[]),
];

#[test]
fn each_allowance_has_its_limit() {
    for &(name, arguments, allowed, refused) in ROWS {
        let Some(function) = Function::named(name) else { continue };
        let checker = Checker::new(function.instance(Type::F32).unwrap());
        let case =
            std::array::from_fn(|index| arguments.get(index).map_or(0, |x| x.to_bits().into()));
        for (results, should_pass) in [(allowed, true), (refused, false)] {
            for result in results {
                let passes = checker.judge(case, [result.to_bits().into(), 0]).failure.is_none();
                assert_eq!(passes, should_pass, "{name}{arguments:?} = {result:e}");
            }
        }
    }
}
