; Triton passes only numbers to a library, so a function with a second result needs this step.
; One without is called by its own name.

declare float @devmath_remquo_f32(float, float, ptr)

define float @devmath_remquo_at(float %x, float %y, i64 %address) alwaysinline {
  %global = inttoptr i64 %address to ptr addrspace(1)
  %quotient = addrspacecast ptr addrspace(1) %global to ptr
  %remainder = call float @devmath_remquo_f32(float %x, float %y, ptr %quotient)
  ret float %remainder
}
