; x86-64's back end calls these to round to `bfloat`, and libgcc has them only from version 13.

define weak hidden bfloat @__truncsfbf2(float %x) nounwind {
  %bits = bitcast float %x to i32
  %upper = lshr i32 %bits, 16
  %parity = and i32 %upper, 1
  %nudge = add i32 %parity, u0x7fff
  %nudged = add i32 %bits, %nudge
  %rounded = lshr i32 %nudged, 16
  %quiet = or i32 %upper, u0x40
  %is_nan = fcmp uno float %x, %x
  %chosen = select i1 %is_nan, i32 %quiet, i32 %rounded
  %word = trunc i32 %chosen to i16
  %result = bitcast i16 %word to bfloat
  ret bfloat %result
}

; Rounding to odd first makes the two roundings one.
define weak hidden bfloat @__truncdfbf2(double %x) nounwind {
  %near = fptrunc double %x to float
  %back = fpext float %near to double
  %back.size = call double @llvm.fabs.f64(double %back)
  %size = call double @llvm.fabs.f64(double %x)
  %is_beyond = fcmp ogt double %back.size, %size
  %is_inexact = fcmp one double %back, %x
  %step = zext i1 %is_beyond to i32
  %sticky = zext i1 %is_inexact to i32
  %bits = bitcast float %near to i32
  %truncated = sub i32 %bits, %step
  %odd.bits = or i32 %truncated, %sticky
  %odd = bitcast i32 %odd.bits to float
  %result = call bfloat @__truncsfbf2(float %odd)
  ret bfloat %result
}
