/* The parts of C's and glibc's interface that OpenCL's lacks. */
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <fenv.h>
#include <immintrin.h>
#include <limits.h>
#include <math.h>

double pown(double, long long), rootn(double, long long), __exp_finite(double);
double linked_pown(double, long long), linked_rootn(double, long long);
double compoundn(double, long long), linked_compoundn(double, long long);
float pownf(float, long long), compoundnf(float, long long), linked_compoundnf(float, long long);
void _ZGVdN4vvv_sincos(__m256d, __m256i, __m256i);
void _ZGVbN4vvv_sincosf(__m128, __m128i, __m128i, __m128i, __m128i);

static void signs_of_gamma(void) {
    const double x[] = {0.5, -0.5, -1.5, 0.0, -0.0, -3.0, INFINITY, NAN};
    const int signs[] = {1, -1, 1, 1, -1, 1, 1, 1};
    for (int at = 0; at < 8; at++) {
        int sign = signgam = 0;
        lgamma_r(x[at], &sign);
        assert(sign == signs[at] && signgam == 0);
        lgammaf(x[at]);
        assert(signgam == signs[at]);
    }
}

static int is_within_an_ulp(double found, long double truth) {
    return fabsl(found - truth) < ldexp(1, ilogbl(truth) - 52);
}

static void long_exponents(void) {
    for (long long n = 3LL << 31; n < 1LL << 60; n += n / 64 + 1) {
        double x = 1 + 50.0 / n + 0x1p-52;
        assert(is_within_an_ulp(pown(x, n), powl(x, n)) && is_within_an_ulp(pown(-x, -n), powl(-x, -n)));
        assert(is_within_an_ulp(rootn(1e300, n), powl(1e300, 1.0L / n)));
        assert(pown(x, n) == linked_pown(x, n) && rootn(1e300, n) == linked_rootn(1e300, n));
    }
    assert(pownf(-1, LLONG_MAX) == -1 && pown(-1, LLONG_MIN) == 1 && rootn(-1, LLONG_MAX) == -1);
    errno = 0;
    assert(pown(2, 1LL << 32) == INFINITY && errno == ERANGE);
    assert(isnan(rootn(-2, 1LL << 32)) && errno == EDOM);
}

static void long_compounds(void) {
    for (long long n = 3LL << 31; n < LLONG_MAX / 65 * 64; n += n / 64 + 1) {
        double x = (n % 1601 - 800) / 10.0 / n;
        float narrow = x;
        long double truth = expl(n * log1pl(narrow));
        assert(is_within_an_ulp(compoundn(x, -n), expl(-n * log1pl(x))));
        assert(fabsl(compoundnf(narrow, n) - truth) < ldexp(1, ilogbl(truth) - 23));
        assert(compoundn(x, n) == linked_compoundn(x, n) && compoundnf(narrow, n) == linked_compoundnf(narrow, n));
    }
    errno = 0;
    assert(compoundn(-1, 3) == 0 && compoundn(-1, 1LL << 32) == 0 && errno == 0);
    assert(compoundnf(0x1p-63f, LLONG_MAX) == (float)M_E && compoundnf(0x1p-21f, LLONG_MIN) == 0 && errno == ERANGE);
    feclearexcept(FE_ALL_EXCEPT);
    assert(compoundn(-1, -3) == INFINITY && fetestexcept(FE_DIVBYZERO | FE_OVERFLOW) == FE_DIVBYZERO);
    assert(isnan(compoundn(-2, 1LL << 32)) && errno == EDOM);
}

static void sines_and_cosines(void) {
    double x[] = {1, 2, 3, 1e30}, s[4], c[4];
    float sf[4], cf[4];
#define AT(a, first) (long)&a[first], (long)&a[first - 1]
    _ZGVdN4vvv_sincos(_mm256_loadu_pd(x), _mm256_set_epi64x(AT(s, 3), AT(s, 1)), _mm256_set_epi64x(AT(c, 3), AT(c, 1)));
    _ZGVbN4vvv_sincosf(_mm_setr_ps(1, 2, 3, 1e30), _mm_set_epi64x(AT(sf, 1)), _mm_set_epi64x(AT(sf, 3)),
                       _mm_set_epi64x(AT(cf, 1)), _mm_set_epi64x(AT(cf, 3)));
    for (int at = 0; at < 4; at++)
        assert(s[at] == sin(x[at]) && c[at] == cos(x[at]) && sf[at] == sinf(x[at]) && cf[at] == cosf(x[at]));
}

int main(void) {
    signs_of_gamma();
    long_exponents();
    long_compounds();
    sines_and_cosines();
    assert(expf64(0.3) == exp(0.3) && expf32x(0.3) == exp(0.3) && __exp_finite(0.3) == exp(0.3) && expf32(0.3f) == expf(0.3f));

    /* What must follow the rounding mode stays glibc's. */
    double nearest = exp(0.3);
    fesetround(FE_UPWARD);
    feclearexcept(FE_ALL_EXCEPT);
    assert(rint(0.25) == 1 && exp(0.3) == nearest && exp(1000) == INFINITY && fetestexcept(FE_OVERFLOW));
    assert(fegetround() == FE_UPWARD);
    return 0;
}
