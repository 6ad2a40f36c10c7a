; Every reader replaces this call by the processor's number, and then drops the code for other processors.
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

; This asks for itself, so that sm_75 never sees the instruction even if nothing is inlined.
define internal i32 @dvm_narrow_bf16(float %value, i32 %in_software) #2 {
  %number = call i32 @__nvvm_reflect(i8* getelementptr ([12 x i8], [12 x i8]* @devmath_architecture, i32 0, i32 0))
  %has_instruction = icmp uge i32 %number, 800
  br i1 %has_instruction, label %hardware, label %software
hardware:
  %narrow = call i16 asm "cvt.rn.bf16.f32 $0, $1;", "=h,f"(float %value) #1
  %result = zext i16 %narrow to i32
  ret i32 %result
software:
  ret i32 %in_software
}

; LLVM may turn integer logic back into float instructions, which would flush as the caller does.
; It does not inline across denormal modes, so a caller that flushes gets a call, and the same bits.
; `alwaysinline` would override that.
attributes #0 = { inlinehint nounwind "denormal-fp-math"="ieee,ieee" "denormal-fp-math-f32"="ieee,ieee" }
attributes #1 = { nounwind readnone }
attributes #2 = { alwaysinline nounwind }

!nvvmir.version = !{!0}
!0 = !{i32 2, i32 0}
