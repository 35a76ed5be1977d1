/* Without contraction the counts are exact. */
#pragma OPENCL FP_CONTRACT OFF

kernel void escape_time(global uint *counts, float step, uint limit) {
    float cx = get_global_id(0) * step - 2.5f, cy = get_global_id(1) * step - 1, x = 0, y = 0;
    uint count = 0;
    for (; count < limit && x * x + y * y <= 4; count++) {
        float next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
    }
    counts[get_global_id(1) * get_global_size(0) + get_global_id(0)] = count;
}
