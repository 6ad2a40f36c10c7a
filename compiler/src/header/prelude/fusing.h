/* The head of a function that needs an fma or a rounding. Built for any x86-64, each of those would
 * be a call. So its body is compiled twice, and the CPU chooses. */

#if defined(DVM_CPU) && defined(__x86_64__) && !defined(__FMA__) && !defined(_MSC_VER)
#define DVM_FUSING(qualifiers, R, name, parameters, arguments) \
    DVM_INLINE R dvm_body_##name parameters; \
    static __inline__ __attribute__((target("fma"), unused)) R dvm_fused_##name parameters { \
        return dvm_body_##name arguments; \
    } \
    static __inline__ __attribute__((cold, unused)) R dvm_plain_##name parameters { return dvm_body_##name arguments; } \
    qualifiers R name parameters { \
        return __builtin_cpu_supports("fma") ? dvm_fused_##name arguments : dvm_plain_##name arguments; \
    } \
    DVM_INLINE R dvm_body_##name parameters
#else
#define DVM_FUSING(qualifiers, R, name, parameters, arguments) qualifiers R name parameters
#endif
