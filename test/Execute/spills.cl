/*!
[config]
global_size: 256
arg_out: 0 buffer uint4[256] host
arg_in: 1 buffer uint4[1024] random

[test]
kernel_name: spills
!*/

/* More live values than the registers that a group of 256 leaves, across divergent flow. */

#define EIGHT(F, n) F(n##0) F(n##1) F(n##2) F(n##3) F(n##4) F(n##5) F(n##6) F(n##7)
#define EACH(F)                                                                                \
    EIGHT(F, 1) EIGHT(F, 2) EIGHT(F, 3) EIGHT(F, 4) EIGHT(F, 5) EIGHT(F, 6) EIGHT(F, 7)        \
    EIGHT(F, 8) EIGHT(F, 9)
#define LOAD(n) uint4 v##n = in[id + n];
#define STIR(n) v##n += sum, sum ^= v##n.yzwx;
#define FOLD(n) sum = sum + sum + v##n;

kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void spills(global uint4 *out, global const uint4 *in) {
    uint id = get_global_id(0);
    uint4 sum = id;
    EACH(LOAD)
    for (uint i = 0; i < id % 4; i++) {
        EACH(STIR)
        if (sum.x & 1) {
            EIGHT(STIR, 3)
        }
    }
    EACH(FOLD)
    out[id] = sum;
}
