/* Fills ALU clauses, a group at a time, with the most urgent instructions that fit. */
#include "Target/AMDIL/Schedule/scheduler.h"

enum {
    LARGEST_GROUP = AMDIL_SLOT_COUNT + AMDIL_MAX_GROUP_LITERALS / 2,
    MAX_POPS = 2, /* Of one LDS operation. */
    /* How many instructions a group may turn down before it is left as it is. */
    MAX_REFUSALS = 12,
    /* Numbers that no value has, for the ports that array elements take. */
    ARRAY_GPR = 1 << 30,
};

typedef struct {
    Group group;
    Instr address_load;     /* The group's MOVA, if it has one. */
    MaybeIndex loaded_life; /* What that puts in AR. */
    uint32_t forces;        /* The node that must be in the next group. */
    uint32_t wall;          /* Past this node, the limit leaves no room for one more value. */
    uint32_t refusals;
    bool uses_address, has_kill, has_barrier, was_limited, was_too_soon;
} Attempt;

static uint32_t life_read(const Scheduler *s, const DagNode *node, uint32_t value) {
    const uint32_t *read = node->reads;
    while (s->dag.lives.items[*read].value != value)
        read++;
    return *read;
}

/* A source that comes from the node's own group can only be an LDS result, and is read from its
 * queue. */
static Operand source_in_group(const Scheduler *s, const DagNode *node, Operand source) {
    uint32_t producer =
        is_value(source) ? s->dag.lives.items[life_read(s, node, source.value)].producer : NO_NODE;
    if (producer == NO_NODE || node_at(s, producer)->step != s->step)
        return source;
    Operand queue = node_at(s, producer)->line->instr.uses[0];
    return (Operand){queue.value, queue.kind, source.negate, source.absolute};
}

static AmdilRead describe_read(Scheduler *s, const DagNode *node, const Instr *reader,
                               Operand source) {
    int queue = queue_popped_by(source_in_group(s, node, source));
    if (queue != AMDIL_NO_QUEUE)
        return (AmdilRead){.kind = AMDIL_READ_QUEUE_A + queue};
    if (!is_value(source))
        return (AmdilRead){.kind = is_given(source) ? AMDIL_READ_CONSTANT : AMDIL_READ_NOTHING};
    uint32_t producer = s->dag.lives.items[life_read(s, node, source.value)].producer;
    if (producer != NO_NODE && node_at(s, producer)->step + 1 == s->step && s->clause.size &&
        forwards_result(&node_at(s, producer)->line->instr) && takes_forwarded_sources(reader))
        return (AmdilRead){.kind = AMDIL_READ_FORWARDED};
    return (AmdilRead){source.value, (uint8_t)settle_channel(s, source.value), AMDIL_READ_GPR};
}

static void describe_result(const Scheduler *s, const DagNode *node, Member *member) {
    const Life *life = &s->dag.lives.items[node->first_def];
    uint32_t channel = s->channels[life->value];
    member->tuple = tuple_of(&s->tuples, life->value);
    member->channels = channel != ANY_CHANNEL ? 1U << channel
                                              : free_channels(&s->tuples, s->channels, life->value);
    member->lifetime = life->is_live_out          ? UINT32_MAX
                       : has_index(life->readers) ? last_reader(&s->dag, life)
                                                  : 0;
}

static void describe_member(Scheduler *s, uint32_t index, SlotNeeds needs, Member *member) {
    const DagNode *node = node_at(s, index);
    Instr *instr = &node->line->instr;
    *member = (Member){instr, index, needs, .channels = 15};
    if (node->def_count && !is_compound(instr))
        describe_result(s, node, member);
    if (instr->op == OP_ARRAY_READ) {
        member->reads[0] =
            (AmdilRead){ARRAY_GPR + index, (uint8_t)array_channel(instr), AMDIL_READ_GPR};
    } else if (instr->op == OP_ARRAY_WRITE) {
        member->reads[0] = describe_read(s, node, instr, instr->uses[ARRAY_WRITE_VALUE]);
        member->channels = 1U << array_channel(instr);
    } else {
        FOR_EACH_USE(use, instr)
            member->reads[use - instr->uses] = describe_read(s, node, instr, *use);
    }
}

/* A queued result and AR are lost when the clause ends. So there must be room for this group, and
 * for the slots that it commits the clause to. */
static bool may_force(const Scheduler *s, const Attempt *a, uint32_t slots) {
    return a->forces == NO_NODE &&
           s->clause.size + LARGEST_GROUP + slots <= AMDIL_MAX_ALU_CLAUSE_SLOTS;
}

