/*!
[config]
global_size: 2

[test]
kernel_name: scalars
arg_out: 0 buffer long[16] -3 200 -30000 60000 -5 4000000000 -81985529216486895 5 \
    -2 201 -29999 60001 -4 4000000001 -81985529216486894 6
arg_in: 1 char -3
arg_in: 2 uchar 200
arg_in: 3 short -30000
arg_in: 4 ushort 60000
arg_in: 5 int -5
arg_in: 6 uint 4000000000
arg_in: 7 long -81985529216486895
arg_in: 8 float 2.5

[test]
kernel_name: vectors
arg_out: 0 buffer int[10] -1 300 7 20 40  2 -400 9 35 -50
arg_in: 1 char2 -1 2
arg_in: 2 short4 100 200 300 -400
arg_in: 3 float4 7 8 9 10
arg_in: 4 uchar16 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35
arg_in: 5 long2 40 -50

[test]
kernel_name: null_pointer
arg_out: 0 buffer int[2] 10 7
arg_in: 1 buffer int[1] NULL
arg_in: 2 buffer int[1] 7
!*/

/* Arguments of each size and alignment, packed into constant buffer 0. */

kernel void scalars(global long *out, char a, uchar b, short c, ushort d, int e, uint f, long g,
                    float h) {
    int id = get_global_id(0);
    vstore8((long8)(a, b, c, d, e, f, g, (long)(h * 2)) + id, id, out);
}

kernel void vectors(global int *out, char2 a, short4 b, float4 c, uchar16 d, long2 e) {
    int id = get_global_id(0);
    out += id * 5;
    out[0] = a[id];
    out[1] = b[id + 2];
    out[2] = c[id * 2];
    out[3] = d[id * 15];
    out[4] = e[id];
}

kernel void null_pointer(global int *out, global const int *none, global const int *some) {
    global const int *chosen = get_global_id(0) ? some : none;
    out[get_global_id(0)] = chosen ? *chosen : 10;
}
