/* The language, the processor, and the types. Names that start with dvm_ or DVM_ are private. */

#if defined(__OPENCL_VERSION__) || defined(__OPENCL_C_VERSION__)
#define DVM_OPENCL
#endif

/* Both passes of a CUDA or HIP build define the macros of both processors. */
#if defined(__CUDA_ARCH__) || defined(__NV_CL_C_VERSION) || (defined(__NVPTX__) && !defined(__CUDA__))
#define DVM_PTX
#elif defined(__AMDGCN__) && (defined(__HIP_DEVICE_COMPILE__) || !defined(__HIP__))
#define DVM_AMDGCN
#elif !defined(DVM_OPENCL) && !defined(__HIP_DEVICE_COMPILE__)
#define DVM_CPU
#endif

#if defined(DEVMATH_LIBRARY) && defined(DVM_CPU) && !defined(__CUDACC__) && !defined(__CUDA__) && !defined(__HIP__)
#define DVM_LINKED
#endif

#if defined(DVM_CPU) && !defined(__GNUC__) && !defined(__clang__)
#error "devmath: on a CPU this header needs the extensions of gcc or clang (clang-cl on Windows)"
#endif

#if defined(__CUDACC_RTC__)
#define DVM_INLINE static __device__ __forceinline__ __attribute__((unused))
#elif defined(__CUDACC__) && !defined(__clang__) || defined(__NVCC__)
#define DVM_INLINE static __host__ __device__ __forceinline__ __attribute__((unused))
#elif defined(__HIP__) || defined(__CUDA__)
#define DVM_INLINE static inline __attribute__((host, device, always_inline, unused))
#else
#define DVM_INLINE static __inline__ __attribute__((always_inline, unused))
#endif

/* gcc compiles inlined code with the caller's options, which a pragma or attribute may have made
 * fast math. Unless it is forced to, it inlines only where the options agree. */
#if defined(DVM_CPU) && !defined(__clang__) && !defined(__NVCOMPILER)
#define DVM_GCC
#endif
#if defined(DVM_GCC) && defined(__CUDACC__)
#define DVM_PUBLIC static __host__ __device__ inline __attribute__((unused))
#elif defined(DVM_GCC)
#define DVM_PUBLIC static __inline__ __attribute__((unused))
#else
#define DVM_PUBLIC DVM_INLINE
#endif

typedef unsigned char dvm_u8;
typedef unsigned short dvm_u16;
typedef unsigned int dvm_u32;
typedef signed char dvm_i8;
typedef short dvm_i16;
typedef int dvm_i32;
typedef float dvm_f32;

/* On a CPU these are the types of <stdint.h>. */
#if defined(DVM_OPENCL) || defined(__LP64__)
typedef unsigned long dvm_u64;
typedef long dvm_i64;
#define DVM_U64(digits) digits##ul
#else
typedef unsigned long long dvm_u64;
typedef long long dvm_i64;
#define DVM_U64(digits) digits##ull
#endif

#if !defined(DVM_OPENCL) && !defined(DVM_WITHOUT_F64) || defined(cl_khr_fp64) || defined(__opencl_c_fp64)
#define DEVMATH_HAS_F64
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
typedef double dvm_f64;
#endif

/* A struct, so that no number is ever taken for the bits of a 16-bit float. */
#define DVM_BITS_IN_STRUCT(type) \
    typedef struct { dvm_u16 bits; } devmath_##type; \
    DVM_INLINE devmath_##type devmath_##type##_from_bits(dvm_u16 bits) { \
        devmath_##type x; \
        x.bits = bits; \
        return x; \
    } \
    DVM_INLINE dvm_u16 devmath_##type##_to_bits(devmath_##type x) { return x.bits; }

DVM_BITS_IN_STRUCT(bf16)
#if defined(DVM_OPENCL) && defined(cl_khr_fp16)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define DEVMATH_HAS_HALF
typedef half devmath_f16;
DVM_INLINE half devmath_f16_from_bits(dvm_u16 bits) { return as_half(bits); }
DVM_INLINE dvm_u16 devmath_f16_to_bits(half x) { return as_ushort(x); }
#else
DVM_BITS_IN_STRUCT(f16)
#endif

/* A table is a function of the index, so one that no kernel uses costs nothing. */
#ifdef DVM_OPENCL
#define DVM_TABLE_START(type, name) static __constant type name##_words[] __attribute__((aligned(16))) = {
#define DVM_TABLE_END(type, name) }; DVM_INLINE type name(dvm_u32 index) { return name##_words[index]; }
#else
#define DVM_TABLE_START(type, name) \
    DVM_INLINE type name(dvm_u32 index) { static const type words[] DVM_ALIGNED = {
#define DVM_TABLE_END(type, name) }; return words[index]; }
#ifdef __CUDACC_RTC__
#define DVM_ALIGNED __align__(16)
#else
#define DVM_ALIGNED __attribute__((aligned(16)))
#endif
#endif
