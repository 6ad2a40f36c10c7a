/* What defines a floating-point operation, rounded once, as a PTX instruction or a C expression.
 *
 * NVIDIA's compilers do not tell the preprocessor about -ftz, --use_fast_math or -fmad, and
 * apply none of them to inline PTX. */

#ifdef DVM_PTX
#if defined(__CUDACC_RTC__) || defined(__NV_CL_C_VERSION)
#define DVM_ASM asm
#else
#define DVM_ASM __asm__
#endif
#define DVM_REGISTER_f32 "f"
#define DVM_REGISTER_f64 "d"
#define DVM_REGISTER_i32 "r"
#define DVM_REGISTER_u32 "r"
#define DVM_REGISTER_i64 "l"
#define DVM_REGISTER_u64 "l"
#define DVM_BODY(R, inputs, ptx, c) { dvm_##R r; DVM_ASM(ptx : "=" DVM_REGISTER_##R(r) : inputs); return r; }
#else
#define DVM_BODY(R, inputs, ptx, c) { DVM_NO_CONTRACTION return c; }
#endif

#ifdef DVM_OPENCL
#define DVM_NO_CONTRACTION _Pragma("OPENCL FP_CONTRACT OFF")
#else
#define DVM_NO_CONTRACTION
#endif

#if defined(DVM_OPENCL) && !defined(DVM_AMDGCN)
#define DVM_MATH(name, suffix) name
#else
#define DVM_MATH(name, suffix) __builtin_##name##suffix
#endif

#define DVM_INPUTS_1(A) DVM_REGISTER_##A(a)
#define DVM_INPUTS_2(A) DVM_REGISTER_##A(a), DVM_REGISTER_##A(b)
#define DVM_INPUTS_3(A) DVM_INPUTS_2(A), DVM_REGISTER_##A(c)
#define DVM_UNARY(R, name, A, ptx, c) \
    DVM_INLINE dvm_##R name(dvm_##A a) DVM_BODY(R, DVM_REGISTER_##A(a), ptx " %0, %1;", c)
#define DVM_OPERATION(T, name, count, ptx, value) \
    DVM_INLINE dvm_##T dvm_##name##_##T(DVM_OPERANDS_##count(dvm_##T)) DVM_BODY(T, DVM_INPUTS_##count(T), ptx, value)
#define DVM_OPERANDS_1(T) T a
#define DVM_OPERANDS_2(T) T a, T b
#define DVM_OPERANDS_3(T) T a, T b, T c
#define DVM_COMPARISON(T, test, c) \
    DVM_INLINE dvm_u32 dvm_##test##_##T(dvm_##T a, dvm_##T b) DVM_BODY(u32, DVM_INPUTS_2(T), \
        "{ .reg .pred p; setp." #test "." #T " p, %1, %2; selp.u32 %0, 1, 0, p; }", (dvm_u32)(c))

/* A fence hides where a value came from, so that no product is fused with a sum: gcc does that
 * across statements and calls by default, and ignores the pragma. It costs no instruction. */
#if defined(DVM_AMDGCN)
#define DVM_FLOAT_REGISTER "+v"
#elif defined(__SSE2__)
#define DVM_FLOAT_REGISTER "+x"
#elif defined(__aarch64__)
#define DVM_FLOAT_REGISTER "+w"
#else
#define DVM_FLOAT_REGISTER "+m"
#endif
/* clang's -ffp-contract=fast overrides OpenCL's pragma too. PoCL obeys it, and a fence would cost
 * PoCL its SIMD. */
#if defined(DVM_OPENCL) && !defined(POCL_DEVICE_ADDRESS_BITS) && (defined(__SSE2__) || defined(__aarch64__)) \
    || defined(DVM_AMDGCN) || defined(DVM_CPU)
#define DVM_FENCE(x) __asm__("" : DVM_FLOAT_REGISTER(x));
#else
#define DVM_FENCE(x)
#endif

#if defined(DVM_PTX)
#define DVM_BIT_CAST(R, name, A, width) DVM_UNARY(R, name, A, "mov.b" #width, 0)
#else
#define DVM_BIT_CAST(R, name, A, width) \
    DVM_INLINE dvm_##R name(dvm_##A a) { union { dvm_##A from; dvm_##R to; } both; both.from = a; return both.to; }
#endif

