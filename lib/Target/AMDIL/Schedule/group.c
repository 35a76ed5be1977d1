#include "Target/AMDIL/Schedule/group.h"

#include <string.h>

enum { ALL_CHANNELS = 15, XYZ = 7, VECTOR_SLOTS = 4 };

SlotNeeds slot_needs(const AmdilChip *chip, const Instr *instr) {
    AmdilSlots slots = amdil_alu_slots(chip, alu_op_of(instr));
    if (is_compound(instr) && slots != AMDIL_SLOTS_ABSENT)
        return (SlotNeeds){.whole = ((1 << opcode_info[instr->op].part_count) - 1)
                                    << instr->alu.slot};
    switch (slots) {
    case AMDIL_SLOTS_ANY:
        return (SlotNeeds){ALL_CHANNELS, .trans = !is_queue_pop(instr) && !is_array_access(instr)};
    case AMDIL_SLOTS_VECTOR: return (SlotNeeds){.vector = ALL_CHANNELS};
    case AMDIL_SLOTS_TRANS: return (SlotNeeds){.trans = true};
    case AMDIL_SLOTS_X: return (SlotNeeds){.vector = 1};
    case AMDIL_SLOTS_XYZ: return (SlotNeeds){.whole = XYZ};
    case AMDIL_SLOTS_XYZW: return (SlotNeeds){.whole = ALL_CHANNELS};
    default: return (SlotNeeds){0};
    }
}

void begin_group(Group *group, const AmdilChip *chip, Locks locks, uint32_t room) {
    group->chip = chip;
    group->member_count = group->reader_count = group->slot_count = 0;
    group->in_trans = -1;
    group->room = room;
    group->constants = (ConstantPorts){0};
    group->locks = locks;
    group->has_exclusive = group->pops = group->bars_trans = false;
}

/*===--- Slots and channels ---===*/

typedef struct {
    Group *group;
    uint8_t order[AMDIL_SLOT_COUNT]; /* Of the members outside t. */
    uint32_t count;
    uint8_t preference[4]; /* Of the channels. */
} Seating;

/* The slot is not encoded: what could take a vector slot lands in t only if its channel's is full.
 */
static bool seat_trans(Seating *s, uint32_t taken) {
    Group *group = s->group;
    if (group->in_trans < 0)
        return true;
    Member *member = &group->members[group->in_trans];
    bool is_forced =
        amdil_alu_ops[alu_op_of(member->instr)].slots[group->chip->family] == AMDIL_SLOTS_TRANS;
    uint32_t allowed = member->channels & (is_forced ? ALL_CHANNELS : taken);
    for (uint32_t i = 0; member->tuple && i < s->count; i++)
        if (group->members[s->order[i]].tuple == member->tuple)
            allowed &= ~(1U << group->members[s->order[i]].channel);
    for (int i = 0; i < 4; i++)
        if (allowed >> s->preference[i] & 1) {
            member->channel = s->preference[i];
            return true;
        }
    return false;
}

/* A vector slot writes the channel of its own name, so a seat is both. With at most four members to
 * seat, trying every way is cheap. */
static bool seat(Seating *s, uint32_t next, uint32_t taken) {
    if (next == s->count)
        return seat_trans(s, taken);
    Member *member = &s->group->members[s->order[next]];
    uint32_t whole = member->needs.whole;
    uint32_t allowed = whole ? member->channels & whole : member->channels & member->needs.vector;
    for (int i = 0; i < 4; i++) {
        uint32_t slots = whole | 1U << s->preference[i];
        member->channel = s->preference[i];
        if (allowed >> member->channel & 1 && !(slots & taken) && seat(s, next + 1, taken | slots))
            return true;
    }
    return false;
}

/* Without `load_by_channel` any seating will do. With it, the results that live longest choose
 * first and take the channels with the fewest live values, which keeps the four equally full. */
