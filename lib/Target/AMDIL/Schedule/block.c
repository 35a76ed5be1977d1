/* Schedules one block: chooses between another ALU group, a fetch clause and the pending writes.
 *
 * Each change of clause costs a wavefront its turn, and a fetch costs it far more. So fetches wait
 * until their whole batch can go, and writes until the ALU clause has to end anyway. */
#include "Target/AMDIL/Schedule/scheduler.h"

#include <string.h>

/* How far past the first unscheduled node to look, which bounds the time that a step takes. */
enum { WINDOW = 1024 };

/* What a batch of fetches leaves of the limit, for the work on its results. */
enum { WORKING_VALUES = 12 };

void add_to_plan(Scheduler *s, Line line) {
    VECTOR_PUSH(&s->function->arena, s->plan->lines, line);
}

void add_new_line(Scheduler *s, Instr instr) {
    add_to_plan(s, (Line){instr, .id = NEW_LINE});
}

uint32_t settle_channel(Scheduler *s, uint32_t value) {
    if (s->channels[value] != ANY_CHANNEL)
        return s->channels[value];
    uint32_t allowed = free_channels(&s->tuples, s->channels, value), best = ANY_CHANNEL;
    const int32_t *load = s->pressure.live_in_channel;
    for (uint32_t channel = 4; channel--;)
        if (allowed >> channel & 1 && (best == ANY_CHANNEL || load[channel] < load[best]))
            best = channel;
    return s->channels[value] = (uint8_t)best;
}

static void admit_nodes(Scheduler *s) {
    while (s->front < s->dag.nodes.count && node_at(s, s->front)->is_scheduled)
        s->front++;
    for (; s->admitted < s->dag.nodes.count && s->admitted < s->front + WINDOW; s->admitted++)
        if (!node_at(s, s->admitted)->waiting && !node_at(s, s->admitted)->is_scheduled)
            VECTOR_PUSH(&s->function->arena, s->released, s->admitted);
}

void mark_scheduled(Scheduler *s, uint32_t index) {
    DagNode *node = node_at(s, index);
    node->is_scheduled = true;
    node->step = s->step;
    s->unscheduled--;
    note_scheduled(&s->pressure, &s->dag, index);
    FOR_EACH_SUCCESSOR(link, &s->dag, node) {
        DagNode *successor = node_at(s, link->node);
        if (successor->earliest < s->step + link->must_follow)
            successor->earliest = s->step + link->must_follow;
        if (!--successor->waiting && link->node < s->admitted)
            VECTOR_PUSH(&s->function->arena, s->released, link->node);
    }
    admit_nodes(s);
}

static void drop_scheduled(const Scheduler *s, NodeList *list) {
    uint32_t kept = 0;
    FOR_EACH_ITEM(index, *list)
        if (!node_at(s, *index)->is_scheduled)
            list->items[kept++] = *index;
    list->count = kept;
}

static bool goes_before(const Scheduler *s, uint32_t a, uint32_t b) {
    uint64_t of_a = node_at(s, a)->priority, of_b = node_at(s, b)->priority;
    return of_a != of_b ? of_a < of_b : a < b;
}

bool take_released(Scheduler *s) {
    bool can_join_step = false;
    FOR_EACH_ITEM(index, s->released) {
        NodeList *list = &s->ready[node_at(s, *index)->unit];
        VECTOR_PUSH(&s->function->arena, *list, *index);
        uint32_t place = 0;
        for (uint32_t end = list->count - 1; place < end;) {
            uint32_t middle = (place + end) / 2;
            if (goes_before(s, *index, list->items[middle]))
                end = middle;
            else
                place = middle + 1;
        }
        memmove(list->items + place + 1, list->items + place,
                (list->count - 1 - place) * sizeof *index);
        list->items[place] = *index;
        can_join_step |= node_at(s, *index)->earliest <= s->step;
    }
    s->released.count = 0;
    return can_join_step;
}

/* The first node left can always go (pressure.h), and so can one that frees as much as it takes. */
static bool is_within_limit(const Scheduler *s, uint32_t index, int32_t change) {
    return index == s->front || change <= 0 ||
           peak_before(&s->pressure, index) + change <= s->limit;
}

/*===--- Fetches and writes ---===*/

static void add_memory_access(Scheduler *s, uint32_t index) {
    const DagNode *node = node_at(s, index);
    FOR_EACH_USE(use, &node->line->instr)
        if (is_value(*use))
            settle_channel(s, use->value);
    mark_scheduled(s, index);
    for (uint32_t i = 0; i < node->def_count; i++) {
        const Life *life = &s->dag.lives.items[node->first_def + i];
        s->pressure.live_in_channel[settle_channel(s, life->value)] += is_ever_read(life);
    }
    add_to_plan(s, *node->line);
}

static bool issue_writes(Scheduler *s) {
    NodeList *ready = &s->ready[UNIT_WRITE];
    if (!ready->count)
        return false;
    close_clause(s);
    while (ready->count) {
        add_memory_access(s, ready->items[0]);
        s->step++;
        drop_scheduled(s, ready);
        take_released(s);
    }
    return true;
}

/* Before Evergreen, buffers, textures and scratch are each read in clauses of their own. */
static AmdilCfOp clause_kind(const AmdilChip *chip, const DagNode *fetch) {
    if (chip->family >= AMDIL_FAMILY_EVERGREEN || fetch->line->instr.op == OP_TEX)
        return AMDIL_CF_TEX;
    Opcode op = fetch->line->instr.op;
    if (is_import(chip, op))
        return op == OP_SCRATCH_READ ? AMDIL_CF_MEM_SCRATCH : AMDIL_CF_MEM_EXPORT;
    return chip->has_vertex_cache ? AMDIL_CF_VTX : AMDIL_CF_VTX_TC;
}

