//! C expressions with the semantics of LLVM's scalars, and no undefined behaviour.
//!
//! An integer lives in an unsigned container of 32 or 64 bits, with its spare bits zero. So do the
//! bits of a 16-bit float.

use crate::ir::Ty;
use crate::lower::Op;
use anyhow::{Result, bail, ensure};
use inkwell::llvm_sys::LLVMOpcode::{self, *};
use inkwell::{FloatPredicate, IntPredicate};
use std::fmt;

/// An expression that needs no parentheses around it.
#[derive(Clone)]
pub struct Expression {
    pub text: String,
    pub ty: Ty,
}

impl fmt::Display for Expression {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

pub const WORD: Ty = Ty::Int(32);

impl Ty {
    fn container(self) -> u32 {
        self.bits().next_power_of_two().max(32)
    }

    /// The name in the prelude's functions.
    pub fn name(self) -> String {
        match self {
            Ty::Bf16 => "bf16".to_owned(),
            _ if self.is_float() => format!("f{}", self.bits()),
            _ => format!("u{}", self.container()),
        }
    }

    /// The name of the type that holds a value.
    pub fn held_as(self) -> String {
        if self.bits() == 16 { WORD.name() } else { self.name() }
    }

    /// The type of a variable.
    pub fn in_c(self) -> String {
        format!("dvm_{}", self.held_as())
    }

    /// The value with the low bits of `bits`.
    pub fn literal(self, bits: u64) -> Expression {
        let text = match bits & u64::MAX >> (64 - self.bits()) {
            bits if self.container() == 64 => format!("DVM_U64({bits:#x})"),
            bits @ ..256 => format!("{bits}u"),
            bits => format!("{bits:#x}u"),
        };
        Ty::Int(self.bits()).expression(text).cast(self)
    }

    pub fn expression(self, text: impl Into<String>) -> Expression {
        Expression { text: text.into(), ty: self }
    }

    /// A call of the prelude's function `dvm_<name>`.
    pub fn call(self, name: &str, arguments: &[&Expression]) -> Expression {
        let arguments: Vec<&str> = arguments.iter().map(|argument| &*argument.text).collect();
        self.expression(format!("dvm_{name}({})", arguments.join(", ")))
    }
}

impl Expression {
    /// The same bits as another type.
    pub fn cast(&self, ty: Ty) -> Expression {
        match (self.ty, ty) {
            _ if self.ty == ty => self.clone(),
            (Ty::F32 | Ty::F64, _) => ty.call(&format!("bits_{}", self.ty.name()), &[self]),
            (_, Ty::F32 | Ty::F64) => ty.call(&format!("as_{}", ty.name()), &[self]),
            _ => ty.expression(&self.text),
        }
    }

    fn infix(&self, operator: &str, other: &Expression) -> Expression {
        self.ty.expression(format!("({self} {operator} {other})"))
    }

    /// Clears the container's spare bits.
    fn wrap(self) -> Expression {
        if self.ty.bits() == self.ty.container() {
            self
        } else {
            self.infix("&", &self.ty.literal(u64::MAX))
        }
    }

    pub fn add(&self, other: &Expression) -> Expression {
        self.infix("+", other).wrap()
    }

    pub fn equals(&self, other: &Expression) -> Expression {
        compare_integers(IntPredicate::EQ, self, other)
    }

    /// The value in C's signed type of the container's size.
    fn signed(&self) -> String {
        match (self.ty.bits(), self.ty.container()) {
            (bits @ (8 | 16), _) => format!("(dvm_i32)(dvm_i{bits}){self}"),
            (32 | 64, container) => format!("(dvm_i{container}){self}"),
            (_, container) => {
                let sign = self.ty.literal(self.ty.sign_bit());
                format!("(dvm_i{container})(({self} ^ {sign}) - {sign})")
            }
        }
    }

    /// Truncates, or extends with zeros.
    pub fn resize(&self, bits: u32) -> Expression {
        let ty = Ty::Int(bits);
        let cast = if ty.container() == self.ty.container() {
            String::new()
        } else {
            format!("({})", ty.in_c())
        };
        let moved = ty.expression(format!("{cast}{self}"));
        if bits < self.ty.bits() { moved.wrap() } else { moved }
    }

