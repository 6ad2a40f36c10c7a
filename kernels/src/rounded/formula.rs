//! What a correctly rounded function must say about itself.

use super::{Precision, Wide};
use crate::approx::{Biased, Known};
use crate::kernel::Kernel;
use crate::machine::Machine;
use crate::machine::schedule::blends;
use crate::types::{Float, Native};
use core::hint::select_unpredictable;

/// A function's mathematics, for every [`Precision`].
pub trait Formula {
    /// Its arguments.
    type Shape: Shape;
    /// The 1-ULP function. It gives the last step its sign, and the whole result where that is a NaN or
    /// infinite, or where an argument is zero or not finite.
    type Plain<T: Native>: Kernel<Arguments = Arguments<Self, T>, Output = T>;

    /// For `f32`, the first step's relative error is below 2^-`FIRST_BITS` in both its precisions.
    const FIRST_BITS: i32;
    /// The same for `f64`, or 0 if the formula does not serve that type.
    const DOUBLE_BITS: i32 = 0;
    /// Whether the last step must confirm an infinite plain result, since no sweep can show it right.
    const CONFIRMS_OVERFLOW: bool = false;
    /// Where the first argument is outside this range, the result is NaN.
    const DOMAIN: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

    /// The value, from arguments of the result's type.
    fn value<P: Precision>(machine: impl Machine, arguments: Arguments<Self, P::Word>) -> Value<P>;

    /// Whether the first step is faster in [`Pairs`](super::Pairs) even if this machine has fast `f64`.
    #[inline(always)]
    fn prefers_pairs(_: impl Machine) -> bool {
        false
    }

    /// Whether [`Formula::Plain`] is right for another reason, which spares the last step.
    #[inline(always)]
    fn is_plain_right<T: Native>(_: impl Machine, _: Arguments<Self, T>) -> bool {
        false
    }
}

/// The tuple of `F`'s arguments, whose floats are `T`s.
pub type Arguments<F, T> = <<F as Formula>::Shape as Shape>::Of<T>;

/// A list of arguments.
pub trait Shape {
    /// The tuple whose floats are `T`s.
    type Of<T: Copy>: Copy;
    /// The tuple with each float converted.
    fn map<A: Copy, B: Copy>(arguments: Self::Of<A>, convert: impl Fn(A) -> B) -> Self::Of<B>;
    /// Whether `test` holds for any float.
    fn any<A: Copy>(arguments: Self::Of<A>, test: impl Fn(A) -> bool) -> bool;
    /// The first argument and the last, each converted.
    fn listed<A: Copy, B: Copy>(
        arguments: Self::Of<A>,
        of_float: impl Fn(A) -> B,
        of_integer: impl Fn(i32) -> B,
    ) -> [B; 2];
}

