//! Read-only views of LLVM's values and types.
//!
//! inkwell's typed wrappers cannot hold a `bfloat` or a constant expression, so this reads through
//! the C interface. Each `unsafe` call is sound because the lifetime keeps the module alive, and
//! because the kind of value that the call needs is asserted first.

use anyhow::{Result, bail};
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::{LLVMTypeRef, LLVMValueRef};
use inkwell::llvm_sys::target::{self, LLVMTargetDataRef};
use inkwell::llvm_sys::{LLVMFastMathApproxFunc, LLVMOpcode, LLVMTypeKind, LLVMValueKind};
use inkwell::module::Module;
use inkwell::values::{AsValueRef, FunctionValue};
use std::ffi::CStr;
use std::marker::PhantomData;

/// A scalar type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ty {
    Int(u32),
    F16,
    Bf16,
    F32,
    F64,
    Pointer,
}

impl Ty {
    /// The scalar type that LLVM prints as `name`.
    pub fn named(name: &str) -> Option<Ty> {
        Some(match name {
            "half" => Ty::F16,
            "bfloat" => Ty::Bf16,
            "float" => Ty::F32,
            "double" => Ty::F64,
            _ => Ty::Int(name.strip_prefix('i')?.parse().ok()?),
        })
    }

    /// A pointer is an offset into one small object.
    pub fn bits(self) -> u32 {
        match self {
            Ty::Int(bits) => bits,
            Ty::F16 | Ty::Bf16 => 16,
            Ty::F32 | Ty::Pointer => 32,
            Ty::F64 => 64,
        }
    }
}

/// An instruction, constant, argument or block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value<'m> {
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

impl<'m> Value<'m> {
    pub fn of_function(module: &'m Module, function: FunctionValue) -> Self {
        let layout = llvm!(target::LLVMGetModuleDataLayout(module.as_mut_ptr()));
        Value { raw: function.as_value_ref(), layout, module: PhantomData }
    }

