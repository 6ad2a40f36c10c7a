//! Turns the rows of the approximate functions into oracles.

/// The fields of a row come in this order, and all but the first two may be left out.
///
/// | Field | See | Default |
/// |---|---|---|
/// | `value` | [`Real::value`](super::Real::value) | |
/// | `precise` | [`Real::precise`](super::Real::precise) | |
/// | `witness` | [`Real::witness`](super::Real::witness) | None |
/// | `mpfr` | [`Row::mpfr`](super::Row::mpfr) | The function's own name |
/// | `range` | [`Real::RANGE`](super::Real::RANGE) | Unbounded |
/// | `prescribed` | [`Real::is_prescribed`](super::Real::is_prescribed) | At zeros and infinities |
/// | `cancellation` | [`Real::cancellation`](super::Real::cancellation) | No absolute bound |
/// | `aims` | [`Real::aims`](super::Real::aims) | A broad search for the kind of arguments |
macro_rules! reals {
    ($(
        $name:ident($x:ident $(: $order:ident)? $(, $y:ident $(: $integer:ident)?)*) {
            value: $value:expr,
            precise: $precise:expr,
            $(witness: $witness:expr,)?
            $(mpfr: $mpfr:expr,)?
            $(range: $range:expr,)?
            $(prescribed: $prescribed:expr,)?
            $(cancellation: $cancellation:expr,)?
            $(aims: |$scale:pat_param| $aims:expr,)?
        }
    )*) => {
        #[cfg(feature = "std")]
        pub(super) static ROWS: &[Row] = &[$($name::REALS[0]),*];
        $(
            #[doc = concat!("The oracle of `", stringify!($name), "`.")]
            pub struct $name;

            impl Real for $name {
                const ARITY: usize = [stringify!($x) $(, stringify!($y))*].len();
                $(const INTEGERS: [bool; 2] = [$order::MIN < 0, false];)?
                $($(const INTEGERS: [bool; 2] = [false, $integer::MIN < 0];)?)*
                $(const RANGE: [f64; 2] = $range;)?
                $(reals!(@absolute $name $cancellation);)?

                reals!(@functions [$x, $($y,)* ..] {
                    #[inline(always)]
                    value -> f64 = $value;
                    #[cfg(feature = "std")]
                    precise -> precise::Wide = $precise;
                    $(#[cfg(feature = "std")] witness -> Option<f64> = Some($witness);)?
                    $(#[inline(always)] is_prescribed -> bool = $prescribed;)?
                    $(#[inline(always)] cancellation -> f64 = $cancellation;)?
                });

                $(#[cfg(feature = "std")]
                fn aims($scale: Scale) -> Aims {
                    $aims
                })?
            }

            impl Oracle for $name {
                const REALS: &[Row] =
                    &[Row { $(mpfr: $mpfr,)? ..Row::of::<$name>(stringify!($name)) }];

                #[inline(always)]
                fn expect(ty: Type, case: Case) -> Expected {
                    [Self::want(ty, case), Want::Bits(0)]
                }
            }
        )*
    };
    (@functions $point:tt {$(#[$attribute:meta] $name:ident -> $ty:ty = $body:expr;)*}) => {
        $(#[$attribute] fn $name($point: Point) -> $ty { $body })*
    };
    (@absolute $name:ident $cancellation:expr) => {
        const ABSOLUTE: Option<devmath::catalog::Absolute> = Some(
            devmath::catalog::Absolute::of(stringify!($name))
                .expect("the catalog's row must state the bound in `absolute`"),
        );
    };
}
