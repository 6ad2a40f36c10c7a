#define DEVMATH_OVERRIDE_BUILTINS
#include "devmath.h"
#pragma OPENCL FP_CONTRACT OFF

kernel void swing(global double *angles, int steps) {
    double angle = 0.01 * get_global_id(0), speed = 0;
    for (int step = 0; step < steps; step++) {
        const double dt = 0.1, time = dt * step;
        double drag = 0.1 * speed * pow(1 + speed * speed, 0.3);
        double force = 1.2 * cos(0.7 * time) - sin(angle) - drag;
        speed = speed + dt * force;
        angle = remainder(angle + dt * speed, 6.283185307179586);
    }
    angles[get_global_id(0)] = angle;
}
