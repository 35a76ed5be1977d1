/* Packs instructions into one VLIW group: slots, channels, constants and bank swizzles at once. */
#ifndef AMDIL_SCHEDULE_GROUP_H
#define AMDIL_SCHEDULE_GROUP_H

#include "ISA/read_ports.h"
#include "Target/AMDIL/MIR/alu.h"

/* Masks of vector slots. */
typedef struct {
    uint8_t vector; /* It can take any one of these, */
    uint8_t whole;  /* or it takes all of these, */
    bool trans;     /* or it can take t. */
} SlotNeeds;

SlotNeeds slot_needs(const AmdilChip *chip, const Instr *instr);

static inline uint32_t slot_count(SlotNeeds needs) {
    return needs.whole ? __builtin_popcount(needs.whole) : 1;
}

typedef struct {
    Instr *instr;
    uint32_t node;
    SlotNeeds needs;
    uint8_t channels;  /* That its result may take, as a mask. */
    const void *tuple; /* Results with the same one need different channels. */
    uint32_t lifetime; /* Results that live longer choose their channels first. */
    AmdilRead reads[MAX_USES];

    uint8_t first_reader, channel; /* Set by the group. */
} Member;

static inline bool reads_queue(const Member *member) {
    return member->reads[0].kind >= AMDIL_READ_QUEUE_A ||
           member->reads[1].kind >= AMDIL_READ_QUEUE_A;
}

/* A clause reads constants through two locks, each on two neighbouring lines of one bank. */
typedef struct {
    KcacheLine first_lines[2];
    bool is_settled[2]; /* Until both its lines are used, a lock can still slide down one. */
} Locks;

typedef struct {
    const AmdilChip *chip;
    Member members[AMDIL_SLOT_COUNT];
    AmdilReader readers[AMDIL_SLOT_COUNT + MAX_PARTS];
    uint32_t member_count, reader_count;
    int in_trans;        /* The member in slot t, or -1. */
    uint32_t slot_count; /* Filled. */
    uint32_t room;       /* In the clause, in slots and pairs of literals. */
    ConstantPorts constants;
    Locks locks;
    bool has_exclusive; /* A group has one operation on local memory, the predicate or the like. */
    bool pops;          /* Such a one cannot join those that read the LDS queues. */
    bool bars_trans;
} Group;

void begin_group(Group *group, const AmdilChip *chip, Locks locks, uint32_t room);

/* Slot t is kept for what can go nowhere else, unless `may_take_trans`. */
bool may_have_slot(const Group *group, SlotNeeds needs, bool may_take_trans);
bool try_to_add(Group *group, const Member *member, bool may_take_trans);

/* Picks the channels, the least loaded first, and writes each member's slot and bank swizzle. */
void finish_group(Group *group, const int32_t *load_by_channel);

static inline uint32_t group_size(const Group *group) {
    return group->slot_count + (group->constants.literal_count + 1) / 2;
}

#endif
