/* Damped oscillators, for some steps. */
kernel void advance(global float4 *position, global float4 *velocity, global const float *stiffness,
                    float dt, int steps) {
    int i = get_global_id(0);
    for (int step = 0; step < steps; step++) {
        velocity[i] -= (stiffness[i] * position[i] + 0.1f * velocity[i]) * dt;
        position[i] += velocity[i] * dt;
    }
}
