//! A [`Body`] as LLVM's text, in a dialect that LLVM 7 reads.

use crate::Target;
use crate::ir::{Ty, spelling};
use crate::lower::{Body, Instruction, Kind, Op, Table, Value};
use devmath::catalog::LETTERS;
use inkwell::llvm_sys::LLVMOpcode::LLVMFreeze;
use std::collections::BTreeSet;
use std::fmt;

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.kind, self.ty) {
            (Kind::Argument(index), _) => write!(out, "%{}", LETTERS[index]),
            (Kind::Local(number), _) => write!(out, "%v{number}"),
            (Kind::Undefined, _) => write!(out, "undef"),
            (Kind::Constant(bits), Ty::BOOL) => write!(out, "{}", bits == 1),
            (Kind::Constant(bits), Ty::F16) => write!(out, "0xH{bits:04X}"),
            (Kind::Constant(bits), Ty::F64) => write!(out, "0x{bits:016X}"),
            // LLVM writes a `float` as the same `double`. A conversion would change a NaN.
            (Kind::Constant(bits), Ty::F32) => match f32::from_bits(bits as u32) {
                value if value.is_nan() => {
                    write!(out, "0x{:016X}", bits >> 31 << 63 | 0x7ff << 52 | bits << 41 >> 12)
                }
                value => write!(out, "0x{:016X}", f64::from(value).to_bits()),
            },
            (Kind::Constant(bits), ty) => write!(out, "{}", ty.signed(bits)),
        }
    }
}

pub fn typed(value: &Value) -> String {
    format!("{} {value}", value.ty)
}

fn list<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    items.into_iter().map(text).collect::<Vec<_>>().join(", ")
}

/// Writes functions, and gathers the lines that they need outside them.
pub struct Printer {
    target: Target,
    /// The tables and the declarations.
    pub shared: BTreeSet<String>,
}

impl Printer {
    pub fn new(target: Target) -> Printer {
        Printer { target, shared: BTreeSet::new() }
    }

    /// The lines of `body`, in braces.
    pub fn body(&mut self, body: &Body) -> String {
        let mut text = "{\n".to_owned();
        for instruction @ Instruction { result, op, .. } in &body.instructions {
            let line = self.instruction(body, instruction);
            text += &match (op, result.ty) {
                (Op::Label(0), _) if body.scratch_words > 0 => {
                    format!("{line}\n{}", self.scratch(body.scratch_words))
                }
                (Op::Label(_), _) => format!("{line}\n"),
                (Op::Load { .. } | Op::Read { .. } | Op::ReadScratch { .. }, _) | (_, Ty::Void) => {
                    format!("  {line}\n")
                }
                _ => format!("  {result} = {line}\n"),
            };
        }
        text + "}\n"
    }

