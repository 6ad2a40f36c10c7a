//! A module on its way from parts to assembly.

use crate::target::{SPIRV_LAYOUT, Target};
use anyhow::{Context as _, Result, anyhow, ensure};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::context::Context;
use inkwell::llvm_sys::prelude::LLVMDiagnosticInfoRef;
use inkwell::llvm_sys::{LLVMDiagnosticHandler, LLVMDiagnosticSeverity, bit_reader, core, linker};
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::{Linkage, Module};
use inkwell::passes::PassBuilderOptions;
use inkwell::support::LLVMString;
use inkwell::targets::{FileType, TargetData, TargetMachine, TargetTriple};
use inkwell::values::{AsValueRef, FunctionValue, GlobalValue, InstructionValue};
use std::ffi::{CStr, c_void};
use std::mem::ManuallyDrop;

/// LLVM's message as an error.
pub fn error(message: LLVMString) -> anyhow::Error {
    anyhow!("{}", message.to_string_lossy().trim_end())
}

/// Does `work`, during which LLVM's warnings go to the standard error. It fails if LLVM reports an
/// error, after which LLVM itself carries on and returns broken code.
///
/// A handler that `context` already has is kept, and is given each error at once.
pub fn diagnosed<T>(context: &Context, work: impl FnOnce() -> T) -> Result<T> {
    struct Listener {
        errors: Vec<String>,
        outer: (LLVMDiagnosticHandler, *mut c_void),
    }
    extern "C" fn listen(diagnostic: LLVMDiagnosticInfoRef, listener: *mut c_void) {
        // SAFETY: the diagnostic is alive during this call, and the listener while it is installed.
        unsafe {
            let Listener { errors, outer } = &mut *listener.cast();
            match core::LLVMGetDiagInfoSeverity(diagnostic) {
                LLVMDiagnosticSeverity::LLVMDSError => {
                    errors.push(description(diagnostic));
                    outer.0.inspect(|handler| handler(diagnostic, outer.1));
                }
                LLVMDiagnosticSeverity::LLVMDSWarning => {
                    eprintln!("warning: {}", description(diagnostic));
                }
                _ => {}
            }
        }
    }
    let raw = context.raw();
    // SAFETY: the context is alive.
    let outer = unsafe {
        (core::LLVMContextGetDiagnosticHandler(raw), core::LLVMContextGetDiagnosticContext(raw))
    };
    // On the heap, so that a panic in `work` leaves no dangling handler.
    let listener = Box::into_raw(Box::new(Listener { errors: Vec::new(), outer }));
    // SAFETY: the listener is freed only after it is removed.
    let (result, errors) = unsafe {
        core::LLVMContextSetDiagnosticHandler(raw, Some(listen), listener.cast());
        let result = work();
        core::LLVMContextSetDiagnosticHandler(raw, outer.0, outer.1);
        (result, Box::from_raw(listener).errors)
    };
    ensure!(errors.is_empty(), "{}", errors.join("\n"));
    Ok(result)
}

/// The text of a diagnostic.
///
/// # Safety
///
/// `diagnostic` is alive.
pub unsafe fn description(diagnostic: LLVMDiagnosticInfoRef) -> String {
    // SAFETY: LLVM gives a C string, which is ours to free.
    unsafe {
        let message = core::LLVMGetDiagInfoDescription(diagnostic);
        let text = CStr::from_ptr(message).to_string_lossy().trim_end().to_owned();
        core::LLVMDisposeMessage(message);
        text
    }
}

/// A module for one target.
pub struct Unit<'c> {
    /// What owns the module's types and constants.
    pub context: &'c Context,
    target: Target,
    machine: TargetMachine,
    /// The module itself.
    pub module: Module<'c>,
}

impl<'c> Unit<'c> {
    /// A module made from LLVM IR text.
    pub fn parse(context: &'c Context, target: Target, ir: &str) -> Result<Self> {
        let buffer = MemoryBuffer::create_from_memory_range_copy(ir.as_bytes(), "devmath");
        let module =
            diagnosed(context, || context.create_module_from_ir(buffer))?.map_err(error)?;
        Unit::adopt(context, module, target, target.default_processor(), "")
    }

    /// A module with nothing in it yet, for the target that all of ours are optimised for.
    pub(crate) fn empty(context: &'c Context) -> Result<Self> {
        Unit::parse(context, Target::Nvptx64, "")
    }

    /// Moves `module` to a target. Without `features`, PTX has the first version that knows the
    /// processor, which the most drivers load.
    pub fn adopt(
        context: &'c Context,
        module: Module<'c>,
        target: Target,
        processor: &str,
        features: &str,
    ) -> Result<Self> {
        let unit = Unit { context, target, machine: target.machine(processor, features)?, module };
        unit.retarget(&unit.module);
        Ok(unit)
    }

