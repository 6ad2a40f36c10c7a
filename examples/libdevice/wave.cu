// An ordinary CUDA kernel, for nvcc and clang.
extern "C" __global__ void wave(const float *x, const float *y, float *out) {
    unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    out[index] = expf(sinf(fmodf(x[index], y[index])));
}
