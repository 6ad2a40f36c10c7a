/* OpenCL's overloads. A vector is computed as its two parts, which may be vectors themselves. */

#ifdef DVM_OPENCL
#define DVM_OVERLOAD DVM_INLINE __attribute__((overloadable))

#if __OPENCL_C_VERSION__ == 200 || defined(__opencl_c_generic_address_space)
#define DVM_IF_GENERIC(definition) definition
#else
#define DVM_IF_GENERIC(definition)
#endif

/* In the macros below, `f` is the name, `R` the result's type, `S` that of the stored result, and
 * `A` to `D` those of the arguments. `shape` picks the lists of parameters and arguments. */
#define DVM_PARAMETERS_1(n, A, B, C, D) A##n a
#define DVM_PARAMETERS_2(n, A, B, C, D) A##n a, B##n b
#define DVM_PARAMETERS_3(n, A, B, C, D) A##n a, B##n b, C##n c
#define DVM_PARAMETERS_4(n, A, B, C, D) A##n a, B##n b, C##n c, D##n d
#define DVM_ARGUMENTS_1(part) a part
#define DVM_ARGUMENTS_2(part) a part, b part
#define DVM_ARGUMENTS_3(part) a part, b part, c part
#define DVM_ARGUMENTS_4(part) a part, b part, c part, d part

#define DVM_WIDTHS(define, f, R, S, shape, A, B, C, D) \
    define(2, , .s0, , .s1, f, R, S, shape, A, B, C, D) \
    define(3, 2, .s01, , .s2, f, R, S, shape, A, B, C, D) \
    define(4, 2, .lo, 2, .hi, f, R, S, shape, A, B, C, D) \
    define(8, 4, .lo, 4, .hi, f, R, S, shape, A, B, C, D) \
    define(16, 8, .lo, 8, .hi, f, R, S, shape, A, B, C, D)

#define DVM_RETURNING(n, l, low, h, high, f, R, S, shape, A, B, C, D) \
    DVM_OVERLOAD R##n f(DVM_PARAMETERS_##shape(n, A, B, C, D)) { \
        return (R##n)(f(DVM_ARGUMENTS_##shape(low)), f(DVM_ARGUMENTS_##shape(high))); \
    }

/* True is 1 in a scalar and -1 in a vector. */
#define DVM_TRUTH_(R, truth) (R)-truth
#define DVM_TRUTH_2(R, truth) truth
#define DVM_TRUTH_4(R, truth) truth
#define DVM_TRUTH_8(R, truth) truth
#define DVM_TESTING(n, l, low, h, high, f, R, S, shape, A, B, C, D) \
    DVM_OVERLOAD R##n f(DVM_PARAMETERS_##shape(n, A, B, C, D)) { \
        return (R##n)(DVM_TRUTH_##l(R, f(DVM_ARGUMENTS_##shape(low))), DVM_TRUTH_##h(R, f(DVM_ARGUMENTS_##shape(high)))); \
    }

#define DVM_SPACE(space, n, f, R, S, shape, A, B, C, D) \
    DVM_OVERLOAD R##n f(DVM_PARAMETERS_##shape(n, A, B, C, D), space S##n *out) { \
        S##n second; \
        R##n first = f(DVM_ARGUMENTS_##shape(), &second); \
        *out = second; \
        return first; \
    }

#define DVM_SPACES(n, f, R, S, shape, A, B, C, D) \
    DVM_SPACE(__global, n, f, R, S, shape, A, B, C, D) \
    DVM_SPACE(__local, n, f, R, S, shape, A, B, C, D) \
    DVM_IF_GENERIC(DVM_SPACE(__generic, n, f, R, S, shape, A, B, C, D))

#define DVM_STORING(n, l, low, h, high, f, R, S, shape, A, B, C, D) \
    DVM_OVERLOAD R##n f(DVM_PARAMETERS_##shape(n, A, B, C, D), __private S##n *out) { \
        S##l x; \
        S##h y; \
        R##n first = (R##n)(f(DVM_ARGUMENTS_##shape(low), &x), f(DVM_ARGUMENTS_##shape(high), &y)); \
        *out = (S##n)(x, y); \
        return first; \
    } \
    DVM_SPACES(n, f, R, S, shape, A, B, C, D)

/* How a function with a second result is declared. */
#define DVM_STORER DVM_OVERLOAD
#define DVM_PRIVATE __private
#else
#define DVM_STORER DVM_PUBLIC
#define DVM_PRIVATE
#endif
