#include "Target/AMDIL/Schedule/pressure.h"

static PressureRun leaf(int32_t change) {
    return (PressureRun){change, change > 0 ? change : 0};
}

static PressureRun join(PressureRun first, PressureRun second) {
    int32_t later_peak = first.change + second.peak;
    return (PressureRun){first.change + second.change,
                         first.peak > later_peak ? first.peak : later_peak};
}

static void add_to_leaf(Pressure *pressure, uint32_t node, int32_t change) {
    PressureRun *tree = pressure->tree.items;
    size_t at = pressure->leaves + node;
    tree[at] = leaf(tree[at].change + change);
    while (change && (at /= 2))
        tree[at] = join(tree[2 * at], tree[2 * at + 1]);
}

void begin_pressure(Arena *arena, Pressure *pressure, const Dag *dag, const ValueSet *live_in) {
    for (pressure->leaves = 1; pressure->leaves < dag->nodes.count;)
        pressure->leaves *= 2;
    VECTOR_RESERVE(arena, pressure->tree, 2 * (size_t)pressure->leaves);
    PressureRun *tree = pressure->tree.items, *leaves = tree + pressure->leaves;
    for (uint32_t i = 0; i < pressure->leaves; i++)
        leaves[i].change = 0;

    for (int channel = 0; channel <= ANY_CHANNEL; channel++)
        pressure->live_in_channel[channel] = 0;
    pressure->live = (int32_t)live_in->count;
    FOR_EACH_ITEM(value, *live_in)
        pressure->live_in_channel[pressure->channels[*value]]++;
    FOR_EACH_ITEM(life, dag->lives) {
        if (life->producer != NO_NODE) {
            leaves[life->producer].change += is_ever_read(life);
        } else if (!set_contains(live_in, life->value)) { /* An input. */
            pressure->live++;
            pressure->live_in_channel[pressure->channels[life->value]]++;
        }
        if (has_index(life->readers) && !life->is_live_out)
            leaves[last_reader(dag, life)].change--;
    }

    for (uint32_t i = 0; i < pressure->leaves; i++)
        leaves[i] = leaf(leaves[i].change);
    for (size_t at = pressure->leaves; --at;)
        tree[at] = join(tree[2 * at], tree[2 * at + 1]);
}

int32_t pressure_change(const Dag *dag, const DagNode *node) {
    int32_t change = node->def_count;
    for (uint32_t i = 0; i < node->read_count; i++) {
        const Life *life = &dag->lives.items[node->reads[i]];
        change -= life->unscheduled_readers == 1 && !life->is_live_out;
    }
    return change;
}

/* On the way up from its leaf, each left sibling is a run of nodes that come before it. */
int32_t peak_before(const Pressure *pressure, uint32_t node) {
    PressureRun run = {0};
    for (uint32_t at = pressure->leaves + node; at > 1; at /= 2)
        if (at % 2)
            run = join(pressure->tree.items[at - 1], run);
    return pressure->live + run.peak;
}

/* Goes down the tree, into the left half if that reaches the limit, and otherwise past it. */
uint32_t first_to_reach(const Pressure *pressure, int32_t limit) {
    const PressureRun *tree = pressure->tree.items;
    int32_t room = limit - pressure->live;
    if (tree[1].peak < room)
        return NO_NODE;
    uint32_t at = 1;
    while (at < pressure->leaves) {
        at *= 2;
        if (tree[at].peak < room)
            room -= tree[at++].change;
    }
    return at - pressure->leaves;
}

void note_scheduled(Pressure *pressure, Dag *dag, uint32_t index) {
    const DagNode *node = &dag->nodes.items[index];
    add_to_leaf(pressure, index, -pressure->tree.items[pressure->leaves + index].change);
    for (uint32_t i = 0; i < node->def_count; i++)
        pressure->live += is_ever_read(&dag->lives.items[node->first_def + i]);
    if (pressure->most_live < pressure->live)
        pressure->most_live = pressure->live;

    for (uint32_t i = 0; i < node->read_count; i++) {
        Life *life = &dag->lives.items[node->reads[i]];
        life->unscheduled_readers--;
        if (life->is_live_out)
            continue;
        if (!life->unscheduled_readers) {
            pressure->live--;
            pressure->live_in_channel[pressure->channels[life->value]]--;
        } else if (last_reader(dag, life) == index) {
            /* Its life now ends at the latest reader that is left. */
            while (dag->nodes.items[last_reader(dag, life)].is_scheduled)
                life->readers = link_at(dag, life->readers)->next;
            add_to_leaf(pressure, last_reader(dag, life), -1);
        }
    }
}
