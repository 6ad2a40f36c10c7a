//! The oracles and `host accuracy`, against MPFR.

use super::ledger::{LEDGER, PAGE};
use crate::Folder;
use devmath::Type::{self, Bf16, F16, F32, F64};
use devmath_ctest::format::Format;
use devmath_ctest::oracle::approximate::{Point, Row, multi};
use devmath_ctest::oracle::reals;
use devmath_ctest::plan::{Random, search, specials};
use devmath_ctest::verdict::Want;
use devmath_ctest::{Case, padded};
use host::backends::mpfr::Mpfr;
use itertools::Itertools;
use rand::SeedableRng;
use rayon::prelude::*;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

fn cases(row: Row, ty: Type) -> Vec<Case> {
    let types: Vec<Type> = row.types(ty).collect();
    let mut cases = Vec::new();
    for y in types.get(1).map_or(vec![0], |&ty| specials::values(ty)) {
        cases.extend(specials::values(types[0]).into_iter().map(|x| padded([x, y])));
    }
    for part in search::parts(row, ty, 3000, &mut Random::seed_from_u64(1)) {
        let indices = (0..part.count()).step_by(part.count() as usize / 1000 + 1);
        cases.extend(indices.map(|index| part.case(&types, index)));
    }
    cases
}

/// By how many ULP the oracle and MPFR differ about the floats around the truth.
fn disagreement(mpfr: &Mpfr, row: Row, ty: Type, case: Case) -> f64 {
    let (format, arguments) = (Format::of(ty), (row.arguments)(ty, case));
    // `ctest`'s own tests cover the Bessel functions' orders that are too high for MPFR.
    let Some(truth) = mpfr.evaluate(row, arguments).unwrap() else { return 0.0 };
    let rounded = format.from_f64(truth.to_f64().unwrap());
    let unless = |agrees: bool| if agrees { 0.0 } else { f64::INFINITY };
    let is_bessel_limit =
        ["j1", "jn", "yn"].contains(&row.name) && arguments[row.arity - 1].is_infinite();
    let near = match (row.want)(ty, case) {
        Want::Near(near) => near,
        // MPFR 4.2.0 departs from OpenCL at rsqrt(-0) and powr(1, NaN).
        Want::Bits(_) if row.name == "rsqrt" && case[0] == format.sign_mask() => return 0.0,
        Want::QuietNan if row.name == "powr" && arguments[1].is_nan() => return 0.0,
        // It gives +0 for every Bessel function at an infinity, where glibc keeps the symmetries.
        Want::Bits(bits) if is_bessel_limit => {
            return unless(format.magnitude(bits | rounded) == 0);
        }
        Want::Bits(bits) => return unless(bits == rounded),
        _ => return unless(format.is_nan(rounded)),
    };
    // A truth that is a power of two to the oracle's precision gets the smaller gap, which
    // overstates the error of its neighbours.
    let is_power =
        near.value.to_bits() << 12 >> 12 < if ty == F64 { 1 } else { 256 } && near.excess == 0.0;
    let difference = |raw| {
        let actual = format.to_f64(raw);
        let theirs = truth.error(format, actual, near.absolute_below).unwrap();
        let ours = near.error(format, actual);
        if ours.min(theirs) > 4.0 || is_power && ours > theirs {
            0.0
        } else {
            (ours - theirs).abs()
        }
    };
    let magnitude = format.magnitude(rounded);
    let is_sign_right = format.is_negative(rounded) == near.value.is_sign_negative()
        || near.value.abs() < near.absolute_below;
    (magnitude.saturating_sub(1)..=(magnitude + 1).min(format.infinity()))
        .map(|neighbour| difference(neighbour | rounded & format.sign_mask()))
        .fold(unless(is_sign_right), f64::max)
}

