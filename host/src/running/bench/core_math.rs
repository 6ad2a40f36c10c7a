//! The `core-math` crate's functions, as peers of the correctly rounded ones.

use crate::running::bench::contender::Peer;
use devmath::catalog::Instance;

/// The crate's version of `instance`. It has no slice forms, so a loop of calls stands for them.
#[cfg(feature = "core-math")]
pub fn contender(Instance { function, signature }: Instance) -> Peer {
    use crate::running::bench::contender::Run;
    use devmath::Type;
    use devmath_native::each_case;

    let suffix = match signature.ty {
        Type::F32 => "f",
        Type::F64 => "",
        _ => return Ok(None),
    };
    let Some(plain) = function.plain else { return Ok(None) };
    let symbol = format!("{plain}{suffix}");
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
        acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt cos cosh cospi erf erfc exp exp10
        exp10m1 exp2 exp2m1 expm1 log log10 log10p1 log1p log2 log2p1 rsqrt sincos sin sinh sinpi tan
        tanh tanpi
    }
    return_if_chosen! { (x, y), (x, y): atan2f atan2pif hypotf powf atan2 atan2pi hypot pow }
    Ok(None)
}

/// Without the crate, why a correctly rounded function lacks this peer.
#[cfg(not(feature = "core-math"))]
pub fn contender(instance: Instance) -> Peer {
    let advice = "build host with CC=clang-22 and --features core-math";
    anyhow::ensure!(instance.function.plain.is_none(), advice);
    Ok(None)
}
