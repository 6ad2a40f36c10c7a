//! The operations that the catalog lacks, or has with another meaning, as templates of IR.
//!
//! A template is the body of a function of `%a` and `%b`, which stores any second result through
//! `%second.out`. It sees the lines of `operand.ll` for each float. `$0` calls the first function
//! that it needs, and [`Recipe::body`] has the other `$` words.

use Slot::{Float, Integer, Truth};
use devmath::Type::{self, *};
use devmath::catalog::Signature;
use devmath_compiler::abi::llvm_type;
use std::f64::consts::{LN_2, LOG2_E};

#[derive(Clone, Copy)]
enum Slot {
    Float,
    Integer,
    Truth,
}

pub struct Recipe {
    pub name: &'static str,
    pub floats: &'static [Type],
    pub integers: &'static [Type],
    /// Functions of the catalog, in the same type.
    pub needs: &'static [&'static str],
    arguments: &'static [Slot],
    results: &'static [Slot],
    /// The intrinsic that rounds `%value`, which is `%a` as a `float` or a `double`.
    rounding: Option<&'static str>,
    template: &'static [&'static str],
}

const UNARY: Recipe = Recipe {
    name: "",
    floats: &[F16, Bf16, F32, F64],
    integers: &[I32],
    needs: &[],
    arguments: &[Float],
    results: &[Float],
    rounding: None,
    template: &[],
};

const TO_INTEGER: Recipe = Recipe {
    integers: &[I8, I16, I32, I64],
    results: &[Integer],
    rounding: Some("trunc"),
    template: &[include_str!("to_integer.ll")],
    ..UNARY
};

const EXPONENT: &str = include_str!("exponent.ll");

const LONG_POWER: &str = include_str!("long_power.ll");

/// ln 2 - `LN_2`.
const LN_2_REST: f64 = f64::from_bits(0x3c7a_bc9e_3b39_803f);

const OF_LONG: Recipe = Recipe {
    integers: &[I64],
    arguments: &[Float, Integer],
    template: &[EXPONENT, include_str!("clamped.ll")],
    ..UNARY
};

pub const RECIPES: &[Recipe] = &[
    Recipe { name: "fptosi.sat", ..TO_INTEGER },
    Recipe { name: "fptoui.sat", integers: &[U8, U16, U32, U64], ..TO_INTEGER },
    Recipe { name: "lrint", rounding: Some("rint"), ..TO_INTEGER },
    Recipe { name: "lround", rounding: Some("round"), ..TO_INTEGER },
    Recipe { name: "ldexp", needs: &["ldexp"], ..OF_LONG },
    Recipe { name: "pown", floats: &[F16, Bf16, F32], needs: &["pown"], ..OF_LONG },
    Recipe {
        name: "pown",
        floats: &[F64],
        needs: &["pown", "expm1", "ldexp"],
        template: &[EXPONENT, include_str!("long_pown.ll"), LONG_POWER],
        ..OF_LONG
    },
    Recipe { name: "compoundn", floats: &[F16], needs: &["compoundn"], ..OF_LONG },
    Recipe {
        name: "compoundn",
        floats: &[F32, F64],
        needs: &["compoundn", "expm1", "ldexp"],
        template: &[EXPONENT, include_str!("long_compoundn.ll"), LONG_POWER],
        ..OF_LONG
    },
    Recipe { name: "rootn", floats: &[F16, Bf16], needs: &["rootn"], ..OF_LONG },
    Recipe {
        name: "rootn",
        floats: &[F32, F64],
        needs: &["rootn", "pow", "reciprocal"],
        template: &[EXPONENT, include_str!("long_rootn.ll")],
        ..OF_LONG
    },
    Recipe { name: "canonicalize", template: &[include_str!("canonicalize.ll")], ..UNARY },
    Recipe {
        name: "is.fpclass",
        arguments: &[Float, Integer],
        results: &[Truth],
        template: &[include_str!("class.ll")],
        ..UNARY
    },
    Recipe {
        name: "c.ilogb",
        needs: &["ilogb"],
        results: &[Integer],
        template: &[include_str!("c_ilogb.ll")],
        ..UNARY
    },
    Recipe {
        name: "c.lgamma_r",
        needs: &["lgamma_r"],
        results: &[Float, Integer],
        template: &[include_str!("c_lgamma_r.ll")],
        ..UNARY
    },
];

impl Recipe {
    pub fn signature(&self, ty: Type, integer: Type) -> Signature {
        let types = |slots: &[Slot]| {
            let types = slots.iter().map(|slot| match slot {
                Float => ty,
                Integer => integer,
                Truth => Bool,
            });
            &*Vec::leak(types.collect())
        };
        Signature { ty, arguments: types(self.arguments), results: types(self.results) }
    }

    /// The lines for a float of type `ty`, which is passed as the LLVM type `float`.
    pub fn body(&self, ty: Type, float: &str, integer: Type, calls: &[String]) -> String {
        let operands = (self.arguments.iter().zip(["a", "b"]))
            .filter(|(slot, _)| matches!(slot, Float))
            .map(|(_, name)| include_str!("operand.ll").replace("$x", name));
        let value = self.rounding.map(|_| match ty.bits() {
            16 => include_str!("widen.ll"),
            _ => "%value = bitcast $float %a to $wide\n",
        });
        let text =
            operands.collect::<String>() + value.unwrap_or_default() + &self.template.concat();

        let fraction_bits = match ty {
            F16 => 10,
            Bf16 => 7,
            F32 => 23,
            _ => 52,
        };
        let (sign, normal) = (1_u64 << (ty.bits() - 1), 1_u64 << fraction_bits);
        let is_signed = integer.is_signed_integer();
        let greatest = (1_i128 << (integer.bits() - u32::from(is_signed))) - 1;
        let rounded = |value: f64| if ty == F64 { value } else { f64::from(value as f32) };
        let literal = |value: f64| format!("{:#018X}", rounded(value).to_bits());
        let words = [
            ("$third", literal(1.0 / 3.0)),
            ("$log2_e", literal(LOG2_E)),
            ("$ln_2.high", literal(LN_2)),
            ("$ln_2.low", literal(LN_2 - rounded(LN_2) + LN_2_REST)),
            ("$float", float.to_owned()),
            ("$bits", format!("i{}", ty.bits())),
            ("$magnitude", (sign - 1).to_string()),
            ("$least_normal", normal.to_string()),
            ("$infinity", (sign - normal).to_string()),
            ("$quiet_nan", (sign - normal / 2).to_string()),
            ("$wide", llvm_type(if ty == F64 { F64 } else { F32 })),
            ("$shift", (23 - fraction_bits).to_string()),
            // 2^112 is the gap between the biases of f16 and f32.
            ("$rebias", if ty == F16 { "0x46F0000000000000" } else { "1.0" }.to_owned()),
            ("$rounding", self.rounding.unwrap_or_default().to_owned()),
            ("$integer", llvm_type(integer)),
            ("$s_", if is_signed { "s" } else { "u" }.to_owned()),
            ("$least", if is_signed { -greatest - 1 } else { 0 }.to_string()),
            ("$greatest", greatest.to_string()),
        ];
        let words = words.into_iter().chain(["$0", "$1", "$2"].into_iter().zip(calls.to_vec()));
        words.fold(text, |text, (word, value)| text.replace(word, &value))
    }
}
