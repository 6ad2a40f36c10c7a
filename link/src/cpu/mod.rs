//! What a CPU needs and a GPU does not. This file keeps the thread's floating-point mode away from
//! devmath.

pub mod bfloat;
pub mod errno;

use devmath_compiler::Target;

/// The lines around code that must run in the default mode. They need [`mode_routines`].
pub const IN_DEFAULT_MODE: [&str; 2] =
    ["%mode = call i64 @devmath.enter()\n", "call void @devmath.leave(i64 %mode)\n"];

pub fn mode_routines(target: Target) -> String {
    let own = match target {
        Target::X86_64 => include_str!("x86_64.ll"),
        _ => include_str!("aarch64.ll"),
    };
    own.to_owned() + include_str!("mode.ll")
}

/// A line that holds `value`, of the LLVM type `ty`, and the name of the result.
///
/// LLVM takes arithmetic to be independent of the mode, but keeps volatile assembly in order. So
/// passing the arguments and results through some keeps the arithmetic between the two changes.
pub fn hold(target: Target, ty: &str, value: &str) -> (String, String) {
    let (held, class) = match (ty, target) {
        ("float" | "double", Target::X86_64) => (ty, 'x'),
        ("float" | "double", _) => (ty, 'w'),
        ("half" | "bfloat", _) => ("i16", 'r'),
        _ => (ty, 'r'),
    };
    let lines = format!(
        "{value}.in = bitcast {ty} {value} to {held}
         {value}.out = call {held} asm sideeffect \"\", \"={class},0\"({held} {value}.in) #0
         {value}.held = bitcast {held} {value}.out to {ty}\n"
    );
    (lines, format!("{value}.held"))
}
