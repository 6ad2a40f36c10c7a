; LLVM may turn integer logic back into float instructions, which would flush as the caller does.
; It does not inline across denormal modes, so a caller that flushes gets a call, and the same bits.
; `alwaysinline` would override that.
attributes #0 = { inlinehint nounwind "denormal-fp-math"="ieee,ieee" "denormal-fp-math-f32"="ieee,ieee" }
attributes #1 = { nounwind readnone }

!nvvmir.version = !{!0}
!0 = !{i32 2, i32 0}
