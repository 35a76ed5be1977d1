/* Integer functions that this hardware does differently, or that libclc gets wrong. */
#include "builtin.h"

static int low_24_bits(int x) { return x << 8 >> 8; }

/* The result is ours to define for operands beyond 24 bits. Where only the unsigned 24-bit
 * multiplier exists, a full multiplication is cheaper than correcting the signs. */
BUILTIN int mul24(int x, int y) {
    return __amdil_chip_has_int24() ? (uint)low_24_bits(x) * low_24_bits(y) : (uint)x * y;
}

BUILTIN int mad24(int x, int y, int z) { return (uint)mul24(x, y) + z; }

/* The sum has 128 bits, and fits if its high half only repeats the sign. */
BUILTIN long mad_sat(long x, long y, long z) {
    ulong low = (ulong)x * y + z;
    long high = mul_hi(x, y) + (z >> 63) + (low < (ulong)z);
    return high == (long)low >> 63 ? (long)low : high >> 63 ^ LONG_MAX;
}
