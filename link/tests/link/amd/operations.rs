//! What each gfx9 instruction computes, after AMD's ISA manual. An estimate is as far from the
//! truth as that allows.

use devmath::Type;
use devmath_ctest::format::Format;

/// A type in a mnemonic, such as the `u32` of `v_add_u32`.
#[derive(Clone, Copy, Default)]
pub struct Kind {
    pub letter: char,
    pub width: u32,
}

impl Kind {
    pub fn parse(word: &str) -> Option<Kind> {
        let (letter, width) = (word.chars().next()?, word.get(1..)?.parse().ok()?);
        "bfiu".contains(letter).then_some(Kind { letter, width })
    }

    pub fn integer(self, raw: u64) -> i128 {
        let unused = 64 - self.width;
        match self.letter {
            'i' => ((raw << unused) as i64 >> unused).into(),
            _ => (raw << unused >> unused).into(),
        }
    }

    fn format(self) -> Format {
        Format::of([Type::F16, Type::F32, Type::F64][self.width as usize / 32])
    }

    pub fn float(self, raw: u64) -> f64 {
        self.format().to_f64(raw & u64::MAX >> (64 - self.width))
    }

    pub fn round(self, value: f64) -> u64 {
        match self.width {
            64 => value.to_bits(),
            32 => (value as f32).to_bits().into(),
            _ => self.format().from_f64(value),
        }
    }

    fn exponent(self, raw: u64) -> i32 {
        (self.format().magnitude(raw) / self.format().min_normal()) as i32
    }

    /// `raw`, or zero if it is a subnormal f32.
    pub fn flushed(self, raw: u64) -> u64 {
        if self.width == 32 && raw & 0x7f80_0000 == 0 { raw & 1 << 31 } else { raw }
    }
}

/// An instruction's view of its sources.
pub struct Sources {
    pub raw: [u64; 3],
    pub from: Kind,
    pub to: Kind,
    /// SCC for a scalar instruction, and the lane's bit of VCC for a vector one.
    pub flag: bool,
    /// Whether the first source came from `v_div_scale`.
    pub is_dividing: bool,
}

/// The result. For an instruction with a carry or a flag, bit 64 is that.
pub type Operation = fn(&Sources) -> i128;

const FLAG: i128 = 1 << 64;

macro_rules! table {
    ($name:expr, $s:ident, $values:pat = $read:expr, $write:expr; $($key:pat => $value:expr,)*) => {
        match $name {
            $($key => Some((|$s: &Sources| {
                #[allow(unused_variables)]
                let $values = $read;
                $write($value)
            }) as Operation),)*
            _ => None,
        }
    };
}

/// `name` is a mnemonic without its unit, types and encoding.
pub fn find(name: &str, from: Kind) -> Option<Operation> {
    match from.letter {
        'f' => on_floats(name).or_else(|| from_floats(name)),
        _ => on_integers(name),
    }
}

/// The same for the scalar unit, which has some of its own, and another `bfe`.
pub fn find_scalar(name: &str, from: Kind) -> Option<Operation> {
    let own = table! { name, s, ([a, b, _], last) = (s.raw.map(|raw| s.from.integer(raw)), i128::from(s.from.width - 1)),
        |value: i128| value;
        "bfe" => Kind { width: b as u32 >> 16 & 127, ..s.from }.integer((a >> (b & last)) as u64),
        "bitcmp0" => !a >> (b & last) & 1,
        "bitcmp1" => a >> (b & last) & 1,
        "addk" => b + i128::from(a as i16),
        "mulk" => b * i128::from(a as i16),
        "subb" => a - b - i128::from(s.flag),
        "lshl1_add" => (a << 1) + b,
        "lshl2_add" => (a << 2) + b,
        "lshl3_add" => (a << 3) + b,
        "lshl4_add" => (a << 4) + b,
    };
    own.or_else(|| find(name, from))
}

