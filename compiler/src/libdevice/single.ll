; The functions that libdevice has only in `float`, with a blank line between them.

define void @__nv_fast_sincosf(float %x, ptr %sine.out, ptr %cosine.out) #0 {
  %sine = call float @devmath_sincos_f32(float %x, ptr %cosine.out)
  store float %sine, ptr %sine.out
  ret void
}

; Correctly rounded. The library's result is that or a neighbour, and the midpoints beside it decide.
define float @__nv_frsqrt_rn(float %x) #0 {
  %near = call float @devmath_rsqrt_f32(float %x)
  %x.bits = bitcast float %x to i32
  %bits = bitcast float %near to i32
  %previous = sub i32 %bits, 1
  %above_upper = call i32 @is_beyond_midpoint(i32 %x.bits, i32 %bits)
  %above_lower = call i32 @is_beyond_midpoint(i32 %x.bits, i32 %previous)
  %steps = add i32 %above_upper, %above_lower
  %nearest = add i32 %previous, %steps
  %rank = sub i32 %x.bits, 1
  %is_positive_and_finite = icmp ult i32 %rank, 2139095039
  %chosen = select i1 %is_positive_and_finite, i32 %nearest, i32 %bits
  %result = bitcast i32 %chosen to float
  ret float %result
}

; 1 if 1 / sqrt(x) exceeds the midpoint m that follows the normal float y, that is if x m^2 < 1. With
; x's significand as an integer of 32 bits and m's of 25, the product is within 2^61 of a power of two
; above 2^78. So its low 64 bits are the difference.
define i32 @is_beyond_midpoint(i32 %x, i32 %y) #2 {
  %is_normal = icmp uge i32 %x, 8388608
  %with_unit = or i32 %x, 8388608
  %from_normal = shl i32 %with_unit, 8
  %significand = select i1 %is_normal, i32 %from_normal, i32 %x
  %zeros = call i32 @__nv_clz(i32 %significand)
  %shift = and i32 %zeros, 31
  %normalised = shl i32 %significand, %shift
  %wide = zext i32 %normalised to i64
  %fraction = and i32 %y, 8388607
  %doubled = shl i32 %fraction, 1
  %midpoint.narrow = or i32 %doubled, 16777217
  %midpoint = zext i32 %midpoint.narrow to i64
  %square = mul i64 %midpoint, %midpoint
  %difference = mul i64 %square, %wide
  %sign = lshr i64 %difference, 63
  %result = trunc i64 %sign to i32
  ret i32 %result
}

