/* Keeps a CPU thread's rounding and flushing modes away from the functions. Each one tests the
 * mode in `dvm_enter`, and only a thread in another mode pays for setting the default. */

#if defined(DVM_CPU) && defined(__SSE2__)
/* MXCSR's flush to zero, rounding, and denormals are zero. */
#define DVM_MODE_BITS 0xe040u
typedef dvm_u32 dvm_mode;
typedef dvm_u32 dvm_words __attribute__((vector_size(16)));
typedef float dvm_floats __attribute__((vector_size(16)));
typedef char dvm_bytes __attribute__((vector_size(16)));

/* Reading MXCSR takes AMD's cores as long as a whole `exp`, so this looks at the top bit of each
 * byte of three sums. The first rounds up to a low byte of 0x80, the second rounds down to 0x7f,
 * and the third has a subnormal operand and a subnormal result. */
DVM_INLINE int dvm_is_default_mode(void) {
    dvm_words large = {0x3f80007f, 0x3f80007f, 0x00800000, 0}, small = {0x33c00000, 0x33000000, 0x80000080, 0};
    __asm__ __volatile__("" : "+x"(large));
    return __builtin_ia32_pmovmskb128((dvm_bytes)((dvm_floats)large + (dvm_floats)small)) == 0x345;
}
#define DVM_READ_MODE(mode) __asm__ __volatile__("stmxcsr %0" : "=m"(mode));
#define DVM_WRITE_MODE(mode) __asm__ __volatile__("ldmxcsr %0" : : "m"(mode));
#elif defined(DVM_CPU) && defined(__aarch64__)
/* FPCR's FZ, RMode, FZ16, AH and FIZ. */
#define DVM_MODE_BITS 0x1c80003u
typedef dvm_u64 dvm_mode;
#define DVM_READ_MODE(mode) __asm__ __volatile__("mrs %0, fpcr" : "=r"(mode));
#define DVM_WRITE_MODE(mode) __asm__ __volatile__("msr fpcr, %0" : : "r"(mode));
DVM_INLINE int dvm_is_default_mode(void) {
    dvm_mode mode;
    DVM_READ_MODE(mode)
    return (mode & DVM_MODE_BITS) == 0;
}
#else
typedef dvm_u32 dvm_mode;
#endif

#ifdef DVM_MODE_BITS
/* Returns the mode to restore, or 0. */
DVM_INLINE dvm_mode dvm_enter(void) {
    dvm_mode saved, cleared;
    if (__builtin_expect(dvm_is_default_mode(), 1)) return 0;
    DVM_READ_MODE(saved)
    cleared = saved & ~(dvm_mode)DVM_MODE_BITS;
    DVM_WRITE_MODE(cleared)
    return saved;
}
#define DVM_RESTORE(saved) if (__builtin_expect(saved != 0, 0)) { dvm_mode copy = saved; DVM_WRITE_MODE(copy) }
#define DVM_HOLD(x, constraint) __asm__ __volatile__("" : constraint(x));
#else
DVM_INLINE dvm_mode dvm_enter(void) { return 0; }
#define DVM_RESTORE(saved) (void)saved;
#define DVM_HOLD(x, constraint)
#endif

/* Whether subnormals may be flushed without our knowing. */
#if defined(DVM_MODE_BITS) || defined(DVM_PTX)
DVM_INLINE dvm_u32 dvm_may_flush(void) { return 0; }
#else
DVM_INLINE dvm_u32 dvm_may_flush(void) { return 1; }
#endif

/* Whether the estimates keep to NVIDIA's documented errors. No bits depend on it. */
#if defined(DVM_PTX)
DVM_INLINE dvm_u32 dvm_has_bounded_estimates(void) { return 1; }
#else
DVM_INLINE dvm_u32 dvm_has_bounded_estimates(void) { return 0; }
#endif

/* Whether f64 has at least half the rate of f32. Only correct rounding asks, so no bits depend on it. */
#if defined(DVM_CPU) && defined(DEVMATH_HAS_F64) || defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__) \
    || defined(__CUDA_ARCH__) && (__CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000)
DVM_INLINE dvm_u32 dvm_has_fast_f64(void) { return 1; }
#else
DVM_INLINE dvm_u32 dvm_has_fast_f64(void) { return 0; }
#endif

/* Compilers take arithmetic to be independent of the mode, but keep volatile assembly in order.
 * So holding the arguments and results keeps the arithmetic between the two changes. */
#define DVM_HOLDS(T, constraint) \
    DVM_INLINE dvm_##T dvm_hold_##T(dvm_##T a) { DVM_HOLD(a, constraint) return a; } \
    DVM_INLINE dvm_##T dvm_leave_##T(dvm_mode saved, dvm_##T a) { DVM_HOLD(a, constraint) DVM_RESTORE(saved) return a; }

DVM_HOLDS(u32, "+r")
DVM_HOLDS(u64, "+r")
DVM_HOLDS(f32, DVM_FLOAT_REGISTER)
#ifdef DEVMATH_HAS_F64
DVM_HOLDS(f64, DVM_FLOAT_REGISTER)
#endif

/* Whether the caller's own arithmetic keeps subnormals. Linking with -ffast-math can turn that
 * off for a whole process, which no compiler can see. */
DVM_INLINE int devmath_keeps_subnormals(void) {
    volatile dvm_u32 least = 1;
    return dvm_bits_f32(dvm_add_f32(dvm_as_f32(least), dvm_as_f32(least))) == 2;
}
