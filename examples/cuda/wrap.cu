// devmath.h in CUDA C++. The same call gives the same bits on the host and on the device.
//
//     host export vendor remquo
//     nvcc --use_fast_math -I vendor wrap.cu -o wrap && ./wrap
#include "devmath.h"
#include <cstdio>

struct Angle {
    float degrees;
    int turns;
};

__host__ __device__ void wrap(Angle *angle) {
    angle->degrees = devmath_remquo_f32(angle->degrees, 360.0f, &angle->turns);
}

__global__ void wrap_each(Angle *angles) { wrap(&angles[threadIdx.x]); }

int main() {
    Angle on_host = {1e30f, 0}, on_device = on_host, *buffer = nullptr;
    wrap(&on_host);
    std::printf("%g %d\n", on_host.degrees, on_host.turns);

    cudaMalloc(&buffer, sizeof(Angle));
    cudaMemcpy(buffer, &on_device, sizeof(Angle), cudaMemcpyHostToDevice);
    wrap_each<<<1, 1>>>(buffer);
    if (cudaError_t error = cudaMemcpy(&on_device, buffer, sizeof(Angle), cudaMemcpyDeviceToHost)) {
        std::fprintf(stderr, "not run on a GPU: %s\n", cudaGetErrorString(error));
        return 2;
    }
    std::printf("%g %d\n", on_device.degrees, on_device.turns);
}
