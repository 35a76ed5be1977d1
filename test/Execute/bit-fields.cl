/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer uint[2560] host
arg_in: 1 buffer uint[480] random

[test]
kernel_name: extract_and_insert

[test]
kernel_name: narrow_multiplies

[test]
kernel_name: only_the_sign
!*/

/* What the combiner may turn into BFE, BFI, BIT_ALIGN and 24-bit multiplies, and what only just
 * does not qualify. */

#define BEGIN                                                                                  \
    uint id = get_global_id(0), a = in[id], b = in[id + 160], c = in[id + 320];                \
    out += id * 16

kernel void extract_and_insert(global uint *out, global const uint *in) {
    BEGIN;
    *out++ = a >> 7 & 0x3ff;
    *out++ = (int)(a << 9) >> 20;
    *out++ = (int)(a << 20) >> 9;
    *out++ = (int)a >> 28 & 0xff;
    *out++ = a >> b & 0xff;
    *out++ = a >> b & ((1u << c) - 1);
    *out++ = (int)a >> b & ((1u << c) - 1);
    *out++ = (a & 0xff00ff00) | (b & 0x00ff00ff);
    *out++ = (a & 0xff00ff00) | (b & 0x01ff00ff);
    *out++ = c ^ (a & (b ^ c));
    *out++ = (a & b) | (a & c) | (b & c);
    *out++ = a << 11 | b >> 21;
    *out++ = a << 11 | b >> 20;
    *out++ = a << 11 | (int)b >> 21;
    *out++ = ((1u << a) - 1) << b;
    *out++ = a << 24 | (a & 0xff00) << 8 | (a >> 8 & 0xff00) | a >> 24;
}

kernel void narrow_multiplies(global uint *out, global const uint *in) {
    BEGIN;
    *out++ = (a & 0xffffff) * (b & 0xffffff);
    *out++ = (a & 0x1ffffff) * (b & 0xffffff);
    *out++ = (a >> 8) * (b >> 8) + c;
    *out++ = (a >> 7) * (b >> 8) + c;
    *out++ = (uint)((int)a >> 8) * ((int)b >> 8);
    *out++ = (uint)((int)a >> 8) * (b >> 8);
    *out++ = (short)a * (short)b;
    *out++ = (ulong)(a >> 8) * (b >> 8) >> 32;
    *out++ = a * b & 0xffffff;
    *out++ = a * b & 0x1ffffff;
    *out++ = id * 0xffffff;
    *out++ = get_local_id(0) * 0x1000001;
    *out++ = (a >> 8) / ((b >> 8) | 1);
    *out++ = (a & 0xffff) % ((b & 0xffff) | 1);
    *out++ = mad24(a >> 8, b >> 8, c);
    *out++ = mul24((int)a >> 16, (int)b >> 17);
}

/* Only copies of a field's sign are used, so the sign must still be computed. */
kernel void only_the_sign(global uint *out, global const uint *in) {
    BEGIN;
    *out++ = (uchar)((char)((char)a + (char)b) >> 5 & 0xe0);
    *out++ = (short)(b ^ 0x8421) & 0xff0000;
    *out++ = (char)((c ^ 0x81) + (a & 0xff)) & 0x300;
}
