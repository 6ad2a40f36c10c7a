/* The C spellings of division, square roots and the estimates, where they differ by device. */

/* The C library sets errno for an argument outside a function's domain, or a result out of range.
 * So it is given no such argument. */
#define DVM_INVALID(a) ((a - a) / (a - a))
#if defined(DVM_LANE_ZERO)
#define DVM_SQRT(suffix, a) DVM_SSE_SQRT##suffix(a)[0]
#define DVM_SSE_SQRT(a) __builtin_ia32_sqrtsd(dvm_lanes_f64(a))
#define DVM_SSE_SQRTf(a) __builtin_ia32_sqrtss(dvm_lanes_f32(a))
#elif defined(DVM_CPU)
#define DVM_SQRT(suffix, a) (a >= 0 ? __builtin_sqrt##suffix(a) : DVM_INVALID(a))
#else
#define DVM_SQRT(suffix, a) DVM_MATH(sqrt, suffix)(a)
#endif
#define DVM_EXP2(a) (a >= 128 ? __builtin_inff() : a <= -150 ? 0 : a < -149 ? dvm_as_f32(1) : __builtin_exp2f(a))
#define DVM_LOG2(a) (a > 0 ? __builtin_log2f(a) : a == 0 ? -__builtin_inff() : DVM_INVALID(a))
#define DVM_CIRCULAR(name, a) (__builtin_isinf(a) ? DVM_INVALID(a) : __builtin_##name##f(a))

/* On AMD GPUs, clang 15's square roots are only the hardware's estimates, whatever the flags. */
#if defined(DVM_PTX) || defined(DVM_CPU) || defined(DEVMATH_CORRECTLY_ROUNDED_DIVIDE_SQRT) && !defined(DVM_AMDGCN)
#define DVM_DIVIDE_f32(a, b) a / b
#define DVM_ROOT_f32(a) DVM_SQRT(f, a)
#else
#define DVM_DIVIDE_f32 dvm_exact_quotient
#define DVM_ROOT_f32 dvm_exact_root

/* OpenCL's may be 3 ULP off, as may HIP's, and no macro tells of the flags that decide it.
 * So these take a 25-bit estimate, which is at most 16 off, and correct it with its exact
 * remainder, which then fits in 32 bits. */

DVM_INLINE int dvm_is_finite_nonzero(dvm_f32 a) { return (dvm_bits_f32(a) & 0x7fffffff) - 1 < 0x7f7fffff; }

/* The significand of a finite nonzero number, in [2^23, 2^24), and its biased exponent. */
DVM_INLINE dvm_u32 dvm_normalise(dvm_f32 a, int *exponent) {
    dvm_u32 bits = dvm_bits_f32(a) & 0x7fffffff, shift = dvm_clz_32(bits & 0x7f800000 ? 0x800000 : bits) - 8;
    *exponent = (int)(bits << shift >> 23) - (int)shift;
    return (bits << shift & 0x7fffff) | 0x800000;
}

DVM_INLINE dvm_u32 dvm_correction(dvm_u32 remainder, dvm_f32 inverse) {
    return (dvm_u32)(int)DVM_MATH(rint, f)((dvm_f32)(int)remainder * inverse);
}

#ifdef DVM_AMDGCN
/* LLVM turns this into an exact f32 division, which no flag has loosened. */
DVM_INLINE dvm_f32 dvm_exact_quotient(dvm_f32 a, dvm_f32 b) { return (dvm_f32)((dvm_f64)a / (dvm_f64)b); }
#else
DVM_INLINE dvm_f32 dvm_exact_quotient(dvm_f32 a, dvm_f32 b) {
    dvm_u32 sign = (dvm_bits_f32(a) ^ dvm_bits_f32(b)) & 0x80000000, n, d, q, r, shift, sticky;
    dvm_f32 inverse;
    int exponent, below;
    if (!dvm_is_finite_nonzero(a) || !dvm_is_finite_nonzero(b))
        return (dvm_is_finite_nonzero(a) ? DVM_MATH(copysign, f)(1.0f, a) : a) /
               (dvm_is_finite_nonzero(b) ? DVM_MATH(copysign, f)(1.0f, b) : b);
    n = dvm_normalise(a, &exponent);
    d = dvm_normalise(b, &below);
    exponent += 127 - below - (n < d);
    n <<= n < d;
    inverse = 1.0f / (dvm_f32)d;
    q = (dvm_u32)((dvm_f32)n * inverse * 16777216.0f);
    q += dvm_correction((n << 24) - q * d, inverse);
    r = (n << 24) - q * d;
    q -= r >> 31;
    if (exponent > 254) return dvm_as_f32(sign | 0x7f800000);
    shift = exponent > 0 ? 0 : exponent > -25 ? (dvm_u32)(1 - exponent) : 26;
    sticky = (dvm_u32)(r != 0 || q >> shift << shift != q);
    q >>= shift;
    q = (q + (sticky | (q >> 1 & 1))) >> 1;
    return dvm_as_f32(sign | (q + (exponent > 0 ? (dvm_u32)(exponent - 1) << 23 : 0)));
}
#endif

