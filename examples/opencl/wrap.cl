/* With this macro, `remquo` is devmath's in every width and address space. */
#define DEVMATH_OVERRIDE_BUILTINS
#include "devmath.h"

kernel void wrap(global float4 *degrees, global int4 *turns) {
    size_t i = get_global_id(0);
    degrees[i] = remquo(degrees[i], 360.0f, &turns[i]);
}
