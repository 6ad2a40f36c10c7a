//! PTX's fundamental types.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    F16,
    Bf16,
    F32,
    F64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Predicate,
    Bits,
    Unsigned,
    Signed,
    Float(Format),
    /// Two 16-bit floats in 32 bits.
    Pair(Format),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub kind: Kind,
    pub bits: u32,
}

impl Type {
    pub const PRED: Self = Self { kind: Kind::Predicate, bits: 1 };
    pub const B32: Self = Self::untyped(32);

    pub const fn untyped(bits: u32) -> Self {
        Self { kind: Kind::Bits, bits }
    }

    /// Reads a type's name, without its dot.
    pub fn parse(name: &str) -> Option<Self> {
        let (kind, bits) = match name {
            "pred" => return Some(Self::PRED),
            "f16" => (Kind::Float(Format::F16), 16),
            "bf16" => (Kind::Float(Format::Bf16), 16),
            "f32" => (Kind::Float(Format::F32), 32),
            "f64" => (Kind::Float(Format::F64), 64),
            "f16x2" => (Kind::Pair(Format::F16), 32),
            "bf16x2" => (Kind::Pair(Format::Bf16), 32),
            _ => {
                let (letter, bits) = name.split_at_checked(1)?;
                let kind = match letter {
                    "b" => Kind::Bits,
                    "u" => Kind::Unsigned,
                    "s" => Kind::Signed,
                    _ => return None,
                };
                (kind, bits.parse().ok().filter(|bits| matches!(bits, 8 | 16 | 32 | 64))?)
            }
        };
        Some(Self { kind, bits })
    }

    pub fn bytes(self) -> usize {
        self.bits.div_ceil(8) as usize
    }

    pub fn is_wide(self) -> bool {
        self.bits == 64
    }

    pub fn is_signed(self) -> bool {
        self.kind == Kind::Signed
    }

    pub fn format(self) -> Option<Format> {
        match self.kind {
            Kind::Float(format) | Kind::Pair(format) => Some(format),
            _ => None,
        }
    }

    /// Extends this type's bits of `value` to 64: with the sign if it is signed, else with zeros.
    #[inline]
    pub fn extend(self, value: u64) -> u64 {
        let spare = 64 - self.bits;
        if self.is_signed() {
            ((value << spare) as i64 >> spare) as u64
        } else {
            value << spare >> spare
        }
    }

    /// The integer that this type's bits of `value` stand for.
    #[inline]
    pub fn integer(self, value: u64) -> i128 {
        let value = self.extend(value);
        if self.is_signed() { (value as i64).into() } else { value.into() }
    }

    /// The bits of the integer of this type that is nearest to `value`.
    pub fn saturate(self, value: i128) -> u64 {
        let least = if self.is_signed() { -1 << (self.bits - 1) } else { 0 };
        value.clamp(least, least + (1 << self.bits) - 1) as u64
    }
}
