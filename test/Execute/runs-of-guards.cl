/*!
[config]
global_size: 256
arg_out: 0 buffer uint[256] host
arg_in: 1 buffer uint[512] random

[test]
kernel_name: guards
!*/

/* Sixty joins, each reached from both of two switches, give guards for ranges within ranges. A lane
 * goes on to the next join, skips the rest, starts another trip or leaves the loop. */

#define TEN(F, t) F(t, 0) F(t, 1) F(t, 2) F(t, 3) F(t, 4) F(t, 5) F(t, 6) F(t, 7) F(t, 8) F(t, 9)
#define EACH(F) TEN(F, 1) TEN(F, 2) TEN(F, 3) TEN(F, 4) TEN(F, 5) TEN(F, 6)
#define FIRST(t, u) case t##u: x += in[id + t##u]; goto join##t##u;
#define SECOND(t, u) case t##u: x ^= in[id + 2 * t##u]; goto join##t##u;
#define JOIN(t, u)                                                                                 \
    join##t##u: x += in[(x + t##u) % 512];                                                         \
    if (x % 16 == u) break;                                                                        \
    if (x & 32) continue;                                                                          \
    if (t < 4 && x & 64) goto last;

kernel void guards(global uint *out, global const uint *in) {
    uint id = get_global_id(0), x = in[id];
    for (uint trip = 0; trip < 6; trip++) {
        if (x & 16) {
            switch (x / 32 % 72) { EACH(FIRST) }
        } else {
            switch (x / 64 % 72) { EACH(SECOND) }
        }
        x += 1;
        continue;
        EACH(JOIN)
    last:
        x *= 3;
    }
    out[id] = x;
}
