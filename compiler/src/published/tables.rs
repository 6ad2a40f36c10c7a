//! Constant tables, moved to the target's address space and read through typed pointers.
//!
//! A function touches no memory but its tables and its second result. So every other pointer
//! points into a table, and can be a pointer to bytes.

use crate::Target;
use crate::llvm::{Unit, instructions};
use anyhow::{Context, Result, bail, ensure};
use inkwell::targets::TargetData;
use inkwell::types::BasicTypeEnum;
use inkwell::values::{AnyValue, BasicValue, FunctionValue, InstructionOpcode, InstructionValue};

/// The tables of one function.
pub struct Tables {
    /// What follows a type to make it a pointer into a table.
    star: String,
    space: &'static str,
    /// The name, type, typed contents and alignment of each.
    tables: Vec<(String, String, String, u32)>,
}

impl Tables {
    /// Also turns the indices of `function` into byte offsets.
    pub fn new(unit: &Unit, function: FunctionValue, target: Target) -> Result<Tables> {
        let layout = TargetData::create(&Target::Nvptx64.layout()?);
        for instruction in instructions(function).collect::<Vec<_>>() {
            match instruction.get_opcode() {
                InstructionOpcode::Alloca => bail!("a local array is indexed at run time"),
                InstructionOpcode::GetElementPtr => index_by_bytes(unit, &layout, instruction)?,
                _ => {}
            }
        }
        let mut tables = Vec::new();
        for table in unit.module.get_globals() {
            let contents = table.get_initializer().context("a table has no contents")?;
            let ty = contents.get_type().print_to_string().to_string();
            ensure!(!ty.contains("ptr"), "a table holds pointers");
            let name = format!("@{}", table.get_name().to_string_lossy());
            let alignment = table.get_alignment().max(1);
            tables.push((name, ty, contents.print_to_string().to_string(), alignment));
        }
        let space = match target {
            Target::Amdgcn => " addrspace(4)",
            Target::Spirv64 => " addrspace(2)",
            Target::Nvptx64 | Target::Neutral => " addrspace(1)",
        };
        Ok(Tables { star: format!("{space}*"), space, tables })
    }

    /// One line for each table.
    pub fn definitions(&self) -> String {
        let definition = |(name, _, contents, alignment): &(String, String, String, u32)| {
            let contents = contents.replace(" poison", " undef");
            format!("{name} = internal{} constant {contents}, align {alignment}\n", self.space)
        };
        self.tables.iter().map(definition).collect()
    }

    /// Lines that do what `line` does, without the type `ptr`.
    pub fn type_pointers(&self, line: &str) -> String {
        let star = &self.star;
        let load = line.split_once(" = load ").and_then(|(result, rest)| {
            let (ty, rest) = rest.split_once(", ptr ")?;
            let (address, alignment) = rest.rsplit_once(", ")?;
            Some(format!(
                "{result}.at = bitcast ptr {address} to {ty}{star}
                 {result} = load {ty}, {ty}{star} {result}.at, {alignment}"
            ))
        });
        let mut text = load.as_deref().unwrap_or(line).replace(" ptr ", &format!(" i8{star} "));
        // Longer names first: the name of a duplicate table extends that of the original.
        for (index, (name, ..)) in self.tables.iter().enumerate().rev() {
            text = text.replace(name, &format!("@<{index}>"));
        }
        for (index, (name, ty, ..)) in self.tables.iter().enumerate() {
            let cast = format!("bitcast ({ty}{star} {name} to i8{star})");
            text = text.replace(&format!("@<{index}>"), &cast);
        }
        text
    }
}

fn index_by_bytes(unit: &Unit, layout: &TargetData, element: InstructionValue) -> Result<()> {
    let (builder, wide) = (unit.context.create_builder(), unit.context.i64_type());
    builder.position_before(&element);
    let mut operands = element.get_operands().flatten().filter_map(|operand| operand.value());
    let mut address = operands.next().context("an address has no base")?.into_pointer_value();
    let mut ty = element.get_gep_source_element_type().ok();
    for index in operands {
        let step = ty.context("a table is indexed by field")?;
        let mut offset =
            builder.build_int_s_extend_or_bit_cast(index.into_int_value(), wide, "")?;
        match layout.get_abi_size(&step) {
            1 => {}
            size => offset = builder.build_int_mul(offset, wide.const_int(size, false), "")?,
        }
        // SAFETY: there is one index, which any element type allows.
        address = unsafe { builder.build_gep(unit.context.i8_type(), address, &[offset], "")? };
        ty = match step {
            BasicTypeEnum::ArrayType(array) => Some(array.get_element_type()),
            _ => None,
        };
    }
    element.replace_all_uses_with(&address.as_instruction_value().context("a constant index")?);
    element.erase_from_basic_block();
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::llvm::Unit;
    use crate::{Export, Target, published};
    use inkwell::context::Context;

    fn publish(target: Target, body: &str) -> anyhow::Result<String> {
        let export = Export::all().next().unwrap();
        let ir = format!(
            "%pair = type {{ i32, i32 }}
             @words = private constant [6 x i32] [i32 9, i32 1, i32 7, i32 2, i32 5, i32 3]
             @bytes = private constant [8 x i8] c\"; ptr #1\", align 4
             define void @{}(i64 %a, i64 %b, i64 %c, ptr %out) {{
               {body}
               %word = load i32, ptr %address
               %wide = zext i32 %word to i64
               store i64 %wide, ptr %out
               ret void
             }}",
            export.entry()
        );
        let piece = Unit::parse(&Context::create(), Target::Nvptx64, &ir)?.bitcode();
        let function = published::function(export, target, &piece)?;
        Ok(published::library(target, &[&function])?.ir)
    }

    #[test]
    fn every_way_of_indexing_a_table_is_valid_on_every_target() {
        for body in [
            "%address = getelementptr inbounds %pair, ptr @words, i64 %a, i32 1",
            "%address = getelementptr i32, ptr getelementptr (i8, ptr @words, i64 8), i64 %a",
            "%is_odd = trunc i64 %a to i1
             %table = select i1 %is_odd, ptr @words, ptr @bytes
             %address = getelementptr [1 x i32], ptr %table, i64 0, i64 %a",
        ] {
            for target in Target::PUBLISHED {
                let ir = publish(target, body).unwrap();
                assert!(ir.contains("load i32, i32 addrspace("), "{ir}");
            }
        }
    }

    #[test]
    fn a_local_array_is_refused() {
        let body = "%array = alloca [4 x i32]
             %slot = getelementptr i32, ptr %array, i64 %a
             store volatile i32 1, ptr %slot
             %address = getelementptr i32, ptr %array, i64 1";
        let error = publish(Target::Nvptx64, body).unwrap_err();
        assert_eq!(error.root_cause().to_string(), "a local array is indexed at run time");
    }
}
