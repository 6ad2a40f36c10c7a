; The test and the bits are those of kernels/src/machine/mode.rs, which explains them.
define i1 @devmath.is_default_mode() alwaysinline {
  %large = call <4 x float> asm sideeffect "", "=x,0"(
    <4 x float> bitcast (<4 x i32> <i32 u0x3f80007f, i32 u0x3f80007f, i32 u0x00800000, i32 0> to <4 x float>)) #0
  %sums = fadd <4 x float> %large,
    bitcast (<4 x i32> <i32 u0x33c00000, i32 u0x33000000, i32 u0x80000080, i32 0> to <4 x float>)
  %bytes = bitcast <4 x float> %sums to <16 x i8>
  %tops = icmp slt <16 x i8> %bytes, zeroinitializer
  %fingerprint = bitcast <16 x i1> %tops to i16
  %result = icmp eq i16 %fingerprint, u0x0345
  ret i1 %result
}

define i64 @devmath.mode_bits() alwaysinline {
  ret i64 u0xe040
}

define i64 @devmath.read_mode() alwaysinline {
  %slot = alloca i32
  call void asm sideeffect "stmxcsr $0", "=*m"(ptr elementtype(i32) %slot) nounwind
  %word = load i32, ptr %slot
  %mode = zext i32 %word to i64
  ret i64 %mode
}

define void @devmath.write_mode(i64 %mode) alwaysinline {
  %slot = alloca i32
  %word = trunc i64 %mode to i32
  store i32 %word, ptr %slot
  call void asm sideeffect "ldmxcsr $0", "*m"(ptr elementtype(i32) %slot) nounwind
  ret void
}
