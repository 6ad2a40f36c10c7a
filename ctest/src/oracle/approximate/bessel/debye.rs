//! J and Y by Debye's expansion, which at orders 0 and 1 is nearly Hankel's.

use super::super::angle::quarter_turns;
use super::number::{Double, Number, direction};

const TERMS: usize = 32;

/// Row k has the coefficients of i^-k u_k(i n / w) (w / n)^k in powers of (n / w)^2.
static POLYNOMIALS: [[Double; TERMS]; TERMS] = {
    let mut rows = [[Double(0.0, 0.0); TERMS]; TERMS];
    rows[0][0] = Double(1.0, 0.0);
    let (mut k, mut j) = (0, 0);
    // u_(k+1)(t) = t^2 (1 - t^2) u_k'(t) / 2 + the integral of (1 - 5 t^2) u_k(t) / 8.
    while k + 1 < TERMS {
        let (term, power) = (rows[k][j], k + 2 * j);
        let slope = Double::ratio(power, 2);
        rows[k + 1][j] =
            rows[k + 1][j].plus(term.times(slope.plus(Double::ratio(1, 8 * (power + 1)))));
        rows[k + 1][j + 1] = term.times(slope.plus(Double::ratio(5, 8 * (power + 3))));
        (k, j) = if j == k { (k + 1, 0) } else { (k, j + 1) };
    }
    rows
};

/// The highest order at which the expansion is within 2^-80, or less than 0 if there is none.
#[inline(always)]
pub fn highest_order(x: f64) -> f64 {
    if x < 32.0 {
        return -1.0;
    }
    // That is where w^3 = 100 x^2.
    let share = libm::cbrt(100.0 / x);
    (x * libm::sqrt((1.0 - share * share).max(0.0))).max(1.0)
}

/// The sum of the rows at `q`, each times (-i `per_w`)^k.
#[inline(always)]
fn slow_factor<N: Number>(q: N, per_w: N) -> (N, N) {
    // The terms that matter, and the recurrence may magnify their errors 200 times.
    let (negligible, small) = (N::NEGLIGIBLE.max(1e-25), N::SMALL.max(1e-9));
    let (mut real, mut imaginary) = (N::from(1.0), N::from(0.0));
    let (mut power, mut size) = (N::from(1.0), 1.0);
    for (k, row) in POLYNOMIALS.iter().enumerate().skip(1) {
        let row = row.iter().take(k + 1).rev();
        let term = if size > small {
            power = power * per_w;
            power * row.fold(N::from(0.0), |sum, &coefficient| sum * q + coefficient.into())
        } else {
            power = (power.rough() * per_w.rough()).into();
            (power.rough() * row.fold(0.0, |sum, coefficient| sum * q.rough() + coefficient.0))
                .into()
        };
        match k % 4 {
            0 => real = real + term,
            1 => imaginary = imaginary - term,
            2 => real = real - term,
            _ => imaginary = imaginary + term,
        }
        size = term.rough();
        if size < negligible {
            break;
        }
    }
    (real, imaginary)
}

/// The angle of a right triangle that has these legs, where that is up to pi / 4.
#[inline(always)]
fn angle<N: Number>(opposite: N, adjacent: N) -> N {
    let guess = N::from(libm::atan(opposite.rough() / adjacent.rough()));
    let (cos, sin) = direction(guess);
    guess
        + ((opposite * cos - adjacent * sin).rough() / (adjacent * cos + opposite * sin).rough())
            .into()
}

/// J and Y of an order up to the [highest](highest_order).
pub fn both<N: Number>(order: f64, x: f64) -> [N; 2] {
    // Beyond this, only the angle and the root of x matter.
    let (n, hypotenuse) = (N::from(order), N::from(x.min(1e60)));
    let w = ((hypotenuse - n) * (hypotenuse + n)).sqrt();
    let per_quarter = N::from(2.0) / Double::PI.into();
    // The phase is w - n acos(n / x) - pi / 4.
    let (turns, quarters) = if w.rough() < order {
        ((w - n * angle(w, n)) * per_quarter, 0)
    } else {
        let ([a, b, c, d], quarters) = quarter_turns(x);
        let delay = if order == 0.0 { n } else { n * (angle(n, w) - n / (hypotenuse + w)) };
        let rest = N::from(a) + b.into() + (c + d).into();
        (rest + delay * per_quarter, quarters.wrapping_sub(order as u32))
    };
    let whole = libm::floor(turns.rough());
    let (cos, sin) = direction((turns - (whole + 0.5).into()) / per_quarter);

    let per_w = N::from(1.0) / w;
    let (real, imaginary) = slow_factor(n * per_w * n * per_w, per_w);
    let amplitude =
        (per_quarter * hypotenuse * per_w).sqrt() / (N::from(x / 16.0).sqrt() * 4.0.into());
    let (j, y) =
        ((real * cos - imaginary * sin) * amplitude, (real * sin + imaginary * cos) * amplitude);
    match quarters.wrapping_add(whole as i64 as u32) % 4 {
        0 => [j, y],
        1 => [-y, j],
        2 => [-j, -y],
        _ => [y, -j],
    }
}
