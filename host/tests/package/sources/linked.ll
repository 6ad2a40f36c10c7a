; What devmath-link makes of C's functions of a `long long`, for contract.c.
declare double @pown(double, i64)
declare double @rootn(double, i64)
declare double @compoundn(double, i64)
declare float @compoundnf(float, i64)

define double @linked_pown(double %x, i64 %n) {
  %result = call double @pown(double %x, i64 %n)
  ret double %result
}

define double @linked_rootn(double %x, i64 %n) {
  %result = call double @rootn(double %x, i64 %n)
  ret double %result
}

define double @linked_compoundn(double %x, i64 %n) {
  %result = call double @compoundn(double %x, i64 %n)
  ret double %result
}

define float @linked_compoundnf(float %x, i64 %n) {
  %result = call float @compoundnf(float %x, i64 %n)
  ret float %result
}
