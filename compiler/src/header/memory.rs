//! Tables, local arrays and the second result, without C pointers.
//!
//! Pointers would need OpenCL's address spaces, and casts that break C's aliasing rules. So each
//! object is an array of words, as wide as all its accesses allow, and a pointer is a number: the
//! object's place in the function's list, above [`OFFSET_BITS`] bits of offset.

use super::expression::{Expression, WORD};
use crate::ir::{Ty, Value};
use anyhow::{Context, Result, bail, ensure};
use inkwell::llvm_sys::{LLVMOpcode::*, LLVMValueKind};
use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

const OFFSET_BITS: u32 = 24;

/// The C definition of each table, by name.
pub type Tables = BTreeMap<String, String>;

struct Object<'m> {
    root: Value<'m>,
    word_bytes: u64,
    /// An array, or for a table a function of the index.
    name: String,
}

impl Object<'_> {
    fn is_table(&self) -> bool {
        self.root.kind() == LLVMValueKind::LLVMGlobalVariableValueKind
    }
}

/// The objects that one function reads and writes.
#[derive(Default)]
pub struct Memory<'m> {
    objects: Vec<Object<'m>>,
}

/// The objects that `pointer` may point into.
fn roots(pointer: Value) -> Result<Vec<Value>> {
    let (mut pending, mut seen, mut roots) = (vec![pointer], HashSet::new(), Vec::new());
    while let Some(value) = pending.pop() {
        match value.opcode() {
            _ if !seen.insert(value) || value.constant()?.is_some() => {}
            None | Some(LLVMAlloca) => roots.push(value),
            Some(LLVMGetElementPtr | LLVMAddrSpaceCast | LLVMFreeze | LLVMSelect | LLVMPHI) => {
                let operands = value.operands().into_iter();
                pending.extend(operands.filter(|operand| matches!(operand.ty(), Ok(Ty::Pointer))));
            }
            _ => bail!("it keeps a reference in memory; keep an index instead"),
        }
    }
    Ok(roots)
}

/// The widest word that divides each of `sizes`.
fn granule(sizes: &[u64]) -> u64 {
    1 << sizes.iter().fold(8, |all, size| all | size).trailing_zeros()
}

fn bytes(ty: Ty) -> u64 {
    ty.bits().div_ceil(8).into()
}

/// The bytes that a `memcpy` or `memset` can move at a time.
pub fn transfer_step(call: Value) -> Result<u64> {
    let (name, arguments) = call.intrinsic();
    let source = if name == "memset" { 8 } else { call.alignment(1) };
    Ok(granule(&[arguments[2].constant()?.unwrap_or(1) as u64, call.alignment(0), source]))
}

impl<'m> Memory<'m> {
    /// Records the accesses that `instruction` makes.
    pub fn observe(&mut self, instruction: Value<'m>) -> Result<()> {
        let operands = instruction.operands();
        let typed = |value: Value| -> Result<u64> {
            Ok(granule(&[bytes(value.ty()?), instruction.alignment(0)]))
        };
        let (pointers, word_bytes) = match instruction.opcode() {
            Some(LLVMLoad) => (&operands[..1], typed(instruction)?),
            Some(LLVMStore) => (&operands[1..], typed(operands[0])?),
            Some(LLVMCall) => match &*instruction.intrinsic().0 {
                "memset" => (&operands[..1], transfer_step(instruction)?),
                "memcpy" => (&operands[..2], transfer_step(instruction)?),
                _ => return Ok(()),
            },
            _ => return Ok(()),
        };
        pointers.iter().try_for_each(|&pointer| self.access(pointer, word_bytes))
    }

    /// Records an access through `pointer`.
    pub fn access(&mut self, pointer: Value<'m>, word_bytes: u64) -> Result<()> {
        for root in roots(pointer)? {
            match self.objects.iter_mut().find(|object| object.root == root) {
                Some(object) => object.word_bytes = object.word_bytes.min(word_bytes),
                None => {
                    let name = format!("array{}", self.objects.len());
                    self.objects.push(Object { root, word_bytes, name });
                }
            }
        }
        Ok(())
    }

