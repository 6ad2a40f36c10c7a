//! The `core-math` crate's functions, as peers of the correctly rounded ones.

use crate::running::bench::contender::Peer;
use devmath::catalog::Instance;

/// The crate's version of `instance`. It has no slice forms, so a loop of calls stands for them.
#[cfg(feature = "core-math")]
pub fn contender(Instance { function, signature }: Instance) -> Peer {
    use crate::running::bench::contender::Run;
    use devmath_native::each_case;

    let Some(plain) = function.plain.filter(|_| signature.ty == devmath::Type::F32) else {
        return Ok(None);
    };
    let symbol = format!("{plain}f");
    macro_rules! return_if_chosen {
        ($arguments:tt, $call:tt: $($name:ident)*) => {$(
            if symbol == stringify!($name) {
                let run: Run = Box::new(|table| each_case(table, |$arguments| core_math::$name $call));
                return Ok(Some(("core-math".to_owned(), run)));
            }
        )*};
    }
    return_if_chosen! { (x,), (x):
        acosf acoshf acospif asinf asinhf asinpif atanf atanhf atanpif cbrtf cosf coshf cospif erff
        erfcf expf exp10f exp10m1f exp2f exp2m1f expm1f lgammaf logf log10f log10p1f log1pf log2f
        log2p1f rsqrtf sincosf sinf sinhf sinpif tanf tanhf tanpif tgammaf
    }
    return_if_chosen! { (x, y), (x, y): atan2f atan2pif hypotf powf }
    Ok(None)
}

/// Without the crate, why a correctly rounded function lacks this peer.
#[cfg(not(feature = "core-math"))]
pub fn contender(instance: Instance) -> Peer {
    let advice = "build host with CC=clang-22 and --features core-math";
    anyhow::ensure!(instance.function.plain.is_none(), advice);
    Ok(None)
}
