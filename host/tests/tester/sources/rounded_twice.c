// The usual stand-ins for correctly rounded functions. A double can land on a midpoint of floats.
#include <math.h>

float twice_log(float x) { return (float)log((double)x); }

// In the first term of gelu's series, half of the subnormals are ties that the second decides.
float half(float x) { return 0.5f * x; }

// It is up to 1.5 ULP from the quotient.
float by_reciprocal(float x, float y) { return x * (1.0f / y); }
