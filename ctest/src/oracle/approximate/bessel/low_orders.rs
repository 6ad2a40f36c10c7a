//! The functions of orders 0 and 1 at an argument below 32.

use super::Kind;
use super::number::{Double, Number, listed, ln};

/// The `f64` nearest to each zero below 8, and the function there. The tests compare these values with
/// MPFR's.
pub const ZEROS: [(Kind, u32, f64, Double); 9] = [
    (Kind::First, 0, 2.404825557695773, Double(-6.10876525973673e-17, -7.41630033444082e-34)),
    (Kind::First, 0, 5.520078110286311, Double(-2.7522649432621832e-17, 8.509716057732743e-34)),
    (Kind::First, 1, 3.8317059702075125, Double(-6.149807356994906e-17, -2.513304530441145e-33)),
    (Kind::First, 1, 7.015586669815619, Double(2.825339409478929e-17, 7.5124366724210965e-34)),
    (Kind::Second, 0, 0.8935769662791675, Double(-2.3389279284062102e-17, -8.228708388538034e-34)),
    (Kind::Second, 0, 3.957678419314858, Double(-4.3331064642935194e-17, -2.0511846348653348e-33)),
    (Kind::Second, 0, 7.086051060301773, Double(2.651448172550504e-17, 1.4868996171117637e-33)),
    (Kind::Second, 1, 2.197141326031017, Double(2.513306678922122e-17, 1.3384246723854213e-33)),
    (Kind::Second, 1, 5.429681040794135, Double(1.4165786380203692e-16, 5.0168181603767805e-33)),
];

/// The weights of J_k in Neumann's series for Y0, if k is even, and otherwise for Y1.
static WEIGHTS: [Double; 100] = listed!(100, Double(0.0, 0.0), |k, _| {
    let size = match k {
        1 => Double(1.0, 0.0),
        _ if k % 2 == 0 => Double::ratio(4, k),
        _ => Double::ratio(4 * k, k * k - 1),
    };
    if k & 2 == 0 { Double(-size.0, -size.1) } else { size }
});

/// Both orders, by Miller's recurrence down from an order at which J is negligible.
pub fn miller<N: Number>(kind: Kind, x: f64) -> [N; 2] {
    let (mut top, mut bound) = (1, 1.0);
    while bound > N::NEGLIGIBLE {
        top += 1;
        bound *= 0.5 * x / top as f64;
    }
    let (unit, zero) = (N::from(2.0) / x.into(), N::from(0.0));
    let (mut above, mut here) = (zero, N::from(1.0));
    let (mut evens, mut for_zeroth, mut for_first) = (zero, zero, zero);
    for (k, &weight) in WEIGHTS.iter().enumerate().take(top + 1).skip(1).rev() {
        if k % 2 == 0 {
            evens = evens + here;
        }
        if kind == Kind::Second {
            let term = here * weight.into();
            if k % 2 == 0 { for_zeroth = for_zeroth + term } else { for_first = for_first + term }
        }
        (above, here) = (here, unit * (k as f64).into() * here - above);
    }
    let total = here + evens + evens;
    if kind == Kind::First {
        return [here / total, above / total];
    }
    let (log, divisor) = (logarithm::<N>(x), total * N::from(Double::PI) * 0.5.into());
    [(log * here + for_zeroth) / divisor, (log * above - here / x.into() + for_first) / divisor]
}

/// ln(`x` / 2) + gamma.
pub fn logarithm<N: Number>(x: f64) -> N {
    ln::<N>(x) + (Double::EULER - Double::LN_2).into()
}

/// The value next to a zero, where the recurrence cancels, by Taylor's series from Bessel's equation.
pub fn near_zero<N: Number>(kind: Kind, order: u32, x: f64) -> Option<N> {
    let &(_, _, c, value) =
        ZEROS.iter().find(|zero| (zero.0, zero.1) == (kind, order) && (x - zero.2).abs() < 1e-7)?;
    let [zeroth, first] = miller::<N>(kind, c);
    let (value, h, squared) = (N::from(value), N::from(x - c), f64::from(order));
    let slope = if order == 0 { -first } else { zeroth - value / c.into() };
    let stiffness = 1.0 - squared / (c * c);
    let second = -slope / (2.0 * c).into() - (0.5 * stiffness * value.rough()).into();
    // These take the value as zero.
    let third = slope.rough() * (2.0 / (c * c) - stiffness) / 6.0;
    let fourth = slope.rough() * (c * c - 3.0 - 3.0 * squared) / (12.0 * c * c * c);
    Some(value + h * (slope + h * (second + h * (third + (x - c) * fourth).into())))
}
