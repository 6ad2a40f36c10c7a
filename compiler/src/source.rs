//! From rustc's bitcode to the library that users vendor.

use crate::llvm::Unit;
use crate::{Target, abi, audit};
use anyhow::{Context as _, Result};
use devmath::Type;
use devmath::catalog::Instance;
use inkwell::context::Context;

/// All the entry points and their dependencies, moved to a GPU target but not yet optimised.
pub struct Source {
    pub(crate) target: Target,
    pub(crate) bitcode: Vec<u8>,
}

/// Every function of the catalog under its public symbol, and nothing else.
pub struct Library {
    /// LLVM IR as text.
    pub ir: String,
    /// The same as bitcode.
    pub bitcode: Vec<u8>,
    /// The target's assembly, such as PTX.
    pub assembly: String,
}

impl Source {
    /// Joins the bitcode of `devmath-entries` and of the crates that it depends on.
    pub fn new(target: Target, crates: &[Vec<u8>]) -> Result<Source> {
        let context = Context::create();
        let unit = Unit::parse(&context, target, target.primitives())?;
        for bitcode in crates {
            unit.link(bitcode)?;
        }
        let common = Unit::parse(&context, target, include_str!("primitives/common.ll"))?;
        unit.link_needed(&common.bitcode())?;
        unit.forget_processor();
        // Unused primitives must survive until a module asks for them.
        (unit.module.get_functions())
            .filter(|function| function.get_name().to_bytes().starts_with(b"devmath."))
            .for_each(|function| function.set_linkage(inkwell::module::Linkage::External));
        // A GPU call is costly, and consumers want each function whole.
        for function in unit.module.get_functions() {
            if function.count_basic_blocks() > 0 {
                unit.force_inline(function);
            }
        }
        Ok(Source { target, bitcode: unit.bitcode() })
    }

    /// Compiles and audits the library.
    pub fn library(&self) -> Result<Library> {
        let (mut wrappers, mut exports) = (String::new(), Vec::new());
        for instance in Instance::all() {
            let (name, ty) = (instance.function.name, instance.signature.ty);
            for implementation in instance.function.implementations() {
                let symbol = instance.symbol(implementation).to_string();
                let raw = format!("raw.{name}.{implementation}.{ty}");
                wrappers += &abi::typed_from_raw(instance.signature, &symbol, &raw);
                exports.push((symbol, ty));
            }
        }

        let context = Context::create();
        let unit = Unit::parse(&context, self.target, &wrappers)?;
        unit.link_needed(&self.bitcode)?;
        unit.export_only(&exports.iter().map(|(symbol, _)| symbol).collect::<Vec<_>>())?;
        unit.optimise()?;
        audit::portable(&unit.module).context("the library fails its audit")?;
        for (symbol, _) in exports.iter().filter(|(_, ty)| *ty != Type::F64) {
            audit::free_of_f64(unit.function(symbol)?)?;
        }

        // rustc's module flags would clash with a consumer's. LLVM's C interface cannot remove
        // them, but nothing else refers to them in the text.
        let ir = unit.ir();
        let lines = ir.lines().filter(|line| !line.starts_with("!llvm."));
        let unit = Unit::parse(&context, self.target, &lines.collect::<Vec<_>>().join("\n"))?;
        Ok(Library { ir: unit.ir(), bitcode: unit.bitcode(), assembly: unit.into_assembly()? })
    }
}
