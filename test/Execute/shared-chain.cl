/*!
[config]
global_size: 80

[test]
kernel_name: chain
arg_out: 0 buffer uint[80] host
arg_in: 1 buffer uint[80] random
!*/

/* A chain of 24 shared functions. The outer ones keep their values in the frame. */

#define SHARED __attribute__((noinline))

constant uint odd[] = {1, 3, 5, 7}, even[] = {2, 4, 6, 8};

SHARED uint f(uint x, float2 real, constant uint *table) {
    return x * table[x & 3] + (uint)real.y;
}

#define LINK(name, next)                                                                           \
    SHARED uint name(uint x, float2 real, constant uint *table) {                                  \
        uint y = (x ^ x >> 9) * 0x9e3779b1;                                                        \
        if (y % 61 == 0)                                                                           \
            return x;                                                                              \
        if (y & 64)                                                                                \
            return next(y, real.yx + 1, odd) * x + table[y & 3];                                   \
        return next(~y, real, y & 128 ? table : even) - y + (uint)real.x;                          \
    }
#define LINKS2(name, next) LINK(name##a, next) LINK(name, name##a)
#define LINKS4(name, next) LINKS2(name##b, next) LINKS2(name, name##b)
#define LINKS8(name, next) LINKS4(name##c, next) LINKS4(name, name##c)

LINKS8(g, f)
LINKS8(h, g)
LINKS8(i, h)

kernel void chain(global uint *out, global const uint *in) {
    uint x = in[get_global_id(0)];
    out[get_global_id(0)] = i(i(x, (float2)(x & 15, 2), odd), 1, even) + x;
}