    fn beside(self, raw: LLVMValueRef) -> Self {
        assert!(!raw.is_null());
        Value { raw, ..self }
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

    pub fn is_struct(self) -> bool {
        llvm!(LLVMGetTypeKind(self.raw_type())) == LLVMTypeKind::LLVMStructTypeKind
    }

    pub fn ty(self) -> Result<Ty> {
        Ok(match llvm!(LLVMGetTypeKind(self.raw_type())) {
            LLVMTypeKind::LLVMIntegerTypeKind => {
                match llvm!(LLVMGetIntTypeWidth(self.raw_type())) {
                    bits @ ..=128 => Ty::Int(bits),
                    _ => bail!("it has an integer of over 128 bits"),
                }
            }
            LLVMTypeKind::LLVMHalfTypeKind => Ty::F16,
            LLVMTypeKind::LLVMBFloatTypeKind => Ty::Bf16,
            LLVMTypeKind::LLVMFloatTypeKind => Ty::F32,
            LLVMTypeKind::LLVMDoubleTypeKind => Ty::F64,
            LLVMTypeKind::LLVMPointerTypeKind => Ty::Pointer,
            _ => bail!("it has a value that is not a scalar"),
        })
    }

    pub fn operands(self) -> Vec<Self> {
        let user = self.expect(LLVMIsAUser);
        let operand = |index| self.beside(llvm!(LLVMGetOperand(user, index as u32)));
        (0..llvm!(LLVMGetNumOperands(user))).map(operand).collect()
    }

    /// The name of the intrinsic that this calls, such as `uadd.sat`, and its arguments.
    pub fn intrinsic(self) -> (String, Vec<Self>) {
        let mut arguments = self.operands();
        let name = arguments.pop().map(Value::name).unwrap_or_default();
        let is_type = |word: &&str| {
            let digits = word.trim_start_matches(['b', 'f', 'i', 'p']);
            digits.len() < word.len() && digits.parse::<u32>().is_ok()
        };
        let words = name.trim_start_matches("llvm.").split('.').filter(|word| !is_type(word));
        (words.collect::<Vec<_>>().join("."), arguments)
    }

    pub fn is_used(self) -> bool {
        !llvm!(LLVMGetFirstUse(self.raw)).is_null()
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

    /// The value for which a switch goes to a successor other than the first.
    pub fn case(self, successor: usize) -> Self {
        assert!((1..self.successors().len()).contains(&successor));
        self.beside(llvm!(LLVMGetSwitchCaseValue(self.expect(LLVMIsASwitchInst), successor as u32)))
    }

    /// What a phi takes from `block`.
    pub fn incoming(self, block: Self) -> Self {
        let phi = self.expect(LLVMIsAPHINode);
        let from = |&index: &u32| llvm!(LLVMBasicBlockAsValue(LLVMGetIncomingBlock(phi, index)));
        let index = (0..llvm!(LLVMCountIncoming(phi))).find(|index| from(index) == block.raw);
        self.operands()[index.expect("a phi lists each predecessor") as usize]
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

    /// Whether this has the `afn` flag, with which primitives mark an estimate.
    pub fn is_estimate(self) -> bool {
        self.kind() == LLVMValueKind::LLVMInstructionValueKind
            && llvm!(LLVMCanValueUseFastMathFlags(self.raw)) != 0
            && llvm!(LLVMGetFastMathFlags(self.raw)) & LLVMFastMathApproxFunc != 0
    }

    /// Whether the source marks this select's condition as one that a CPU cannot predict.
    pub fn is_unpredictable(self) -> bool {
        self.text().contains(", !unpredictable ")
    }

    /// The alignment of a load or store, or of a call's pointer `argument`.
    pub fn alignment(self, argument: u32) -> u64 {
        if self.opcode() != Some(LLVMOpcode::LLVMCall) {
            return llvm!(LLVMGetAlignment(self.expect(LLVMIsAInstruction))).into();
        }
        let kind = inkwell::attributes::Attribute::get_named_enum_kind_id("align");
        let attribute = llvm!(LLVMGetCallSiteEnumAttribute(self.raw, argument + 1, kind));
        if attribute.is_null() { 1 } else { llvm!(LLVMGetEnumAttributeValue(attribute)) }
    }

    fn size_of(self, ty: LLVMTypeRef) -> u64 {
        llvm!(target::LLVMABISizeOfType(self.layout, ty))
    }

    /// The size of one element of an `alloca`.
    pub fn allocated_bytes(self) -> u64 {
        self.size_of(llvm!(LLVMGetAllocatedType(self.expect(LLVMIsAAllocaInst))))
    }

    /// The offset that a `getelementptr` adds: a number of bytes, and indices with their strides.
    pub fn offsets(self) -> Result<(u64, Vec<(Self, u64)>)> {
        assert_eq!(self.opcode(), Some(LLVMOpcode::LLVMGetElementPtr));
        let mut ty = llvm!(LLVMGetGEPSourceElementType(self.raw));
        let indices = &self.operands()[1..];
        let (mut fixed, mut scaled) = (0, vec![(indices[0], self.size_of(ty))]);
        for &index in &indices[1..] {
            if llvm!(LLVMGetTypeKind(ty)) == LLVMTypeKind::LLVMStructTypeKind {
                let field = index.constant()?.expect("a field is a constant") as u32;
                fixed += llvm!(target::LLVMOffsetOfElement(self.layout, ty, field));
                ty = llvm!(LLVMStructGetTypeAtIndex(ty, field));
            } else {
                ty = llvm!(LLVMGetElementType(ty));
                scaled.push((index, self.size_of(ty)));
            }
        }
        Ok((fixed, scaled))
    }

    /// The bits of a scalar constant. Zero stands for undef and poison.
    pub fn constant(self) -> Result<Option<u128>> {
        use LLVMValueKind::*;
        Ok(match self.kind() {
            LLVMUndefValueValueKind | LLVMPoisonValueKind | LLVMConstantPointerNullValueKind => {
                Some(0)
            }
            LLVMConstantFPValueKind => {
                let context = llvm!(LLVMGetTypeContext(self.raw_type()));
                let bits = self.ty()?.bits();
                let integer = llvm!(LLVMIntTypeInContext(context, bits));
                self.beside(llvm!(LLVMConstBitCast(self.raw, integer))).constant()?
            }
            LLVMConstantIntValueKind => Some(match self.ty()?.bits() {
                ..=64 => llvm!(LLVMConstIntGetZExtValue(self.raw)).into(),
                // The C interface gives a wider value only as text.
                bits => {
                    let text = self.text();
                    let value: i128 = text.rsplit(' ').next().unwrap_or_default().parse()?;
                    value as u128 & u128::MAX >> (128 - bits)
                }
            }),
            _ => None,
        })
    }

    /// The contents of a constant global.
    pub fn table(self) -> Result<Vec<u8>> {
        let global = self.expect(LLVMIsAGlobalVariable);
        let initialiser = llvm!(LLVMGetInitializer(global));
        if initialiser.is_null() || llvm!(LLVMIsGlobalConstant(global)) == 0 {
            bail!("it uses a global that is not a constant");
        }
        let mut bytes = Vec::new();
        self.beside(initialiser).append_bytes(&mut bytes)?;
        Ok(bytes)
    }

    fn append_bytes(self, bytes: &mut Vec<u8>) -> Result<()> {
        let (ty, start) = (self.raw_type(), bytes.len());
        let element = |index| self.beside(llvm!(LLVMGetAggregateElement(self.raw, index)));
        if self.is_struct() {
            for field in 0..llvm!(LLVMCountStructElementTypes(ty)) {
                let offset = llvm!(target::LLVMOffsetOfElement(self.layout, ty, field));
                bytes.resize(start + offset as usize, 0);
                element(field).append_bytes(bytes)?;
            }
        } else if llvm!(LLVMGetTypeKind(ty)) == LLVMTypeKind::LLVMArrayTypeKind {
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
