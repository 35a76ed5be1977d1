/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer uint[1280] host
arg_in: 1 buffer int[480] random -2 2

[test]
kernel_name: booleans
!*/

/* i1 values in logic, conversions, phis and memory. */

kernel void booleans(global uint *out, global const int *in) {
    uint id = get_global_id(0);
    int a = in[id], b = in[id + 160], c = in[id + 320];
    bool p = a < b, q = b == c, r = c > 0, flags[3] = {p, q, r}, carried = false;
    for (int i = -2; i < a; i++)
        carried = (i & 1) ? carried != p : !carried || q;
    out += id * 8;
    *out++ = (p & q) | (!p & r);
    *out++ = p ^ q ^ r;
    *out++ = p ? q : r;
    *out++ = -(int)p + q;
    *out++ = (p < q) | (q >= r) << 1;
    *out++ = as_uint((float)p - (float)-(int)r);
    *out++ = flags[id % 3];
    *out++ = carried;
}
