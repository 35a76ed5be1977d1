/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer uint[160] host
arg_in: 1 buffer uint[320] random

[test]
kernel_name: tables

[test]
kernel_name: table_or_argument

[test]
kernel_name: table_of_pointers
!*/

/* Constant arguments and program-scope tables, and pointers that may be either. */

#define ID get_global_id(0)
#define FOUR(n) (n) * 2654435761u, (n + 1) * 40503u, (n + 2) * 69069u, ~(n)
#define SIXTEEN(n) FOUR(n), FOUR(n + 4), FOUR(n + 8), FOUR(n + 12)
#define MANY(n) SIXTEEN(n), SIXTEEN(n + 16), SIXTEEN(n + 32), SIXTEEN(n + 48), SIXTEEN(n + 64)
#define VERY_MANY(n) MANY(n), MANY(n + 80), MANY(n + 160), MANY(n + 240), MANY(n + 320)

constant uint large[2000] = {VERY_MANY(0), VERY_MANY(400), VERY_MANY(800), VERY_MANY(1200)};
constant char text[] = "TeraScale";
constant struct {
    short a;
    ulong b;
    float2 c;
} records[] = {{-1, 1ul << 40, {1, 2}}, {2, 3, {-4, 5}}, {6, ~0ul, {7, 8}}};
constant uint *constant rows[] = {large + 7, large + 1000, large + 1590};

kernel void tables(global uint *out, constant uint *in) {
    uint x = in[ID];
    out[ID] = large[x % 2000] + text[x % 10] + records[x % 3].a + (records[ID % 3].b >> 16) +
              (int)records[x % 3].c.y + in[3];
}

kernel void table_or_argument(global uint *out, constant uint *in) {
    constant uint *from = in[ID] & 1 ? in : large;
    uint sum = 0;
    for (uint i = 0; i < ID % 5; i++, from = i == 2 ? in + 9 : from + 1)
        sum += from[ID];
    out[ID] = sum;
}

kernel void table_of_pointers(global uint *out, constant uint *in) {
    out[ID] = rows[in[ID] % 3][ID % 16];
}