    /// To or from a float, by one of the prelude's conversions.
    fn convert(&self, ty: Ty) -> Expression {
        match self.ty == ty {
            true => self.clone(),
            false => ty.call(&format!("{}_from_{}", ty.name(), self.ty.name()), &[self]),
        }
    }
}

/// A signed C expression, as a value of `ty`.
fn unsigned(ty: Ty, signed: &str) -> Expression {
    ty.expression(format!("({})({signed})", ty.in_c())).wrap()
}

/// The result of type `ty` of an instruction that depends on its operands alone.
pub fn compute(op: &Op, ty: Ty, operands: &[Expression]) -> Result<Expression> {
    let all: Vec<&Expression> = operands.iter().collect();
    Ok(match (op, operands) {
        (&Op::Integer(opcode), [a, b]) => integer(opcode, a, b),
        (&Op::Cast(opcode), [a]) => cast(opcode, a, ty)?,
        (Op::LeadingZeros, [a]) => {
            let count = Ty::Int(ty.container()).call(&format!("clz_{}", ty.container()), &[a]);
            count.infix("-", &count.ty.literal((ty.container() - ty.bits()).into())).cast(ty)
        }
        (&Op::Compare(predicate), [a, b]) => compare_integers(predicate, a, b),
        (&Op::FloatCompare(predicate), [a, b]) => compare_floats(predicate, a, b),
        (Op::Select { is_unpredictable: true }, _) if matches!(ty, Ty::F32 | Ty::F64) => {
            ty.call(&format!("blend_{}", ty.name()), &all)
        }
        (Op::Select { .. }, [condition, a, b]) => {
            ty.expression(format!("({condition} ? {a} : {b})"))
        }
        (Op::SignBit(row), [a]) => {
            let (operator, mask) =
                if row.name == "neg" { ("^", ty.sign_bit()) } else { ("&", !ty.sign_bit()) };
            let bits = a.cast(Ty::Int(ty.bits()));
            bits.infix(operator, &bits.ty.literal(mask)).cast(ty)
        }
        (Op::Float(row), [a, ..]) if !row.c.is_empty() => {
            let value = ty.call(&format!("{}_{}", row.name, ty.name()), &all);
            // gcc makes a product of this sum, and would fuse it with the next.
            let is_doubling = row.name == "add" && a.text == operands[1].text;
            if is_doubling { fence(&value) } else { value }
        }
        (Op::Call(name), _) if let Some(name) = name.strip_prefix("dvm_") => ty.call(name, &all),
        _ => bail!("C has no spelling of this operation"),
    })
}

/// Hides where a float came from, so that no product is fused with a sum.
pub fn fence(value: &Expression) -> Expression {
    value.ty.call(&format!("fence_{}", value.ty.name()), &[value])
}

fn integer(opcode: LLVMOpcode, a: &Expression, b: &Expression) -> Expression {
    // LLVM may shift too far where it discards the result. C may not.
    let amount = || b.infix("&", &b.ty.literal(u64::from(b.ty.container()) - 1));
    match opcode {
        LLVMAdd => a.add(b),
        LLVMSub => a.infix("-", b).wrap(),
        LLVMMul => a.infix("*", b).wrap(),
        LLVMUDiv => a.infix("/", b),
        LLVMURem => a.infix("%", b),
        LLVMSDiv => unsigned(a.ty, &format!("{} / {}", a.signed(), b.signed())),
        LLVMSRem => unsigned(a.ty, &format!("{} % {}", a.signed(), b.signed())),
        LLVMShl => a.infix("<<", &amount()).wrap(),
        LLVMLShr => a.infix(">>", &amount()),
        LLVMAShr => unsigned(a.ty, &format!("{} >> {}", a.signed(), amount())),
        LLVMAnd => a.infix("&", b),
        LLVMOr => a.infix("|", b),
        _ => a.infix("^", b),
    }
}

fn cast(opcode: LLVMOpcode, a: &Expression, ty: Ty) -> Result<Expression> {
    let wide = |ty: Ty| if ty.bits() == 16 { Ty::F32 } else { ty };
    Ok(match opcode {
        LLVMTrunc | LLVMZExt => a.resize(ty.bits()),
        LLVMSExt => unsigned(ty, &a.signed()),
        LLVMFPExt | LLVMFPTrunc => {
            ensure!((a.ty, ty.bits()) != (Ty::F64, 16), "it rounds an f64 straight to 16 bits");
            a.convert(wide(a.ty)).convert(ty)
        }
        // The prelude's conversions saturate, where LLVM's give poison.
        LLVMFPToSI | LLVMFPToUI => {
            let (a, letter) = (a.convert(wide(a.ty)), if opcode == LLVMFPToSI { 'i' } else { 'u' });
            unsigned(ty, &format!("dvm_{letter}{}_from_{}({a})", ty.container(), a.ty.name()))
        }
        // An integer that f32 must round is beyond f16, but not beyond bf16.
        LLVMSIToFP | LLVMUIToFP if ty == Ty::Bf16 && a.ty.bits() > 24 => {
            bail!("it rounds a wide integer straight to bf16")
        }
        LLVMSIToFP => {
            let (float, bits) = (wide(ty), a.ty.container());
            float
                .expression(format!("dvm_{}_from_i{bits}({})", float.name(), a.signed()))
                .convert(ty)
        }
        LLVMUIToFP => a.convert(wide(ty)).convert(ty),
        _ => a.cast(ty),
    })
}

fn compare_integers(predicate: IntPredicate, a: &Expression, b: &Expression) -> Expression {
    use IntPredicate::*;
    let operator = match predicate {
        EQ => "==",
        NE => "!=",
        ULT | SLT => "<",
        ULE | SLE => "<=",
        UGT | SGT => ">",
        UGE | SGE => ">=",
    };
    let is_signed = matches!(predicate, SLT | SLE | SGT | SGE);
    let [a, b] = [a, b].map(|side| if is_signed { side.signed() } else { side.text.clone() });
    // C's comparisons give an `int`, and C++'s a `bool`.
    Ty::BOOL.expression(format!("(dvm_u32)({a} {operator} {b})"))
}

fn compare_floats(predicate: FloatPredicate, a: &Expression, b: &Expression) -> Expression {
    use FloatPredicate::*;
    let ty = a.ty.name();
    let call = |name: &str, a, b| Ty::BOOL.call(&format!("{name}_{ty}"), &[a, b]);
    let test = match predicate {
        OEQ | UNE => call("eq", a, b),
        ONE | UEQ => call("ne", a, b),
        OLT | UGE => call("lt", a, b),
        OGT | ULE => call("lt", b, a),
        OLE | UGT => call("le", a, b),
        OGE | ULT => call("le", b, a),
        UNO | ORD => call("nan", a, b),
        PredicateFalse | PredicateTrue => Ty::BOOL.literal(0),
    };
    match predicate {
        UNE | UEQ | UGE | ULE | UGT | ULT | ORD | PredicateTrue => {
            test.infix("^", &Ty::BOOL.literal(1))
        }
        _ => test,
    }
}
