/*!
[config]
global_size: 4
arg_in: 1 buffer int[4] 4 3 2 1

[test]
kernel_name: descents
arg_out: 0 buffer int[4] 1 1 1 0

[test]
kernel_name: ascents_or_last
arg_out: 0 buffer int[4] 0 0 0 1

[test]
kernel_name: float_descents
arg_out: 0 buffer int[4] 1 1 1 0

[test]
kernel_name: chain_of_equalities
arg_out: 0 buffer int[4] 1 1 1 1

[test]
kernel_name: invariant_call
arg_out: 0 buffer int[4] 4 3 2 1
!*/

/* Every element that the source reads has been written. The compiler may read others, in lanes
 * that skip the read, but must not branch on them. */

#define NEIGHBOURS(name, T, condition)                                                             \
    kernel void name(global int *out, global const int *in) {                                      \
        local T total, a[64];                                                                      \
        int t = get_local_id(0), n = get_local_size(0);                                            \
        a[t] = in[t];                                                                              \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        if (condition)                                                                             \
            out[t] = 1;                                                                            \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        if (t == 0)                                                                                \
            total = 0;                                                                             \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        out[t] += total;                                                                           \
    }

NEIGHBOURS(descents, int, t < n - 1 && a[t + 1] < a[t])
NEIGHBOURS(ascents_or_last, int, t == n - 1 || a[t + 1] > a[t])
NEIGHBOURS(float_descents, float, t < n - 1 && a[t + 1] < a[t])

#define FOUR(n, step) (x == n) | (x == n + step) | (x == n + 2 * step) | (x == n + 3 * step)
#define SIXTEEN(n) FOUR(n, 7) | FOUR(2 * n, 7) | FOUR(3 * n, 7) | FOUR(5 * n, 7)

/* LLVM would test the last of these first, and make a switch of the others. */
kernel void chain_of_equalities(global int *out, global const int *in) {
    local int spare;
    int t = get_local_id(0), x = in[t];
    if (x == 0)
        spare = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    bool is_listed = FOUR(1, 1) | SIXTEEN(100) | SIXTEEN(1000);
    bool passes = is_listed || spare > t;
    if (passes)
        out[t] = 1;
}

/* LLVM would hoist the read and the sine, which has branches, out of the loop and its guard. */
kernel void invariant_call(global int *out, global const int *in) {
    local float angle;
    int t = get_local_id(0), sum = 0;
    if (in[0] == 0)
        angle = t;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < in[t]; i++)
        sum += in[i] == 0 ? (int)(9 * sin(angle)) : 1;
    out[t] = sum;
}
