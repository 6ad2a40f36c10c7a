; The functions whose signature or meaning is not the catalog's, with a blank line between them.
; Each `$` word depends on the width.

define void @__nv_sincos$f($float %x, ptr %sine.out, ptr %cosine.out) #0 {
  %sine = call $float @devmath_sincos_$T($float %x, ptr %cosine.out)
  store $float %sine, ptr %sine.out
  ret void
}

define void @__nv_sincospi$f($float %x, ptr %sine.out, ptr %cosine.out) #0 {
  %sine = call $float @devmath_sincospi_$T($float %x, ptr %cosine.out)
  store $float %sine, ptr %sine.out
  ret void
}

define i32 @__nv_ilogb$f($float %x) #0 {
  %exponent = call i32 @devmath_ilogb_$T($float %x)
  %nan = call i32 @devmath_isnan_$T($float %x)
  %is_nan = icmp ne i32 %nan, 0
  %result = select i1 %is_nan, i32 -2147483648, i32 %exponent
  ret i32 %result
}

define i64 @__nv_llrint$f($float %x) #2 {
  %result = call i64 @__nv_$float2ll_rn($float %x)
  ret i64 %result
}

define i64 @__nv_llround$f($float %x) #0 {
  %whole = call $float @devmath_round_$T($float %x)
  %result = call i64 @__nv_$float2ll_rz($float %whole)
  ret i64 %result
}

; The tag may choose any quiet NaN.
define $float @__nv_nan$f(ptr %tag) #2 {
  ret $float 0x7FF8000000000000
}

; A negative order gives NaN.
define $float @__nv_jn$f(i32 %n, $float %x) #0 {
  %is_negative = icmp slt i32 %n, 0
  %argument = select i1 %is_negative, $float 0x7FF8000000000000, $float %x
  %result = call $float @devmath_jn_$T(i32 %n, $float %argument)
  ret $float %result
}

define $float @__nv_yn$f(i32 %n, $float %x) #0 {
  %is_negative = icmp slt i32 %n, 0
  %argument = select i1 %is_negative, $float 0x7FF8000000000000, $float %x
  %result = call $float @devmath_yn_$T(i32 %n, $float %argument)
  ret $float %result
}

define $float @__nv_norm$f(i32 %count, ptr %sides) #0 {
  %result = call $float @devmath_norm_$T(i32 %count, ptr %sides)
  ret $float %result
}

define $float @__nv_rnorm$f(i32 %count, ptr %sides) #0 {
  %result = call $float @devmath_rnorm_$T(i32 %count, ptr %sides)
  ret $float %result
}
