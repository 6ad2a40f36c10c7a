; The denormal mode is a register that the kernel sets, so a function cannot have its own. These
; checks fold away in a caller that keeps subnormals, and stop the build in one that flushes them.
; Where nothing folds, they run, and trap.
define internal void @devmath.require_subnormals.f32() #0 {
  %flushes = fcmp oeq float 0x36A0000000000000, 0.0
  call void @devmath.refuse(i1 %flushes)
  ret void
}

define internal void @devmath.require_subnormals.f64() #0 {
  %flushes = fcmp oeq double 0x0000000000000001, 0.0
  call void @devmath.refuse(i1 %flushes)
  ret void
}

define internal void @devmath.refuse(i1 %flushes) #0 {
  %is_known = call i1 @llvm.is.constant.i1(i1 %flushes)
  br i1 %flushes, label %refuse, label %accept
refuse:
  br i1 %is_known, label %now, label %later
now:
  call void asm sideeffect ".error \22devmath needs subnormals, but this kernel flushes them: build it without -fgpu-flush-denormals-to-zero or -cl-denorms-are-zero\22", ""()
  ; `devmath-link` looks for this call, which no linker can resolve.
  call void @devmath_needs_subnormals()
  ret void
later:
  call void @llvm.trap()
  unreachable
accept:
  ret void
}

declare void @devmath_needs_subnormals() nounwind
declare i1 @llvm.is.constant.i1(i1)
declare void @llvm.trap()

attributes #0 = { alwaysinline nounwind "denormal-fp-math"="dynamic,dynamic" }
