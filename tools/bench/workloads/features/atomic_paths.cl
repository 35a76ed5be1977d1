/* A round of Bellman and Ford's shortest paths. */
kernel void relax(global int *next, global const int *distance, global const int *starts,
                  global const int *targets, global const int *lengths) {
    int node = get_global_id(0);
    for (int edge = starts[node]; edge < starts[node + 1]; edge++)
        atomic_min(&next[targets[edge]], distance[node] + lengths[edge]);
}