fn on_integers(name: &str) -> Option<Operation> {
    table! { name, s, ([a, b, c], last) = (s.raw.map(|raw| s.from.integer(raw)), i128::from(s.from.width - 1)),
        |value: i128| value;
        "mov" | "accvgpr_read" | "accvgpr_write" | "accvgpr_mov" | "readfirstlane" => a,
        "movk" => (a as i16).into(),
        "cndmask" => if c & 1 == 1 { b } else { a },
        "cselect" => if s.flag { a } else { b },
        "not" => !a,
        "and" => a & b,
        "or" => a | b,
        "xor" => a ^ b,
        "nand" => !(a & b),
        "nor" => !(a | b),
        "xnor" => !(a ^ b),
        "andn2" => a & !b,
        "orn2" => a | !b,
        "or3" => a | b | c,
        "and_or" => a & b | c,
        "bfi" => a & b | !a & c,
        "bfe" => Kind { width: (c as u32 & 31).max(1), ..s.from }.integer((a >> (b & 31)) as u64) * (c & 31).signum(),
        "brev" | "bfrev" => ((a as u64).reverse_bits() >> (63 - last)).into(),
        "ffbh" => if a == 0 { -1 } else { (a as u32).leading_zeros().into() },
        "ffbl" => if a == 0 { -1 } else { a.trailing_zeros().into() },
        "lshl" => a << (b & last),
        "lshr" | "ashr" => a >> (b & last),
        "lshlrev" => b << (a & last),
        "lshrrev" | "ashrrev" => b >> (a & last),
        "alignbit" => (a << 32 | b) >> (c & 31),
        "perm" => (0..4).map(|byte| permuted(a << 32 | b, c >> (8 * byte) & 255) << (8 * byte)).sum(),
        "lshl_or" => a << (b & last) | c,
        "lshl_add" => (a << (b & last)) + c,
        "add_lshl" => (a + b) << (c & last),
        "xad" => (a ^ b) + c,
        "add" | "add3" => a + b + c,
        "sub" => a - b,
        "subrev" => b - a,
        "addc" => a + b + i128::from(s.flag),
        "add_co" | "addc_co" => carried(a + b + (c & 1)),
        "sub_co" | "subb_co" => carried(a - b - (c & 1)),
        "subrev_co" | "subbrev_co" => carried(b - a - (c & 1)),
        "mul" | "mul_lo" => a * b,
        "mul_hi" => (a * b) >> 32,
        "mad" | "mad_legacy" => a * b + s.to.integer(s.raw[2]),
        "min" => a.min(b),
        "max" => a.max(b),
        "min3" => a.min(b).min(c),
        "max3" => a.max(b).max(c),
        "med3" => a.min(b).max(a.max(b).min(c)),
        "cvt" => s.to.round(a as f64).into(),
        "cvt_ubyte0" => s.to.round((a & 255) as f64).into(),
        "cmp_eq" => (a == b).into(),
        "cmp_ne" | "cmp_lg" => (a != b).into(),
        "cmp_lt" => (a < b).into(),
        "cmp_le" => (a <= b).into(),
        "cmp_gt" => (a > b).into(),
        "cmp_ge" => (a >= b).into(),
    }
}

fn on_floats(name: &str) -> Option<Operation> {
    table! { name, s, [a, b, c] = s.raw.map(|raw| s.from.float(raw)), |value: f64| s.to.round(value).into();
        "add" => a + b,
        "sub" => a - b,
        "subrev" => b - a,
        "mul" => a * b,
        "fma" | "fmac" | "fma_mix" => fused(s.from, a, b, c),
        "mad" | "mac" | "madmk" | "madak" => f64::from((a * b) as f32) + c,
        "min" => extreme(s, a, b, a.total_cmp(&b).is_lt()),
        "max" => extreme(s, a, b, a.total_cmp(&b).is_gt()),
        "floor" => a.floor(),
        "ceil" => a.ceil(),
        "trunc" => a.trunc(),
        "rndne" => a.round_ties_even(),
        "frexp_mant" => devmath::frexp(a).0,
        "ldexp" => devmath::ldexp(a, Kind { letter: 'i', width: s.from.width.min(32) }.integer(s.raw[1]) as i32),
        "div_fmas" => scaled_fma(s, a, b, c),
        "div_fixup" => match c / b {
            _ if [b, c].iter().any(|it| *it == 0.0 || !it.is_finite()) => c / b,
            // The steps before may overflow.
            quotient if !a.is_finite() && quotient.abs() > 1.0 => f64::INFINITY.copysign(quotient),
            quotient if s.from.exponent(s.raw[2]) - s.from.exponent(s.raw[1]) < underflow(s.from) => 0_f64.copysign(quotient),
            quotient => a.copysign(quotient),
        },
    }
}