/* AR can be read only from the group after its MOVA, so the access is forced into that one. */
static void load_address(Scheduler *s, Attempt *a, uint32_t index) {
    const DagNode *node = node_at(s, index);
    Operand address = node->line->instr.uses[ARRAY_INDEX];
    if (a->uses_address || !may_force(s, a, 2 * LARGEST_GROUP))
        return;
    bool has_erratum = s->function->chip->errata & AMDIL_ERRATUM_RELATIVE_GPR;
    a->address_load = (Instr){has_erratum ? OP_MOVA_GPR_INT : OP_MOVA_INT, .uses = {address}};
    Member member = {&a->address_load, NO_NODE, slot_needs(s->function->chip, &a->address_load),
                     .channels = 1};
    member.reads[0] = describe_read(s, node, &a->address_load, address);
    if (try_to_add(&a->group, &member, false)) {
        a->loaded_life = some_index(life_read(s, node, address.value));
        a->forces = index;
    }
}

/* The data and indices of scalar stores all want channel x, however few values are live. */
static bool would_crowd_channel(const Scheduler *s, const Instr *instr) {
    uint32_t channel = is_value(instr->defs[0]) ? s->channels[instr->defs[0].value] : ANY_CHANNEL;
    return channel != ANY_CHANNEL &&
           s->pressure.live_in_channel[channel] > s->channel_limits[channel] &&
           !reads_value(instr, instr->defs[0].value);
}

/* Taking a node early lengthens the lives of its results. */
static bool is_too_early(const Scheduler *s, Attempt *a, uint32_t index) {
    const DagNode *node = node_at(s, index);
    if (index == s->front || index == s->forced)
        return false;
    /* A pop cannot wait, so its LDS operation answers for it. */
    int32_t pops = 0;
    for (uint32_t pop = node->follower; pop != NO_NODE; pop = node_at(s, pop)->follower)
        pops++;
    uint32_t wall = pops > 1 ? first_to_reach(&s->pressure, s->limit - 1) : a->wall;
    bool is_early = wall < index && pressure_change(&s->dag, node) + pops > 0;
    is_early |= would_crowd_channel(s, &node->line->instr);
    a->was_limited |= is_early;
    return is_early;
}

static bool is_relative(const Instr *instr) {
    return is_array_access(instr) && is_value(instr->uses[ARRAY_INDEX]);
}

/* The hardware hides the delay of a write by reading PV or PS in place of the GPR. It cannot see
 * that two GPRs are the same if only one is relative, and early chips may wrongly think so. */
static bool is_too_soon(const Scheduler *s, const Instr *read) {
    if (read->op != OP_ARRAY_READ)
        return false;
    for (uint32_t i = 0; i < s->clause.array_write_count; i++) {
        const Instr *write = s->clause.array_writes[i];
        if (write->array.number == read->array.number && is_relative(write) != is_relative(read))
            return true;
    }
    return is_relative(read) && s->clause.is_busy &&
           s->function->chip->errata & AMDIL_ERRATUM_RELATIVE_GPR;
}

static bool is_barred(const Scheduler *s, const Attempt *a, uint32_t index) {
    const DagNode *node = node_at(s, index);
    const Instr *instr = &node->line->instr;
    /* A barrier has the last group of its clause to itself, and the clause does not use AR. */
    if (a->has_barrier)
        return true;
    if (instr->op == OP_GROUP_BARRIER)
        return a->group.member_count || has_index(s->clause.address_life);
    /* A new execute mask holds from the next clause, so it comes last. */
    if (alu_has(instr, AMDIL_ALU_IS_PREDICATE_SET))
        return s->unscheduled > 1;
    /* So does a kill, which therefore shares no group with what needs another after it. */
    if (alu_has(instr, AMDIL_ALU_IS_KILL))
        return a->forces != NO_NODE || a->uses_address;
    if (is_relative(instr))
        return a->has_kill;
    return node->follower != NO_NODE && index != s->forced && !may_force(s, a, MAX_POPS);
}

static void open_group(const Scheduler *s, Group *group) {
    begin_group(group, s->function->chip, s->clause.locks,
                AMDIL_MAX_ALU_CLAUSE_SLOTS - s->clause.size);
}

static bool is_last_reader_of_pop(const Scheduler *s, const Member *reader, const Member *pop) {
    if (!is_queue_pop(pop->instr) || !is_value(pop->instr->defs[0]) ||
        !reads_value(reader->instr, pop->instr->defs[0].value))
        return false;
    const Life *life = &s->dag.lives.items[node_at(s, pop->node)->first_def];
    return life->unscheduled_readers == 1 && !life->is_live_out;
}

