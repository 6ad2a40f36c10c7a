//! The functions that round the quotient down or towards zero.

use super::divide::{Divide, Division, Meaning};
use super::float::FloatDivisor;
use crate::machine::Machine;
use crate::types::Float;

macro_rules! meanings {
    ($(
        $name:ident<$parameter:ident: $bound:ident> for $divisor:ty,
        needs_quotient: $needs_quotient:literal,
        |$division:ident, $machine:pat_param| -> $output:ty $result:block
    )*) => {$(
        pub struct $name;

        impl<$parameter: $bound> Meaning<$divisor> for $name {
            type Output = $output;

            #[inline(always)]
            fn common(
                machine: impl Machine,
                x: <$divisor as Divide>::Number,
                divisor: $divisor,
            ) -> ($output, bool) {
                let (($division, is_valid), $machine) =
                    (divisor.common(machine, x, $needs_quotient), machine);
                ($result, is_valid)
            }

            #[inline(always)]
            fn general(
                machine: impl Machine,
                x: <$divisor as Divide>::Number,
                divisor: $divisor,
            ) -> $output {
                let ($division, $machine) = (divisor.general(machine, x), machine);
                $result
            }
        }
    )*};
}

meanings! {
    Rem<D: Divide> for D, needs_quotient: false,
    |division, _| -> D::Number { division.rem() }

    ModFloor<D: Divide> for D, needs_quotient: false,
    |division, _| -> D::Number { division.mod_floor() }

    RemEuclid<D: Divide> for D, needs_quotient: false,
    |division, _| -> D::Number { division.rem_euclid() }

    DivFloor<D: Divide> for D, needs_quotient: true,
    |division, machine| -> D::Number { division.div_floor(machine) }

    DivModFloor<D: Divide> for D, needs_quotient: true,
    |division, machine| -> (D::Number, D::Number) {
        (division.div_floor(machine), division.mod_floor())
    }

    DivEuclid<T: Float> for FloatDivisor<T>, needs_quotient: false,
    |division, machine| -> T { division.div_euclid(machine) }
}