macro_rules! shapes {
    ($($(#[$doc:meta])* $shape:ident($($float:ident: $ty:ident),+ $(; $integer:ident: $other:ty)?);)*) => {$(
        $(#[$doc])*
        pub struct $shape;

        impl Shape for $shape {
            type Of<T: Copy> = ($($ty,)+ $($other)?);

            #[inline(always)]
            fn map<A: Copy, B: Copy>(
                ($($float,)+ $($integer)?): Self::Of<A>,
                convert: impl Fn(A) -> B,
            ) -> Self::Of<B> {
                ($(convert($float),)+ $($integer)?)
            }

            #[inline(always)]
            fn any<A: Copy>(($($float,)+ ..): Self::Of<A>, test: impl Fn(A) -> bool) -> bool {
                $(test($float))|+
            }

            #[inline(always)]
            fn listed<A: Copy, B: Copy>(
                ($($float,)+ $($integer)?): Self::Of<A>,
                of_float: impl Fn(A) -> B,
                #[allow(unused_variables)] of_integer: impl Fn(i32) -> B,
            ) -> [B; 2] {
                let all = [$(of_float($float),)+ $(of_integer($integer))?];
                [all[0], all[all.len() - 1]]
            }
        }
    )*};
}

shapes! {
    /// One float.
    One(x: T);
    /// Two floats.
    Two(x: T, y: T);
    /// A float and an `i32`.
    AndInteger(x: T; n: i32);
}

/// What a formula gives. Whatever is not asked for costs nothing.
#[derive(Clone, Copy)]
pub struct Value<P: Precision> {
    /// The number. The rounding test rounds its low word, which adds u times that word to the error.
    pub wide: Wide<P>,
    /// See [`Value::times_power`].
    pub exponent: Option<Biased<P::Word>>,
    /// See [`Value::with_sign_of`].
    pub sign: Option<P::Word>,
    /// See [`Value::with_error_times`].
    pub growth: P::Word,
    /// See [`Value::only_if`].
    pub is_valid: bool,
    /// See [`Value::exactly_if`].
    pub known: Known<P::Word>,
}

impl<P: Precision> Value<P> {
    /// The value `wide`. A first step declines a NaN.
    #[inline(always)]
    pub fn of(wide: Wide<P>) -> Self {
        let known = Known { applies: false, result: Native::of(0.0) };
        Value { wide, exponent: None, sign: None, growth: Native::of(1.0), is_valid: true, known }
    }

    /// Times 2^`exponent`. The product must be normal in the precision's words, or else declined.
    #[inline(always)]
    pub fn times_power(self, exponent: Biased<P::Word>) -> Self {
        Value { exponent: Some(exponent), ..self }
    }

    /// Divides out [`lift`], and comes after any sign. Pairs decline a result that is near underflow or
    /// beyond it, unless the lifted number is zero or, in `f64`, the result rounds to zero.
    #[inline(always)]
    pub fn lowered(self) -> Self {
        if !P::IS_PAIR {
            return self;
        }
        let (high, lift) = (self.wide.high, lift_exponent::<P>());
        let (vanishes, zero) = match P::IS_SINGLE {
            true => (high == Native::of(0.0), high),
            false => {
                (high.abs() < Native::power_of_two(lift - 1076), P::Word::of(0.0).copysign(high))
            }
        };
        self.times_power(Biased::of(-lift))
            .only_if(high.abs() > Native::power_of_two(lift + P::Word::MIN_EXPONENT + 1))
            .exactly_if(vanishes, self.sign.map_or(zero, |sign| zero.copysign(sign)))
    }

    /// For a result that rounds to infinity where `x` is above `limit`, and to zero where it is below
    /// `-limit`. It comes after any sign, and acts only in SIMD lanes of `f64` pairs: see [`within`].
    #[inline(always)]
    pub fn saturated(self, machine: impl Machine, x: P::Word, limit: f64) -> Self {
        if !(P::IS_FOR_F64 && blends(machine)) {
            return self;
        }
        let of = P::Word::of;
        let end = select_unpredictable(x > of(0.0), of(f64::INFINITY), of(0.0));
        self.exactly_if(x.abs() > of(limit), self.sign.map_or(end, |sign| end.copysign(sign)))
    }

    /// The magnitude, with the sign of the argument `x`.
    #[inline(always)]
    pub fn with_sign_of(self, x: P::Word) -> Self {
        Value { sign: Some(x), ..self }
    }

    /// For a first step whose error bound is `growth` times the formula's constant.
    #[inline(always)]
    pub fn with_error_times(self, growth: P::Word) -> Self {
        Value { growth, ..self }
    }

    /// A first step declines the case unless the `condition` holds.
    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Self {
        Value { is_valid: self.is_valid & condition, ..self }
    }

    /// The rounded result is `result` if the `condition` holds, whatever else was said.
    #[inline(always)]
    pub fn exactly_if(self, condition: bool, result: P::Word) -> Self {
        let result = match self.known.applies {
            true => select_unpredictable(condition, result, self.known.result),
            false => result,
        };
        Value { known: Known { applies: self.known.applies | condition, result }, ..self }
    }
}

/// The exponent of [`lift`].
pub const fn lift_exponent<P: Precision>() -> i32 {
    match (P::IS_PAIR, P::IS_SINGLE) {
        (false, _) => 0,
        (true, true) => 48,
        (true, false) => 128,
    }
}

/// A factor that keeps the low word of any normal result from underflow. It is 1 in plain `f64`.
#[inline(always)]
pub fn lift<P: Precision>() -> P::Word {
    Native::power_of_two(lift_exponent::<P>())
}

/// `x` and whether a first step may use it, for a function whose results are normal while |x| is below
/// `normal`, and round to constants beyond `constant`. SIMD lanes of plain `f64` clamp it. Others
/// decline, which costs them less. Lanes of `f64` pairs get the constants from [`Value::saturated`].
#[inline(always)]
pub fn within<P: Precision>(
    machine: impl Machine,
    x: P::Word,
    [normal, constant]: [f64; 2],
) -> (P::Word, bool) {
    if blends(machine) && !P::IS_PAIR {
        (clamped(x, -constant, constant), true)
    } else {
        (x, x.abs() < Native::of(normal))
    }
}

/// The nearest value in a range. A NaN stays one.
#[inline(always)]
pub fn clamped<T: Native>(x: T, least: f64, greatest: f64) -> T {
    let x = if x < T::of(least) { T::of(least) } else { x };
    if x > T::of(greatest) { T::of(greatest) } else { x }
}
