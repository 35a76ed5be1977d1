kernel void yuv_to_rgb(global uchar4 *out, global const uchar4 *in) {
    int4 yuv = convert_int4(in[get_global_id(0)]) - (int4)(16, 128, 128, 0);
    int3 rgb = 298 * yuv.x + (int3)(0, -100, 516) * yuv.y + (int3)(409, -208, 0) * yuv.z;
    out[get_global_id(0)] = convert_uchar4_sat((int4)((rgb + 128) >> 8, yuv.w));
}
