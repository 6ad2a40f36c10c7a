/* With DEVMATH_LIBRARY, a CPU's functions are those of libdevmath, and loops over them vectorise. */

#if !defined(DVM_OPENCL) && !defined(__CUDACC_RTC__)
#define DVM_ARRAYS
#ifdef __cplusplus
#define DVM_EXTERN extern "C" __attribute__((nothrow))
#else
#define DVM_EXTERN extern __attribute__((nothrow))
#endif
#endif

#ifdef DVM_LINKED
#define DVM_CONST DVM_EXTERN __attribute__((const))
#define DVM_LIST(...) __VA_ARGS__
#define DVM_PRAGMA(words) _Pragma(#words)

/* No macro of a compiler's own tells of our bitcode, or of -fopenmp-simd. */
#if !defined(__x86_64__) && !defined(__aarch64__) || defined(__clang__) && !defined(DEVMATH_CLANG_BITCODE)
#define DVM_VECTOR(T, name, parameters, arguments, first) DVM_CONST T name parameters;
#elif defined(__clang__) && defined(__AVX2__)
#define DVM_VECTOR(T, name, parameters, arguments, first) DVM_CONST T name parameters __asm__("dvm_256_" #name);
#elif defined(__clang__)
#define DVM_VECTOR(T, name, parameters, arguments, first) DVM_CONST T name parameters __asm__("dvm_128_" #name);
#elif defined(__x86_64__) && !defined(__AVX__) && defined(DEVMATH_OPENMP_SIMD)
/* A loop that is built for SSE2 would pass half of what the library computes at once. gcc takes
 * as many lanes as a loop's narrowest type has, so an unused argument of half the width doubles
 * them. It passes a `short` as an `int`, and keeps the conversion only if that has an operand. */
#define DVM_LANES_double omp declare simd notinbranch simdlen(4)
#define DVM_LANES_float omp declare simd notinbranch simdlen(8)
#define DVM_NARROWER_double(x) 0
#define DVM_NARROWER_float(x) (short)__extension__({ int bits; __builtin_memcpy(&bits, &x, 4); bits; })
#define DVM_EXPANDED_PRAGMA(words) DVM_PRAGMA(words)
#define DVM_VECTOR(T, name, parameters, arguments, first) \
    DVM_EXPANDED_PRAGMA(DVM_LANES_##T) \
    DVM_CONST T dvm_wide_##name(int, DVM_LIST parameters) __asm__(#name); \
    DVM_CONST T name parameters; \
    DVM_EXTERN __inline__ __attribute__((gnu_inline, always_inline)) T name parameters { \
        return dvm_wide_##name(DVM_NARROWER_##T(first), DVM_LIST arguments); \
    }
#else
#define DVM_VECTOR(T, name, parameters, arguments, first) DVM_CONST __attribute__((simd("notinbranch"))) T name parameters;
#endif
#endif
