//! Read-only views of LLVM's values and types.
//!
//! inkwell's typed wrappers cannot hold a `bfloat` or a constant expression, so this reads through
//! the C interface. Each `unsafe` call is sound because the lifetime keeps the module alive, and
//! because the kind of value that the call needs is asserted first.

use anyhow::{Context, Result, bail, ensure};
use devmath::Type;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::{LLVMTypeRef, LLVMValueRef};
use inkwell::llvm_sys::target::{self, LLVMTargetDataRef};
use inkwell::llvm_sys::{LLVMOpcode, LLVMTypeKind, LLVMValueKind};
use inkwell::module::Module;
use inkwell::values::{AsValueRef, FunctionValue, GlobalValue};
use std::ffi::CStr;
use std::fmt;
use std::marker::PhantomData;

/// The type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    Int(u32),
    F16,
    Bf16,
    F32,
    F64,
    Pointer,
    Void,
    /// A float of this many bits with a flag, which one of AMD's intrinsics returns.
    Flagged(u32),
}

impl Ty {
    pub const BOOL: Ty = Ty::Int(1);

    /// The type that LLVM passes a `ty` as. A `bool` is OpenCL's `int`.
    pub fn of(ty: Type) -> Ty {
        match ty {
            Type::F16 => Ty::F16,
            Type::Bf16 => Ty::Bf16,
            Type::F32 => Ty::F32,
            Type::F64 => Ty::F64,
            Type::Bool => Ty::Int(32),
            _ => Ty::Int(ty.bits()),
        }
    }

    fn float(self) -> Option<Type> {
        Type::ALL.iter().copied().find(|&ty| ty.is_float() && Ty::of(ty) == self)
    }

    pub fn is_float(self) -> bool {
        self.float().is_some()
    }

    /// The width of a number.
    pub fn bits(self) -> u32 {
        if let Ty::Int(bits) = self { bits } else { self.float().map_or(0, Type::bits) }
    }

    pub fn fraction_bits(self) -> u32 {
        self.float().and_then(Type::precision).expect("this is a float") - 1
    }

    /// The integer with these `bits`.
    pub fn signed(self, bits: u64) -> i64 {
        (bits << (64 - self.bits())) as i64 >> (64 - self.bits())
    }

    /// Its constraint in inline PTX.
    pub fn ptx_register(self) -> char {
        match (self, self.bits()) {
            (Ty::F32, _) => 'f',
            (Ty::F64, _) => 'd',
            (_, 1) => 'b',
            (_, 16) => 'h',
            (_, 32) => 'r',
            _ => 'l',
        }
    }
}

/// As LLVM writes it.
impl fmt::Display for Ty {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Ty::Int(bits) => write!(out, "i{bits}"),
            Ty::F16 => write!(out, "half"),
            Ty::Bf16 => write!(out, "bfloat"),
            Ty::F32 => write!(out, "float"),
            Ty::F64 => write!(out, "double"),
            Ty::Pointer => write!(out, "ptr"),
            Ty::Void => write!(out, "void"),
            Ty::Flagged(bits) => {
                write!(out, "{{ {}, i1 }}", if bits == 32 { Ty::F32 } else { Ty::F64 })
            }
        }
    }
}

/// LLVM's word for an opcode or a predicate.
pub fn spelling(constant: impl fmt::Debug) -> String {
    format!("{constant:?}")
        .trim_start_matches("LLVM")
        .trim_start_matches("Predicate")
        .to_lowercase()
}

/// An instruction, constant, argument or block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node<'m> {
    raw: LLVMValueRef,
    layout: LLVMTargetDataRef,
    module: PhantomData<&'m ()>,
}

/// Calls LLVM's C interface.
macro_rules! llvm {
    ($call:expr) => {
        // SAFETY: see the head of this file.
        unsafe { $call }
    };
}

impl<'m> Node<'m> {
    pub fn of_function(module: &'m Module, function: FunctionValue) -> Self {
        Node::of_global(module, function.as_global_value())
    }

    pub fn of_global(module: &'m Module, global: GlobalValue) -> Self {
        let layout = llvm!(target::LLVMGetModuleDataLayout(module.as_mut_ptr()));
        Node { raw: global.as_value_ref(), layout, module: PhantomData }
    }

    fn beside(self, raw: LLVMValueRef) -> Self {
        assert!(!raw.is_null());
        Node { raw, ..self }
    }

