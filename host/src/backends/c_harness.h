/* The kernels `apply` and `repeat`, with the parameters of those in `device/entries`, and then the
 * number of the subject to run. `c_harness.rs` puts devmath.h in front, and fills in the types and
 * the subjects. */

#if defined(DVM_OPENCL)
#define GLOBAL __global
#define CALLED static __attribute__((noinline))
#elif defined(__CUDACC__)
#define GLOBAL
#define CALLED static __device__ __noinline__
#pragma nv_diag_suppress 550 /* An absent argument is set but never used. */
#else
#define GLOBAL
#ifndef CALLED
#define CALLED static __attribute__((noinline))
#endif
#endif

/* For each type: a load and a store of its bits, and the casts between those and its values. */
#define COLUMN(type, name, word, from_bits, to_bits) \
    typedef name TYPE_##type; \
    DVM_INLINE TYPE_##type from_##type(dvm_u64 bits) { return from_bits((word)bits); } \
    DVM_INLINE word to_##type(TYPE_##type x) { return (word)to_bits(x); } \
    DVM_INLINE TYPE_##type load_##type(GLOBAL void *column, dvm_u32 row) { return from_##type(((GLOBAL word *)column)[row]); } \
    DVM_INLINE void store_##type(GLOBAL void *column, dvm_u32 row, dvm_u64 bits) { ((GLOBAL word *)column)[row] = (word)bits; }

#define TYPE_none int
#define from_none(bits) 0
#define to_none(x) 0
#define load_none(column, row) 0
#define store_none(column, row, bits)

#define COLUMNS GLOBAL void *as, GLOBAL void *bs, GLOBAL void *cs, GLOBAL void *ds, GLOBAL void *rs, GLOBAL void *ss

#ifdef KERNEL_apply
/* The second result has `guard` elements on each side, as `ctest/src/guard.rs` describes. */
#define SUBJECT(which, A, B, C, D, R, S, guard, call) \
    CALLED void subject_##which(COLUMNS, dvm_u32 row) { \
        TYPE_##A a = load_##A(as, row); \
        TYPE_##B b = load_##B(bs, row); \
        TYPE_##C c = load_##C(cs, row); \
        TYPE_##D d = load_##D(ds, row); \
        TYPE_##S room[2 * guard + 1]; \
        int has_strayed = 0; \
        for (int at = 0; at <= 2 * guard; at++) room[at] = from_##S(UNSET); \
        store_##R(rs, row, to_##R(call)); \
        store_##S(ss, row, to_##S(room[guard])); \
        for (int at = 0; at <= 2 * guard; at++) \
            has_strayed |= at != guard && to_##S(room[at]) != to_##S(from_##S(UNSET)); \
        if (has_strayed) { \
            store_##R(rs, row, STRAYED); \
            store_##S(ss, row, STRAYED); \
        } \
        (void)b, (void)c, (void)d, (void)room, (void)bs, (void)cs, (void)ds, (void)ss; \
    }
#define CASE(which) case which: subject_##which(as, bs, cs, ds, rs, ss, row); break;
#else
#ifndef ROUND
#define ROUND DVM_INLINE
#endif
/* `one` is 1, which no compiler can know, so none can hoist work out of the loop. */
#define SUBJECT(which, A, B, C, D, R, S, guard, call) \
    ROUND dvm_u64 round_##which(TYPE_##A a, TYPE_##B b, TYPE_##C c, TYPE_##D d) { \
        TYPE_##S room[1] = {from_##S(0)}; \
        dvm_u64 first = to_##R(call); \
        return (void)room, first ^ to_##S(room[0]); \
    } \
    DVM_INLINE void subject_##which(COLUMNS, dvm_u32 row, dvm_u32 rounds, dvm_u32 one) { \
        TYPE_##A a = load_##A(as, row); \
        TYPE_##B b = load_##B(bs, row); \
        TYPE_##C c = load_##C(cs, row); \
        TYPE_##D d = load_##D(ds, row); \
        dvm_u64 folded = 0; \
        for (; rounds > 0; rounds--) { \
            folded ^= round_##which(a, b, c, d); \
            a = from_##A(to_##A(a) * one); \
            b = from_##B(to_##B(b) * one); \
            c = from_##C(to_##C(c) * one); \
            d = from_##D(to_##D(d) * one); \
        } \
        store_##R(rs, row, folded); \
    }
#define CASE(which) case which: subject_##which(as, bs, cs, ds, rs, ss, row, rounds, one); break;
#endif

SUBJECTS

#if defined(KERNEL_repeat) && defined(__CUDACC__)
/* It runs the first subject, and so has just the parameters of the built-in one. */
extern "C" __global__ void repeat(COLUMNS, dvm_u32 groups, dvm_u32 rounds, dvm_u32 one) {
    dvm_u32 group = blockIdx.x * blockDim.x + threadIdx.x;
#pragma unroll 1
    for (dvm_u32 row = 4 * group; row < 4 * group + 4 && group < groups; row++) switch (0) { CASES }
}
#elif defined(KERNEL_repeat)
__kernel void repeat(COLUMNS, dvm_u32 groups, dvm_u32 rounds, dvm_u32 one, dvm_u32 which) {
    dvm_u32 row = get_global_id(0);
    if (row < 4 * groups) switch (which) { CASES }
}
#elif defined(DVM_OPENCL)
__kernel void apply(COLUMNS, dvm_u32 groups, dvm_u32 which) {
    dvm_u32 row = get_global_id(0);
    if (row < 4 * groups) switch (which) { CASES }
}
#elif defined(__CUDACC__)
extern "C" __global__ void apply(COLUMNS, dvm_u32 groups, dvm_u32 which) {
    dvm_u32 group = blockIdx.x * blockDim.x + threadIdx.x;
#pragma unroll 1
    for (dvm_u32 row = 4 * group; row < 4 * group + 4 && group < groups; row++) switch (which) { CASES }
}
#else
#ifdef __cplusplus
extern "C"
#endif
void apply(COLUMNS, dvm_u32 rows, dvm_u32 which) {
    /* Each subject has a loop of its own, so that a timing does not include the choice. */
#undef CASE
#define CASE(which) case which: for (dvm_u32 row = 0; row < rows; row++) subject_##which(as, bs, cs, ds, rs, ss, row); break;
    switch (which) { CASES }
}
#endif
