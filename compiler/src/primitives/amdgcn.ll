; Primitives for AMD GPUs.

define float @devmath.reciprocal.f32(float %x) {
  %result = call float @llvm.amdgcn.rcp.f32(float %x)
  ret float %result
}

define double @devmath.reciprocal.f64(double %x) {
  %result = call double @llvm.amdgcn.rcp.f64(double %x)
  ret double %result
}
