/* A mock of NVIDIA's driver. cuInit gives MOCK_START, and MOCK_CARDS has a letter for each card:
 * good, old, busy, out of memory, with a JIT that is too old, or with a rough reciprocal.
 * It knows two kernels: `reciprocals`, and the `apply` of f32 fabs. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local char *current;
static char *card(int device) { return getenv("MOCK_CARDS") + device; }

int cuInit(unsigned flags) { return atoi(getenv("MOCK_START")); }
int cuGetErrorString(int code, const char **text) {
    static char buffer[40];
    sprintf(buffer, "the mock's text for %d", code);
    return *text = buffer, 0;
}

int cuDeviceGetCount(int *count) { return *count = strlen(card(0)), 0; }
int cuDeviceGet(int *device, int number) { return *device = number, 0; }
int cuDeviceGetName(char *name, int size, int device) {
    return snprintf(name, size, "Mock card %c", *card(device)), 0;
}
int cuDeviceGetAttribute(int *value, int attribute, int device) {
    enum { MAJOR = 75 };
    return *value = attribute == MAJOR ? 7 : *card(device) == 'o' ? 0 : 5, 0;
}
int cuDevicePrimaryCtxRetain(char **context, int device) {
    return *context = card(device), **context == 'b' ? 46 : 0;
}
int cuCtxSetCurrent(char *context) { return current = context, 0; }

int cuModuleLoadDataEx(void **module, void *ptx, unsigned count, int *options, void **values) {
    if (*current == 'j' && count > 0) strcpy(values[0], "the mock's log");
    return *module = current, *current == 'j' ? 222 : 0;
}
int cuModuleGetFunction(void **function, void *module, const char *name) {
    return *function = strdup(name), 0;
}
int cuLaunchKernel(char *name, unsigned blocks, unsigned y, unsigned z, unsigned threads,
                   unsigned v, unsigned w, unsigned shared, void *stream, void ***parameters) {
    if (!strcmp(name, "apply")) {
        uint32_t *x = *parameters[0], *result = *parameters[4];
        return *result = *x & 0x7fffffff, 0;
    }
    double *values = *parameters[0], scale = *current == 'r' ? 1 + 0x1p-18 : 1;
    for (unsigned at = 0; at < blocks * threads; at++) values[at] = scale / values[at];
    return 0;
}

int cuMemAlloc_v2(void **at, size_t bytes) { return *current == 'm' ? 2 : !(*at = malloc(bytes)); }
int cuMemFree_v2(void *at) { return free(at), 0; }
#define COPY(name) int name(void *to, void *from, size_t bytes) { return memcpy(to, from, bytes), 0; }
COPY(cuMemcpyHtoD_v2) COPY(cuMemcpyDtoH_v2) COPY(cuMemcpyDtoD_v2)

#define NOTHING(name) int name(void) { return 0; }
NOTHING(cuDevicePrimaryCtxRelease_v2) NOTHING(cuCtxSynchronize) NOTHING(cuModuleUnload)
NOTHING(cuStreamCreateWithPriority) NOTHING(cuStreamDestroy_v2)
