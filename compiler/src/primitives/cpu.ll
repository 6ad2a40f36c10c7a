; What a CPU has in the place of the primitives that stay calls for `Target::Neutral`.

; `devmath-link` sets the default mode around each call.
define i32 @dvm_may_flush() alwaysinline {
  ret i32 0
}

define i32 @dvm_has_bounded_estimates() alwaysinline {
  ret i32 0
}

define i32 @dvm_has_fast_f64() alwaysinline {
  ret i32 1
}

define i32 @dvm_narrow_bf16(float %value, i32 %in_software) alwaysinline {
  ret i32 %in_software
}

define float @dvm_reciprocal_estimate.f32(float %x) alwaysinline {
  %result = fdiv float 1.0, %x
  ret float %result
}

define double @dvm_reciprocal_estimate.f64(double %x) alwaysinline {
  %result = fdiv double 1.0, %x
  ret double %result
}

define float @dvm_sqrt_estimate.f32(float %x) alwaysinline {
  %result = call float @llvm.sqrt.f32(float %x)
  ret float %result
}

define float @dvm_rsqrt_estimate.f32(float %x) alwaysinline {
  %root = call float @llvm.sqrt.f32(float %x)
  %result = fdiv float 1.0, %root
  ret float %result
}
