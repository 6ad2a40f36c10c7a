//! A [`Body`] as C: a variable for each value, and a label for each block.

use super::expression::{Expression, WORD, compute};
use super::signature;
use crate::ir::{Node, Ty};
use crate::lower::{Body, Instruction, Kind, Op, Table, Value, lower};
use anyhow::{Context, Result, ensure};
use devmath::catalog::Signature;
use inkwell::FloatPredicate;
use inkwell::llvm_sys::LLVMOpcode::*;
use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

/// The C definition of each table, by name.
pub type Tables = BTreeMap<String, String>;

struct Translator<'a> {
    body: &'a Body,
    signature: &'a Signature,
    /// Whether a CPU must run it in the default floating-point mode.
    needs_mode: bool,
    /// Compilers warn of variables for the others.
    read: HashSet<Value>,
}

/// The C definition of `function`, whose parameters are called `names`.
pub fn translate(
    function: Node,
    signature: &Signature,
    names: &[&str],
    tables: &mut Tables,
) -> Result<String> {
    let mut body = lower(function, signature.results.get(1).map(|&ty| Ty::of(ty)))?;
    body.rewrite(0, widen)?;
    let instructions = &body.instructions;
    let read: HashSet<Value> = instructions.iter().flat_map(|next| next.operands.clone()).collect();
    let needs_mode = instructions.iter().any(depends_on_mode);
    let translator = Translator { body: &body, signature, needs_mode, read };

    // C++ lets no `goto` pass a declaration, so they come first.
    let mut variables: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let values = body.arguments.iter().chain(instructions.iter().map(|next| &next.result));
    for &value in values.filter(|value| translator.read.contains(value)) {
        variables.entry(value.ty.in_c()).or_default().push(operand(value).text);
    }
    let is_fusing = instructions.iter().any(is_beyond_sse2);
    let mut text = signature::head(signature, &function.name(), names, is_fusing) + " {\n";
    for (ty, names) in &variables {
        text.extend(names.chunks(16).map(|names| format!("    {ty} {};\n", names.join(", "))));
    }
    if body.scratch_words > 0 {
        text += &format!("    dvm_u32 scratch[{}];\n", body.scratch_words);
    }
    if needs_mode {
        text += "    dvm_mode mode = dvm_enter();\n";
    }
    for ((&argument, &ty), name) in body.arguments.iter().zip(signature.arguments).zip(names) {
        let value = translator.held(signature::enter(ty, name));
        text += &format!("    {}\n", translator.assign(argument, &value));
    }
    let mut block = 0;
    for instruction in instructions {
        match instruction.op {
            Op::Label(0) | Op::Phi(_) => {}
            Op::Label(number) => {
                block = number;
                text += &format!("block{number}:\n");
            }
            _ => {
                let statement = translator.statement(block, instruction, tables);
                text +=
                    &format!("    {}\n", statement.with_context(|| format!("at {instruction:?}"))?);
            }
        }
    }
    Ok(text + "}\n")
}

/// C has no arithmetic on the 16-bit floats.
fn widen(
    body: &mut Body,
    Instruction { result, op, operands }: &Instruction,
) -> Result<Option<Value>> {
    let is_narrow = matches!(op, Op::Float(_) | Op::FloatCompare(_)) && operands[0].ty.bits() == 16;
    ensure!(!is_narrow || operands.len() < 3, "an fma of 16-bit floats would round twice");
    let ty = if result.ty.is_float() { Ty::F32 } else { result.ty };
    Ok(is_narrow.then(|| body.in_f32(operands, |body, wide| body.push(op.clone(), ty, wide))))
}

/// Whether a rounding or flushing mode can change the result.
fn depends_on_mode(instruction: &Instruction) -> bool {
    matches!(
        instruction.op,
        Op::Float(_)
            | Op::FloatCompare(_)
            | Op::Cast(LLVMFPExt | LLVMFPTrunc | LLVMSIToFP | LLVMUIToFP)
    )
}

/// Whether it is a library call on the first x86-64 CPUs, and one instruction on those with fma.
fn is_beyond_sse2(instruction: &Instruction) -> bool {
    let names = ["fma", "rint", "floor", "ceil", "trunc"];
    matches!(instruction.op, Op::Float(operation) if names.contains(&operation.name))
}

fn operand(Value { ty, kind }: Value) -> Expression {
    match kind {
        Kind::Argument(index) => ty.expression(format!("a{index}")),
        Kind::Local(number) => ty.expression(format!("v{number}")),
        Kind::Constant(bits) => ty.literal(bits),
        Kind::Undefined => ty.literal(0),
    }
}

