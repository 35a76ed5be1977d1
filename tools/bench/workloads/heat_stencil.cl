/* A step of diffusion in a cube whose faces are held fixed. */
kernel void diffuse(global float *out, global const float *in, int side, float rate) {
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    if (min(x, min(y, z)) < 1 || max(x, max(y, z)) >= side - 1)
        return;
    int plane = side * side, i = z * plane + y * side + x;
    float around =
        in[i - 1] + in[i + 1] + in[i - side] + in[i + side] + in[i - plane] + in[i + plane];
    out[i] = in[i] + rate * (around - 6 * in[i]);
}
