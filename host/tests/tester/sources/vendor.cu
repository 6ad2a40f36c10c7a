// What a CUDA programmer would hand to `host --ptx`. `apply` is also the name of the tester's kernel.
extern "C" __device__ void defined_elsewhere(float *);

extern "C" __device__ float my_remquo_f32(float x, float y, int *quo) { return remquof(x, y, quo); }
__device__ double mangled(double x, double y, int *quo) { return remquo(x, y, quo); }

extern "C" __global__ void apply(float *values) {
    __shared__ float tile[32];
    tile[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
#ifndef __CUDACC_DEBUG__ // With full debug information, a module is loaded whole.
    defined_elsewhere(&tile[31 - threadIdx.x]);
#endif
}
