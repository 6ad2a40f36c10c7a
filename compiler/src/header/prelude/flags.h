/* Flags that would change results stop the build. Those that pass leave the bits unchanged. */

#if defined(DVM_LINKED)
/* No flag reaches the compiled library. */
#elif defined(__FAST_RELAXED_MATH__)
#error "devmath: -cl-fast-relaxed-math changes results; build without it"
#elif defined(__FAST_MATH__)
#error "devmath: -ffast-math (or -Ofast, -ffp-model=fast) changes results; build this file without it"
#elif defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__ && defined(DVM_OPENCL)
#error "devmath: -cl-finite-math-only changes results; build without it"
#elif defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "devmath: -ffinite-math-only (part of -ffast-math) changes results; build this file without it"
#elif defined(__ASSOCIATIVE_MATH__)
#error "devmath: -fassociative-math (part of -funsafe-math-optimizations and -ffast-math) changes results; build this file without it"
#elif defined(__RECIPROCAL_MATH__)
#error "devmath: -freciprocal-math (part of -funsafe-math-optimizations) changes results; build this file without it"
#elif defined(__NO_SIGNED_ZEROS__)
#error "devmath: -fno-signed-zeros (part of -funsafe-math-optimizations) changes results; build this file without it"
#elif defined(DVM_CPU) && defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ != 0 && __FLT_EVAL_METHOD__ != 16 && __FLT_EVAL_METHOD__ != 32
#error "devmath: excess precision (-mfpmath=387, -ffp-eval-method) changes results; use -msse2 -mfpmath=sse"
#elif defined(DVM_CPU) && !defined(__clang__) && __GNUC__ < 12 && defined(__GCC_IEC_559) && __GCC_IEC_559 == 0 && !defined(__STRICT_ANSI__)
#error "devmath: -funsafe-math-optimizations or one of its parts changes results; build this file without it"
#elif (defined(__clang__) || defined(DVM_GCC)) && !defined(DVM_PTX) && !defined(__NVCC__)
#define DVM_PROBE_FLAGS
#endif

/* No macro shows a pragma, or clang's other flags, so this asks the optimiser what it would assume. */
#ifdef DVM_PROBE_FLAGS
#if defined(DVM_OPENCL)
/* An OpenCL compiler reports a function that is missing by its name. */
#define DVM_REFUSAL(name, flag) void devmath_cannot_be_built_with_##name(void);
#define DVM_PROBE
#elif defined(__HIP_DEVICE_COMPILE__)
#define DVM_REFUSAL(name, flag) __attribute__((device, error("devmath: " flag " changes results"))) \
    void devmath_cannot_be_built_with_##name(void);
#define DVM_PROBE __attribute__((device))
#else
#define DVM_REFUSAL(name, flag) __attribute__((error("devmath: " flag ", or a pragma like it, changes results"))) \
    void devmath_cannot_be_built_with_##name(void);
#define DVM_PROBE
#endif
DVM_REFUSAL(freciprocal_math, "-freciprocal-math")
DVM_REFUSAL(fno_honor_nans, "-fno-honor-nans")
DVM_REFUSAL(fno_honor_infinities, "-fno-honor-infinities")
DVM_REFUSAL(cl_no_signed_zeros_or_cl_unsafe_math_optimizations, "-fno-signed-zeros")
DVM_REFUSAL(cl_denorms_are_zero, "-fgpu-flush-denormals-to-zero or -fdenormal-fp-math")

static DVM_PROBE __attribute__((used)) void dvm_probe_flags(float unknown) {
#if __clang_major__ >= 15 && !defined(DVM_OPENCL)
#pragma clang fp eval_method(source) /* devmath: -funsafe-math-optimizations, -fassociative-math, -freciprocal-math and -fapprox-func change results */
#endif
#if defined(__OPTIMIZE__) || defined(DVM_GCC)
    union { float value; dvm_u32 bits; } same, plus_zero, tiny, quotient, product;
    same.value = unknown;
    plus_zero.value = unknown + 0.0f;
    quotient.value = unknown / 3.0f;
    product.value = unknown * (1.0f / 3.0f);
    tiny.bits = 1;
    tiny.value *= 2.0f;
    if (__builtin_constant_p(__builtin_isnan(unknown))) devmath_cannot_be_built_with_fno_honor_nans();
    if (__builtin_constant_p(__builtin_isinf(unknown))) devmath_cannot_be_built_with_fno_honor_infinities();
    if (__builtin_constant_p(plus_zero.bits == same.bits))
        devmath_cannot_be_built_with_cl_no_signed_zeros_or_cl_unsafe_math_optimizations();
    if (__builtin_constant_p(quotient.bits == product.bits)) devmath_cannot_be_built_with_freciprocal_math();
    if (__builtin_constant_p(tiny.bits) && tiny.bits != 2) devmath_cannot_be_built_with_cl_denorms_are_zero();
#endif
    (void)unknown;
}
#endif

/* These undo the pragmas that the probe misses. gcc's would keep every call from being inlined, so
 * it is only for nvcc, which warns of it and passes it on. */
#if defined(DVM_GCC) && defined(__NVCC__)
#pragma GCC push_options
#pragma nv_diagnostic push
#pragma nv_diag_suppress 1675
#pragma GCC optimize("no-unsafe-math-optimizations", "no-associative-math", "no-reciprocal-math")
#pragma GCC optimize("no-finite-math-only", "signed-zeros")
#pragma nv_diagnostic pop
#elif defined(DVM_CPU) && defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__) && __clang_major__ >= 16)
#define DVM_FLOAT_CONTROL
#pragma float_control(precise, on, push)
#endif