    /// Defines the tables, and returns the declarations of the arrays.
    pub fn declare(&mut self, tables: &mut Tables) -> Result<String> {
        let mut declarations = String::new();
        for object in &mut self.objects {
            let word = format!("dvm_u{}", 8 * object.word_bytes);
            let size = match object.root.opcode() {
                _ if object.is_table() => {
                    object.name = define_table(&object.root.table()?, object.word_bytes, tables)?;
                    continue;
                }
                Some(_) => {
                    let count =
                        object.root.operands()[0].constant()?.context("an array's size varies")?;
                    object.root.allocated_bytes() * count as u64
                }
                // The second result.
                None => 8,
            };
            let words = size.div_ceil(object.word_bytes);
            declarations += &format!("    {word} {}[{words}] = {{0}};\n", object.name);
        }
        Ok(declarations)
    }

    fn place(&self, root: Value) -> Result<usize> {
        self.objects
            .iter()
            .position(|object| object.root == root)
            .context("an object is never accessed")
    }

    /// The pointer to the start of `root`.
    pub fn start(&self, root: Value) -> Result<Expression> {
        Ok(Ty::Pointer.constant((self.place(root)? as u128) << OFFSET_BITS))
    }

    /// For each object that `pointer` may point into: the test that it does, and the words that
    /// hold a `ty` at `address`, lowest first.
    fn words(
        &self,
        pointer: Value,
        address: &Expression,
        ty: Ty,
    ) -> Result<Vec<(Expression, Vec<Expression>)>> {
        let of_root = |root| {
            let place = self.place(root)?;
            let object @ Object { name, word_bytes, .. } = &self.objects[place];
            let word = Ty::Int(8 * *word_bytes as u32);
            let first = format!("({address} - {}) / {word_bytes}u", self.start(root)?);
            let words = (0..bytes(ty) / word_bytes).map(|index| match object.is_table() {
                true => word.of(format!("{name}({first} + {index}u)")),
                false => word.of(format!("{name}[{first} + {index}u]")),
            });
            let object_number = address.lshr(&WORD.constant(OFFSET_BITS.into()));
            Ok((object_number.equals(&WORD.constant(place as u128)), words.collect()))
        };
        roots(pointer)?.into_iter().map(of_root).collect()
    }

    pub fn load(&self, pointer: Value, address: &Expression, ty: Ty) -> Result<Expression> {
        let join = |words: &[Expression]| {
            let parts = words.iter().zip(0..).map(|(word, index)| {
                let part = word.ty.of(format!("({}){word}", word.ty.in_c())).resize(ty.bits());
                if index == 0 {
                    part
                } else {
                    part.shl(&part.like((index * word.ty.bits()).into()))
                }
            });
            parts.reduce(|low, high| low.or(&high)).expect("a value has a word")
        };
        let choices = self.words(pointer, address, ty)?;
        let ((_, last), others) =
            choices.split_last().context("it reads through a null pointer")?;
        Ok(others
            .iter()
            .fold(join(last), |rest, (test, words)| test.select(&join(words), &rest))
            .cast(ty))
    }

    /// The statements that store `value`.
    pub fn store(
        &self,
        pointer: Value,
        address: &Expression,
        value: &Expression,
    ) -> Result<String> {
        let (choices, bits) = (self.words(pointer, address, value.ty)?, value.bits());
        let mut statements = Vec::new();
        for (test, words) in &choices {
            for (word, index) in words.iter().zip(0..) {
                let width = word.ty.bits();
                let part = bits.lshr(&bits.like((index * width).into())).resize(width);
                let guard = if choices.len() > 1 { format!("if ({test}) ") } else { String::new() };
                statements.push(format!("{guard}{word} = (dvm_u{width}){part};"));
            }
        }
        Ok(statements.join(" "))
    }
}

/// The table's name, which depends on its contents alone, so that functions share it.
fn define_table(contents: &[u8], word_bytes: u64, tables: &mut Tables) -> Result<String> {
    ensure!(contents.len() < 1 << OFFSET_BITS, "a table is too large");
    let mut hasher = DefaultHasher::new();
    (contents, word_bytes).hash(&mut hasher);
    let name = format!("dvm_table_{:016x}", hasher.finish());
    tables.entry(name.clone()).or_insert_with(|| {
        let word = Ty::Int(8 * word_bytes as u32);
        let literal = |bytes: &[u8]| {
            word.constant(bytes.iter().rfold(0, |high, &byte| high << 8 | u128::from(byte))).text
                + ","
        };
        let words: Vec<String> = contents.chunks(word_bytes as usize).map(literal).collect();
        let lines: String =
            words.chunks(8).map(|line| format!("    {}\n", line.join(" "))).collect();
        let head = format!("dvm_u{}, {name}", word.bits());
        format!("DVM_TABLE_START({head})\n{lines}DVM_TABLE_END({head})\n")
    });
    Ok(name)
}
