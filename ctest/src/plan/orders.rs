//! The order that `jn` and `yn` take first, on which their time depends.

use super::{Cases, Part, Random};
use crate::draw::{Draw, Shape};
use crate::format::Format;
use crate::pattern::Pattern;
use crate::{Case, padded};
use devmath::Type;
use devmath::catalog::Instance;
use rand::RngExt;

/// The highest order for other libraries. They take a step for each, so 2^31 is many seconds a call.
const LOW: f64 = 512.0;

/// Whether its first argument is an order.
pub fn has_order(instance: Instance) -> bool {
    matches!(instance.signature.arguments, [Type::I32, second] if second.is_float())
}

/// Whether `case` has no order that is too high for other libraries.
pub fn is_low(instance: Instance, case: Case) -> bool {
    !has_order(instance) || f64::from(case[0] as i32).abs() <= LOW
}

/// `parts` with only such cases. A seeded part keeps its size, and takes lower orders.
pub fn lowered(instance: Instance, mut parts: Vec<Part>) -> Vec<Part> {
    for Part { description, cases } in parts.iter_mut().filter(|_| has_order(instance)) {
        *description += &format!(", but no order above {LOW}");
        match cases {
            Cases::Listed(cases) => cases.retain(|&case| is_low(instance, case)),
            Cases::Generated { patterns, .. } => lower(patterns),
        }
    }
    parts.retain(|part| part.count() > 0);
    parts
}

fn lower(patterns: &mut [Pattern]) {
    match patterns[0] {
        Pattern::Aimed(_) => {}
        Pattern::Fixed(order) if f64::from(order as i32).abs() <= LOW => {}
        _ => {
            let (ty, shape, limits) = (Type::I32, Shape::Whole, [1.0, LOW]);
            patterns[0] = Pattern::Aimed(Draw { ty, shape, limits, is_mirrored: false, key: 0 });
        }
    }
    for pattern in patterns {
        if let Pattern::Aimed(Draw { shape: Shape::Whole | Shape::Turning, limits, .. }) = pattern {
            limits[1] = limits[1].min(LOW);
        }
    }
}

/// Orders of every length, with an argument so near that the recurrence between them is at its longest.
/// Each takes up to a few milliseconds, so they are few, and no climb starts from them.
pub(super) fn turning_points(ty: Type, count: u64, random: &mut Random) -> Vec<Case> {
    let (format, mut cases) = (Format::of(ty), Vec::new());
    for index in 0..count.max(48) {
        let length = 31 - index % 24;
        let x = format.from_f64(random.random_range(0.5..1.0) * (length as f64).exp2());
        let (near, reach) = (format.to_f64(x), [1.0, 24.0, 96.0][(index / 24 % 3) as usize]);
        let n = near + near.cbrt() * random.random_range(-reach..reach);
        cases.push(padded([(n as i32 as u32).into(), x]));
    }
    cases
}