/* To an integer, saturating, with 0 for NaN. `limit` is the first value that is too large. */
#define DVM_CONVERSIONS(T, I, ptx, lowest, highest, limit) \
    DVM_UNARY(T, dvm_##T##_from_##I, I, "cvt.rn." #T "." ptx, (dvm_##T)a) \
    DVM_UNARY(I, dvm_##I##_from_##T, T, "cvt.rzi." ptx "." #T, \
              a >= (dvm_##T)limit ? highest : a > (dvm_##T)(lowest) ? (dvm_##I)a : a != a ? 0 : lowest)

/* A choice that no CPU can predict, which gcc would make a branch. `choose` is one that is known to
 * be `x < y`, so that its mask need not pass through the flags. */
#if defined(DVM_GCC) && defined(__SSE2__)
#define DVM_LANE_ZERO
#define DVM_CHOICES(T, U, suffix) \
    typedef dvm_##T dvm_##T##_lanes __attribute__((vector_size(16))); \
    typedef dvm_##U dvm_##U##_lanes __attribute__((vector_size(16))); \
    DVM_INLINE dvm_##T##_lanes dvm_lanes_##T(dvm_##T a) { dvm_##T##_lanes r; __asm__("" : "=x"(r) : "0"(a)); return r; } \
    DVM_INLINE dvm_##T dvm_masked_##T(dvm_##U##_lanes mask, dvm_##T a, dvm_##T b) { \
        dvm_##U##_lanes yes = (dvm_##U##_lanes)dvm_lanes_##T(a), no = (dvm_##U##_lanes)dvm_lanes_##T(b); \
        __asm__("" : "=x"(a) : "0"(no ^ ((yes ^ no) & mask))); \
        return a; \
    } \
    DVM_INLINE dvm_##T dvm_blend_##T(dvm_u32 is_a, dvm_##T a, dvm_##T b) { \
        dvm_##U##_lanes mask = {0 - (dvm_##U)is_a}; \
        return dvm_masked_##T(mask, a, b); \
    } \
    DVM_INLINE dvm_##T dvm_choose_##T(dvm_u32 is_a, dvm_##T a, dvm_##T b, dvm_##T x, dvm_##T y) { \
        return (void)is_a, dvm_masked_##T((dvm_##U##_lanes)__builtin_ia32_cmplt##suffix(dvm_lanes_##T(x), dvm_lanes_##T(y)), a, b); \
    }
#else
#define DVM_CHOICES(T, U, suffix) \
    DVM_INLINE dvm_##T dvm_blend_##T(dvm_u32 is_a, dvm_##T a, dvm_##T b) { return is_a ? a : b; } \
    DVM_INLINE dvm_##T dvm_choose_##T(dvm_u32 is_a, dvm_##T a, dvm_##T b, dvm_##T x, dvm_##T y) { \
        return (void)x, (void)y, is_a ? a : b; \
    }
#endif

#define DVM_FLOAT(T, U, width) \
    DVM_BIT_CAST(T, dvm_as_##T, U, width) \
    DVM_BIT_CAST(U, dvm_bits_##T, T, width) \
    DVM_INLINE dvm_##T dvm_fence_##T(dvm_##T a) { DVM_FENCE(a) return a; } \
    DVM_COMPARISON(T, eq, a == b) \
    DVM_COMPARISON(T, ne, a < b || a > b) \
    DVM_COMPARISON(T, lt, a < b) \
    DVM_COMPARISON(T, le, a <= b) \
    DVM_COMPARISON(T, nan, a != a || b != b) \
    DVM_CONVERSIONS(T, i32, "s32", -0x7fffffff - 1, 0x7fffffff, 2147483648.0f) \
    DVM_CONVERSIONS(T, u32, "u32", 0, 0xffffffffu, 4294967296.0f) \
    DVM_CONVERSIONS(T, i64, "s64", -(dvm_i64)(~(dvm_u64)0 >> 1) - 1, (dvm_i64)(~(dvm_u64)0 >> 1), 9223372036854775808.0f) \
    DVM_CONVERSIONS(T, u64, "u64", 0, ~(dvm_u64)0, 18446744073709551616.0f)

DVM_FLOAT(f32, u32, 32)
DVM_CHOICES(f32, u32, ss)

#ifdef DEVMATH_HAS_F64
DVM_FLOAT(f64, u64, 64)
DVM_CHOICES(f64, u64, sd)
DVM_UNARY(f64, dvm_f64_from_f32, f32, "cvt.f64.f32", (dvm_f64)a)
DVM_UNARY(f32, dvm_f32_from_f64, f64, "cvt.rn.f32.f64", (dvm_f32)a)
#endif

#if defined(DVM_OPENCL)
DVM_INLINE dvm_u32 dvm_clz_32(dvm_u32 a) { return clz(a); }
DVM_INLINE dvm_u64 dvm_clz_64(dvm_u64 a) { return clz(a); }
#elif defined(DVM_PTX) && (defined(__NVCC__) || defined(__CUDACC_RTC__))
DVM_INLINE dvm_u32 dvm_clz_32(dvm_u32 a) { return (dvm_u32)__clz((int)a); }
DVM_INLINE dvm_u64 dvm_clz_64(dvm_u64 a) { return (dvm_u64)__clzll((long long)a); }
#else
DVM_INLINE dvm_u32 dvm_clz_32(dvm_u32 a) { return a ? (dvm_u32)__builtin_clz(a) : 32; }
DVM_INLINE dvm_u64 dvm_clz_64(dvm_u64 a) { return a ? (dvm_u64)__builtin_clzll(a) : 64; }
#endif
