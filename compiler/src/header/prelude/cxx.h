/* What the templates of `namespace devmath` need. Each gives way to an overload that fits exactly.
 * Their parameters have our prefix, since programs define macros such as `N` and `T`. */

#if defined(DEVMATH_OVERRIDE_BUILTINS) && !defined(DVM_OPENCL)
#error "devmath: DEVMATH_OVERRIDE_BUILTINS is only for OpenCL C; call devmath::exp(x), or link libdevmath-libm"
#endif

#if defined(__cplusplus) && __cplusplus >= 201103L && !defined(DVM_OPENCL)
#define DVM_CXX
extern "C++" {
/* Their own headers may come later, or never. */
struct __half;
struct __nv_bfloat16;
struct __hip_bfloat16;

/* The header's type for another library's 16-bit float. */
template <class dvm_T> struct dvm_narrow {};
template <> struct dvm_narrow<__half> { typedef devmath_f16 type; };
template <> struct dvm_narrow<__nv_bfloat16> { typedef devmath_bf16 type; };
template <> struct dvm_narrow<__hip_bfloat16> { typedef devmath_bf16 type; };
#if defined(__FLT16_MANT_DIG__) && (defined(__clang__) || __GNUC__ >= 13 || defined(__x86_64__) && !defined(__NVCC__))
template <> struct dvm_narrow<_Float16> { typedef devmath_f16 type; };
#endif

template <class dvm_To, class dvm_From> DVM_INLINE dvm_To dvm_same_bits(const dvm_From &x) {
    dvm_To y;
    for (unsigned at = 0; at < sizeof y; at++)
        reinterpret_cast<unsigned char *>(&y)[at] = reinterpret_cast<const unsigned char *>(&x)[at];
    return y;
}

/* As in <cmath>, an integer counts as a `double` among floats. `exact` is the header's own type. */
template <class dvm_T> struct dvm_kind {};
template <> struct dvm_kind<float> { typedef float promoted; };
template <> struct dvm_kind<double> { typedef double promoted; };
#define DVM_INTEGER(T, own) template <> struct dvm_kind<T> { typedef double promoted; typedef own exact; };
#define DVM_INTEGERS(T, own) DVM_INTEGER(signed T, dvm_i##own) DVM_INTEGER(unsigned T, dvm_u##own)
DVM_INTEGERS(char, 8)
DVM_INTEGERS(short, 16)
DVM_INTEGERS(int, 32)
#if defined(__LP64__)
DVM_INTEGERS(long, 64)
#else
DVM_INTEGERS(long, 32)
#endif
DVM_INTEGERS(long long, 64)

template <class dvm_T> using dvm_promoted = typename dvm_kind<dvm_T>::promoted;
template <class dvm_X, class dvm_Y = dvm_X, class dvm_Z = dvm_X>
using dvm_real = decltype(dvm_promoted<dvm_X>() + dvm_promoted<dvm_Y>() + dvm_promoted<dvm_Z>());

/* Two integers meet in the type of their sum, unless that would take the sign from a dividend. */
template <class dvm_X, class dvm_T> struct dvm_dividing {
    static_assert(dvm_X(-1) > dvm_X(0) || dvm_T(-1) < dvm_T(0),
                  "devmath: a signed dividend by an unsigned divisor; cast one of them");
    typedef dvm_T type;
};
template <class dvm_T> using dvm_exact = typename dvm_kind<dvm_T>::exact;
template <class dvm_X, class dvm_Y>
using dvm_integer = typename dvm_dividing<dvm_X, decltype(dvm_exact<dvm_X>() + dvm_exact<dvm_Y>())>::type;
template <class dvm_X, class dvm_Y> DVM_INLINE dvm_integer<dvm_X, dvm_Y> dvm_number_of(int);
template <class dvm_X, class dvm_Y> DVM_INLINE dvm_real<dvm_X, dvm_Y> dvm_number_of(long);
template <class dvm_X, class dvm_Y> using dvm_number = decltype(dvm_number_of<dvm_X, dvm_Y>(0));
}
#endif