fn from_floats(name: &str) -> Option<Operation> {
    table! { name, s, [a, b, c] = s.raw.map(|raw| s.from.float(raw)), |value: i128| value;
        "cvt" => match s.to.letter {
            'f' => s.to.round(a).into(),
            'i' => (a as i128).clamp(-1 << (s.to.width - 1), (1 << (s.to.width - 1)) - 1),
            _ => (a as i128).clamp(0, (1 << s.to.width) - 1),
        },
        "frexp_exp" => devmath::frexp(a).1.into(),
        "rcp" | "rcp_iflag" => estimate(s, |x| 1.0 / x),
        "rsq" => estimate(s, |x| 1.0 / x.sqrt()),
        "sqrt" => estimate(s, f64::sqrt),
        "exp" => estimate(s, f64::exp2),
        "log" => estimate(s, f64::log2),
        "sin" => estimate(s, |turns| (turns * std::f64::consts::TAU).sin()),
        "cos" => estimate(s, |turns| (turns * std::f64::consts::TAU).cos()),
        "div_scale" => scale_for_division(s, a, b, c),
        "cmp_class" => (s.raw[1] >> class(s.from, s.raw[0]) & 1).into(),
        "cmp_o" => a.partial_cmp(&b).is_some().into(),
        "cmp_u" => a.partial_cmp(&b).is_none().into(),
        "cmp_eq" => (a == b).into(),
        "cmp_neq" => (a != b).into(),
        "cmp_lg" => a.partial_cmp(&b).is_some_and(|order| order.is_ne()).into(),
        "cmp_nlg" => a.partial_cmp(&b).is_none_or(|order| order.is_eq()).into(),
        "cmp_lt" => (a < b).into(),
        "cmp_le" => (a <= b).into(),
        "cmp_gt" => (a > b).into(),
        "cmp_ge" => (a >= b).into(),
        "cmp_nlt" => i128::from(a < b) ^ 1,
        "cmp_nle" => i128::from(a <= b) ^ 1,
        "cmp_ngt" => i128::from(a > b) ^ 1,
        "cmp_nge" => i128::from(a >= b) ^ 1,
    }
}

fn carried(sum: i128) -> i128 {
    sum & 0xffff_ffff | if sum >> 32 == 0 { 0 } else { FLAG }
}

fn permuted(bytes: i128, selector: i128) -> i128 {
    match selector {
        0..8 => bytes >> (8 * selector) & 255,
        8..12 => (bytes >> (16 * (selector - 8) + 15) & 1) * 255,
        _ => i128::from(selector > 12) * 255,
    }
}

fn fused(kind: Kind, a: f64, b: f64, c: f64) -> f64 {
    if kind.width == 32 { (a as f32).mul_add(b as f32, c as f32).into() } else { a.mul_add(b, c) }
}

/// The bit of `v_cmp_class`'s mask that `raw` answers to.
fn class(kind: Kind, raw: u64) -> u32 {
    let (format, raw) = (kind.format(), raw & u64::MAX >> (64 - kind.width));
    let edges = [1, format.min_normal(), format.infinity()];
    let size = edges.iter().filter(|&&edge| format.magnitude(raw) >= edge).count() as u32;
    match (format.is_nan(raw), format.is_negative(raw)) {
        (true, _) => format.is_quiet_nan(raw).into(),
        (false, true) => 5 - size,
        (false, false) => 6 + size,
    }
}

