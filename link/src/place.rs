//! Where something is in the user's source.

use inkwell::llvm_sys::debuginfo::*;
use inkwell::llvm_sys::prelude::LLVMMetadataRef;
use inkwell::values::{AsValueRef, FunctionValue, InstructionValue};
use std::{fmt, iter, slice};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// A file and line, and then the innermost of those that were inlined there.
    Lines(Vec<(String, u32)>),
    Function(String),
}

impl Place {
    pub fn of_function(function: FunctionValue) -> Place {
        Place::Function(function.get_name().to_string_lossy().into_owned())
    }

    /// Without debug information, it is that of the instruction's `function`.
    pub fn of(instruction: InstructionValue, function: FunctionValue) -> Place {
        let present = |node: LLVMMetadataRef| (!node.is_null()).then_some(node);
        // SAFETY: the instruction is alive, each node is a location, and the name has its length.
        let mut lines: Vec<_> = unsafe {
            let own = present(LLVMInstructionGetDebugLoc(instruction.as_value_ref()));
            let line = |location| {
                let (file, mut length) = (LLVMDIScopeGetFile(LLVMDILocationGetScope(location)), 0);
                let start = LLVMDIFileGetFilename(present(file)?, &mut length);
                let name =
                    (length > 0).then(|| slice::from_raw_parts(start.cast(), length as usize))?;
                let line = Some(LLVMDILocationGetLine(location)).filter(|&line| line > 0)?;
                Some((String::from_utf8_lossy(name).into_owned(), line))
            };
            let callers =
                iter::successors(own, |&inner| present(LLVMDILocationGetInlinedAt(inner)));
            callers.filter_map(line).collect()
        };
        let Some(outermost) = lines.pop() else { return Place::of_function(function) };
        Place::Lines([outermost].into_iter().chain(lines.into_iter().next()).collect())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Lines(lines) => {
                let lines = lines.iter().map(|(file, line)| format!("{file}:{line}"));
                write!(formatter, "{}", lines.collect::<Vec<_>>().join(", in "))
            }
            Place::Function(name) => write!(formatter, "@{name}"),
        }
    }
}