    fn expect(self, kind: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef) -> LLVMValueRef {
        assert!(!llvm!(kind(self.raw)).is_null(), "{} is another kind of value", self.text());
        self.raw
    }

    pub fn kind(self) -> LLVMValueKind {
        llvm!(LLVMGetValueKind(self.raw))
    }

    /// The operation of an instruction or a constant expression.
    pub fn opcode(self) -> Option<LLVMOpcode> {
        match self.kind() {
            LLVMValueKind::LLVMInstructionValueKind => {
                Some(llvm!(LLVMGetInstructionOpcode(self.raw)))
            }
            LLVMValueKind::LLVMConstantExprValueKind => Some(llvm!(LLVMGetConstOpcode(self.raw))),
            _ => None,
        }
    }

    /// As LLVM prints it.
    pub fn text(self) -> String {
        let message = llvm!(LLVMPrintValueToString(self.raw));
        let text = llvm!(CStr::from_ptr(message)).to_string_lossy().trim().to_owned();
        llvm!(LLVMDisposeMessage(message));
        text
    }

    pub fn name(self) -> String {
        llvm!(CStr::from_ptr(LLVMGetValueName2(self.raw, &mut 0))).to_string_lossy().into_owned()
    }

    fn raw_type(self) -> LLVMTypeRef {
        llvm!(LLVMTypeOf(self.raw))
    }

    fn is_of(self, kind: LLVMTypeKind) -> bool {
        llvm!(LLVMGetTypeKind(self.raw_type())) == kind
    }

    pub fn ty(self) -> Result<Ty> {
        use LLVMTypeKind::*;
        Ok(match llvm!(LLVMGetTypeKind(self.raw_type())) {
            LLVMIntegerTypeKind => match llvm!(LLVMGetIntTypeWidth(self.raw_type())) {
                bits @ ..=64 => Ty::Int(bits),
                _ => bail!("it has an integer of over 64 bits"),
            },
            LLVMHalfTypeKind => Ty::F16,
            LLVMBFloatTypeKind => Ty::Bf16,
            LLVMFloatTypeKind => Ty::F32,
            LLVMDoubleTypeKind => Ty::F64,
            LLVMPointerTypeKind => Ty::Pointer,
            LLVMVoidTypeKind => Ty::Void,
            _ if self.opcode() == Some(LLVMOpcode::LLVMCall)
                && self.callee().0 == "llvm.amdgcn.div.scale" =>
            {
                Ty::Flagged(self.operands()[0].ty()?.bits())
            }
            _ => bail!("it has a value that is not a scalar"),
        })
    }

    fn any_of(self, ty: LLVMTypeRef) -> Self {
        self.beside(llvm!(LLVMGetUndef(ty)))
    }

    /// The type that a function returns.
    pub fn result(self) -> Result<Ty> {
        let function = llvm!(LLVMGlobalGetValueType(self.expect(LLVMIsAFunction)));
        self.any_of(llvm!(LLVMGetReturnType(function))).ty()
    }

    /// The type that a `getelementptr` steps over.
    pub fn element(self) -> Result<Ty> {
        self.any_of(llvm!(LLVMGetGEPSourceElementType(self.expect(LLVMIsAGetElementPtrInst)))).ty()
    }

    pub fn address_space(self) -> u64 {
        assert!(self.is_of(LLVMTypeKind::LLVMPointerTypeKind));
        llvm!(LLVMGetPointerAddressSpace(self.raw_type())).into()
    }

    /// Those of inline assembly.
    pub fn constraints(self) -> String {
        let text = llvm!(LLVMGetInlineAsmConstraintString(self.expect(LLVMIsAInlineAsm), &mut 0));
        llvm!(CStr::from_ptr(text)).to_string_lossy().into()
    }

    pub fn operands(self) -> Vec<Self> {
        let user = self.expect(LLVMIsAUser);
        let operand = |index| self.beside(llvm!(LLVMGetOperand(user, index as u32)));
        (0..llvm!(LLVMGetNumOperands(user))).map(operand).collect()
    }

