; The primitives that are not in the table of operations, or not as it has them.

; Out of range the conversion is poison, which the freeze turns into some harmless value.
define i32 @devmath.to_int.f32(float %x) {
  %integer = fptosi float %x to i32
  %result = freeze i32 %integer
  ret i32 %result
}

define i32 @devmath.to_int.f64(double %x) {
  %integer = fptosi double %x to i32
  %result = freeze i32 %integer
  ret i32 %result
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

define i32 @devmath.narrow.bf16(float %value, i32 %in_software) {
  ret i32 %in_software
}

; Not every back end has `llvm.minimumnum`, and `llvm.minnum` leaves zeros and signalling NaNs open.
define float @devmath.min.f32(float %x, float %y) {
  %x.bits = bitcast float %x to i32
  %x.negative = icmp slt i32 %x.bits, 0
  %less = fcmp olt float %x, %y
  %equal = fcmp oeq float %x, %y
  %y.nan = fcmp uno float %y, %y
  %wins.tie = and i1 %equal, %x.negative
  %wins = or i1 %less, %wins.tie
  %takes.x = or i1 %wins, %y.nan
  %least = select i1 %takes.x, float %x, float %y, !unpredictable !{}
  %nan = fcmp uno float %least, %least
  %result = select i1 %nan, float 0x7FF8000000000000, float %least
  ret float %result
}

define float @devmath.max.f32(float %x, float %y) {
  %minus.x = fneg float %x
  %minus.y = fneg float %y
  %least = call float @devmath.min.f32(float %minus.x, float %minus.y)
  %result = fneg float %least
  ret float %result
}

define double @devmath.min.f64(double %x, double %y) {
  %x.bits = bitcast double %x to i64
  %x.negative = icmp slt i64 %x.bits, 0
  %less = fcmp olt double %x, %y
  %equal = fcmp oeq double %x, %y
  %y.nan = fcmp uno double %y, %y
  %wins.tie = and i1 %equal, %x.negative
  %wins = or i1 %less, %wins.tie
  %takes.x = or i1 %wins, %y.nan
  %least = select i1 %takes.x, double %x, double %y, !unpredictable !{}
  %nan = fcmp uno double %least, %least
  %result = select i1 %nan, double 0x7FF8000000000000, double %least
  ret double %result
}

define double @devmath.max.f64(double %x, double %y) {
  %minus.x = fneg double %x
  %minus.y = fneg double %y
  %least = call double @devmath.min.f64(double %minus.x, double %minus.y)
  %result = fneg double %least
  ret double %result
}

define i32 @devmath.opaque(i32 %word) {
  ret i32 %word
}
