// C's fmod: the quotient is truncated, and the result has the sign of %x.
func.func @wrap(%x: f32, %y: f32) -> f32 {
  %rest = arith.remf %x, %y : f32
  return %rest : f32
}

func.func @growth(%rate: f32) -> f32 {
  %growth = math.expm1 %rate : f32
  return %growth : f32
}