/* Once all its readers pop for themselves, a pop's MOV gives up its slot. */
static bool add_beside_pops(Scheduler *s, Group *group, const Member *member) {
    Group trial;
    open_group(s, &trial);
    const Member *end = group->members + group->member_count;
    for (const Member *old = group->members; old != end; old++)
        if (!is_last_reader_of_pop(s, member, old) && !try_to_add(&trial, old, false))
            return false;
    if (!try_to_add(&trial, member, false))
        return false;
    for (const Member *old = group->members; old != end; old++)
        if (is_last_reader_of_pop(s, member, old)) {
            VECTOR_PUSH(&s->function->arena, s->needless_pops, node_at(s, old->node)->line->handle);
            s->pressure.live_in_channel[s->channels[old->instr->defs[0].value]]++;
        }
    *group = trial;
    return true;
}

static void consider(Scheduler *s, Attempt *a, uint32_t index, bool may_take_trans) {
    const DagNode *node = node_at(s, index);
    const Instr *instr = &node->line->instr;
    if (node->is_scheduled || node->earliest > s->step || index == a->forces ||
        !may_have_slot(&a->group, node->needs, may_take_trans) || is_too_early(s, a, index) ||
        is_barred(s, a, index))
        return;
    if (is_relative(instr) &&
        (has_index(a->loaded_life) ||
         !is_index(s->clause.address_life, life_read(s, node, instr->uses[ARRAY_INDEX].value)))) {
        load_address(s, a, index);
        return;
    }

    if (is_too_soon(s, instr)) {
        a->was_too_soon = true;
        return;
    }

    Member member;
    describe_member(s, index, node->needs, &member);
    if (!(a->group.pops && reads_queue(&member) ? add_beside_pops(s, &a->group, &member)
                                                : try_to_add(&a->group, &member, may_take_trans))) {
        a->refusals++;
        return;
    }
    a->uses_address |= is_relative(instr);
    a->has_kill |= alu_has(instr, AMDIL_ALU_IS_KILL);
    a->has_barrier |= instr->op == OP_GROUP_BARRIER;
    if (node->follower != NO_NODE && !is_queue_pop(instr))
        a->forces = node->follower;
    mark_scheduled(s, index);
    a->wall = first_to_reach(&s->pressure, s->limit);
}

/* What takes three or four slots costs about a group whenever it goes. So it goes first unless the
 * others are plenty, and more of them may be ready for the next. */
static void consider_wide(Scheduler *s, Attempt *a) {
    enum { WIDE = 3 };
    const NodeList *ready = &s->ready[UNIT_ALU];
    uint32_t narrow = 0, wide = NO_NODE;
    for (uint32_t i = 0; i < ready->count && i < MAX_REFUSALS && narrow < AMDIL_SLOT_COUNT; i++) {
        const DagNode *node = node_at(s, ready->items[i]);
        if (slot_count(node->needs) < WIDE)
            narrow += slot_count(node->needs);
        else if (wide == NO_NODE)
            wide = ready->items[i];
    }
    if (narrow < AMDIL_SLOT_COUNT && wide != NO_NODE)
        consider(s, a, wide, false);
}

static void fill_group(Scheduler *s, Attempt *a) {
    const NodeList *ready = &s->ready[UNIT_ALU];
    uint32_t width = group_width(s->function->chip);
    bool has_trans = width == AMDIL_SLOT_COUNT;
    if (s->forced != NO_NODE) {
        consider(s, a, s->forced, false);
        if (a->was_too_soon)
            return;
        /* Either pop advances both queues, so a pair of results is read in one group. */
        const DagNode *forced = node_at(s, s->forced);
        if (is_queue_pop(&forced->line->instr) && forced->follower != NO_NODE) {
            s->forced = forced->follower;
            consider(s, a, s->forced, false);
        }
        for (uint32_t i = 0; a->group.pops && i < s->released.count && i < MAX_REFUSALS; i++)
            if (node_at(s, s->released.items[i])->unit == UNIT_ALU)
                consider(s, a, s->released.items[i], false);
    } else {
        consider_wide(s, a);
    }
    /* Slot t is first kept for what can go nowhere else. A second sweep opens it to the rest, if
     * the vector slots are full, or if it is free and something was turned down. */
    for (int may_take_trans = 0; may_take_trans <= has_trans; may_take_trans++) {
        if (may_take_trans && (a->group.in_trans >= 0 || !a->refusals) && a->group.slot_count < 4)
            break;
        a->refusals = 0;
        do {
            for (uint32_t i = 0; i < ready->count && a->group.slot_count < width &&
                                 (a->refusals < MAX_REFUSALS || !a->group.member_count);
                 i++)
                consider(s, a, ready->items[i], may_take_trans);
        } while (take_released(s));
    }
    /* The branch may have been looked at while others were still left. */
    if (s->unscheduled == 1 && node_at(s, s->front)->unit == UNIT_ALU)
        consider(s, a, s->front, has_trans);
    take_released(s);
    s->is_starved = a->was_limited && a->group.slot_count + 2 <= width;
}

