/* One radix-2 stage of Stockham's transform, on each row. */
kernel void butterflies(global float2 *out, global const float2 *in, int span) {
    int i = get_global_id(0), pairs = get_global_size(0), row = get_global_id(1) * 2 * pairs;
    int k = i & (span - 1);
    float angle = -M_PI_F * k / span, c = cos(angle), s = sin(angle);
    float2 a = in[row + i], b = in[row + i + pairs];
    b = (float2)(b.x * c - b.y * s, b.x * s + b.y * c);
    out[row + 2 * i - k] = a + b;
    out[row + 2 * i - k + span] = a - b;
}