static bool seat_all(Group *group, const int32_t *load_by_channel) {
    Seating s = {group, .preference = {0, 1, 2, 3}};
    for (uint32_t i = 0; i < group->member_count; i++) {
        if ((int)i == group->in_trans)
            continue;
        uint32_t place = s.count++;
        for (; load_by_channel && place &&
               group->members[s.order[place - 1]].lifetime < group->members[i].lifetime;
             place--)
            s.order[place] = s.order[place - 1];
        s.order[place] = (uint8_t)i;
    }
    /* On a tie, x comes last: stores and LDS operations have no other. */
    for (int channel = 3, count = 0; load_by_channel && channel >= 0; channel--, count++) {
        int place = count;
        for (; place && load_by_channel[s.preference[place - 1]] > load_by_channel[channel];
             place--)
            s.preference[place] = s.preference[place - 1];
        s.preference[place] = (uint8_t)channel;
    }
    return seat(&s, 0, 0);
}

static bool fits_with_trans(Group *group, int in_trans) {
    int before = group->in_trans;
    group->in_trans = in_trans;
    if (in_trans >= 0)
        group->readers[group->members[in_trans].first_reader].in_trans = true;
    if (seat_all(group, NULL) && amdil_solve_bank_swizzles(group->readers, group->reader_count))
        return true;
    if (in_trans != before)
        group->readers[group->members[in_trans].first_reader].in_trans = false;
    group->in_trans = before;
    return false;
}

/* The newest member is the last. If it finds no vector slot, any member that can may move to t. */
static bool find_slots(Group *group, bool bars_trans, bool may_take_trans) {
    int newest = (int)group->member_count - 1;
    SlotNeeds needs = group->members[newest].needs;
    if (bars_trans && group->in_trans >= 0)
        return false;
    bool is_trans_free = group->in_trans < 0 && !bars_trans;
    if (!needs.vector && !needs.whole)
        return needs.trans && is_trans_free && fits_with_trans(group, newest);
    if (group->slot_count - (group->in_trans >= 0) < VECTOR_SLOTS &&
        fits_with_trans(group, group->in_trans))
        return true;
    for (int i = newest; may_take_trans && is_trans_free && i >= 0; i--)
        if (group->members[i].needs.trans && fits_with_trans(group, i))
            return true;
    return false;
}

bool may_have_slot(const Group *group, SlotNeeds needs, bool may_take_trans) {
    bool is_trans_free = group->in_trans < 0 && !group->bars_trans;
    if (!needs.vector && !needs.whole)
        return is_trans_free;
    return group->slot_count - (group->in_trans >= 0) + slot_count(needs) <=
           (uint32_t)VECTOR_SLOTS + (may_take_trans && is_trans_free);
}

/*===--- Constants ---===*/

static bool are_neighbours(KcacheLine low, KcacheLine high) {
    return high == low + 1 && bank_of_line(low) == bank_of_line(high);
}

/* A lock starts at the first line that is asked of it. It settles when a neighbour is asked for
 * too: as it stands for the one above, and slid down for the one below. */
static bool lock_line(Locks *locks, KcacheLine line) {
    for (int i = 0; i < 2; i++) {
        KcacheLine *first = &locks->first_lines[i];
        if (*first == NO_KCACHE_LINE || *first == line) {
            *first = line;
            return true;
        }
        bool slides = !locks->is_settled[i] && are_neighbours(line, *first);
        if (slides || are_neighbours(*first, line)) {
            *first = slides ? line : *first;
            return locks->is_settled[i] = true;
        }
    }
    return false;
}

/*===--- Members ---===*/

/* Neighbouring parts that read the same share a bank swizzle, and so a reader. */
static bool repeats_part(const OpcodeInfo *info, uint32_t part) {
    return part && !memcmp(info->parts[part].sources, info->parts[part - 1].sources, 3);
}

