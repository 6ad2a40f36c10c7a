; Every reader replaces this call by the processor's number, and then drops the other first step.
@devmath_architecture = internal constant [12 x i8] c"__CUDA_ARCH\00", align 1
declare i32 @__nvvm_reflect(i8*)

define internal i32 @dvm_has_fast_f64() #2 {
  %number = call i32 @__nvvm_reflect(i8* getelementptr ([12 x i8], [12 x i8]* @devmath_architecture, i32 0, i32 0))
  %is_a100 = icmp eq i32 %number, 800
  %is_h100 = icmp eq i32 %number, 900
  %is_b200 = icmp eq i32 %number, 1000
  %is_older = or i1 %is_a100, %is_h100
  %is_fast = or i1 %is_older, %is_b200
  %result = zext i1 %is_fast to i32
  ret i32 %result
}

; LLVM may turn integer logic back into float instructions, which would flush as the caller does.
; It does not inline across denormal modes, so a caller that flushes gets a call, and the same bits.
; `alwaysinline` would override that.
attributes #0 = { inlinehint nounwind "denormal-fp-math"="ieee,ieee" "denormal-fp-math-f32"="ieee,ieee" }
attributes #1 = { nounwind readnone }
attributes #2 = { alwaysinline nounwind }

!nvvmir.version = !{!0}
!0 = !{i32 2, i32 0}