    /// The symbol that a call names, or the text of its inline assembly.
    pub fn callee_symbol(self) -> String {
        let callee = self.beside(llvm!(LLVMGetCalledValue(self.expect(LLVMIsACallInst))));
        if callee.kind() != LLVMValueKind::LLVMInlineAsmValueKind {
            return callee.name();
        }
        llvm!(CStr::from_ptr(LLVMGetInlineAsmAsmString(callee.raw, &mut 0)))
            .to_string_lossy()
            .into()
    }

    /// The same without its types, such as `llvm.uadd.sat`, and the arguments.
    pub fn callee(self) -> (String, Vec<Self>) {
        let (mut name, mut arguments) = (self.callee_symbol(), self.operands());
        arguments.pop();
        let is_type = |word: &str| {
            let digits = word.trim_start_matches(['b', 'd', 'f', 'i']);
            digits.len() < word.len() && digits.bytes().all(|next| next.is_ascii_digit())
        };
        while let Some((rest, _)) = name.rsplit_once('.').filter(|(_, word)| is_type(word)) {
            name.truncate(rest.len());
        }
        (name, arguments)
    }

    pub fn users(self) -> Vec<Self> {
        let uses = linked(llvm!(LLVMGetFirstUse(self.raw)), LLVMGetNextUse);
        uses.map(|used| self.beside(llvm!(LLVMGetUser(used)))).collect()
    }

    pub fn parameters(self) -> Vec<Self> {
        let function = self.expect(LLVMIsAFunction);
        let parameter = |index| self.beside(llvm!(LLVMGetParam(function, index)));
        (0..llvm!(LLVMCountParams(function))).map(parameter).collect()
    }

    pub fn blocks(self) -> Vec<Self> {
        let first = llvm!(LLVMGetFirstBasicBlock(self.expect(LLVMIsAFunction)));
        linked(first, LLVMGetNextBasicBlock)
            .map(|block| self.beside(llvm!(LLVMBasicBlockAsValue(block))))
            .collect()
    }

    pub fn instructions(self) -> Vec<Self> {
        let block = llvm!(LLVMValueAsBasicBlock(self.expect(LLVMIsABasicBlock)));
        let first = llvm!(LLVMGetFirstInstruction(block));
        linked(first, LLVMGetNextInstruction).map(|raw| self.beside(raw)).collect()
    }

    /// Where a terminator can go: a branch's true side or a switch's default comes first.
    pub fn successors(self) -> Vec<Self> {
        let end = self.expect(LLVMIsATerminatorInst);
        let successor = |index| llvm!(LLVMBasicBlockAsValue(LLVMGetSuccessor(end, index)));
        (0..llvm!(LLVMGetNumSuccessors(end))).map(|index| self.beside(successor(index))).collect()
    }

    /// The values for which a switch goes to each successor but the first. Others have none.
    pub fn cases(self) -> Vec<Self> {
        let is_switch = self.opcode() == Some(LLVMOpcode::LLVMSwitch);
        let successors = if is_switch { self.successors().len() as u32 } else { 0 };
        (1..successors).map(|it| self.beside(llvm!(LLVMGetSwitchCaseValue(self.raw, it)))).collect()
    }

    /// Where each operand of a phi comes from.
    pub fn incoming_blocks(self) -> Vec<Self> {
        let phi = self.expect(LLVMIsAPHINode);
        let from =
            |index| self.beside(llvm!(LLVMBasicBlockAsValue(LLVMGetIncomingBlock(phi, index))));
        (0..llvm!(LLVMCountIncoming(phi))).map(from).collect()
    }

    pub fn integer_predicate(self) -> inkwell::IntPredicate {
        llvm!(LLVMGetICmpPredicate(self.expect(LLVMIsAICmpInst))).into()
    }

    pub fn float_predicate(self) -> inkwell::FloatPredicate {
        llvm!(LLVMGetFCmpPredicate(self.expect(LLVMIsAFCmpInst))).into()
    }

    /// The field that an `extractvalue` reads.
    pub fn field(self) -> u32 {
        llvm!(*LLVMGetIndices(self.expect(LLVMIsAExtractValueInst)))
    }

    /// Whether the source marks this select's condition as one that a CPU cannot predict.
    pub fn is_unpredictable(self) -> bool {
        self.text().contains(", !unpredictable ")
    }

    /// The alignment of a load, a store, a local array or a table.
    pub fn alignment(self) -> u64 {
        use LLVMOpcode::*;
        assert!(
            matches!(self.opcode(), Some(LLVMLoad | LLVMStore | LLVMAlloca)) || self.is_global()
        );
        llvm!(LLVMGetAlignment(self.raw)).max(1).into()
    }

