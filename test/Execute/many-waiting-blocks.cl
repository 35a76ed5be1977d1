/*!
[config]
global_size: 256
arg_out: 0 buffer uint4[256] host
arg_in: 1 buffer uint4[512] random

[test]
kernel_name: waiting
!*/

/* Twelve joins, each reached from both of two switches, wait for their guards at once. Each has
 * values of its own, which share their registers with those of the others. */

#define EACH(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9) F(10) F(11)
#define FIRST(n) case n: a = in[id + n], b = in[id + 2 * n + 1] + kept; goto join##n;
#define SECOND(n) case n: a = in[id + 3 * n] * kept, b = in[id + n + 40]; goto join##n;
#define JOIN(n) join##n: kept += in[(a.x + n) % 512] * (a >> n) - (b ^ n).wzyx; goto next;

kernel void waiting(global uint4 *out, global const uint4 *in) {
    uint id = get_global_id(0);
    uint4 kept = in[id], a, b;
    for (uint trip = 0; trip < id % 4 + 1; trip++) {
        if (kept.x & 16) {
            switch (kept.y % 13) { EACH(FIRST) }
        } else {
            switch (kept.z % 13) { EACH(SECOND) }
        }
        kept += 1;
        goto next;
        EACH(JOIN)
    next:;
    }
    out[id] = kept;
}