impl Translator<'_> {
    /// An argument or result, which stays on its side of a change of mode.
    fn held(&self, value: Expression) -> Expression {
        match self.needs_mode {
            true => value.ty.call(&format!("hold_{}", value.ty.held_as()), &[&value]),
            false => value,
        }
    }

    fn assign(&self, value: Value, expression: &Expression) -> String {
        match self.read.contains(&value) {
            true => format!("{} = {expression};", operand(value)),
            false => format!("(void){expression};"),
        }
    }

    fn statement(
        &self,
        block: usize,
        instruction: &Instruction,
        tables: &mut Tables,
    ) -> Result<String> {
        let (Instruction { result, op, .. }, results) = (instruction, self.signature.results);
        let operands: Vec<Expression> = instruction.operands.iter().copied().map(operand).collect();
        let index = |word: Ty, offset| {
            format!("{} / {}u", operands[0].resize(32).add(&WORD.literal(offset)), word.bits() / 8)
        };
        Ok(match op {
            Op::Store => {
                let second = signature::leave(results[1], &self.held(operands[0].clone()));
                format!("*{} = {second};", signature::OUT)
            }
            Op::Branch(targets) | Op::Switch(targets) => {
                let (usual, mut text) =
                    (matches!(op, Op::Branch(_)) as usize * (targets.len() - 1), String::new());
                for (index, &target) in
                    targets.iter().enumerate().filter(|&(index, _)| index != usual)
                {
                    let test = if index == 0 {
                        operands[0].clone()
                    } else {
                        operands[0].equals(&operands[index])
                    };
                    text += &format!("if ({test}) {{ {} }}\n    ", self.jump(block, target));
                }
                text + &self.jump(block, targets[usual])
            }
            Op::Return | Op::Unreachable => {
                let mut first = operands.first().cloned().unwrap_or(Ty::of(results[0]).literal(0));
                if self.needs_mode {
                    first.text = format!("dvm_leave_{}(mode, {first})", first.ty.held_as());
                }
                format!("return {};", signature::leave(results[0], &first))
            }
            &Op::Load { table, offset, .. } => {
                let word = Ty::Int(result.ty.bits());
                let name = define_table(&self.body.tables[table], word, tables);
                let value = format!("({}){name}({})", word.in_c(), index(word, offset));
                self.assign(*result, &word.expression(value).cast(result.ty))
            }
            &Op::ReadScratch { offset } => {
                self.assign(*result, &WORD.expression(format!("scratch[{}]", index(WORD, offset))))
            }
            &Op::WriteScratch { offset } => {
                format!("scratch[{}] = {};", index(WORD, offset), operands[1])
            }
            Op::Select { is_unpredictable: true }
                if let Some(ordered) = self.less_than(instruction.operands[0], result.ty) =>
            {
                let all = Vec::from_iter(operands.iter().chain(&ordered));
                self.assign(*result, &result.ty.call(&format!("choose_{}", result.ty.name()), &all))
            }
            _ => self.assign(*result, &compute(op, result.ty, &operands)?),
        })
    }

    /// The `x` and `y` of a `condition` that is `x < y` in the float `ty`.
    fn less_than(&self, condition: Value, ty: Ty) -> Option<[Expression; 2]> {
        let source = self.body.instructions.iter().find(|earlier| earlier.result == condition)?;
        let [x, y] = match (&source.op, &source.operands[..]) {
            (Op::FloatCompare(FloatPredicate::OLT), &[x, y]) => [x, y],
            (Op::FloatCompare(FloatPredicate::OGT), &[y, x]) => [x, y],
            _ => return None,
        };
        (x.ty == ty).then(|| [x, y].map(operand))
    }

    /// Sets the phis of the block `to`, all at once, and goes there.
    fn jump(&self, from: usize, to: usize) -> String {
        let block =
            self.body.instructions.iter().skip_while(|next| next.op != Op::Label(to)).skip(1);
        let (mut saves, mut moves, mut set) = (String::new(), String::new(), Vec::new());
        for (index, phi) in block.enumerate() {
            let Op::Phi(blocks) = &phi.op else { break };
            let position = blocks.iter().position(|&block| block == from);
            let incoming = phi.operands[position.expect("a phi lists each predecessor")];
            let mut source = operand(incoming);
            set.push(phi.result);
            if set.contains(&incoming) {
                saves += &format!("{} old{index} = {source}; ", source.ty.in_c());
                source.text = format!("old{index}");
            }
            moves += &(self.assign(phi.result, &source) + " ");
        }
        let copies = if saves.is_empty() { moves } else { format!("{{ {saves}{moves}}} ") };
        format!("{copies}goto block{to};")
    }
}

/// Defines a table as a function of the index of a `word`, since pointers would need OpenCL's address
/// spaces. Returns its name, which depends on its contents alone, so that functions share it.
fn define_table(Table { bytes, .. }: &Table, word: Ty, tables: &mut Tables) -> String {
    let mut hasher = DefaultHasher::new();
    (bytes, word.bits()).hash(&mut hasher);
    let name = format!("dvm_table_{:016x}", hasher.finish());
    tables.entry(name.clone()).or_insert_with(|| {
        let literal = |bytes: &[u8]| {
            word.literal(bytes.iter().rfold(0, |high, &byte| high << 8 | u64::from(byte))).text
                + ","
        };
        let words: Vec<String> = bytes.chunks(word.bits() as usize / 8).map(literal).collect();
        let lines: String =
            words.chunks(8).map(|line| format!("    {}\n", line.join(" "))).collect();
        let head = format!("dvm_u{}, {name}", word.bits());
        format!("DVM_TABLE_START({head})\n{lines}DVM_TABLE_END({head})\n")
    });
    name
}
