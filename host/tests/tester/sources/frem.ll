; LLVM's remainder instruction, which is defined as C's fmod.
define float @frem_fmod_f32(float %x, float %y) {
  %remainder = frem float %x, %y
  ret float %remainder
}

define double @frem_fmod_f64(double %x, double %y) {
  %remainder = frem double %x, %y
  ret double %remainder
}
