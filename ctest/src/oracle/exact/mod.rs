//! The exact functions, the relational functions and the operators, in integer arithmetic.

mod number;

use super::Oracle;
use crate::Case;
use crate::format::{Format, truncate};
use crate::verdict::{Expected, Want};
use core::cmp::Ordering::{self, Equal, Greater, Less};
use devmath::Type;
use number::{Number, difference, integral, one, ratio, root, sum};

/// A computed float, in which any quiet NaN may stand for a NaN.
#[inline(always)]
fn float(format: Format, raw: u64) -> Want {
    if format.is_nan(raw) { Want::QuietNan } else { Want::Bits(raw) }
}

#[inline(always)]
fn int(value: i32) -> Want {
    Want::Bits(truncate(Type::I32, value as u64))
}

#[inline(always)]
fn truth(value: bool) -> Want {
    Want::Bits(value.into())
}

#[inline(always)]
fn compare(format: Format, x: u64, y: u64) -> Option<Ordering> {
    let signed = |raw| format.magnitude(raw) as i64 * if format.is_negative(raw) { -1 } else { 1 };
    if format.is_nan(x) || format.is_nan(y) { None } else { Some(signed(x).cmp(&signed(y))) }
}

/// Whichever is on `side` of the other, with the zeros ordered, or else the one that is a number.
#[inline(always)]
fn extreme(format: Format, x: u64, y: u64, side: Ordering) -> u64 {
    let takes_x = match compare(format, x, y) {
        None => format.is_nan(y),
        Some(Equal) => format.is_negative(x) == (side == Less),
        Some(order) => order == side,
    };
    if takes_x { x } else { y }
}

#[inline(always)]
fn extreme_magnitude(format: Format, x: u64, y: u64, side: Ordering) -> u64 {
    match compare(format, format.magnitude(x), format.magnitude(y)) {
        None | Some(Equal) => extreme(format, x, y, side),
        Some(order) if order == side => x,
        Some(_) => y,
    }
}

/// `raw`, unless `x` or `y` is a NaN.
#[inline(always)]
fn if_ordered(format: Format, x: u64, y: u64, raw: u64) -> Want {
    if compare(format, x, y).is_some() { Want::Bits(raw) } else { Want::QuietNan }
}

/// The neighbour of `x` in the direction of `y`.
#[inline(always)]
fn towards(format: Format, x: u64, y: u64) -> Want {
    match compare(format, x, y) {
        None => Want::QuietNan,
        Some(Equal) => Want::Bits(y),
        Some(_) if format.magnitude(x) == 0 => Want::Bits(y & format.sign_mask() | 1),
        Some(order) if compare(format, 0, x) == Some(order) => Want::Bits(x + 1),
        Some(_) => Want::Bits(x - 1),
    }
}

#[inline(always)]
fn rounded_down(format: Format, x: u64) -> u64 {
    integral(format, x, |_, fraction, _| fraction > 0 && format.is_negative(x))
}

#[inline(always)]
fn rounded_inward(format: Format, x: u64) -> u64 {
    integral(format, x, |_, _, _| false)
}

/// The exponent of a finite value other than zero.
#[inline(always)]
fn exponent(format: Format, x: u64) -> Option<i32> {
    if format.is_finite(x) && format.magnitude(x) != 0 {
        Some(Number::of(format, x).log2())
    } else {
        None
    }
}

#[inline(always)]
fn scaled(format: Format, x: u64, n: i32) -> u64 {
    let number = Number::of(format, x);
    let exponent = number.exponent + n.clamp(-1 << 16, 1 << 16);
    if format.is_finite(x) { Number { exponent, ..number }.round(format) } else { x }
}

/// A group names its function in [`crate::plan::exact`] that builds hard cases. An oracle may
/// name one that gives the bands of a second sweep.
macro_rules! oracles {
    (|$format:ident, $x:ident, $y:ident, $z:ident| $($built:ident {
        $($name:ident $(in $bands:ident)? => $first:expr $(, $second:expr)?;)*
    })*) => {$($(
        #[doc = concat!("The oracle of [`devmath::", stringify!($name), "`].")]
        pub struct $name;

        impl Oracle for $name {
            #[inline(always)]
            #[allow(unused_variables)]
            fn expect(ty: Type, [$x, $y, $z, ..]: Case) -> Expected {
                let $format = Format::of(ty);
                [$first, ($($second,)? Want::Bits(0),).0]
            }

            #[cfg(feature = "std")]
            fn built(ty: Type, random: &mut crate::plan::Random) -> Vec<crate::plan::Part> {
                crate::plan::exact::Maker { format: Format::of(ty), random }.$built()
            }

            $(
                #[cfg(feature = "std")]
                fn bands(ty: Type) -> Option<crate::plan::Bands> {
                    Some(crate::plan::exact::$bands(Format::of(ty)))
                }
            )?
        }
    )*)*};
}

