/* What the templates of `namespace devmath` need. Each gives way to an overload that fits exactly. */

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
template <class T> struct dvm_narrow {};
template <> struct dvm_narrow<__half> { typedef devmath_f16 type; };
template <> struct dvm_narrow<__nv_bfloat16> { typedef devmath_bf16 type; };
template <> struct dvm_narrow<__hip_bfloat16> { typedef devmath_bf16 type; };
#if defined(__FLT16_MANT_DIG__) && (defined(__clang__) || __GNUC__ >= 13 || defined(__x86_64__) && !defined(__NVCC__))
template <> struct dvm_narrow<_Float16> { typedef devmath_f16 type; };
#endif

template <class To, class From> DVM_INLINE To dvm_same_bits(const From &x) {
    To y;
    for (unsigned at = 0; at < sizeof y; at++)
        reinterpret_cast<unsigned char *>(&y)[at] = reinterpret_cast<const unsigned char *>(&x)[at];
    return y;
}

/* As in <cmath>, an integer counts as a `double` among floats. `exact` is the header's own type. */
template <class T> struct dvm_kind {};
template <> struct dvm_kind<float> { typedef float real; };
template <> struct dvm_kind<double> { typedef double real; };
#define DVM_INTEGER(T, own) template <> struct dvm_kind<T> { typedef double real; typedef own exact; };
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

template <class X, class Y = X, class Z = X>
using dvm_real = decltype(typename dvm_kind<X>::real() + typename dvm_kind<Y>::real() + typename dvm_kind<Z>::real());

/* Two integers meet in the type of their sum, unless that would take the sign from a dividend. */
template <class X, class T> struct dvm_dividing {
    static_assert(X(-1) > X(0) || T(-1) < T(0), "devmath: a signed dividend by an unsigned divisor; cast one of them");
    typedef T type;
};
template <class T> using dvm_exact = typename dvm_kind<T>::exact;
template <class X, class Y>
using dvm_integer = typename dvm_dividing<X, decltype(dvm_exact<X>() + dvm_exact<Y>())>::type;
template <class X, class Y> DVM_INLINE dvm_integer<X, Y> dvm_number_of(int);
template <class X, class Y> DVM_INLINE dvm_real<X, Y> dvm_number_of(long);
template <class X, class Y> using dvm_number = decltype(dvm_number_of<X, Y>(0));
}
#endif
