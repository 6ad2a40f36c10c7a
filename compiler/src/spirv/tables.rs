//! Takes a module's constant tables round `llc`.
//!
//! Its SPIR-V back end builds every global's initialiser again in each function, which for the whole
//! library takes 18 GB. So it sees the tables as imports, and their bytes go into its output here.

use anyhow::{Context, Result};
use inkwell::llvm_sys::core::LLVMSetInitializer;
use inkwell::module::{Linkage, Module};
use inkwell::values::{AsValueRef, BasicValueEnum, GlobalValue};
use std::collections::HashMap;

/// Shorter ones cost little, and may be text that `llc` reads. A longer one would not fit in an instruction.
const LENGTHS: std::ops::Range<usize> = 256..65_000;
const PREFIX: &str = "devmath.table.";

const HEADER_WORDS: usize = 5;
/// The header's word that is above every id.
const BOUND: usize = 3;
const TYPE_INT: u32 = 21;
const TYPE_POINTER: u32 = 32;
const CONSTANT: u32 = 43;
const CONSTANT_COMPOSITE: u32 = 44;
const VARIABLE: u32 = 59;
const DECORATE: u32 = 71;
const LINKAGE_ATTRIBUTES: u32 = 41;

/// The bytes of each table, whose index ends its name.
pub struct Tables(Vec<Vec<u8>>);

fn bytes_of(global: GlobalValue) -> Option<Vec<u8>> {
    let is_own = matches!(global.get_linkage(), Linkage::Internal | Linkage::Private);
    let BasicValueEnum::ArrayValue(array) = global.get_initializer()? else { return None };
    let is_table = is_own && global.is_constant() && array.is_const_string();
    let bytes = is_table.then(|| array.as_const_string())??;
    LENGTHS.contains(&bytes.len()).then(|| bytes.to_vec())
}

impl Tables {
    /// Makes the tables of `module` imports.
    pub fn take(module: &Module) -> Tables {
        let mut tables = Vec::new();
        for global in module.get_globals() {
            let Some(bytes) = bytes_of(global) else { continue };
            // SAFETY: the global is alive, and a null initialiser makes it a declaration.
            unsafe { LLVMSetInitializer(global.as_value_ref(), std::ptr::null_mut()) };
            global.set_linkage(Linkage::External);
            global.set_name(&format!("{PREFIX}{}", tables.len()));
            tables.push(bytes);
        }
        Tables(tables)
    }

    /// The table that a linkage decoration names, from the words of that name.
    fn named(&self, name: &[u32]) -> Option<&[u8]> {
        let text = name.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0);
        let text = String::from_iter(text.map(char::from));
        Some(self.0.get(text.strip_prefix(PREFIX)?.parse::<usize>().ok()?)?)
    }

    /// The SPIR-V module `binary`, with each table defined.
    pub fn restore(&self, binary: &[u8]) -> Result<Vec<u8>> {
        let words = Vec::from_iter(binary.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        let (header, mut rest) =
            words.split_at_checked(HEADER_WORDS).context("no SPIR-V header")?;
        let (mut output, mut bound) = (header.to_vec(), header[BOUND]);
        let mut emit = |opcode: u32, operands: &[u32]| {
            output.push((operands.len() as u32 + 1) << 16 | opcode);
            output.extend(operands);
        };
        let (mut imports, mut pointees, mut zero) = (HashMap::new(), HashMap::new(), 0);
        while let [first, after @ ..] = rest {
            let (opcode, count) = (first & 0xffff, (*first as usize >> 16).wrapping_sub(1));
            let operands;
            (operands, rest) = after.split_at_checked(count).context("a broken instruction")?;
            match (opcode, operands) {
                (DECORATE, [id, LINKAGE_ATTRIBUTES, name @ ..])
                    if let Some(table) = self.named(name) =>
                {
                    imports.insert(id, table);
                }
                (TYPE_INT, [byte, 8, _]) if !imports.is_empty() => {
                    emit(opcode, operands);
                    (zero, bound) = (bound, bound + 256);
                    (0..256).for_each(|value| emit(CONSTANT, &[*byte, zero + value, value]));
                }
                (TYPE_POINTER, [pointer, _, pointee]) => {
                    emit(opcode, operands);
                    pointees.insert(pointer, *pointee);
                }
                (VARIABLE, [pointer, id, storage]) if let Some(table) = imports.get(id) => {
                    let bytes = table.iter().map(|&byte| zero + u32::from(byte));
                    let array = [pointees[pointer], bound].into_iter().chain(bytes);
                    emit(CONSTANT_COMPOSITE, &Vec::from_iter(array));
                    emit(opcode, &[*pointer, *id, *storage, bound]);
                    bound += 1;
                }
                _ => emit(opcode, operands),
            }
        }
        output[BOUND] = bound;
        Ok(output.into_iter().flat_map(u32::to_le_bytes).collect())
    }
}