oracles! { |format, x, y, z|
    binades {
        assignment => Want::Bits(x);
        fabs => Want::Bits(format.magnitude(x));
        negation => Want::Bits(x ^ format.sign_mask());
        nan => Want::Bits(format.quiet_nan() | format.magnitude(x));
        nextup => towards(format, x, format.infinity());
        nextdown => towards(format, x, format.sign_mask() | format.infinity());

        isfinite => truth(format.is_finite(x));
        isinf => truth(!format.is_finite(x) && !format.is_nan(x));
        isnan => truth(format.is_nan(x));
        isnormal => truth(exponent(format, x).is_some() && !format.is_subnormal(x));
        signbit => truth(format.is_negative(x));
        not => truth(compare(format, x, 0) == Some(Equal));

        reciprocal => float(format, ratio(format, one(format), x));
        frexp => float(format, scaled(format, x, -1 - exponent(format, x).unwrap_or(0))),
            int(exponent(format, x).unwrap_or(-1) + 1);
        ilogb => int(match exponent(format, x) {
            Some(exponent) => exponent,
            None if format.is_finite(x) => i32::MIN,
            None => i32::MAX,
        });
        logb => float(format, match exponent(format, x) {
            Some(exponent) => {
                let sign = u64::from(exponent < 0) * format.sign_mask();
                sign | format.round(exponent.unsigned_abs().into(), 0)
            }
            None if format.is_finite(x) => format.sign_mask() | format.infinity(),
            None => format.magnitude(x),
        });
    }

    integers {
        floor => float(format, rounded_down(format, x));
        ceil => float(format, rounded_down(format, x ^ format.sign_mask()) ^ format.sign_mask());
        trunc => float(format, rounded_inward(format, x));
        rint => float(format, integral(format, x, |whole, fraction, half| fraction + whole % 2 > half));
        round => float(format, integral(format, x, |_, fraction, half| fraction >= half));
        modf => float(format, x & format.sign_mask() | match format.magnitude(x) {
            size if size == format.infinity() => 0,
            size => difference(format, size, rounded_inward(format, size)),
        }), float(format, rounded_inward(format, x));
        fract => match exponent(format, x) {
            Some(_) => Want::Bits(difference(format, x, rounded_down(format, x)).min(one(format) - 1)),
            None if format.is_nan(x) => Want::QuietNan,
            None => Want::Bits(x & format.sign_mask()),
        }, float(format, rounded_down(format, x));
    }

    neighbours {
        copysign => Want::Bits(format.magnitude(x) | y & format.sign_mask());
        fmin => float(format, extreme(format, x, y, Less));
        fmax => float(format, extreme(format, x, y, Greater));
        minmag => float(format, extreme_magnitude(format, x, y, Less));
        maxmag => float(format, extreme_magnitude(format, x, y, Greater));
        fminimum => if_ordered(format, x, y, extreme(format, x, y, Less));
        fmaximum => if_ordered(format, x, y, extreme(format, x, y, Greater));
        fminimum_mag => if_ordered(format, x, y, extreme_magnitude(format, x, y, Less));
        fmaximum_mag => if_ordered(format, x, y, extreme_magnitude(format, x, y, Greater));
        nextafter => towards(format, x, y);

        isequal => truth(compare(format, x, y) == Some(Equal));
        isnotequal => truth(compare(format, x, y) != Some(Equal));
        isgreater => truth(compare(format, x, y) == Some(Greater));
        isgreaterequal => truth(matches!(compare(format, x, y), Some(Greater | Equal)));
        isless => truth(compare(format, x, y) == Some(Less));
        islessequal => truth(matches!(compare(format, x, y), Some(Less | Equal)));
        islessgreater => truth(matches!(compare(format, x, y), Some(Less | Greater)));
        isordered => truth(compare(format, x, y).is_some());
        isunordered => truth(compare(format, x, y).is_none());
    }

    sums {
        add => float(format, sum(format, x, y));
        subtract => float(format, difference(format, x, y));
        fdim => match compare(format, x, y) {
            Some(Less | Equal) => Want::Bits(0),
            _ => float(format, difference(format, x, y)),
        };
    }

    products {
        // Adding -0 changes nothing, not even a zero.
        multiply => float(format, number::fma(format, x, y, format.sign_mask()));
    }

    quotients {
        divide => float(format, ratio(format, x, y));
    }

    squares {
        sqrt => float(format, root(format, x));
    }

    scalings {
        ldexp in scaling_bands => float(format, scaled(format, x, y as i32));
    }

    fused {
        fma in fused_bands => float(format, number::fma(format, x, y, z));
    }
}
