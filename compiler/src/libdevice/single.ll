; The functions that libdevice has only in `float`, with a blank line between them.

define void @__nv_fast_sincosf(float %x, ptr %sine.out, ptr %cosine.out) #0 {
  %sine = call float @devmath_sincos_f32(float %x, ptr %cosine.out)
  store float %sine, ptr %sine.out
  ret void
}

define float @__nv_frsqrt_rn(float %x) #0 {
  %result = call float @devmath_cr_rsqrt_f32(float %x)
  ret float %result
}

