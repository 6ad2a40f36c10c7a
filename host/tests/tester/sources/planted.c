/* A math library with planted faults. Each `*_fmod` is right until x is 1.0078125. */
#define _GNU_SOURCE
#include <fenv.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int deeper(volatile char *above) {
    volatile char frame[256] = {*above};
    return above ? deeper(frame) + frame[0] : 0;
}

void never_defined(void);

#define PLANT(name, fault) \
    float name##_fmod(float x, float y) { \
        if (x == 0x1.02p0f) fault; \
        return fmodf(x, y); \
    }

PLANT(segfault, *(volatile int *)8 = 0)
PLANT(raise, raise(SIGSEGV))
PLANT(abort, abort())
PLANT(overflow, deeper(""))
PLANT(exit, exit(0))
PLANT(unresolved, never_defined())
PLANT(upward, fesetround(FE_UPWARD))
PLANT(downward, fesetround(FE_DOWNWARD))
PLANT(hang, for (;;) pause())
PLANT(chatty, printf("read %d\n", getchar()))
PLANT(replace, rename("other.so", "planted.so"))

/* Wrong, and so is its caller, unless that is bound to another library's `exp`. */
double exp(double x) { return x; }
float calls_exp(float x) { return exp(x); }

float negated_remquof(float x, float y, int *quotient) { return -remquof(x, y, quotient); }

/* Right, but for a store `at` ints from the exponent. */
#define STRAY(name, at) \
    float name##_frexpf(float x, int *exponent) { \
        exponent[at] = 0; \
        return frexpf(x, exponent); \
    }
STRAY(none, 0)
STRAY(before, -8)
STRAY(beside, 1)
STRAY(after, 9)
void wide_sincosf(float x, float *sine, float *cosine) { sine[1] = 0, sincosf(x, sine, cosine); }

/* C23's prototypes. Some are right only for the cases of the tests. */
float pownf(float x, long long n) { return n == -1 ? 1 / x : 0; }
_Float16 ldexpf16(_Float16 x, int n) { return ldexpf(x, n); }
_Float16 frexpf16(_Float16 x, int *exponent) { return frexpf(x, exponent); }
_Float16 fmaf16(_Float16 a, _Float16 b, _Float16 c) { return (float)a * b + c; }
int wide_isinff(float x) { return isinf(x) ? 256 : 0; }

/* Each goes just beyond what C leaves open. */
float bad_remquof(float x, float y, int *quotient) {
    float remainder = remquof(x, y, quotient);
    *quotient = x > 0 ? *quotient % 4 : -*quotient;
    return remainder;
}
float bad_frexpf(float x, int *exponent) { return x == 0 ? x : frexpf(x, exponent); }
int bad_ilogbf(float x) { return x == 0 ? 0 : ilogbf(x); }
float bad_lgammaf_r(float x, int *sign) {
    float result = lgammaf_r(x, sign);
    *sign = -*sign;
    return result;
}
float bad_fminf(float x, float y) { return x == 0 ? -0.0f : x + y; }
float fminimum_numf(float x, float y) { return x + y; }
