//! The errors that OpenCL's full profile allows.

use devmath::Type;

const ANY: f64 = f64::INFINITY;

/// OpenCL's limit in ULP for `function` in `ty`: 0 for a correctly rounded result, infinity if
/// any error is allowed, and `None` if OpenCL lacks the function or the type.
pub fn limit(function: &str, ty: Type) -> Option<f64> {
    let [single, double, half] = match function {
        "ceil" | "floor" | "trunc" | "rint" | "round" | "fabs" | "logb" | "ilogb" | "nan"
        | "copysign" | "fdim" | "fmax" | "fmin" | "maxmag" | "minmag" | "nextafter" | "fmod"
        | "remainder" | "remquo" | "ldexp" | "frexp" | "fract" | "modf" | "fma" | "add"
        | "subtract" | "multiply" | "negation" | "assignment" | "not" | "signbit" | "isfinite"
        | "isinf" | "isnan" | "isnormal" | "isequal" | "isnotequal" | "isgreater"
        | "isgreaterequal" | "isless" | "islessequal" | "islessgreater" | "isordered"
        | "isunordered" => [0.0; 3],
        "reciprocal" | "divide" => [2.5, 0.0, 1.0],
        "sqrt" => [3.0, 0.0, 1.5],
        "rsqrt" => [2.0, 2.0, 1.0],
        "cbrt" | "log1p" => [2.0; 3],
        "exp" | "exp2" | "exp10" | "expm1" | "log" | "log2" | "log10" => [3.0, 3.0, 2.0],
        "sin" | "cos" | "sincos" | "sinpi" | "cospi" | "sinh" | "cosh" | "asin" | "acos"
        | "asinh" | "acosh" | "hypot" => [4.0, 4.0, 2.0],
        "atan" | "atanh" | "tanh" | "asinpi" | "acospi" | "atanpi" => [5.0, 5.0, 2.0],
        "tan" => [5.0, 5.0, 2.5],
        "tanpi" | "atan2" | "atan2pi" => [6.0, 6.0, 2.0],
        "erf" | "erfc" | "tgamma" | "pow" | "powr" | "pown" | "rootn" => [16.0, 16.0, 4.0],
        "lgamma" | "lgamma_r" | "mad" => [ANY; 3],
        _ if function.starts_with("half_") && ty == Type::F32 => return Some(8192.0),
        _ if function.starts_with("native_") && ty == Type::F32 => return Some(ANY),
        _ => return None,
    };
    match ty {
        Type::F32 => Some(single),
        Type::F64 => Some(double),
        Type::F16 => Some(half),
        _ => None,
    }
}
