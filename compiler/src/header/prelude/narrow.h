/* Between the wide floats and the bits of the 16-bit ones. No rounding or flushing mode matters here. */

DVM_INLINE dvm_u32 dvm_shift_to_even(dvm_u32 bits, int shift) {
    return (bits + (1u << (shift - 1)) - 1 + (bits >> shift & 1)) >> shift;
}

DVM_INLINE dvm_u32 dvm_narrow_bf16(dvm_f32 a, dvm_u32 in_software) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    dvm_u16 narrow;
    DVM_ASM("cvt.rn.bf16.f32 %0, %1;" : "=h"(narrow) : "f"(a));
    return (void)in_software, narrow;
#else
    return (void)a, in_software;
#endif
}

DVM_INLINE dvm_f32 dvm_f32_from_bf16(dvm_u32 a) { return dvm_as_f32(a << 16); }
DVM_INLINE dvm_u32 dvm_bf16_from_f32(dvm_f32 a) {
    dvm_u32 bits = dvm_bits_f32(a);
    return dvm_narrow_bf16(a, (bits & 0x7fffffff) > 0x7f800000 ? bits >> 16 | 0x40 : dvm_shift_to_even(bits, 16));
}

#if defined(DVM_PTX)
DVM_INLINE dvm_f32 dvm_f32_from_f16(dvm_u32 a) {
    dvm_f32 wide;
    DVM_ASM("cvt.f32.f16 %0, %1;" : "=f"(wide) : "h"((dvm_u16)a));
    return wide;
}
DVM_INLINE dvm_u32 dvm_f16_from_f32(dvm_f32 a) {
    dvm_u16 narrow;
    DVM_ASM("cvt.rn.f16.f32 %0, %1;" : "=h"(narrow) : "f"(a));
    return narrow;
}
#elif defined(DVM_AMDGCN)
DVM_INLINE dvm_f32 dvm_f32_from_f16(dvm_u32 a) { return (dvm_f32)__builtin_bit_cast(_Float16, (dvm_u16)a); }
/* Without the fence, an fma and this conversion would become one instruction. */
DVM_INLINE dvm_u32 dvm_f16_from_f32(dvm_f32 a) { return __builtin_bit_cast(dvm_u16, (_Float16)dvm_fence_f32(a)); }
#else
DVM_INLINE dvm_f32 dvm_f32_from_f16(dvm_u32 a) {
    dvm_u32 magnitude = a & 0x7fff, wide = (magnitude << 13) + (magnitude < 0x7c00 ? 112u << 23 : 224u << 23);
    if (magnitude < 0x400) wide = dvm_bits_f32((dvm_f32)(int)magnitude * dvm_as_f32(103u << 23));
    return dvm_as_f32(wide | (a & 0x8000) << 16);
}
DVM_INLINE dvm_u32 dvm_f16_from_f32(dvm_f32 a) {
    dvm_u32 magnitude = dvm_bits_f32(a) & 0x7fffffff, unrounded = magnitude - (112u << 23), narrow;
    /* This counts 2^-13 of a subnormal's unit. The bits that it drops are zero in a tie. */
    if (magnitude < 113u << 23) unrounded = (dvm_u32)(int)dvm_as_f32(magnitude + (37u << 23)) | (magnitude & 0xfff);
    narrow = dvm_shift_to_even(unrounded, 13);
    if (narrow > 0x7c00) narrow = magnitude > 0x7f800000 ? 0x7e00 : 0x7c00;
    return narrow | (dvm_bits_f32(a) >> 16 & 0x8000);
}
#endif

#define DVM_NARROW(type) \
    DVM_PUBLIC devmath_##type devmath_##type##_from_f32(float x) { \
        return devmath_##type##_from_bits((dvm_u16)dvm_##type##_from_f32(dvm_fence_f32(x))); \
    } \
    DVM_PUBLIC float devmath_##type##_to_f32(devmath_##type x) { return dvm_f32_from_##type(devmath_##type##_to_bits(x)); }

DVM_NARROW(f16)
DVM_NARROW(bf16)

#ifdef DEVMATH_HAS_F64
/* Cuts `a` to an f32, and sets the last bit if that is inexact. Every tie of a 16-bit float is even
 * there, so narrowing this rounds as if once. A zero becomes too small to matter. */
DVM_INLINE dvm_f32 dvm_odd_f32_from_f64(dvm_f64 a) {
    dvm_u64 bits = dvm_bits_f64(dvm_fence_f64(a)), magnitude = bits << 1 >> 1;
    dvm_u64 significand = (bits << 12 >> 12) | DVM_U64(1) << 52;
    int field = (int)(magnitude >> 52) - (1023 - 127), shift = field > 0 ? 29 : field > -33 ? 30 - field : 63;
    dvm_u32 cut = (dvm_u32)(significand >> shift) | (dvm_u32)(significand << (64 - shift) != 0);
    if (field > 0) cut += (dvm_u32)(field - 1) << 23;
    if (field >= 255) cut = magnitude > DVM_U64(0x7ff) << 52 ? 0x7fc00000 : 0x7f800000;
    return dvm_as_f32(cut | (dvm_u32)(bits >> 63) << 31);
}
DVM_PUBLIC devmath_f16 devmath_f16_from_f64(double x) { return devmath_f16_from_f32(dvm_odd_f32_from_f64(x)); }
DVM_PUBLIC devmath_bf16 devmath_bf16_from_f64(double x) { return devmath_bf16_from_f32(dvm_odd_f32_from_f64(x)); }
#endif
