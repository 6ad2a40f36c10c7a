; Beyond an `int`, a power of 1 + d overflows or underflows unless |d| is at most 2^-20.
%distance = call $float @llvm.fabs($float %d)
%is_far = fcmp ugt $float %distance, 0x3EB0000000000000
%is_plain = or i1 %fits, %is_far
br i1 %is_plain, label %plain, label %near
plain:
%power = $0($float %a, i32 %n)
ret $float %power

; t + tail = b ln(1 + d) = b d (1 - d/2 + d^2/3 - d^3/4), within 2^-(p+7) wherever the result is finite.
near:
%high.bits = and i64 %b, -2048
%high = sitofp i64 %high.bits to $float
; That may have rounded to 2^63, half of which fits.
%half = fmul $float %high, 0.5
%half.bits = fptosi $float %half to i64
%taken.bits = shl i64 %half.bits, 1
%low.bits = sub i64 %b, %taken.bits
%low = sitofp i64 %low.bits to $float
%t = fmul $float %high, %d
%minus_t = fneg $float %t
%lost = call $float @llvm.fma($float %high, $float %d, $float %minus_t)
%rest = call $float @llvm.fma($float %low, $float %d, $float %lost)
%linear = call $float @llvm.fma($float %low, $float %d, $float %t)
%third = call $float @llvm.fma($float %d, $float -0.25, $float $third)
%second = call $float @llvm.fma($float %d, $float %third, $float -0.5)
%bend = fmul $float %d, %second
%tail = call $float @llvm.fma($float %linear, $float %bend, $float %rest)

; That is k ln 2 + r + r.low. The head is exact.
%sum = call $float @llvm.fma($float %high, $float %d, $float %tail)
%binades = fmul $float %sum, $log2_e
%k = call $float @llvm.rint($float %binades)
%minus_k = fneg $float %k
%head = call $float @llvm.fma($float %minus_k, $float $ln_2.high, $float %t)
%foot = call $float @llvm.fma($float %minus_k, $float $ln_2.low, $float %tail)
%r = fadd $float %head, %foot
%taken = fsub $float %head, %r
%r.low = fadd $float %taken, %foot

; An ULP of m = expm1(r) is at most half of one of 1 + m, so the error stays under 1 ULP.
%m = $1($float %r)
%rough = fadd $float %m, 1.0
%kept = fsub $float %rough, 1.0
%dropped = fsub $float %m, %kept
%correction = call $float @llvm.fma($float %r.low, $float %rough, $float %dropped)
%significand = fadd $float %rough, %correction

; Far out of range, k is too coarse to reduce t.
%k.size = call $float @llvm.fabs($float %k)
%is_beyond = fcmp ogt $float %k.size, 4096.0
%unsigned = select i1 %is_beyond, $float 1.0, $float %significand
%negated = fneg $float %unsigned
%signed = select i1 %is_minus, $float %negated, $float %unsigned
%k.long = fptosi $float %k to i64
%k.raised = call i64 @llvm.smax(i64 %k.long, i64 -4096)
%k.clamped = call i64 @llvm.smin(i64 %k.raised, i64 4096)
%k.int = trunc i64 %k.clamped to i32
%result = $2($float %signed, i32 %k.int)
ret $float %result
