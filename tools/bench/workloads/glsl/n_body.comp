OUTPUT(0, vec4, pulls);
INPUT(1, vec4, targets);
INPUT(2, vec4, bodies);
VALUE(3) int count;
VALUE(4) float softening;
shared vec4 tile[64];

void main() {
    vec3 position = targets[ID.x].xyz, pull = vec3(0);
    for (int start = 0; start < count; start += 64) {
        tile[LANE.x] = bodies[start + LANE.x];
        barrier();
        for (int i = 0; i < 64; i++) {
            vec3 apart = tile[i].xyz - position;
            float nearness = inversesqrt(dot(apart, apart) + softening);
            pull += apart * (tile[i].w * nearness * nearness * nearness);
        }
        barrier();
    }
    pulls[ID.x] = vec4(pull, 0);
}
