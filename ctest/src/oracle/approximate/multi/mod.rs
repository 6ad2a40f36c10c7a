//! The multi-precision oracle: each function's definition in ball arithmetic, with more and more
//! bits until the whole ball rounds one way.
//!
//! It shares no code with the other oracles, and takes only integer arithmetic from `dashu`.

mod ball;
mod bessel;
mod elementary;
mod special;

pub use ball::Ball;

use super::Point;
use crate::format::Format;
use elementary::*;
use special::*;

/// The precisions that are tried. The closest call known is a norm of a tie and a side 2^-2098
/// times as long, which needs 4,300 bits.
const PRECISIONS: [usize; 7] = [128, 256, 512, 1024, 2048, 4096, 8192];

/// The correctly rounded value of the function `name`, where that is not prescribed or NaN.
pub fn rounded(name: &str, point: Point, format: Format) -> Option<u64> {
    let balls = PRECISIONS.into_iter().map_while(|bits| value(name, point, bits));
    balls.into_iter().find_map(|ball| ball.rounded(format))
}

/// A ball around that value, from arithmetic with this many `bits`. There is none for an unknown
/// function, and for Bessel functions of some large orders.
pub fn value(name: &str, point @ [a, b, ..]: Point, bits: usize) -> Option<Ball> {
    let number = |value: f64| Ball::new(value, bits);
    let (x, size, one) = (number(a), number(a.abs()), number(1.0));
    let (pi, ln_2, ln_10) = (|| PI.like(&one), || LN_2.like(&one), || ln(number(10.0)));
    let negated_if = |is_negative: bool, value: Ball| if is_negative { -value } else { value };
    let odd = |value: Ball| negated_if(a < 0.0, value);
    let is_odd = |n: f64| n.abs() % 2.0 == 1.0;
    let root = |n: f64| odd(exp(ln(size.clone()) / n));
    let length =
        || point.into_iter().fold(number(0.0), |sum, side| sum + number(side) * side).sqrt();
    let other_side = || ((&one - a) * (&one + a)).sqrt();
    let sigmoid = |z: Ball| &one / (exp(-z) + 1.0);
    let normcdf = || erfc(number(-a) / number(2.0).sqrt()) * 0.5;
    let log_of_sum = |b: f64| ln_1p(exp(-(&x - b).abs())) + a.max(b);
    // A whole power can be a tie, so it must be exact.
    let less_one = |base: f64| match a.abs() < 1.0 {
        true => expm1(ln(number(base)) * a),
        false => power(base, a, bits) - 1.0,
    };
    let bessel = |is_second_kind: bool, n: f64, x: f64| {
        let value = bessel::ordinary(is_second_kind, n.abs(), x.abs(), bits)?;
        Some(negated_if(is_odd(n) && (n < 0.0) != (x < 0.0), value))
    };
    let quotient = |[sine, cosine]: [Ball; 2]| sine / cosine;
    let pick = |index: usize, pair: [Ball; 2]| pair[index].clone();

    Some(match name {
        "exp" => exp(x),
        "exp2" => power(2.0, a, bits),
        "exp10" => power(10.0, a, bits),
        "expm1" => expm1(x),
        "exp2m1" => less_one(2.0),
        "exp10m1" => less_one(10.0),
        "sinh" => (expm1(x.clone()) - expm1(-x)) * 0.5,
        "cosh" => (exp(x.clone()) + exp(-x)) * 0.5,
        "tanh" => expm1(&x * 2.0) / (exp(x * 2.0) + 1.0),

        "log" => ln(x),
        "log2" => ln(x) / ln_2(),
        "log10" => ln(x) / ln_10(),
        "log1p" => ln_1p(x),
        "log2p1" => ln_1p(x) / ln_2(),
        "log10p1" => ln_1p(x) / ln_10(),
        "asinh" => odd(ln_1p(&x * a / ((&x * a + 1.0).sqrt() + 1.0) + size)),
        "acosh" => ln((&x * a - 1.0).sqrt() + a),
        "atanh" => (ln_1p(x.clone()) - ln_1p(-x)) * 0.5,

        "pow" | "powr" | "pown" => negated_if(a < 0.0 && is_odd(b), power(a.abs(), b, bits)),
        "compoundn" => whole_power(x + 1.0, b),
        // A root has fewer digits than its argument, and is never a tie.
        "rootn" => root(b),
        "cbrt" => root(3.0),
        "rcbrt" => root(-3.0),
        "rsqrt" => &one / x.sqrt(),
        "hypot" | "norm3d" | "norm4d" => length(),
        "rhypot" | "rnorm3d" | "rnorm4d" => &one / length(),

        "sin" => pick(0, sincos(x)),
        "cos" => pick(1, sincos(x)),
        "tan" => quotient(sincos(x)),
        "sinpi" => pick(0, sincospi(x, bits)),
        "cospi" => pick(1, sincospi(x, bits)),
        "tanpi" => quotient(sincospi(x, bits)),
        "asin" => odd(angle(size, other_side())),
        "acos" => angle(other_side(), x),
        "atan" => odd(angle(size, one)),
        "atan2" => odd(angle(size, number(b))),
        "asinpi" | "acospi" | "atanpi" | "atan2pi" => {
            value(name.strip_suffix("pi")?, point, bits)? / pi()
        }

        "erf" => odd(erf(size)),
        "erfc" => erfc(x),
        "erfcx" => erfcx(x),
        "normcdf" => normcdf(),
        "erfinv" => odd(inverse_erfc(&one - &size, size)),
        "erfcinv" => inverse_erfc(x, &one - a),
        "normcdfinv" => -inverse_erfc(x * 2.0, &one - 2.0 * a) * number(2.0).sqrt(),
        "tgamma" => gamma(x),
        "lgamma" => ln_gamma(x).0,

        "sigmoid" => sigmoid(x),
        "silu" => sigmoid(x) * a,
        "softplus" => log_of_sum(0.0),
        "logaddexp" => log_of_sum(b),
        "gelu" => normcdf() * a,
        "gelu_tanh" => sigmoid((x * a * a * 44715.0 / 1e6 + a) * (number(8.0) / pi()).sqrt()) * a,

        "cyl_bessel_i0" => bessel::modified(0.0, a.abs(), bits),
        "cyl_bessel_i1" => odd(bessel::modified(1.0, a.abs(), bits)),
        "j0" => bessel(false, 0.0, a)?,
        "j1" => bessel(false, 1.0, a)?,
        "jn" => bessel(false, a, b)?,
        "y0" => bessel(true, 0.0, a)?,
        "y1" => bessel(true, 1.0, a)?,
        "yn" => bessel(true, a, b)?,
        _ => return None,
    })
}