static void add_readers(Group *group, Member *member) {
    const OpcodeInfo *info = &opcode_info[member->instr->op];
    member->first_reader = (uint8_t)group->reader_count;
    if (!is_compound(member->instr)) {
        group->readers[group->reader_count++] =
            (AmdilReader){.sources = {member->reads[0], member->reads[1], member->reads[2]},
                          .is_given = member->instr->op == OP_LDS}; /* Mesa keeps to VEC_012. */
        return;
    }
    for (uint32_t part = 0; part < info->part_count; part++) {
        if (repeats_part(info, part))
            continue;
        AmdilReader *reader = &group->readers[group->reader_count++];
        *reader = (AmdilReader){0};
        if (info->parts[part].sources[1] == PART_PARAMETER)
            *reader = (AmdilReader){.is_given = true, .bank_swizzle = AMDIL_VEC_210};
        for (int i = 0; i < 3; i++)
            if (info->parts[part].sources[i] >= 0)
                reader->sources[i] = member->reads[info->parts[part].sources[i]];
    }
}

bool try_to_add(Group *group, const Member *member, bool may_take_trans) {
    const Instr *instr = member->instr;
    bool pops = reads_queue(member);
    bool is_lds = instr->op == OP_LDS;
    /* Catalyst fills slot t beside a read. Nobody is known to beside a write or a pop. */
    bool bars_trans = pops || (is_lds && !alu_has(instr, AMDIL_ALU_ONLY_READS_LDS));
    bool is_exclusive = is_lds || (opcode_info[instr->op].flags & OPCODE_ACTS &&
                                   !alu_has(instr, AMDIL_ALU_IS_MOVA));
    /* A branch's test comes last, and may read the queues like any arithmetic. */
    bool bars_pops = is_exclusive && !alu_has(instr, AMDIL_ALU_IS_PREDICATE_SET);
    if (((is_exclusive || pops) && group->has_exclusive) || (bars_pops && group->pops) ||
        group->member_count == AMDIL_SLOT_COUNT)
        return false;

    ConstantPorts constants = group->constants;
    Locks locks = group->locks;
    FOR_EACH_USE(use, instr) {
        if (is_value(*use))
            continue;
        if (!reserve_constant(&constants, instr, *use))
            return false;
        if (use->kind == OPERAND_CONSTANT && !lock_line(&locks, kcache_line_of(*use)))
            return false;
    }

    Member *added = &group->members[group->member_count++];
    *added = *member;
    /* What Cayman repeats in x, y and z takes w too, if that is the only place for its result. */
    if (added->needs.whole == XYZ && !(added->channels & XYZ))
        added->needs.whole = ALL_CHANNELS;
    uint32_t slots = slot_count(added->needs);
    add_readers(group, added);
    if (group->slot_count + slots + (constants.literal_count + 1) / 2 > group->room ||
        !find_slots(group, group->bars_trans || bars_trans, may_take_trans)) {
        group->reader_count = added->first_reader;
        group->member_count--;
        return false;
    }
    group->slot_count += slots;
    group->constants = constants;
    group->locks = locks;
    group->has_exclusive |= is_exclusive;
    group->pops |= pops;
    group->bars_trans |= bars_trans;
    return true;
}

void finish_group(Group *group, const int32_t *load_by_channel) {
    seat_all(group, load_by_channel);
    for (uint32_t i = 0; i < group->member_count; i++) {
        const Member *member = &group->members[i];
        const OpcodeInfo *info = &opcode_info[member->instr->op];
        const AmdilReader *reader = &group->readers[member->first_reader];
        if (!is_compound(member->instr)) /* amdil-gather chose those of a compound. */
            set_slot(member->instr,
                     member->channel + ((int)i == group->in_trans ? AMDIL_SLOT_T : 0));
        set_bank_swizzle(member->instr, 0, reader->bank_swizzle);
        for (uint32_t part = 1; part < info->part_count; part++) {
            reader += !repeats_part(info, part);
            set_bank_swizzle(member->instr, part, reader->bank_swizzle);
        }
    }
}
