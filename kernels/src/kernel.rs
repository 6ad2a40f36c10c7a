//! The form that every function is written in.

use crate::catalog::MAX_ARGUMENTS;
use crate::machine::schedule::General;
use crate::machine::shortcut::Known;
use crate::machine::{self, Machine, Simd};
use crate::types::{Scalar, Type};

/// A function of one number type, as a common path and a general one.
///
/// Neither path may loop a varying number of times, panic or call out of line, or the slice
/// form loses its SIMD; one that must loop says so with [`General::Looping`]. A plain `if` is fine: it is a branch for scalars and GPUs, and a blend
/// for SIMD.
pub trait Kernel {
    /// A tuple of the arguments.
    type Arguments: Copy;
    /// One result, or a pair.
    type Output: Output;

    /// The facts that a machine schedules it by.
    const PROFILE: Profile = Profile::USUAL;

    /// The short path, and whether its result is valid.
    fn common(machine: impl Machine, arguments: Self::Arguments) -> (Self::Output, bool);

    /// The result where the common path does not apply.
    #[inline(always)]
    fn general(machine: impl Machine, arguments: Self::Arguments) -> Self::Output {
        Self::common(machine, arguments).0
    }

    /// If it [has one](Profile::has_patch), the result of a special case, which must not be common.
    #[inline(always)]
    fn patch(_: impl Machine, _: Self::Arguments) -> Known<First<Self>> {
        Known { applies: false, result: Default::default() }
    }

    /// The result, and whether the case is common. A kernel whose paths end alike can join them
    /// sooner.
    #[inline(always)]
    fn evaluate(machine: impl Machine, arguments: Self::Arguments) -> (Self::Output, bool) {
        match Self::common(machine, arguments) {
            (output, true) if !Self::PROFILE.general.is_always_taken(machine) => (output, true),
            (_, is_common) => (Self::general(machine, arguments), is_common),
        }
    }

    /// The slice form, in the default mode.
    ///
    /// # Safety
    /// `source` and `second` must be as long as `first`, and the CPU must have `simd`.
    #[inline(always)]
    unsafe fn slices(
        simd: Simd,
        source: impl Source<Item = Self::Arguments>,
        first: &mut [First<Self>],
        second: &mut [Second<Self>],
    ) where
        Self: Sized,
    {
        // SAFETY: the caller's promise.
        unsafe { machine::in_blocks::<Self>(simd, source, first, second) }
    }
}

/// The facts about a kernel's paths.
#[derive(Clone, Copy)]
pub struct Profile {
    /// The most that they use.
    pub needs: Needs,
    /// What the general one is.
    pub general: General,
    /// Whether [`Kernel::patch`] ever applies.
    pub has_patch: bool,
}

impl Profile {
    /// Right for any kernel.
    pub const USUAL: Profile = Profile::needing(Needs::Primitives);

    /// The same with this `general` path.
    pub const fn with(general: General) -> Profile {
        Profile { general, ..Profile::USUAL }
    }

    /// The same with these `needs`.
    pub const fn needing(needs: Needs) -> Profile {
        Profile { needs, general: General::Rest, has_patch: false }
    }

    /// Whether a slice should give a few hard cases to scalar calls.
    #[inline(always)]
    pub const fn is_long(self) -> bool {
        matches!(self.general, General::Long | General::Apart)
    }
}

/// What a kernel computes with, which decides what a scalar call must do first.
#[derive(Clone, Copy)]
pub enum Needs {
    /// Nothing that a floating-point mode can change, so it need do nothing. A comparison is not
    /// among those, since it may take a subnormal for zero.
    Bits,
    /// What every CPU does fast. The call tests the mode, and inlines.
    Arithmetic,
    /// A fused multiply-add or a rounding. The call also chooses the instructions.
    Primitives,
}

/// The result that a kernel returns.
pub type First<K> = <<K as Kernel>::Output as Output>::First;
/// Its other result, or `()`.
pub type Second<K> = <<K as Kernel>::Output as Output>::Second;

/// A tuple of arguments.
pub trait Arguments: Copy {
    /// Their types.
    const TYPES: &[Type];
    /// The arguments with these bits.
    fn from_raw(raw: [u64; MAX_ARGUMENTS]) -> Self;
    /// Their bits, with zeros for absent arguments.
    fn to_raw(self) -> [u64; MAX_ARGUMENTS];

    /// A tuple of one slice for each argument, which is how users pass them.
    type Slices<'a>: Source<Item = Self>;
    /// # Safety
    /// The columns must be aligned arrays of `count` values of these types, unchanged for `'a`.
    unsafe fn slices<'a, const N: usize>(columns: [*mut u8; N], count: usize) -> Self::Slices<'a>;
}

