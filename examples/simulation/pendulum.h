// Driven pendulums with drag. They are chaotic, so a change of one bit soon changes them all.
#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <devmath.h>

constexpr int pendulums = 256, steps = 200;

#ifdef __CUDACC__
__device__
#endif
inline void advance(double &angle, double &speed, int step) {
    const double dt = 0.1, time = dt * step;
    double drag = 0.1 * speed * devmath::pow(1 + speed * speed, 0.3);
    double force = 1.2 * devmath::cos(0.7 * time) - devmath::sin(angle) - drag;
    speed = speed + dt * force;
    angle = devmath::remainder(angle + dt * speed, 6.283185307179586);
}

inline void print_hash(const double *angles) {
    std::uint64_t hash = 0, bits;
    for (int at = 0; at < pendulums; at++) {
        std::memcpy(&bits, &angles[at], sizeof bits);
        hash = (hash << 7 | hash >> 57) ^ bits;
    }
    std::printf("%016" PRIX64 "\n", hash);
}
