/* devmath.h in C or C++:
 *
 *     host export vendor remquo
 *     cc -O2 -march=native -I vendor wrap.c -lm -o wrap && ./wrap
 */
#include "devmath.h"
#include <stdio.h>

int main(void) {
    int turns;
    float angle = devmath_remquo_f32(1e30f, 360.0f, &turns);
    printf("%g %d\n", (double)angle, turns);
    return 0;
}
