/* Integer operations that C has no operator for. A shift amount is always below the width. */

#if defined(DVM_OPENCL)
DVM_INLINE dvm_u32 dvm_clz_32(dvm_u32 a) { return clz(a); }
DVM_INLINE dvm_u64 dvm_clz_64(dvm_u64 a) { return clz(a); }
DVM_INLINE dvm_u32 dvm_popcount_32(dvm_u32 a) { return popcount(a); }
DVM_INLINE dvm_u64 dvm_mul_high(dvm_u64 a, dvm_u64 b) { return mul_hi(a, b); }
#elif defined(DVM_PTX) && (defined(__NVCC__) || defined(__CUDACC_RTC__))
DVM_INLINE dvm_u32 dvm_clz_32(dvm_u32 a) { return (dvm_u32)__clz((int)a); }
DVM_INLINE dvm_u64 dvm_clz_64(dvm_u64 a) { return (dvm_u64)__clzll((long long)a); }
DVM_INLINE dvm_u32 dvm_popcount_32(dvm_u32 a) { return (dvm_u32)__popc(a); }
DVM_INLINE dvm_u64 dvm_mul_high(dvm_u64 a, dvm_u64 b) { return __umul64hi(a, b); }
#else
DVM_INLINE dvm_u32 dvm_clz_32(dvm_u32 a) { return a ? (dvm_u32)__builtin_clz(a) : 32; }
DVM_INLINE dvm_u64 dvm_clz_64(dvm_u64 a) { return a ? (dvm_u64)__builtin_clzll(a) : 64; }
DVM_INLINE dvm_u32 dvm_popcount_32(dvm_u32 a) { return (dvm_u32)__builtin_popcount(a); }
DVM_INLINE dvm_u64 dvm_mul_high(dvm_u64 a, dvm_u64 b) {
#ifdef __SIZEOF_INT128__
    return (dvm_u64)((__uint128_t)a * b >> 64);
#else
    dvm_u64 a_low = (dvm_u32)a, b_low = (dvm_u32)b, middle = (a >> 32) * b_low + (a_low * b_low >> 32);
    return (a >> 32) * (b >> 32) + (middle >> 32) + ((a_low * (b >> 32) + (dvm_u32)middle) >> 32);
#endif
}
#endif

typedef struct { dvm_u64 high, low; } dvm_u128;

DVM_INLINE dvm_u128 dvm_join(dvm_u64 high, dvm_u64 low) {
    dvm_u128 a;
    a.high = high;
    a.low = low;
    return a;
}

#define DVM_WIDE(name, high, low) \
    DVM_INLINE dvm_u128 dvm_##name##_128(dvm_u128 a, dvm_u128 b) { return dvm_join(high, low); }

DVM_WIDE(and, a.high & b.high, a.low & b.low)
DVM_WIDE(or, a.high | b.high, a.low | b.low)
DVM_WIDE(xor, a.high ^ b.high, a.low ^ b.low)
DVM_WIDE(add, a.high + b.high + (dvm_u64)(a.low + b.low < a.low), a.low + b.low)
DVM_WIDE(sub, a.high - b.high - (dvm_u64)(a.low < b.low), a.low - b.low)
DVM_WIDE(mul, a.high * b.low + a.low * b.high + dvm_mul_high(a.low, b.low), a.low * b.low)
DVM_WIDE(shl, b.low < 64 ? a.high << b.low | a.low >> 1 >> (63 - b.low) : a.low << (b.low - 64),
         b.low < 64 ? a.low << b.low : 0)
DVM_WIDE(lshr, b.low < 64 ? a.high >> b.low : 0,
         b.low < 64 ? a.low >> b.low | a.high << 1 << (63 - b.low) : a.high >> (b.low - 64))

DVM_INLINE dvm_u128 dvm_clz_128(dvm_u128 a) {
    return dvm_join(0, a.high ? dvm_clz_64(a.high) : 64 + dvm_clz_64(a.low));
}

DVM_INLINE int dvm_eq_128(dvm_u128 a, dvm_u128 b) { return a.high == b.high && a.low == b.low; }
DVM_INLINE int dvm_lt_128(dvm_u128 a, dvm_u128 b) { return a.high == b.high ? a.low < b.low : a.high < b.high; }

DVM_INLINE dvm_u128 dvm_udiv_128(dvm_u128 a, dvm_u128 b) {
    dvm_u128 quotient = dvm_join(0, 0);
    int place;
    for (place = (int)dvm_clz_128(b).low - (int)dvm_clz_128(a).low; place >= 0; place--) {
        dvm_u128 multiple = dvm_shl_128(b, dvm_join(0, (dvm_u64)place));
        quotient = dvm_add_128(quotient, quotient);
        if (!dvm_lt_128(a, multiple)) {
            a = dvm_sub_128(a, multiple);
            quotient.low |= 1;
        }
    }
    return quotient;
}

DVM_INLINE dvm_u128 dvm_urem_128(dvm_u128 a, dvm_u128 b) { return dvm_sub_128(a, dvm_mul_128(dvm_udiv_128(a, b), b)); }
