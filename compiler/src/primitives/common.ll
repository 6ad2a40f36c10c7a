; Primitives that are the same on every target.

define float @devmath.fma.f32(float %a, float %b, float %c) {
  %result = call float @llvm.fma.f32(float %a, float %b, float %c)
  ret float %result
}

define double @devmath.fma.f64(double %a, double %b, double %c) {
  %result = call double @llvm.fma.f64(double %a, double %b, double %c)
  ret double %result
}

define float @devmath.widen.f16(i16 %bits) {
  %narrow = bitcast i16 %bits to half
  %result = fpext half %narrow to float
  ret float %result
}

define i16 @devmath.narrow.f16(float %value) {
  %narrow = fptrunc float %value to half
  %result = bitcast half %narrow to i16
  ret i16 %result
}