    fn instruction(
        &mut self,
        body: &Body,
        Instruction { result, op, operands }: &Instruction,
    ) -> String {
        let (ty, all) = (result.ty, list(operands, typed));
        let alike = |opcode: String| {
            format!("{opcode} {} {}", operands[0].ty, list(operands, Value::to_string))
        };
        let label = |number: &usize| format!("label %block{number}");
        match op {
            Op::Integer(opcode) => alike(spelling(opcode)),
            Op::Cast(LLVMFreeze) => format!("freeze {all}"),
            Op::Cast(opcode) => format!("{} {all} to {ty}", spelling(opcode)),
            Op::LeadingZeros => {
                self.call(&format!("llvm.ctlz.{ty}"), "", ty, &[operands[0], Ty::BOOL.constant(0)])
            }
            Op::Compare(predicate) => alike(format!("icmp {}", spelling(predicate))),
            Op::FloatCompare(predicate) => alike(format!("fcmp {}", spelling(predicate))),
            Op::Select { .. } => format!("select {all}"),
            Op::Float(row) | Op::SignBit(row) if row.llvm.starts_with("llvm.") => {
                let flags =
                    if row.is_estimate() && self.target == Target::Amdgcn { "afn " } else { "" };
                self.call(&format!("{}.f{}", row.llvm, ty.bits()), flags, ty, operands)
            }
            Op::Float(row) | Op::SignBit(row) => alike(row.llvm.to_owned()),
            &Op::Load { table, offset, alignment } => {
                self.load(*result, &body.tables[table], operands[0], [offset, alignment])
            }
            &Op::Read { argument, offset, alignment } => {
                let start = format!("{result}.start");
                let rest = read(*result, "", &start, operands[0], [offset, alignment]);
                format!("{start} = bitcast {ty}* %{} to i8*\n  {rest}", LETTERS[argument])
            }
            &Op::ReadScratch { offset } => {
                read(*result, self.private_space(), "%scratch", operands[0], [offset, 4])
            }
            &Op::WriteScratch { offset } => {
                let (space, word) = (self.private_space(), operands[1]);
                let lines = address(
                    Value { ty: word.ty, ..*result },
                    space,
                    "%scratch",
                    operands[0],
                    offset,
                );
                format!("{lines}\n  store {}, i32 {space}* {result}.at, align 4", typed(&word))
            }
            Op::Store => format!("store {all}, {}* %second.out", operands[0].ty),
            Op::Call(name) => self.call(name, "", ty, operands),
            Op::Field(field) => format!("extractvalue {all}, {field}"),
            Op::Text(text) => operands
                .iter()
                .fold(text.clone(), |text, next| text.replacen("{}", &typed(next), 1)),
            Op::Label(number) => format!("block{number}:"),
            Op::Phi(blocks) => {
                format!(
                    "phi {ty} {}",
                    list(operands.iter().zip(blocks), |(value, from)| format!(
                        "[ {value}, %block{from} ]"
                    ))
                )
            }
            Op::Branch(targets) => format!(
                "br {}",
                list(operands.iter().map(typed).chain(targets.iter().map(label)), |it| it)
            ),
            Op::Switch(targets) => {
                let cases = operands
                    .iter()
                    .zip(targets)
                    .skip(1)
                    .map(|(case, to)| format!(" {}, {}", typed(case), label(to)));
                format!(
                    "switch {}, {} [{} ]",
                    typed(&operands[0]),
                    label(&targets[0]),
                    cases.collect::<String>()
                )
            }
            Op::Return => format!("ret {all}"),
            Op::Unreachable => "unreachable".to_owned(),
        }
    }

    fn call(&mut self, name: &str, flags: &str, ty: Ty, operands: &[Value]) -> String {
        let is_intrinsic = name.starts_with("llvm.");
        if is_intrinsic {
            self.shared.insert(format!(
                "declare {ty} @{name}({})",
                list(operands, |it| it.ty.to_string())
            ));
        }
        let convention = if is_intrinsic { "" } else { self.target.convention() };
        format!("call {flags}{convention}{ty} @{name}({})", list(operands, typed))
    }

    fn private_space(&self) -> &'static str {
        if self.target == Target::Amdgcn { "addrspace(5)" } else { "" }
    }

    /// Makes `%scratch` point to the bytes of a local array.
    fn scratch(&self, words: u64) -> String {
        let (array, space) = (format!("[{words} x i32]"), self.private_space());
        let comma = if space.is_empty() { "" } else { ", " };
        format!(
            "  %words = alloca {array}, align 4{comma}{space}
  %scratch = bitcast {array} {space}* %words to i8 {space}*\n"
        )
    }

    /// A table is bytes in the target's constant memory, read through typed pointers.
    fn load(&mut self, result: Value, table: &Table, variable: Value, place: [u64; 2]) -> String {
        let space = match self.target {
            Target::Amdgcn => "addrspace(4)",
            Target::Spirv64 => "addrspace(2)",
            _ => "addrspace(1)",
        };
        let Table { name, bytes, alignment } = table;
        let array = format!("[{} x i8]", bytes.len());
        let contents: String = bytes.iter().map(|byte| format!("\\{byte:02X}")).collect();
        self.shared.insert(format!(
            "@{name} = internal {space} constant {array} c\"{contents}\", align {alignment}"
        ));
        let start = format!("bitcast ({array} {space}* @{name} to i8 {space}*)");
        read(result, space, &start, variable, place)
    }
}

/// Loads `result` from `variable` and `offset` bytes after `start`, in the address space `space`.
fn read(
    result: Value,
    space: &str,
    start: &str,
    variable: Value,
    [offset, aligned]: [u64; 2],
) -> String {
    let (lines, ty) = (address(result, space, start, variable, offset), result.ty);
    format!("{lines}\n  {result} = load {ty}, {ty} {space}* {result}.at, align {aligned}")
}

/// Makes `<value>.at` point to such a place.
fn address(value: Value, space: &str, start: &str, variable: Value, offset: u64) -> String {
    format!(
        "{value}.row = getelementptr i8, i8 {space}* {start}, {}
  {value}.byte = getelementptr i8, i8 {space}* {value}.row, i64 {}
  {value}.at = bitcast i8 {space}* {value}.byte to {} {space}*",
        typed(&variable),
        offset as i64,
        value.ty,
    )
}