/// One result, or a pair.
pub trait Output: Copy {
    /// The returned result.
    type First: Scalar;
    /// The result that C stores through a pointer, or `()`.
    type Second: Copy;
    /// Their types.
    const TYPES: &[Type];
    /// The two results.
    fn split(self) -> (Self::First, Self::Second);
    /// Their bits, with zero for an absent result.
    fn to_raw(self) -> [u64; 2];
    /// The results with these bits.
    fn from_words(raw: [u64; 2]) -> Self;
}

impl<A: Scalar> Output for A {
    type First = A;
    type Second = ();
    const TYPES: &[Type] = &[A::TYPE];
    #[inline(always)]
    fn split(self) -> (A, ()) {
        (self, ())
    }
    #[inline(always)]
    fn to_raw(self) -> [u64; 2] {
        [Scalar::to_raw(self), 0]
    }
    #[inline(always)]
    fn from_words(raw: [u64; 2]) -> A {
        Scalar::from_raw(raw[0])
    }
}

impl<A: Scalar, B: Scalar> Output for (A, B) {
    type First = A;
    type Second = B;
    const TYPES: &[Type] = &[A::TYPE, B::TYPE];
    #[inline(always)]
    fn split(self) -> (A, B) {
        self
    }
    #[inline(always)]
    fn to_raw(self) -> [u64; 2] {
        [Scalar::to_raw(self.0), Scalar::to_raw(self.1)]
    }
    #[inline(always)]
    fn from_words(raw: [u64; 2]) -> (A, B) {
        (Scalar::from_raw(raw[0]), Scalar::from_raw(raw[1]))
    }
}

/// Where the arguments of a slice form come from: a slice, or a tuple of sources.
pub trait Source: Copy {
    /// One case.
    type Item;
    /// Whether there are exactly `length` cases.
    fn has_length(self, length: usize) -> bool;
    /// # Safety
    /// `index` must be below a length that [`Source::has_length`] accepts.
    unsafe fn item(self, index: usize) -> Self::Item;
    /// The start of the slice at this position, or null if there is none.
    #[inline(always)]
    fn column(self, _position: usize) -> *const u8 {
        core::ptr::null()
    }
}

impl<A: Copy> Source for &[A] {
    type Item = A;
    #[inline(always)]
    fn has_length(self, length: usize) -> bool {
        self.len() == length
    }
    #[inline(always)]
    unsafe fn item(self, index: usize) -> A {
        // SAFETY: the caller's promise.
        unsafe { *self.as_ptr().add(index) }
    }
    #[inline(always)]
    fn column(self, _: usize) -> *const u8 {
        self.as_ptr().cast()
    }
}

macro_rules! tuples {
    ($(($($name:ident $position:tt),*))*) => {$(
        impl<$($name: Scalar),*> Arguments for ($($name,)*) {
            const TYPES: &[Type] = &[$($name::TYPE),*];
            #[inline(always)]
            fn from_raw(raw: [u64; MAX_ARGUMENTS]) -> Self {
                ($(<$name as Scalar>::from_raw(raw[$position]),)*)
            }
            #[inline(always)]
            fn to_raw(self) -> [u64; MAX_ARGUMENTS] {
                let mut raw = [0; MAX_ARGUMENTS];
                $(raw[$position] = Scalar::to_raw(self.$position);)*
                raw
            }

            type Slices<'a> = ($(&'a [$name],)*);
            #[inline(always)]
            unsafe fn slices<'a, const N: usize>(columns: [*mut u8; N], count: usize) -> Self::Slices<'a> {
                // SAFETY: the caller's promise.
                unsafe { ($(core::slice::from_raw_parts(columns[$position].cast(), count),)*) }
            }
        }

        impl<$($name: Source),*> Source for ($($name,)*) {
            type Item = ($($name::Item,)*);
            #[inline(always)]
            fn has_length(self, length: usize) -> bool {
                $(self.$position.has_length(length))&&*
            }
            #[inline(always)]
            unsafe fn item(self, index: usize) -> Self::Item {
                // SAFETY: a length that the tuple accepts is one that each member accepts.
                unsafe { ($(self.$position.item(index),)*) }
            }
            #[inline(always)]
            fn column(self, position: usize) -> *const u8 {
                [$(self.$position.column(0)),*][position]
            }
        }
    )*};
}

tuples!((A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

/// The second output slice of a function that has one result.
#[inline(always)]
pub fn no_second(length: usize) -> &'static mut [()] {
    // SAFETY: a slice of a zero-sized type needs no memory, only an aligned pointer.
    unsafe { core::slice::from_raw_parts_mut(core::ptr::dangling_mut(), length) }
}