    fn retarget(&self, module: &Module) {
        let layout = match self.target {
            Target::Spirv64 => TargetData::create(SPIRV_LAYOUT),
            _ => self.machine.get_target_data(),
        };
        module.set_triple(&TargetTriple::create(self.target.triple()));
        module.set_data_layout(&layout.get_data_layout());
    }

    /// Adds all of `bitcode`.
    pub fn link(&self, bitcode: &[u8]) -> Result<()> {
        let other = load_lazily(self.context, bitcode)?;
        self.absorb(other)
    }

    /// Adds what this module declares and `bitcode` defines, and reads no other body.
    pub fn link_needed(&self, bitcode: &[u8]) -> Result<()> {
        let other = load_lazily(self.context, bitcode)?;
        definitions(&other)
            .filter(|global| [Linkage::External, Linkage::WeakAny].contains(&global.get_linkage()))
            .for_each(|global| global.set_linkage(Linkage::LinkOnceODR));
        self.absorb(other)
    }

    /// inkwell's `link_in_module` would leave the context with a handler that drops every error.
    fn absorb(&self, other: Module<'c>) -> Result<()> {
        self.retarget(&other);
        let (ours, other) = (self.module.as_mut_ptr(), ManuallyDrop::new(other).as_mut_ptr());
        // SAFETY: both modules are alive, and the linker frees `other`.
        let failed = diagnosed(self.context, || unsafe { linker::LLVMLinkModules2(ours, other) })?;
        ensure!(failed == 0, "LLVM cannot link the modules");
        Ok(())
    }

    /// Lets each definition give way to one that a module already has.
    pub(crate) fn weaken(&self) {
        definitions(&self.module).for_each(|global| global.set_linkage(Linkage::WeakAny));
    }

    /// Declares `name`, so that [`Unit::link_needed`] brings it in.
    pub(crate) fn request(&self, name: &str) {
        self.module.add_function(name, self.context.void_type().fn_type(&[], false), None);
    }

    /// The function that is defined as `name`.
    pub fn function(&self, name: &str) -> Result<FunctionValue<'c>> {
        (self.module.get_function(name))
            .filter(|&function| is_defined(function))
            .with_context(|| format!("unresolved symbol {name}"))
    }

    /// Makes every definition private, except `names`.
    pub fn export_only(&self, names: &[impl AsRef<str>]) -> Result<()> {
        definitions(&self.module)
            .filter(|global| !global.get_name().to_bytes().starts_with(b"llvm."))
            .for_each(|global| global.set_linkage(Linkage::Internal));
        for name in names {
            self.function(name.as_ref())?.set_linkage(Linkage::External);
        }
        Ok(())
    }

    /// Has `function` inlined wherever it is called.
    pub(crate) fn force_inline(&self, function: FunctionValue) {
        let kind = Attribute::get_named_enum_kind_id;
        function.remove_enum_attribute(AttributeLoc::Function, kind("noinline"));
        let always = self.context.create_enum_attribute(kind("alwaysinline"), 0);
        function.add_attribute(AttributeLoc::Function, always);
    }

    /// Has every definition inlined, but for the integer routines that stand in for `f64`.
    pub fn force_inline_all(&self) {
        let is_soft = |it: FunctionValue| {
            it.get_name().to_bytes().starts_with(crate::soft::PREFIX.as_bytes())
        };
        let functions = self.module.get_functions().filter(|&it| is_defined(it) && !is_soft(it));
        functions.for_each(|function| self.force_inline(function));
    }

    /// Undoes `force_inline`.
    pub(crate) fn allow_call(&self, function: FunctionValue) {
        let always = Attribute::get_named_enum_kind_id("alwaysinline");
        function.remove_enum_attribute(AttributeLoc::Function, always);
    }

    /// Keeps each `switch` as comparisons, which GPUs predicate, instead of an indirect branch.
    pub(crate) fn forbid_jump_tables(&self, function: FunctionValue) {
        let attribute = self.context.create_string_attribute("no-jump-tables", "true");
        function.add_attribute(AttributeLoc::Function, attribute);
    }

    /// Removes the attributes that tie functions to the processor they were compiled for.
    pub fn forget_processor(&self) {
        for function in self.module.get_functions() {
            for name in ["target-cpu", "target-features", "probe-stack", "frame-pointer"] {
                function.remove_string_attribute(AttributeLoc::Function, name);
            }
            for kind in ["nonlazybind", "uwtable"].map(Attribute::get_named_enum_kind_id) {
                function.remove_enum_attribute(AttributeLoc::Function, kind);
            }
        }
    }

    /// Removes the personality routine, which rustc names even where nothing unwinds.
    fn forget_unwinding(&self) {
        for function in self.module.get_functions() {
            // SAFETY: the function is alive, and null means none.
            unsafe { core::LLVMSetPersonalityFn(function.as_value_ref(), std::ptr::null_mut()) };
        }
    }

    /// Runs a pipeline, written as for `opt -passes`.
    pub fn run(&self, passes: &str) -> Result<()> {
        self.run_with(passes, false)
    }

    /// The last optimisation of a user's module, which vectorises a CPU's code. Scalar code suits
    /// every GPU, and every consumer of the IR.
    pub fn finish(&self) -> Result<()> {
        self.run_with("default<O3>", self.target.is_cpu())
    }

    fn run_with(&self, passes: &str, vectorises: bool) -> Result<()> {
        self.module.verify().map_err(error)?;
        let options = PassBuilderOptions::create();
        options.set_loop_vectorization(vectorises);
        options.set_loop_slp_vectorization(vectorises);
        // An unrolled loop is hard to vectorise later.
        options.set_loop_unrolling(vectorises || !self.target.is_cpu());
        diagnosed(self.context, || self.module.run_passes(passes, &self.machine, options))?
            .map_err(error)
    }

    /// Optimises, and drops the local names, which hold hashes of the build's paths.
    pub(crate) fn optimise(&self) -> Result<()> {
        self.run("globaldce,default<O3>")?;
        self.forget_unwinding();
        self.run("strip,strip-dead-prototypes")
    }

    /// The module as text.
    pub fn ir(&self) -> String {
        self.module.print_to_string().to_string()
    }

    /// The module as bitcode.
    pub fn bitcode(&self) -> Vec<u8> {
        contents(&self.module.write_bitcode_to_memory())
    }

    /// Code generation changes the module, so this comes last.
    pub fn into_assembly(self) -> Result<String> {
        Ok(String::from_utf8(self.into_file(FileType::Assembly)?)?)
    }

    /// The same as an object file.
    pub fn into_object(self) -> Result<Vec<u8>> {
        self.into_file(FileType::Object)
    }

    fn into_file(self, kind: FileType) -> Result<Vec<u8>> {
        let emit = || self.machine.write_to_memory_buffer(&self.module, kind);
        Ok(contents(&diagnosed(self.context, emit)?.map_err(error)?))
    }
}

