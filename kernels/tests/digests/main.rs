//! `digests.tsv` holds a hash of each function's results, so that a change of bits shows in review.

mod hash;
mod misrounded;

use devmath::catalog::{MAX_ARGUMENTS, Signature, bounds, kernels};
use devmath::kernel::{Arguments, Kernel, Output};
use devmath::{Scalar, Type, bf16, f16};
use hash::{cases, hash};
use std::collections::BTreeMap;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/digests.tsv");

fn digest(signature: Signature, function: fn([u64; MAX_ARGUMENTS]) -> [u64; 2]) -> u64 {
    hash(&signature, cases(&signature).map(function))
}

fn call<K: Kernel<Arguments: Arguments>>(raw: [u64; MAX_ARGUMENTS]) -> [u64; 2] {
    devmath::machine::scalar::<K>(Arguments::from_raw(raw)).to_raw()
}

#[test]
fn no_function_s_bits_have_changed() {
    let mut found = BTreeMap::new();
    macro_rules! add {
        ($function:ident, devmath, $ty:ident) => {
            if const { bounds::$function.is_reproducible() } {
                type Subject = kernels::$function::devmath<$ty>;
                let hash = digest(Signature::of::<Subject>($ty::TYPE), call::<Subject>);
                found.insert(format!("{}\t{}", stringify!($function), $ty::TYPE), hash);
            }
        };
        ($($variant:tt)*) => {};
    }
    devmath::for_each_kernel!(add);
    let lines: Vec<String> =
        found.iter().map(|(name, hash)| format!("{name}\t{hash:016x}")).collect();
    if std::env::var_os("DEVMATH_ACCEPT_DIGESTS").is_some() {
        std::fs::write(PATH, lines.join("\n") + "\n").unwrap();
    }
    let stored = std::fs::read_to_string(PATH).unwrap();
    let changed: Vec<_> = lines.iter().filter(|line| !stored.contains(&**line)).collect();
    assert!(
        stored.lines().eq(&lines),
        "The bits of these have changed: {changed:#?}\nIf that is meant, name them in CHANGELOG.md, \
         and run this test with DEVMATH_ACCEPT_DIGESTS=1."
    );
}

#[test]
fn one_ulp_in_one_binade_changes_a_digest() {
    type Exp = kernels::exp::devmath<f32>;
    let nudged = |raw: [u64; MAX_ARGUMENTS]| {
        call::<Exp>(raw).map(|bits| bits ^ u64::from(raw[0] >> 23 & 0x1ff == 60))
    };
    let signature = Signature::of::<Exp>(Type::F32);
    assert_ne!(digest(signature, nudged), digest(signature, call::<Exp>));
}
