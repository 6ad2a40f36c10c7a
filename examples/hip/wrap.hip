// devmath.h in HIP. The same call gives the same bits on the host and on the device.
//
//     host export vendor remquo
//     hipcc -O2 -I vendor wrap.hip -o wrap && ./wrap
#include "devmath.h"
#include <cstdio>
#include <hip/hip_runtime.h>

struct Angle {
    float degrees;
    int turns;
};

__host__ __device__ void wrap(Angle *angle) {
    angle->degrees = devmath_remquo_f32(angle->degrees, 360.0f, &angle->turns);
}

__global__ void wrap_one(Angle *angle) { wrap(angle); }

int main() {
    Angle on_host = {1e30f, 0}, *on_device = nullptr;
    wrap(&on_host);
    std::printf("%g %d\n", on_host.degrees, on_host.turns);

    hipError_t error = hipHostMalloc(&on_device, sizeof(Angle));
    if (error == hipSuccess) {
        *on_device = {1e30f, 0};
        wrap_one<<<1, 1>>>(on_device);
        error = hipDeviceSynchronize();
    }
    if (error != hipSuccess) {
        std::fprintf(stderr, "not run on a GPU: %s\n", hipGetErrorString(error));
        return 2;
    }
    std::printf("%g %d\n", on_device->degrees, on_device->turns);
}
