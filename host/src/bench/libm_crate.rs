//! The `libm` crate's scalar functions, as peers.

use super::cpu::Contender;
use crate::backend::native::each_case;
use devmath::Type;
use devmath::catalog::Instance;

/// Each row is our name, then the crate's for `f32` and `f64` with their arguments.
macro_rules! peers {
    ($instance:ident: $($name:ident = $single:ident / $double:ident ($($argument:ident),+);)*) => {
        match ($instance.function.name, $instance.signature.ty) {
            $(
                (stringify!($name), Type::F32) => Some(peers!(@call $single($($argument),+))),
                (stringify!($name), Type::F64) => Some(peers!(@call $double($($argument),+))),
            )*
            _ => None,
        }
    };
    (@call $function:ident($($argument:ident),+)) => {
        Box::new(|table| each_case(table, |($($argument,)+)| libm::$function($($argument),+)))
    };
}

/// The crate's version of `instance`, if it has one.
pub fn contender(instance: Instance) -> Option<Contender> {
    peers! { instance:
        remquo = remquof / remquo (x, y);
    }
}