static void add_member_to_plan(Scheduler *s, const Member *member, bool grouped) {
    if (member->node == NO_NODE) {
        add_to_plan(s, (Line){*member->instr, grouped, NEW_LINE, NULL});
        return;
    }
    const DagNode *node = node_at(s, member->node);
    for (uint32_t i = 0; i < node->def_count; i++) {
        const Life *life = &s->dag.lives.items[node->first_def + i];
        if (!is_compound(member->instr))
            s->channels[life->value] = member->channel;
        s->pressure.live_in_channel[s->channels[life->value]] += is_ever_read(life);
    }
    Line line = *node->line;
    line.grouped = grouped;
    for (uint32_t i = 0; i < 2 && reads_queue(member); i++)
        line.instr.uses[i] = source_in_group(s, node, line.instr.uses[i]);
    if (is_relative(&line.instr))
        line.instr.uses[ARRAY_INDEX] = NO_OPERAND;
    add_to_plan(s, line);
}

static bool stands_after(const Member *a, const Member *b) {
    return a->node != NO_NODE && (b->node == NO_NODE || a->node > b->node);
}

/* A MOVA first, then in their original order, so that a variable's readers stand before its next
 * writer. */
static void add_group_to_plan(Scheduler *s, const Group *group) {
    const Member *sorted[AMDIL_SLOT_COUNT];
    for (uint32_t i = 0; i < group->member_count; i++) {
        uint32_t place = i;
        for (; place && stands_after(sorted[place - 1], &group->members[i]); place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = &group->members[i];
    }
    s->clause.array_write_count = 0;
    s->clause.is_busy = true;
    for (uint32_t i = 0; i < group->member_count; i++) {
        add_member_to_plan(s, sorted[i], i > 0);
        if (sorted[i]->instr->op == OP_ARRAY_WRITE)
            s->clause.array_writes[s->clause.array_write_count++] = sorted[i]->instr;
    }
}

static void add_pause(Scheduler *s) {
    add_new_line(s, (Instr){.op = OP_NOP});
    s->clause.size++;
    s->clause.array_write_count = 0;
    s->clause.is_busy = false;
    s->step++;
}

/* On early chips a relative access needs an empty group next to it. */
static bool needs_pause(const Scheduler *s, const Attempt *a) {
    uint32_t errata = s->function->chip->errata;
    return (a->uses_address &&
            errata & (AMDIL_ERRATUM_RELATIVE_GPR | AMDIL_ERRATUM_READ_AFTER_RELATIVE_WRITE)) ||
           (has_index(a->loaded_life) && errata & AMDIL_ERRATUM_RELATIVE_GPR);
}

void close_clause(Scheduler *s) {
    if (has_index(s->clause.marker)) {
        Instr *marker = &s->plan->lines.items[index_in(s->clause.marker)].instr;
        marker->clause.lock0 = s->clause.locks.first_lines[0];
        marker->clause.lock1 = s->clause.locks.first_lines[1];
    }
    s->clause = (Clause){0};
}

bool issue_group(Scheduler *s) {
    /* Early chips may need a slot for a NOP after the group. */
    const uint32_t pause = s->function->chip->family < AMDIL_FAMILY_EVERGREEN;
    if (s->forced == NO_NODE && s->clause.size + LARGEST_GROUP + pause > AMDIL_MAX_ALU_CLAUSE_SLOTS)
        close_clause(s);
    Attempt a;
    open_group(s, &a.group);
    a.loaded_life = NO_INDEX;
    a.refusals = 0;
    a.forces = NO_NODE;
    a.wall = first_to_reach(&s->pressure, s->limit);
    a.uses_address = a.has_kill = a.has_barrier = a.was_limited = a.was_too_soon = false;
    fill_group(s, &a);
    if (!a.group.member_count) {
        if (a.was_too_soon)
            add_pause(s);
        return a.was_too_soon;
    }

    if (!has_index(s->clause.marker)) {
        add_new_line(s, (Instr){OP_ALU_CLAUSE, .clause.operation = AMDIL_CF_ALU});
        s->clause.marker = LAST_INDEX(s->plan->lines);
    }
    finish_group(&a.group, s->pressure.live_in_channel);
    add_group_to_plan(s, &a.group);
    s->clause.size += group_size(&a.group);
    s->clause.locks = a.group.locks;
    if (has_index(a.loaded_life))
        s->clause.address_life = a.loaded_life;
    s->forced = a.forces;
    s->step++;
    if (needs_pause(s, &a))
        add_pause(s);
    /* While a wavefront waits at a barrier, others use the clause temporaries. */
    if (a.has_kill || a.has_barrier)
        close_clause(s);
    return true;
}
