/* Without double, an f64 inside a narrower function is its bits. */
typedef dvm_u64 dvm_f64;
#define dvm_as_f64(a) (a)
#define dvm_bits_f64(a) (a)
#define dvm_fence_f64(a) (a)
#define dvm_blend_f64(is_a, a, b) ((is_a) ? (a) : (b))
#define dvm_choose_f64(is_a, a, b, x, y) ((is_a) ? (a) : (b))
#define DVM_SIGN (DVM_U64(1) << 63)
#define DVM_ONE (DVM_U64(0x3ff) << 52)
#define dvm_neg_f64(a) ((a) ^ DVM_SIGN)
#define dvm_fabs_f64(a) ((a) & ~DVM_SIGN)
#define dvm_copysign_f64(a, b) (dvm_fabs_f64(a) | ((b) & DVM_SIGN))
#define dvm_fma_f64 dvm_soft_fma
#define dvm_add_f64(a, b) dvm_soft_fma(a, DVM_ONE, b)
#define dvm_sub_f64(a, b) dvm_soft_fma(a, DVM_ONE, dvm_neg_f64(b))
#define dvm_mul_f64(a, b) dvm_soft_fma(a, b, DVM_SIGN)
#define dvm_div_f64 dvm_soft_div
#define dvm_reciprocal_estimate_f64(a) dvm_soft_div(DVM_ONE, a)
#define dvm_sqrt_f64 dvm_soft_sqrt
#define dvm_rint_f64 dvm_soft_rint
#define dvm_floor_f64 dvm_soft_floor
#define dvm_ceil_f64 dvm_soft_ceil
#define dvm_trunc_f64 dvm_soft_trunc
#define dvm_eq_f64 dvm_soft_eq
#define dvm_lt_f64 dvm_soft_lt
#define dvm_le_f64(a, b) (dvm_soft_lt(a, b) | dvm_soft_eq(a, b))
#define dvm_ne_f64(a, b) (dvm_soft_lt(a, b) | dvm_soft_lt(b, a))
#define dvm_nan_f64(a, b) ((dvm_soft_eq(a, a) & dvm_soft_eq(b, b)) ^ 1u)
#define dvm_f64_from_f32 dvm_soft_f64_from_f32
#define dvm_f32_from_f64 dvm_soft_f32_from_f64
#define dvm_f64_from_i32(a) dvm_soft_f64_from_i64((dvm_u64)(dvm_i64)(a))
#define dvm_f64_from_i64 dvm_f64_from_i32
#define dvm_f64_from_u32 dvm_f64_from_i32
#define dvm_i32_from_f64 dvm_soft_i64_from_f64
#define dvm_i64_from_f64 dvm_soft_i64_from_f64
