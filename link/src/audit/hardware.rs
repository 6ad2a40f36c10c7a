//! Which of the targets' own intrinsics, and of PTX's instructions, give bits that others do not.

use inkwell::context::Context;
use inkwell::intrinsics::Intrinsic;
use inkwell::types::{BasicType, BasicTypeEnum, FunctionType};

pub enum Verdict {
    /// It moves bits, or its definition fixes them and keeps subnormals.
    Exact,
    /// The routine with this name computes what it estimates.
    Estimates(&'static str),
    /// It is exact when it is written so.
    Respelled(String),
    Varies,
}

use Verdict::*;

/// Each vendor's word for an estimate, and its routine.
const ESTIMATES: &[(&str, &str)] = &[
    ("cos", "cos"),
    ("div", "divide"),
    ("ex2", "exp2"),
    ("exp2", "exp2"),
    ("fdiv", "divide"),
    ("frecpe", "reciprocal"),
    ("frsqrte", "rsqrt"),
    ("lg2", "log2"),
    ("log", "log2"),
    ("rcp", "reciprocal"),
    ("rsq", "rsqrt"),
    ("rsqrt", "rsqrt"),
    ("sin", "sin"),
    ("sqrt", "sqrt"),
    ("tanh", "tanh"),
];

/// How the words begin that mark another vendor's intrinsic as exact. All its others vary.
const EXACT: &str = "blendv class cmp comi cvt div dpp fabd faddp fcmp fcvt fmax fmed3 fmin fract \
                     frecps frexp frsqrts gather inactive ld load maskload maskstore max min \
                     movmsk perm readfirstlane readlane round scatter st1 st2 st3 st4 store ucomi \
                     vcvt vperm writelane wwm";

fn estimate(word: &str) -> Option<Verdict> {
    ESTIMATES.iter().find(|row| row.0 == word).map(|row| Estimates(row.1))
}

pub fn intrinsic(symbol: &str, has_floats: bool) -> Verdict {
    let words: Vec<&str> = symbol.split('.').skip(1).collect();
    let is_exact = |word: &&str| EXACT.split_whitespace().any(|start| word.starts_with(start));
    let verdict = match words[..] {
        ["nvvm", "reflect", ..] | ["nvvm", "tcgen05", "mma", ..] => None,
        _ if !has_floats => Some(Exact),
        ["nvvm", name, "approx" | "full", ..] => estimate(name),
        ["nvvm", ..] if always_varies(&words[1..]) => None,
        ["nvvm", ..] if words.contains(&"ftz") => {
            let twin = symbol.replace(".ftz", "");
            Intrinsic::find(&twin).map(|_| Respelled(twin))
        }
        ["nvvm", ..] => Some(Exact),
        // AMD's angles are in turns, and its legacy forms have other special cases.
        ["amdgcn", "sin" | "cos", ..] | ["amdgcn", _, "legacy" | "sample", ..] => None,
        // These flush subnormals.
        ["x86", ..] if symbol.contains("2bf16") => None,
        ["amdgcn", name, _] | ["aarch64", "neon", name, _] | ["x86", _, name, "ps", ..]
            if estimate(name).is_some() =>
        {
            estimate(name)
        }
        ["amdgcn" | "aarch64" | "x86" | "spv", ..] if words.iter().any(is_exact) => Some(Exact),
        ["amdgcn" | "aarch64" | "x86" | "spv", ..] => None,
        _ => Some(Exact),
    };
    verdict.unwrap_or(Varies)
}

/// For an operation of NVIDIA's on floats: sums in no fixed order or precision, and filters.
fn always_varies(words: &[&str]) -> bool {
    let is_atomic = ["atom", "atomic", "cp", "multimem", "red"].contains(&words[0]);
    words[0] == "tex"
        || words.iter().any(|word| word.starts_with("mma"))
        || is_atomic && words.contains(&"add")
}

/// The opcodes in inline PTX that are not exact, and the verdict on all of it.
pub fn ptx(text: &str) -> (Vec<&str>, Verdict) {
    let is_gap = |next: char| !next.is_ascii_alphanumeric() && !"._:".contains(next);
    let (mut opcodes, mut respelled, mut other) = (Vec::new(), String::new(), None);
    for piece in text.split_inclusive(is_gap) {
        let (opcode, gap) = piece.split_at(piece.find(is_gap).unwrap_or(piece.len()));
        match ptx_opcode(opcode) {
            Exact => {
                respelled += piece;
                continue;
            }
            Respelled(new) => respelled += &(new + gap),
            verdict => other = Some(verdict),
        }
        opcodes.push(opcode);
    }
    let verdict = if opcodes.is_empty() { Exact } else { other.unwrap_or(Respelled(respelled)) };
    (opcodes, verdict)
}

fn ptx_opcode(opcode: &str) -> Verdict {
    let mut words: Vec<&str> = opcode.split('.').collect();
    let is_float = |word: &&str| {
        ["f16", "bf16", "tf32", "f32", "f64"].iter().any(|float| word.starts_with(float))
    };
    if opcode.starts_with("tcgen05.mma") {
        return Varies;
    } else if words.len() == 1 || !words.iter().any(is_float) {
        return Exact;
    } else if always_varies(&words) {
        return Varies;
    }
    // Without a rounding, ptxas may fuse a product and a sum.
    let rounds = ["add", "sub", "mul", "mad", "div", "rcp", "sqrt"].contains(&words[0]);
    if !rounds && words.contains(&"approx") {
        return estimate(words[0]).unwrap_or(Varies);
    }
    words.retain(|word| !["approx", "full", "ftz"].contains(word));
    if rounds && !words.iter().any(|word| ["rn", "rz", "rm", "rp"].contains(word)) {
        words.insert(1, "rn");
    }
    Some(words.join(".")).filter(|new| new != opcode).map_or(Exact, Respelled)
}

/// The type of the function that `text` computes, if it is one instruction from `$1` to `$0`. The
/// call has the type `ty`, and may pass a float as its bits.
pub fn ptx_signature<'c>(
    context: &'c Context,
    text: &str,
    ty: FunctionType<'c>,
) -> Option<FunctionType<'c>> {
    let words = text.split(|next: char| next.is_whitespace() || "{},;".contains(next));
    let [opcode, "$0", "$1"] = words.filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] else {
        return None;
    };
    let (float, bits): (BasicTypeEnum, _) = match opcode.rsplit('.').next()? {
        "f16" => (context.f16_type().into(), context.i16_type()),
        "bf16" => (context.bf16_type().into(), context.i16_type()),
        "f16x2" => (context.f16_type().vec_type(2).into(), context.i32_type()),
        "bf16x2" => (context.bf16_type().vec_type(2).into(), context.i32_type()),
        "f32" => (context.f32_type().into(), context.i32_type()),
        _ => (context.f64_type().into(), context.i64_type()),
    };
    let unary = |result: BasicTypeEnum<'c>, operand: BasicTypeEnum<'c>| {
        result.fn_type(&[operand.into()], false)
    };
    let forms = [float, bits.into()];
    let fits =
        forms.iter().any(|&result| forms.iter().any(|&operand| ty == unary(result, operand)));
    fits.then(|| unary(float, float))
}
