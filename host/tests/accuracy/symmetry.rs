//! Wherever the true magnitude ignores a sign or the order of the arguments, so does ours.
//!
//! The oracles say which functions those are. The verdicts check each result's sign.

use devmath::catalog::Instance;
use devmath_ctest::checker::Checker;
use devmath_ctest::format::Format;
use devmath_ctest::plan::{Random, search};
use devmath_ctest::table::Table;
use devmath_ctest::verdict::Want;
use devmath_ctest::{Case, Results};
use devmath_native::Native;
use rand::SeedableRng;

/// The pairs of cases that the function's symmetries relate.
fn mirrored(checker: &Checker) -> Vec<[Case; 2]> {
    let signature = checker.instance.signature;
    let (ty, types) = (signature.ty, signature.arguments);
    let parts = search::parts(checker.reals[0], ty, 4000, &mut Random::seed_from_u64(0));
    let cases: Vec<Case> = (parts.iter())
        .flat_map(|part| (0..part.count().min(1000)).map(|index| part.case(types, index)))
        .collect();
    let magnitude = |case| match checker.expect(case)[0] {
        Want::Near(near) => Some(near.value.abs()),
        _ => None,
    };

    let sign = Format::of(ty).sign_mask();
    let mirrors: [&dyn Fn(Case) -> Case; 3] = [
        &|[x, y, z, w]| [x ^ sign, y, z, w],
        &|[x, y, z, w]| [x, y ^ sign, z, w],
        &|[x, y, z, w]| [y, x, z, w],
    ];
    let mut related = Vec::new();
    for mirror in &mirrors[..if types == [ty, ty] { 3 } else { 1 }] {
        let pairs = cases.iter().map(|&case| [case, mirror(case)]);
        let equal = pairs.filter_map(|pair| {
            let is_equal = magnitude(pair[0])? == magnitude(pair[1])?;
            Some(is_equal.then_some(pair))
        });
        related.extend(equal.collect::<Option<Vec<_>>>().unwrap_or_default());
    }
    related
}

fn asymmetry(instance: Instance, function: impl Fn(&mut Table)) -> Option<[Case; 2]> {
    let pairs = mirrored(&Checker::new(instance));
    let mut table = Table::of_cases(instance.signature, pairs.as_flattened());
    function(&mut table);
    let format = Format::of(instance.signature.ty);
    let magnitudes = |row| -> Results { table.row(row).1.map(|raw| format.magnitude(raw)) };
    (0..pairs.len())
        .find(|pair| magnitudes(2 * pair) != magnitudes(2 * pair + 1))
        .map(|pair| pairs[pair])
}

fn approximations() -> impl Iterator<Item = Instance> {
    Instance::all().filter(|&instance| !Checker::new(instance).reals.is_empty())
}

#[test]
fn symmetries_are_exact() {
    for instance in approximations() {
        let found = asymmetry(instance, Native::find(instance, "devmath").unwrap().scalars);
        assert!(found.is_none(), "{instance} differs between {found:#x?}");
    }
}

#[test]
fn a_last_bit_that_follows_the_sign_is_found_in_just_the_symmetric_functions() {
    const SYMMETRIC: &str = "sinh cosh tanh asinh atanh pow pown rootn cbrt hypot sin cos tan \
        sincos sinpi cospi tanpi asin atan atan2 asinpi atanpi atan2pi erf rcbrt sincospi";
    const OTHERS: &str = "exp exp2 exp10 expm1 log log2 log10 log1p acosh powr rsqrt acos acospi \
        erfc tgamma lgamma lgamma_r exp2m1 log2p1 erfcx normcdf sigmoid silu gelu";
    for instance in approximations() {
        let format = Format::of(instance.signature.ty);
        let faulty =
            |table: &mut Table| table.apply(|case| [format.is_negative(case[0]).into(), 0]);
        // The lists only show that the check works, so a new function need not join one.
        let wrong = if asymmetry(instance, faulty).is_some() { OTHERS } else { SYMMETRIC };
        assert!(wrong.split(' ').all(|name| name != instance.function.name), "{instance}");
    }
}
