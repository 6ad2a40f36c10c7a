// Runs pendulum.cl on the first OpenCL device.
#define CL_TARGET_OPENCL_VERSION 120
#include "pendulum.h"
#include <CL/cl.h>
#include <cstdlib>

static void check(cl_int status) {
    if (status != CL_SUCCESS) {
        std::fprintf(stderr, "OpenCL error %d\n", status);
        std::exit(1);
    }
}

int main() {
    cl_platform_id platform;
    cl_device_id device;
    check(clGetPlatformIDs(1, &platform, nullptr));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    const char *source = "#include \"pendulum.cl\"\n";
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    check(clBuildProgram(program, 1, &device, OPTIONS, nullptr, nullptr));

    double angles[pendulums];
    cl_mem buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof angles, nullptr, nullptr);
    cl_kernel kernel = clCreateKernel(program, "swing", nullptr);
    const size_t items = pendulums;
    check(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    check(clSetKernelArg(kernel, 1, sizeof steps, &steps));
    check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr));
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof angles, angles, 0, nullptr, nullptr));
    print_hash(angles);
}
