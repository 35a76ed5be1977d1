/* The gamma function by Stirling's series. libclc's is exp(lgamma(x)), which magnifies the error of
 * the logarithm far past the bound. */
#include "builtin.h"

#define SERIES_START 10

/* With a = |x|, this finds gamma(a + 1) from gamma(z) at z = a + steps. z^(z - 1/2) would overflow
 * too early, so its root is applied twice. What rounding z loses is put back through the slope of
 * log(gamma). Past `limit` the result is an infinity or a zero. */
#define DEFINE_GAMMA(Real, limit)                                                                  \
    BUILTIN Real tgamma(Real x) {                                                                  \
        Real a = fmin(fabs(x), limit), steps = fmax(ceil(SERIES_START - a), 1), z = a + steps;     \
        Real product = 1;                                                                          \
        _Pragma("unroll") for (int i = 1; i < SERIES_START; i++) product *= i < steps ? z - i : 1; \
        Real w = 1 / (z * z);                                                                      \
        Real series = mad(w, (Real)(-3617.0 / 122400), (Real)(1.0 / 156));                         \
        series = mad(w, mad(w, series, (Real)(-691.0 / 360360)), (Real)(1.0 / 1188));              \
        series = mad(w, mad(w, series, (Real)(-1.0 / 1680)), (Real)(1.0 / 1260));                  \
        series = mad(w, mad(w, series, (Real)(-1.0 / 360)), (Real)(1.0 / 12)) / z;                 \
        Real lost_in_z = (a - (z - steps)) * log(a + (Real)0.54);                                  \
        Real root = powr(z, z * (Real)0.5 - (Real)0.25);                                           \
        Real rest = root * exp(-z) * exp(series + lost_in_z) * (Real)2.5066282746310005024;        \
        Real positive = rest / (product * copysign(a, x)) * root;                                  \
        Real negative = (Real)M_PI * product / root / (rest * sinpi(x));                           \
        return x >= 0 ? positive : trunc(x) == x ? NAN : negative;                                 \
    }

DEFINE_GAMMA(float, 44)
DEFINE_GAMMA(double, 200)
