define i1 @devmath.is_default_mode() alwaysinline {
  %mode = call i64 @devmath.read_mode()
  %bits = call i64 @devmath.mode_bits()
  %set = and i64 %mode, %bits
  %result = icmp eq i64 %set, 0
  ret i1 %result
}

; FPCR's FZ, RMode, FZ16, AH and FIZ.
define i64 @devmath.mode_bits() alwaysinline {
  ret i64 u0x01c80003
}

define i64 @devmath.read_mode() alwaysinline {
  %mode = call i64 asm sideeffect "mrs $0, fpcr", "=r"() #0
  ret i64 %mode
}

define void @devmath.write_mode(i64 %mode) alwaysinline {
  call void asm sideeffect "msr fpcr, $0", "r"(i64 %mode) #0
  ret void
}
