// CUDA or HIP. It needs no vendor's headers, so it spells out what they would define.
#ifdef __HIP__
#define THREAD (__builtin_amdgcn_workgroup_id_x() * __builtin_amdgcn_workgroup_size_x() + __builtin_amdgcn_workitem_id_x())
#else
#define THREAD (__nvvm_read_ptx_sreg_ctaid_x() * __nvvm_read_ptx_sreg_ntid_x() + __nvvm_read_ptx_sreg_tid_x())
#endif

extern "C" __attribute__((device)) float devmath_remquo_f32(float x, float y, int *quotient);

extern "C" __attribute__((global)) void remquo_example(const float *x, const float *y,
                                                       float *remainder, int *quotient,
                                                       unsigned count) {
    unsigned index = THREAD;
    if (index < count) remainder[index] = devmath_remquo_f32(x[index], y[index], quotient + index);
}