DVM_INLINE dvm_f32 dvm_exact_root(dvm_f32 a) {
    dvm_u32 n, s;
    dvm_f32 root;
    int exponent;
    if (!dvm_is_finite_nonzero(a) || dvm_bits_f32(a) >> 31) return a < 0.0f ? dvm_as_f32(0x7fc00000) : a;
    n = dvm_normalise(a, &exponent);
    n <<= 2 - (exponent & 1);
    root = DVM_MATH(sqrt, f)((dvm_f32)n) * 4096.0f;
    s = (dvm_u32)root;
    s += dvm_correction((n << 24) - s * s, 0.5f / root);
    s -= ((n << 24) - s * s) >> 31;
    /* A square root is never a tie. */
    return dvm_as_f32(((s + 1) >> 1) + ((dvm_u32)(exponent + 125) >> 1 << 23));
}
#endif

#define DVM_DIVIDE_f64(a, b) a / b
#if defined(DVM_AMDGCN)
#define DVM_ROOT_f64 dvm_exact_wide_root
/* Scaling keeps the remainders normal. Two Newton steps from 23 bits leave a neighbour of the root,
 * and r is the rounded root if and only if r * before(r) < x <= r * after(r). */
DVM_INLINE dvm_f64 dvm_exact_wide_root(dvm_f64 a) {
    int is_small = dvm_bits_f64(a) >> 60 == 0;
    dvm_f64 x = __builtin_amdgcn_ldexp(a, is_small ? 512 : 0), inverse = __builtin_amdgcn_rsq(x);
    dvm_f64 root = dvm_fence_f64(x * inverse), halved = __builtin_amdgcn_ldexp(inverse, -1);
    dvm_f64 error = __builtin_fma(-root, halved, 0.5f), before, after;
    root = __builtin_fma(root, error, root);
    root = __builtin_fma(__builtin_fma(-root, root, x), __builtin_fma(halved, error, halved), root);
    before = dvm_as_f64(dvm_bits_f64(root) - 1);
    after = dvm_as_f64(dvm_bits_f64(root) + 1);
    root = __builtin_fma(-root, before, x) <= 0 ? before : __builtin_fma(-root, after, x) > 0 ? after : root;
    if (a == 0 || a == __builtin_inf()) return a;
    return a > 0 ? __builtin_amdgcn_ldexp(root, is_small ? -256 : 0) : __builtin_nan("");
}
#else
#define DVM_ROOT_f64(a) DVM_SQRT(, a)
#endif

#if defined(DVM_AMDGCN)
#define DVM_ESTIMATE(amd, opencl, c) amd
#elif defined(DVM_OPENCL)
#define DVM_ESTIMATE(amd, opencl, c) opencl
#else
#define DVM_ESTIMATE(amd, opencl, c) c
#endif

/* A Newton step brings OpenCL's reciprocal within the 1 ULP that the functions rely on. */
DVM_INLINE dvm_f32 dvm_refine_reciprocal(dvm_f32 a, dvm_f32 rough) {
#if defined(__x86_64__) || defined(__aarch64__) || defined(DVM_PTX)
    return (void)a, rough;
#else
    dvm_f32 refined = DVM_MATH(fma, f)(rough, DVM_MATH(fma, f)(-a, rough, 1.0f), rough);
    return refined == refined ? refined : rough;
#endif
}

#define DVM_RECIPROCAL_f32(a) DVM_ESTIMATE(__builtin_amdgcn_rcpf(a), dvm_refine_reciprocal(a, 1.0f / a), 1.0f / a)
#define DVM_RECIPROCAL_f64(a) DVM_ESTIMATE(__builtin_amdgcn_rcp(a), 1 / a, 1 / a)
