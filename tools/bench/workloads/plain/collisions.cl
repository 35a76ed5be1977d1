typedef struct {
    float x, y, radius;
} Circle;

kernel void count_hits(global int *hits, global Circle *balls, global Circle *obstacles,
                       int count) {
    int i = get_global_id(0);
    hits[i] = 0;
    for (int j = 0; j < count; j++) {
        float dx = balls[i].x - obstacles[j].x, dy = balls[i].y - obstacles[j].y;
        float reach = balls[i].radius + obstacles[j].radius;
        if (dx * dx + dy * dy < reach * reach)
            hits[i]++;
    }
}
