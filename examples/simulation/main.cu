#include "pendulum.h"

extern "C" __global__ void swing(double *angles) {
    double angle = 0.01 * threadIdx.x, speed = 0;
    for (int step = 0; step < steps; step++) advance(angle, speed, step);
    angles[threadIdx.x] = angle;
}

int main() {
    double angles[pendulums], *on_device = nullptr;
    cudaMalloc(&on_device, sizeof angles);
    swing<<<1, pendulums>>>(on_device);
    if (cudaError_t error = cudaMemcpy(angles, on_device, sizeof angles, cudaMemcpyDeviceToHost)) {
        std::fprintf(stderr, "not run on a GPU: %s\n", cudaGetErrorString(error));
        return 2;
    }
    print_hash(angles);
}
