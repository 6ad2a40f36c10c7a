#include <stdio.h>

float wrap(float x, float y), growth(float rate);

int main(void) {
    printf("remf(1e10, 3) = %g\n", wrap(1e10f, 3));
    printf("remf(-7, 2) = %g\n", wrap(-7, 2));
    printf("expm1(1e-10) = %g\n", growth(1e-10f));
}