/// The buffer's bytes, without the terminator that `as_slice` counts in.
pub(crate) fn contents(buffer: &MemoryBuffer) -> Vec<u8> {
    // SAFETY: the buffer is alive.
    let length = unsafe { core::LLVMGetBufferSize(buffer.as_mut_ptr()) };
    buffer.as_slice()[..length].to_vec()
}

/// Reads the symbols of `bitcode` now, and each body when it is first needed.
pub(crate) fn load_lazily<'c>(context: &'c Context, bitcode: &[u8]) -> Result<Module<'c>> {
    let (mut module, mut message) = (std::ptr::null_mut(), std::ptr::null_mut());
    // SAFETY: the buffer is a copy, which the module owns on success. Unlike its successor,
    // this reader returns its error instead of ending the process.
    unsafe {
        let (start, name) = (bitcode.as_ptr().cast(), c"bitcode".as_ptr());
        let buffer = core::LLVMCreateMemoryBufferWithMemoryRangeCopy(start, bitcode.len(), name);
        #[allow(deprecated)]
        let failed = bit_reader::LLVMGetBitcodeModuleInContext(
            context.raw(),
            buffer,
            &mut module,
            &mut message,
        );
        ensure!(failed == 0, "unreadable bitcode: {}", CStr::from_ptr(message).to_string_lossy());
        Ok(Module::new(module))
    }
}

pub(crate) fn globals<'c>(module: &Module<'c>) -> impl Iterator<Item = GlobalValue<'c>> + use<'c> {
    module.get_functions().map(FunctionValue::as_global_value).chain(module.get_globals())
}

fn definitions<'c>(module: &Module<'c>) -> impl Iterator<Item = GlobalValue<'c>> + use<'c> {
    globals(module).filter(|global| !global.is_declaration())
}

/// Whether `function` has a body.
pub fn is_defined(function: FunctionValue) -> bool {
    function.count_basic_blocks() > 0
}

/// Every instruction of `function`.
pub fn instructions(function: FunctionValue) -> impl Iterator<Item = InstructionValue> {
    function.get_basic_block_iter().flat_map(|block| block.get_instructions())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_linker_s_errors_and_later_ones_are_returned() {
        let context = Context::create();
        let parse = |ir| Unit::parse(&context, Target::Nvptx64, ir).unwrap();
        let unsupported = "define float @f(float %x) {
              %both = call { float, float } @llvm.sincospi.f32(float %x)
              %sine = extractvalue { float, float } %both, 0
              ret float %sine
            }";
        let clash = parse(unsupported).link(&parse(unsupported).bitcode()).unwrap_err();
        assert!(clash.to_string().contains("multiply defined"), "{clash}");

        let unit = parse("");
        unit.link(&parse(unsupported).bitcode()).unwrap();
        let error = unit.into_assembly().unwrap_err();
        assert!(error.to_string().contains("sincospi"), "{error}");
    }
}