static bool can_share_clause(const AmdilChip *chip, const DagNode *a, const DagNode *b) {
    Opcode op = a->line->instr.op;
    return chip->family >= AMDIL_FAMILY_EVERGREEN ||
           (op == b->line->instr.op && !is_import(chip, op));
}

/* A clause with room to spare also takes what is ready of the next batch, but looks no further. */
static bool issue_fetches(Scheduler *s) {
    const AmdilChip *chip = s->function->chip;
    const DagNode *first = NULL;
    NodeList *ready = &s->ready[UNIT_FETCH];
    uint32_t count = 0;
    for (uint32_t i = 0; i < ready->count && count < chip->max_fetches; i++) {
        uint32_t index = ready->items[i];
        const DagNode *node = node_at(s, index);
        if ((first && (node->batch > s->batch + !node->is_deferred ||
                       !can_share_clause(chip, first, node))) ||
            !is_within_limit(s, index, pressure_change(&s->dag, node)))
            continue;
        if (!count++) {
            close_clause(s);
            first = node;
            add_new_line(s, (Instr){OP_FETCH_CLAUSE, .fetches.operation = clause_kind(chip, node)});
        }
        add_memory_access(s, index);
        s->dag.batches.items[node->batch].fetches--;
    }
    while (s->batch < s->dag.batches.count && !s->dag.batches.items[s->batch].fetches)
        s->batch++;
    s->step += count > 0;
    drop_scheduled(s, ready);
    take_released(s);
    return count;
}

static bool batch_waits_for(const Scheduler *s, Unit unit) {
    FOR_EACH_ITEM(index, s->ready[unit]) {
        const DagNode *node = node_at(s, *index);
        if (node->batch > s->batch)
            break;
        if (is_within_limit(s, *index, pressure_change(&s->dag, node)))
            return true;
    }
    return false;
}

static bool has_room_for_batch(const Scheduler *s) {
    const NodeList *ready = &s->ready[UNIT_FETCH];
    int32_t change = 0;
    uint32_t count = 0;
    for (; count < ready->count && node_at(s, ready->items[count])->batch == s->batch; count++)
        change += pressure_change(&s->dag, node_at(s, ready->items[count]));
    return count && is_within_limit(s, ready->items[0], change);
}

/* Memory goes ahead of ALU work in two cases. One is that the batch needs no more ALU work, and
 * either waits for a write or has room to go. The other is that the limit on live values left the
 * last group half empty while the first node left is a fetch or write: only that can free any. */
static bool issue_memory_if_due(Scheduler *s) {
    if (s->forced != NO_NODE)
        return false;
    bool is_stuck = s->is_starved && node_at(s, s->front)->unit != UNIT_ALU;
    s->is_starved = false;
    if (!is_stuck && batch_waits_for(s, UNIT_ALU))
        return false;
    if (is_stuck && node_at(s, s->front)->unit == UNIT_WRITE)
        return issue_writes(s);
    if (!is_stuck && !batch_waits_for(s, UNIT_WRITE) && !has_room_for_batch(s))
        return false;
    return issue_writes(s) || issue_fetches(s);
}

/* A branch's test follows the block's writes, in a group that has room for the last ALU work. That
 * is what is left once everything is ready, or everything but the test. */
static bool can_finish_beside_test(const Scheduler *s) {
    const NodeList *alu = &s->ready[UNIT_ALU];
    const DagNode *last = node_at(s, s->dag.nodes.count - 1);
    return s->forced == NO_NODE && alu->count <= group_width(s->function->chip) &&
           s->unscheduled - alu->count - s->ready[UNIT_WRITE].count == (last->waiting != 0) &&
           last->unit == UNIT_ALU && alu_has(&last->line->instr, AMDIL_ALU_IS_PREDICATE_SET);
}

static void take_step(Scheduler *s) {
    drop_scheduled(s, &s->ready[UNIT_ALU]);
    if (s->ready[UNIT_WRITE].count && can_finish_beside_test(s) && issue_writes(s))
        return;
    if (issue_memory_if_due(s) || issue_group(s) || issue_writes(s))
        return;
    if (node_at(s, s->front)->unit == UNIT_FETCH && issue_fetches(s))
        return;
    /* The first node left is an ALU instruction that this clause has no lock or room for. */
    if (!has_index(s->clause.marker) || s->forced != NO_NODE)
        fail(s->function, node_at(s, s->front)->line->handle, "internal error: %s fits no group",
             opcode_info[node_at(s, s->front)->line->instr.op].name);
    close_clause(s);
}

void schedule_block(Scheduler *s, const Listing *listing, const Liveness *live, uint32_t block) {
    Function *function = s->function;
    build_dag(function, &s->dag, listing, live, block);
    begin_pressure(&function->arena, &s->pressure, &s->dag, &live->in[block]);
    int32_t room = s->limit - s->pressure.live - WORKING_VALUES;
    set_priorities(function, &s->dag, room > 0 ? (uint32_t)room : 0);

    FOR_EACH_LINE(line, listing, block)
        if (is_marker(line->instr.op) || line->instr.op == OP_INPUT)
            add_to_plan(s, *line);
    s->front = s->admitted = s->batch = 0;
    s->ready[UNIT_ALU].count = 0;
    s->unscheduled = s->dag.nodes.count;
    s->forced = NO_NODE;
    s->is_starved = false;
    admit_nodes(s);
    take_released(s);
    while (s->unscheduled)
        take_step(s);
    close_clause(s);

    FOR_EACH_ITEM(line, s->dag.undefined) {
        add_to_plan(s, **line);
        (*line)->handle = NULL;
    }
    add_to_plan(s, end_line(listing, block)[-1]);
}
