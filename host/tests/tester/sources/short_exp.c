// Exponentials that are right to 113 bits, and to 70, before their last rounding.
#define __STDC_WANT_IEC_60559_TYPES_EXT__
#include <math.h>

double long_exp(double x) { return (double)expf128(x); }

double short_exp(double x) { return (double)(expf128(x) * (1 + (_Float128)0x1p-70)); }