    fn is_global(self) -> bool {
        self.kind() == LLVMValueKind::LLVMGlobalVariableValueKind
    }

    fn size_of(self, ty: LLVMTypeRef) -> u64 {
        llvm!(target::LLVMABISizeOfType(self.layout, ty))
    }

    /// The size of an `alloca`.
    pub fn allocated_bytes(self) -> Result<u64> {
        let ty = llvm!(LLVMGetAllocatedType(self.expect(LLVMIsAAllocaInst)));
        let count = self.operands()[0].constant()?.context("its size is not a constant")?;
        Ok(count * self.size_of(ty))
    }

    /// Each index of a `getelementptr`, with its stride in bytes.
    pub fn indices(self) -> Result<Vec<(Self, u64)>> {
        assert_eq!(self.opcode(), Some(LLVMOpcode::LLVMGetElementPtr));
        let mut ty = llvm!(LLVMGetGEPSourceElementType(self.raw));
        let mut indices = Vec::new();
        for &index in &self.operands()[1..] {
            if !indices.is_empty() {
                let is_array = llvm!(LLVMGetTypeKind(ty)) == LLVMTypeKind::LLVMArrayTypeKind;
                ensure!(is_array, "a table is indexed by field");
                ty = llvm!(LLVMGetElementType(ty));
            }
            indices.push((index, self.size_of(ty)));
        }
        Ok(indices)
    }

    pub fn is_undefined(self) -> bool {
        llvm!(LLVMIsUndef(self.raw)) != 0
    }

    /// The bits of a scalar constant. Zero stands for undef and poison.
    pub fn constant(self) -> Result<Option<u64>> {
        Ok(match self.kind() {
            _ if self.is_undefined() => Some(0),
            LLVMValueKind::LLVMConstantFPValueKind => {
                let (context, bits) =
                    (llvm!(LLVMGetTypeContext(self.raw_type())), self.ty()?.bits());
                let integer = llvm!(LLVMIntTypeInContext(context, bits));
                self.beside(llvm!(LLVMConstBitCast(self.raw, integer))).constant()?
            }
            LLVMValueKind::LLVMConstantIntValueKind => {
                self.ty()?;
                Some(llvm!(LLVMConstIntGetZExtValue(self.raw)))
            }
            _ => None,
        })
    }

    /// The contents of a constant global.
    pub fn table(self) -> Result<Vec<u8>> {
        let is_table = self.is_global() && llvm!(LLVMIsGlobalConstant(self.raw)) != 0;
        ensure!(is_table, "it does not read one constant table; choose between indices instead");
        let mut bytes = Vec::new();
        self.beside(llvm!(LLVMGetInitializer(self.raw))).append_bytes(&mut bytes)?;
        Ok(bytes)
    }

    fn append_bytes(self, bytes: &mut Vec<u8>) -> Result<()> {
        let (ty, start) = (self.raw_type(), bytes.len());
        let element = |index| self.beside(llvm!(LLVMGetAggregateElement(self.raw, index)));
        if self.is_of(LLVMTypeKind::LLVMStructTypeKind) {
            for field in 0..llvm!(LLVMCountStructElementTypes(ty)) {
                let offset = llvm!(target::LLVMOffsetOfElement(self.layout, ty, field));
                bytes.resize(start + offset as usize, 0);
                element(field).append_bytes(bytes)?;
            }
        } else if self.is_of(LLVMTypeKind::LLVMArrayTypeKind) {
            (0..llvm!(LLVMGetArrayLength2(ty)) as u32)
                .try_for_each(|index| element(index).append_bytes(bytes))?;
        } else if let Some(value) = self.constant()? {
            bytes.extend(value.to_le_bytes());
        } else {
            bail!("it reads a table of references; make that an array of numbers");
        }
        bytes.resize(start + self.size_of(ty) as usize, 0);
        Ok(())
    }
}

/// The members of one of LLVM's lists.
fn linked<T>(
    first: *mut T,
    next: unsafe extern "C" fn(*mut T) -> *mut T,
) -> impl Iterator<Item = *mut T> {
    let present = |member: *mut T| (!member.is_null()).then_some(member);
    std::iter::successors(present(first), move |&member| present(llvm!(next(member))))
}
