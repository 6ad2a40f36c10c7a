//! Registers as arrays of lanes, and the loops that apply an operation to them.

use multiversion::multiversion;

use crate::Approximation;

pub const LANES: usize = 32;
pub const ALL_LANES: u32 = u32::MAX;

/// 32 bits for each lane. A narrower value leaves the bits above it undefined, so readers truncate.
/// A predicate is 0 or 1.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Row(pub [u32; LANES]);

/// The rows that hold a value's low and high 32 bits. Keeping the halves apart makes packing and
/// unpacking a plain move. A narrow source has [`ZERO`] as its high row, and a narrow destination
/// has [`SINK`].
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub low: u32,
    pub high: u32,
}

/// The row that is never written.
pub const ZERO: u32 = 0;
/// The row that is never read.
pub const SINK: u32 = 1;
/// The carry flag of `add.cc` and its kin.
pub const CARRY: u32 = 2;
pub const RESERVED_ROWS: u32 = 3;

impl Slot {
    pub fn source(low: u32) -> Self {
        Self { low, high: ZERO }
    }

    pub fn destination(low: u32) -> Self {
        Self { low, high: SINK }
    }

    pub fn wide(low: u32) -> Self {
        Self { low, high: low + 1 }
    }

    #[inline]
    pub fn get(self, rows: &[Row], lane: usize) -> u64 {
        u64::from_halves(rows[self.low as usize].0[lane], rows[self.high as usize].0[lane])
    }

    #[inline]
    pub fn set(self, rows: &mut [Row], lane: usize, value: u64) {
        rows[self.low as usize].0[lane] = value as u32;
        rows[self.high as usize].0[lane] = (value >> 32) as u32;
    }

    #[inline]
    pub fn get_all(self, rows: &[Row]) -> [u64; LANES] {
        let (low, high) = (&rows[self.low as usize].0, &rows[self.high as usize].0);
        let mut values = [0; LANES];
        for lane in 0..LANES {
            values[lane] = u64::from_halves(low[lane], high[lane]);
        }
        values
    }

    #[inline]
    pub fn set_all(self, rows: &mut [Row], values: [u64; LANES]) {
        for (row, shift) in [(self.low, 0), (self.high, 32)] {
            for (word, value) in rows[row as usize].0.iter_mut().zip(values) {
                *word = (value >> shift) as u32;
            }
        }
    }
}

impl Row {
    /// The lanes in which this predicate holds.
    #[inline(always)]
    pub fn mask(&self) -> u32 {
        (0..LANES).fold(0, |mask, lane| mask | (self.0[lane] & 1) << lane)
    }

    /// Copies the lanes in `mask` from `from`.
    #[inline(always)]
    pub fn blend(&mut self, from: &Row, mask: u32) {
        if mask == ALL_LANES {
            *self = *from;
            return;
        }
        for lane in 0..LANES {
            let keep = ((mask >> lane) & 1).wrapping_sub(1);
            self.0[lane] = self.0[lane] & keep | from.0[lane] & !keep;
        }
    }
}

pub fn active(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// A Rust type that an operation sees one lane of a register as.
pub trait Lane: Copy {
    const ROWS: usize = size_of::<Self>().div_ceil(4);
    fn from_halves(low: u32, high: u32) -> Self;
    fn to_register(self) -> u64;
}

macro_rules! lane {
    ($($ty:ty),+: |$bits:ident| $from:expr, |$value:ident| $to:expr) => {$(
        impl Lane for $ty {
            #[inline(always)]
            fn from_halves(low: u32, high: u32) -> Self {
                let $bits = u64::from(low) | u64::from(high) << 32;
                $from
            }

            #[inline(always)]
            fn to_register(self) -> u64 {
                let $value = self;
                $to
            }
        }
    )+};
}

lane!(u8, i8, u16, i16, u32, i32, u64, i64: |bits| bits as _, |value| value as _);
lane!(bool: |bits| bits & 1 != 0, |value| value.into());
lane!(f32: |bits| f32::from_bits(bits as u32), |value| if value.is_nan() { 0x7fff_ffff } else { value.to_bits().into() });
lane!(f64: |bits| f64::from_bits(bits), |value| value.to_bits());
lane!((): |_bits| {}, |_value| 0);

#[derive(Clone, Copy, Default)]
pub struct Slots {
    pub destination: Slot,
    pub sources: [Slot; 4],
}

type Run = dyn Fn(&mut [Row], &Slots, u32, Approximation) + Send + Sync;

/// An operation on the registers of the lanes in a mask.
pub struct Operation {
    pub run: Box<Run>,
    /// Roughly how long it takes, where a vectorised operation takes 1.
    pub effort: u32,
}

#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512dq+avx512vl+avx512cd+fma",
    "x86_64+avx2+fma"
))]
fn sweep<A: Lane, B: Lane, C: Lane, D: Lane, F: Fn(A, B, C) -> D>(
    rows: &mut [Row],
    slots: &Slots,
    mask: u32,
    function: &F,
) {
    #[inline(always)]
    fn halves<T: Lane>(rows: &[Row], slot: Slot) -> (&[u32; LANES], &[u32; LANES]) {
        let row = |index: u32, is_used| {
            if is_used { &rows[index as usize].0 } else { &[0; LANES] }
        };
        (row(slot.low, T::ROWS > 0), row(slot.high, T::ROWS > 1))
    }
    let a = halves::<A>(rows, slots.sources[0]);
    let b = halves::<B>(rows, slots.sources[1]);
    let c = halves::<C>(rows, slots.sources[2]);
    let (mut low, mut high) = (Row::default(), Row::default());
    for lane in 0..LANES {
        let result = function(
            A::from_halves(a.0[lane], a.1[lane]),
            B::from_halves(b.0[lane], b.1[lane]),
            C::from_halves(c.0[lane], c.1[lane]),
        )
        .to_register();
        low.0[lane] = result as u32;
        high.0[lane] = (result >> 32) as u32;
    }
    rows[slots.destination.low as usize].blend(&low, mask);
    if D::ROWS > 1 {
        rows[slots.destination.high as usize].blend(&high, mask);
    }
}

