/* Integer functions that this hardware does differently. */
#include "builtin.h"

static int low_24_bits(int x) { return x << 8 >> 8; }

/* The result is ours to define for operands beyond 24 bits. Where only the unsigned 24-bit
 * multiplier exists, a full multiplication is cheaper than correcting the signs. */
BUILTIN int mul24(int x, int y) {
    return __amdil_chip_has_int24() ? (uint)low_24_bits(x) * low_24_bits(y) : (uint)x * y;
}

BUILTIN int mad24(int x, int y, int z) { return (uint)mul24(x, y) + z; }
