/* The pull of the bodies, whose masses are in w, on each target. */
kernel void accelerate(global float4 *pulls, global const float4 *targets,
                       global const float4 *bodies, int count, float softening) {
    local float4 tile[64];
    float3 position = targets[get_global_id(0)].xyz, pull = 0;
    for (int start = 0; start < count; start += 64) {
        tile[get_local_id(0)] = bodies[start + get_local_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < 64; i++) {
            float3 apart = tile[i].xyz - position;
            float inverse = rsqrt(dot(apart, apart) + softening);
            pull += apart * (tile[i].w * inverse * inverse * inverse);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    pulls[get_global_id(0)] = (float4)(pull, 0);
}
