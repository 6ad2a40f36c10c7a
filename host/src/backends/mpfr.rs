//! True errors according to MPFR, which is loaded at run time.
//!
//! This shares neither values nor the definition of a ULP with the oracles, so it checks both.

use anyhow::{Context, Result};
use devmath_ctest::format::Format;
use devmath_ctest::oracle::approximate::{Point, Row};
use libloading::Library;
use std::ffi::{c_int, c_long, c_void};

const PRECISION: c_long = 256;
const NEAREST: c_int = 0;
const ADVICE: &str = "Install 4.2 or later; if that lacks it too, give the oracle's row \
                      `mpfr: Some(\"other_name\")` or `mpfr: None`";

/// `__mpfr_struct`.
#[repr(C)]
struct Raw {
    precision: c_long,
    sign: c_int,
    exponent: c_long,
    limbs: *mut c_void,
}

/// Calls the function `mpfr_$name`, or returns an error.
macro_rules! call {
    ($mpfr:expr, $name:expr, ($($argument:expr => $ty:ty),*) $(-> $result:ty)?) => {{
        let name = format!("mpfr_{}", $name);
        // SAFETY: every use spells the signature as `mpfr.h` does, and passes live numbers.
        unsafe {
            let function = $mpfr.0.get::<unsafe extern "C" fn($($ty),*) $(-> $result)?>(name.as_str());
            function.with_context(|| format!("this MPFR has no {name}. {ADVICE}"))?($($argument),*)
        }
    }};
}

pub struct Mpfr(Library);

/// A number of 256 bits.
pub struct Number<'a> {
    mpfr: &'a Mpfr,
    raw: Raw,
}

impl Mpfr {
    pub fn load() -> Result<Mpfr> {
        // SAFETY: loading MPFR runs no code with preconditions.
        let library = unsafe { Library::new("libmpfr.so.6") };
        Ok(Mpfr(library.context("MPFR is missing; Debian's package is libmpfr6")?))
    }

    fn number(&self, value: f64) -> Result<Number<'_>> {
        let mut raw = Raw { precision: 0, sign: 0, exponent: 0, limbs: std::ptr::null_mut() };
        call!(self, "init2", (&mut raw => *mut Raw, PRECISION => c_long));
        call!(self, "set_d", (&mut raw => *mut Raw, value => f64, NEAREST => c_int) -> c_int);
        Ok(Number { mpfr: self, raw })
    }

    /// The value of an oracle's real function, unless MPFR lacks it or would take minutes.
    pub fn evaluate(&self, row: Row, point @ [x, y, ..]: Point) -> Result<Option<Number<'_>>> {
        let Some(name) = row.mpfr else { return Ok(None) };
        if row.integers[0] && is_slow_order(x.abs(), y.abs()) {
            return Ok(None);
        }
        // MPFR 4.2.0 runs out of memory on a negative order at a large argument.
        let (order, is_negated) = (x.abs() as c_long, row.integers[0] && x % 2.0 == -1.0);
        let (name, is_inverted) = name.strip_prefix("1/").map_or((name, false), |it| (it, true));
        let (mut result, first, second) = (self.number(0.0)?, self.number(x)?, self.number(y)?);
        let (to, x) = (&raw mut result.raw, &raw const first.raw);
        match (row.arity, row.integers) {
            _ if name == "lgamma" => call!(self, name,
                (to => *mut Raw, &mut 0 => *mut c_int, x => *const Raw, NEAREST => c_int) -> c_int),
            (1, _) => {
                call!(self, name, (to => *mut Raw, x => *const Raw, NEAREST => c_int) -> c_int)
            }
            (_, [true, _]) => call!(self, name,
                (to => *mut Raw, order => c_long, &second.raw => *const Raw, NEAREST => c_int) -> c_int),
            (_, [_, true]) => call!(self, name,
                (to => *mut Raw, x => *const Raw, y as c_long => c_long, NEAREST => c_int) -> c_int),
            _ => call!(self, name,
                (to => *mut Raw, x => *const Raw, &second.raw => *const Raw, NEAREST => c_int) -> c_int),
        };
        for &further in point.iter().take(row.arity).skip(2) {
            let further = self.number(further)?;
            call!(self, name,
                (to => *mut Raw, to => *const Raw, &further.raw => *const Raw, NEAREST => c_int) -> c_int);
        }
        if is_negated {
            call!(self, "neg", (to => *mut Raw, to => *const Raw, NEAREST => c_int) -> c_int);
        }
        if is_inverted {
            call!(self, "si_div",
                (to => *mut Raw, 1 => c_long, to => *const Raw, NEAREST => c_int) -> c_int);
        }
        Ok(Some(result))
    }
}

/// Whether MPFR would sum a very long series for a Bessel function of order `n`. Its asymptotic one
/// serves only where `x` is beyond n^2.
fn is_slow_order(n: f64, x: f64) -> bool {
    n * n > x && (n > 128.0 || x > 1024.0)
}

impl Number<'_> {
    /// The nearest `f64`.
    pub fn to_f64(&self) -> Result<f64> {
        Ok(call!(self.mpfr, "get_d", (&self.raw => *const Raw, NEAREST => c_int) -> f64))
    }

    /// `self - value`.
    pub fn minus(&self, value: f64) -> Result<Self> {
        let mut difference = self.mpfr.number(0.0)?;
        let to = &raw mut difference.raw;
        call!(self.mpfr, "sub_d",
            (to => *mut Raw, &self.raw => *const Raw, value => f64, NEAREST => c_int) -> c_int);
        Ok(difference)
    }

    /// `(self - value) / 2^exponent`.
    fn distance(&self, value: f64, exponent: c_long) -> Result<f64> {
        let mut difference = self.minus(value)?;
        let to = &raw mut difference.raw;
        call!(self.mpfr, "div_2si",
            (to => *mut Raw, to => *const Raw, exponent => c_long, NEAREST => c_int) -> c_int);
        difference.to_f64()
    }

    /// The exponent of the least power of two that is not below the magnitude.
    fn top(&self) -> Result<c_long> {
        // MPFR's exponent is that of the next power of two, and very negative for zero.
        let is_power = call!(self.mpfr, "min_prec", (&self.raw => *const Raw) -> c_long) == 1;
        Ok(match self.to_f64()?.is_infinite() {
            true => c_long::MAX,
            false => self.raw.exponent - c_long::from(is_power),
        })
    }

    /// The error of `actual` in ULP of `format`, as `Near` defines it and `absolute_below`.
    pub fn error(&self, format: Format, actual: f64, absolute_below: f64) -> Result<f64> {
        let top = self.top()?.max(self.mpfr.number(absolute_below)?.top()?);
        let least = c_long::from(format.least_exponent());
        let ulp = (top.saturating_sub(format.precision.into()))
            .clamp(least, least + c_long::from(format.max_shift()));
        if actual.is_finite() {
            return Ok(self.distance(actual, ulp)?.abs());
        }
        let largest = format.to_f64(format.infinity() - 1).copysign(actual);
        let is_due = self.distance(largest, ulp)? * actual.signum() >= 0.5;
        Ok(if is_due { 0.0 } else { f64::INFINITY })
    }

    fn clear(&mut self) -> Result<()> {
        call!(self.mpfr, "clear", (&mut self.raw => *mut Raw));
        Ok(())
    }
}

impl Drop for Number<'_> {
    fn drop(&mut self) {
        self.clear().expect("every MPFR has mpfr_clear");
    }
}
