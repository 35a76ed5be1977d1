OUTPUT(0, uint, nearest);
INPUT(1, vec4, points);
VALUE(2) vec4 centres[256];
VALUE(3) int count;

void main() {
    vec4 point = points[ID.x];
    float least = uintBitsToFloat(0x7f800000u);
    int best = 0;
    for (int i = 0; i < count; i++) {
        vec4 apart = point - centres[i];
        float squared = dot(apart, apart);
        if (squared < least) {
            least = squared;
            best = i;
        }
    }
    nearest[ID.x] = best;
}