/// In IEEE mode, only a quiet NaN is passed over.
fn extreme(s: &Sources, a: f64, b: f64, a_wins: bool) -> f64 {
    match () {
        _ if class(s.from, s.raw[0]) == 0 || class(s.from, s.raw[1]) == 0 => f64::NAN,
        _ if b.is_nan() || a_wins && !a.is_nan() => a,
        _ => b,
    }
}

/// Within 1 ULP and without subnormals in f32, and within 2^29 ULP in f64. The manual promises that
/// its division is correctly rounded, so there the estimate is the best one.
fn estimate(s: &Sources, function: fn(f64) -> f64) -> i128 {
    let truth = function(s.from.float(s.from.flushed(s.raw[0])));
    let (nearest, noise) = (s.to.round(truth), s.raw[0].wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 33);
    let error = match s.to.width {
        _ if s.is_dividing || ![3, 8].contains(&class(s.to, nearest)) => 0,
        64 => (noise % (1 << 30)) as i64 - (1 << 29),
        32 => {
            s.to.float(nearest).abs().total_cmp(&truth.abs()).reverse() as i64 * (noise & 1) as i64
        }
        _ => 0,
    };
    s.to.flushed(nearest.wrapping_add_signed(error)).into()
}

fn underflow(kind: Kind) -> i32 {
    if kind.width == 64 { -1075 } else { -150 }
}

/// `v_div_scale` of `x`, which is the dividend `n` or the divisor `d`. The flag says that only one
/// of the two is scaled, which `v_div_fmas` undoes.
fn scale_for_division(s: &Sources, x: f64, d: f64, n: f64) -> i128 {
    let (kind, format) = (s.from, s.from.format());
    let (step, wide_gap) = (2 * kind.width as i32, if kind.width == 64 { 768 } else { 96 });
    let is_tiny = |value: f64| value.abs() < kind.float(format.min_normal());
    let only = |scaled: f64, step: i32| (if x == scaled { step } else { 0 }, FLAG);
    let (exponent, flag) = match () {
        _ if n == 0.0 || d == 0.0 => return format.quiet_nan().into(),
        _ if kind.exponent(s.raw[2]) - kind.exponent(s.raw[1]) >= wide_gap => only(d, step),
        _ if is_tiny(d) => (step, 0),
        _ if is_tiny(1.0 / d) && is_tiny(n / d) => only(d, -step),
        _ if is_tiny(1.0 / d) => (-step, 0),
        _ if is_tiny(n / d) => only(n, step),
        _ if kind.exponent(s.raw[2])
            < format.precision as i32 + i32::from(kind.width / 64 == 1) =>
        {
            (step, 0)
        }
        _ => (0, 0),
    };
    i128::from(kind.round(devmath::ldexp(x, exponent))) | flag
}

/// `a * b + c`, scaled away from 1 if the flag is set, and rounded once.
fn scaled_fma(s: &Sources, a: f64, b: f64, c: f64) -> f64 {
    let sum = fused(s.from, a, b, c);
    if !s.flag {
        return sum;
    }
    let step = 2 * s.from.width as i32 * if c.abs() >= 1.0 { 1 } else { -1 };
    let [scaled, above, below] = [sum, sum.next_up(), sum.next_down()]
        .map(|value| s.to.float(s.to.round(devmath::ldexp(value, step))));
    // What the first rounding lost decides a tie among the subnormals.
    let unit = devmath::ldexp(s.to.float(1), -step);
    let is_tie = step < 0 && 2.0 * (sum - devmath::ldexp(scaled, -step)).abs() == unit;
    match a.mul_add(b, c - sum) {
        lost if is_tie && lost > 0.0 => above,
        lost if is_tie && lost < 0.0 => below,
        _ => scaled,
    }
}