#[test]
#[ignore = "needs MPFR 4.2"]
fn every_oracle_is_within_two_to_the_minus_16_ulp() {
    let mpfr = Mpfr::load().unwrap();
    let (known, unknown): (Vec<Row>, Vec<Row>) = reals().partition(|row| row.mpfr.is_some());
    unknown.iter().for_each(|row| println!("{}: not compared, as MPFR lacks it", row.name));
    let pairs = known.par_iter().flat_map_iter(|&row| [F16, Bf16, F32, F64].map(|ty| (row, ty)));
    let wrong = pairs.filter_map(|(row, ty)| {
        let errors =
            cases(row, ty).into_iter().map(|case| (disagreement(&mpfr, row, ty, case), case));
        let (ulp, case) = errors.max_by(|one, other| one.0.total_cmp(&other.0)).unwrap();
        let line = format!("{} {ty}: {ulp:e} ULP at {:?}", row.name, (row.arguments)(ty, case));
        println!("{line}");
        (ulp >= 0.5_f64.powi(16)).then_some(line)
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

/// For how many `f64`s, each the rounded rest of those before, a ball is certain. Fails if MPFR has
/// another.
fn agreeing_words(mpfr: &Mpfr, row: Row, point: Point) -> Option<usize> {
    const BITS: usize = 192;
    let mut ours = multi::Ball::new(multi::value(row.name, point, BITS)?, BITS);
    let mut theirs = mpfr.evaluate(row, point).unwrap()?;
    for words in 0..3 {
        let Some(word) = ours.rounded(Format::of(F64)).map(f64::from_bits) else {
            return Some(words);
        };
        assert_eq!(word, theirs.to_f64().unwrap(), "word {words} of {} at {point:?}", row.name);
        if !word.is_finite() {
            break;
        }
        (ours, theirs) = (ours - word, theirs.minus(word).unwrap());
    }
    Some(3)
}

#[test]
#[ignore = "needs MPFR 4.2"]
fn the_multi_precision_oracle_has_the_same_digits() {
    let mpfr = Mpfr::load().unwrap();
    Vec::from_iter(reals().filter(|row| row.mpfr.is_some())).into_par_iter().for_each(|row| {
        let mut words = Vec::new();
        for ty in [F16, Bf16, F32, F64] {
            let cases = cases(row, ty).into_iter().step_by(13);
            let judged = cases.filter(|&case| matches!((row.want)(ty, case), Want::Near(_)));
            let points = judged.map(|case| (row.arguments)(ty, case));
            // MPFR takes minutes over some larger arguments. These reach Hankel's expansion too.
            let is_bessel = row.name.starts_with(['j', 'y']);
            let points = points.filter(|it| !is_bessel || it.iter().all(|x| x.abs() <= 1024.0));
            words.extend(points.filter_map(|point| agreeing_words(&mpfr, row, point)));
        }
        let whole = words.iter().filter(|&&count| count == 3).count();
        assert!(whole > words.len() / 4, "{}: {whole} of {}", row.name, words.len());
    });
}

#[test]
#[ignore = "needs MPFR 4.2"]
fn a_function_that_mpfr_lacks_must_say_so() {
    let mpfr = Mpfr::load().unwrap();
    let value = |name| mpfr.evaluate(Row { mpfr: name, ..reals().next().unwrap() }, [1.0; _]);
    assert!(value(Some("sigmoid")).is_err_and(|error| error.to_string().contains("`mpfr: None`")));
    assert!(value(None).unwrap().is_none());
}

/// The lines that a run of `expm1` must leave alone.
fn others(text: &str) -> Vec<&str> {
    let changed = ["`expm1`", "From ", "Not run: "];
    text.lines().filter(|line| !changed.iter().any(|words| line.contains(words))).collect()
}

#[test]
#[ignore = "needs MPFR 4.2"]
fn the_tables_come_only_from_results_that_mpfr_confirms() {
    let folder = Folder::new();
    let run = folder.json("bruteforce expm1 --type all --backend cpu --wimpy", 0);
    folder.write("page", PAGE);
    folder.write("cases", LEDGER);
    let publish = |run: &Value| {
        let mut run = run.clone();
        run.as_object_mut().unwrap().remove("checksum");
        run.sort_all_objects();
        run["checksum"] = format!("{:016x}", xxh3_64(run.to_string().as_bytes())).into();
        folder.write("run", run.to_string());
        let finished = folder.run("accuracy run --page page --cases cases");
        (finished.status, finished.stderr)
    };

    assert_eq!(publish(&run), (0, String::new()));
    let page = folder.read("page");
    let rows: Vec<&str> = page.lines().filter(|line| line.starts_with("| `expm1` | 0.")).collect();
    assert!(rows[0].ends_with("| largest found | 3 | 1 | 1.45 | 3 |"), "{page}");
    let (_, rounded) = page.split_once("### Correctly rounded functions").unwrap();
    let has_it = |line: &str| line.starts_with("| f16 | exhaustive |") && line.contains("`expm1`");
    assert!(rows.len() == 2 && rounded.lines().any(has_it), "{page}");
    assert!(page != PAGE && others(&page) == others(PAGE), "{page}");
    // A short run finds smaller errors than are known. The ledger keeps both, and the page the larger.
    let (cases, error) = (folder.read("cases"), |line: &str| line.split('|').take(4).join("|"));
    assert!(cases != LEDGER && LEDGER.lines().all(|row| cases.contains(row)));
    assert!(rows.iter().all(|row| PAGE.contains(&error(row))), "{rows:?}");
    let covered = run["results"][3]["covered"].as_array().unwrap();
    assert!(covered.last().unwrap()["description"].as_str().unwrap().contains("climb"));

    let failure =
        serde_json::json!({ "count": 1, "simplest": run["results"][0]["state"]["worst"] });
    for (pointer, value, message) in [
        ("/results/3/state/worst/ulp", Value::from(0.25), "MPFR finds"),
        ("/results/0/state/failures/0", failure, "did not pass"),
        ("/plan/rules", Value::from("cts"), "other limits, code or rules"),
        ("/results/0/covered/0/cases", Value::from(1), "only a share"),
        ("/results/1", run["results"][0].clone(), "second time"),
    ] {
        let mut wrong = run.clone();
        *wrong.pointer_mut(pointer).unwrap() = value;
        let (status, errors) = publish(&wrong);
        assert!(status == 2 && errors.contains(message), "{errors}");
        assert_eq!(folder.read("page"), page);
    }
}
