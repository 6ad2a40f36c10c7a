/* Runs wrap.cl on the first OpenCL device:
 *
 *     host export vendor remquo
 *     cc wrap.c -lOpenCL -o wrap && ./wrap "-I . -I vendor"
 */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static void check(cl_int status) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "OpenCL error %d\n", status);
        exit(1);
    }
}

int main(int count, char **arguments) {
    cl_platform_id platform;
    cl_device_id device;
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);

    const char *source = "#include \"wrap.cl\"\n";
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    if (clBuildProgram(program, 1, &device, count > 1 ? arguments[1] : "", NULL, NULL) != CL_SUCCESS) {
        static char log[1 << 16];
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
        fputs(log, stderr);
        return 1;
    }

    cl_float4 degrees = {{1e30f, 0.0f, 540.0f, -725.0f}};
    cl_int4 turns;
    cl_mem buffers[] = {
        clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof degrees, &degrees, NULL),
        clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof turns, NULL, NULL),
    };
    cl_kernel kernel = clCreateKernel(program, "wrap", NULL);
    size_t items = 1;
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffers[0]));
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &buffers[1]));
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
    check(clEnqueueReadBuffer(queue, buffers[0], CL_TRUE, 0, sizeof degrees, &degrees, 0, NULL, NULL));
    check(clEnqueueReadBuffer(queue, buffers[1], CL_TRUE, 0, sizeof turns, &turns, 0, NULL, NULL));
    printf("%g %d\n", degrees.s[0], turns.s[0]);
    return 0;
}
