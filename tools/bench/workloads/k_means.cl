kernel void assign(global uint *nearest, global const float4 *points, constant float4 *centres,
                   int count) {
    float4 point = points[get_global_id(0)];
    float least = INFINITY;
    int best = 0;
    for (int i = 0; i < count; i++) {
        float4 apart = point - centres[i];
        float squared = dot(apart, apart);
        if (squared < least) {
            least = squared;
            best = i;
        }
    }
    nearest[get_global_id(0)] = best;
}
