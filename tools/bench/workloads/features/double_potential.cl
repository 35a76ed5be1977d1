/* The potential at each point, of charges whose strengths are in w. */
kernel void potential(global double *out, global const double4 *points,
                      global const double4 *charges, int count) {
    int i = get_global_id(0);
    out[i] = 0;
    for (int j = 0; j < count; j++) {
        double3 apart = points[i].xyz - charges[j].xyz;
        out[i] += charges[j].w / sqrt(dot(apart, apart));
    }
}