/// A vectorised operation. `function` also runs on inactive lanes, so it must accept any operands.
pub fn ternary<A: Lane, B: Lane, C: Lane, D: Lane>(
    function: impl Fn(A, B, C) -> D + Send + Sync + 'static,
) -> Operation {
    Operation {
        run: Box::new(move |rows, slots, mask, _| sweep(rows, slots, mask, &function)),
        effort: 1,
    }
}

pub fn binary<A: Lane, B: Lane, D: Lane>(
    function: impl Fn(A, B) -> D + Send + Sync + 'static,
) -> Operation {
    ternary(move |a, b, ()| function(a, b))
}

pub fn unary<A: Lane, D: Lane>(function: impl Fn(A) -> D + Send + Sync + 'static) -> Operation {
    ternary(move |a, (), ()| function(a))
}

pub fn copy(is_wide: bool) -> Operation {
    if is_wide { unary(|a: u64| a) } else { unary(|a: u32| a) }
}

/// An operation that visits the active lanes one by one: slower to run, but quick to compile.
pub fn approximating(
    function: impl Fn([u64; 4], Approximation) -> u64 + Send + Sync + 'static,
) -> Operation {
    let run = move |rows: &mut [Row], slots: &Slots, mask, approximation| {
        let [a, b, c, d] = slots.sources;
        for lane in active(mask) {
            let operands =
                [a.get(rows, lane), b.get(rows, lane), c.get(rows, lane), d.get(rows, lane)];
            slots.destination.set(rows, lane, function(operands, approximation));
        }
    };
    Operation { run: Box::new(run), effort: 64 }
}

/// [`approximating`], for an exact operation.
pub fn per_lane(function: impl Fn([u64; 4]) -> u64 + Send + Sync + 'static) -> Operation {
    approximating(move |operands, _| function(operands))
}

/// Evaluates `$body` with `$int` naming the Rust type of the PTX integer type `$ty`.
macro_rules! with_integer {
    ($ty:expr, $int:ident => $body:expr) => {
        match ($ty.bits, $ty.is_signed()) {
            (64, true) => {
                type $int = i64;
                $body
            }
            (64, false) => {
                type $int = u64;
                $body
            }
            (32, true) => {
                type $int = i32;
                $body
            }
            (32, false) => {
                type $int = u32;
                $body
            }
            (_, true) => {
                type $int = i16;
                $body
            }
            (_, false) => {
                type $int = u16;
                $body
            }
        }
    };
}

/// Like [`with_integer`], for operations whose low bits depend neither on signs nor on higher bits.
macro_rules! with_word {
    ($ty:expr, $word:ident => $body:expr) => {
        if $ty.is_wide() {
            type $word = u64;
            $body
        } else {
            type $word = u32;
            $body
        }
    };
}

/// Evaluates `$body` with `$float` naming `f64` or `f32`, by the width of `$ty`.
macro_rules! with_float {
    ($ty:expr, $float:ident => $body:expr) => {
        if $ty.is_wide() {
            type $float = f64;
            $body
        } else {
            type $float = f32;
            $body
        }
    };
}

pub(crate) use {with_float, with_integer, with_word};
