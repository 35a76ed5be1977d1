/* Checks which slots the instructions of a group take, and which of them may share a group. */
#include "ISA/Verify/verifier.h"

enum { SLOTS_XY = 0x3, SLOTS_ZW = 0xc, SLOTS_XYZ = 0x7, SLOTS_XYZW = 0xf };

static char slot_name(unsigned slot) {
    return "xyzwt"[slot];
}

/* Whether every slot in `wanted` runs the operation of `alu`. */
static bool fills_slots(const AmdilAlu *alu, const AmdilAlu *group, uint32_t length,
                        unsigned wanted) {
    for (const AmdilAlu *other = group; other < group + length; other++)
        if (other->op == alu->op)
            wanted &= ~(1U << other->slot);
    return wanted == 0;
}

static bool same_source(const AmdilAluSource *a, const AmdilAluSource *b) {
    return a->select == b->select && a->relative == b->relative && a->negate == b->negate &&
           a->absolute == b->absolute &&
           (a->select == AMDIL_SRC_LITERAL ? a->literal == b->literal : a->channel == b->channel);
}

/* Whether the slot only lends its unit to the operation in the slot before. A product of doubles
 * has its high words in x, y and z, and its low words in w. */
static bool repeats_previous_slot(const AmdilAlu *alu, AmdilSlots slots) {
    if (alu->op == AMDIL_ALU_MUL_64 || alu->op == AMDIL_ALU_FMA_64)
        return alu->slot < AMDIL_SLOT_W;
    return slots == AMDIL_SLOTS_XYZ ||
           (slots == AMDIL_SLOTS_XYZW &&
            amdil_alu_ops[alu->op].slots[AMDIL_FAMILY_EVERGREEN] == AMDIL_SLOTS_TRANS);
}

static void check_repeated_sources(Verifier *v, AmdilSlots slots, const AmdilAlu *group) {
    const AmdilAlu *alu = v->alu;
    if (alu == group || alu[-1].op != alu->op || !repeats_previous_slot(alu, slots))
        return;
    for (unsigned i = 0; i < amdil_alu_ops[alu->op].source_count; i++)
        if (!same_source(&alu->src[i], &alu[-1].src[i]))
            amdil_report(v, RULE_REPEATED_SOURCES, "slots %c and %c have different sources",
                         slot_name(alu[-1].slot), slot_name(alu->slot));
}

static void check_reduction(Verifier *v, const AmdilAlu *group) {
    const AmdilAlu *alu = v->alu;
    if (alu->clamp != group->clamp || alu->output_modifier != group->output_modifier)
        amdil_report(v, RULE_OPERAND_FORM, "the slots of a reduction have different modifiers");
}

static void check_slot_set(Verifier *v, AmdilSlots slots, const AmdilAlu *group, uint32_t length) {
    const AmdilAlu *alu = v->alu;
    const char *name = amdil_alu_ops[alu->op].spelling;
    if (slots == AMDIL_SLOTS_PAIR &&
        !fills_slots(alu, group, length, alu->slot < AMDIL_SLOT_Z ? SLOTS_XY : SLOTS_ZW))
        amdil_report(v, RULE_SLOT_SET, "%s must fill slots x and y, or z and w", name);
    else if (slots == AMDIL_SLOTS_XYZ && !fills_slots(alu, group, length, SLOTS_XYZ))
        amdil_report(v, RULE_SLOT_SET, "%s must fill slots x, y and z", name);
    else if (slots == AMDIL_SLOTS_XYZW && !fills_slots(alu, group, length, SLOTS_XYZW))
        amdil_report(v, RULE_SLOT_SET, "%s must fill slots x, y, z and w", name);
    else if (amdil_alu_ops[alu->op].flags & AMDIL_ALU_IS_REDUCTION)
        check_reduction(v, group);
    else
        check_repeated_sources(v, slots, group);
}

static bool allows_vector_slot(AmdilSlots slots, unsigned slot) {
    switch (slots) {
    case AMDIL_SLOTS_X: return slot == AMDIL_SLOT_X;
    case AMDIL_SLOTS_W: return slot == AMDIL_SLOT_W;
    case AMDIL_SLOTS_BELOW_W: return slot < AMDIL_SLOT_W;
    case AMDIL_SLOTS_BELOW_Z: return slot < AMDIL_SLOT_Z;
    default: return true;
    }
}

static void check_slot(Verifier *v, const AmdilAlu *group, uint32_t length) {
    const AmdilAlu *alu = v->alu;
    const AmdilOpInfo *info = &amdil_alu_ops[alu->op];
    AmdilSlots slots = amdil_alu_slots(v->chip, alu->op);
    bool in_trans = alu->slot == AMDIL_SLOT_T;
    if (slots == AMDIL_SLOTS_TRANS && !in_trans) {
        amdil_report(v, RULE_DOUBLE_ROOT, "%s runs %s once, in slot t", v->chip->name,
                     info->spelling);
        slots = AMDIL_SLOTS_XYZ;
    }
    if (slots == AMDIL_SLOTS_ANY || slots == AMDIL_SLOTS_TRANS ||
        (slots == AMDIL_SLOTS_VECTOR && !in_trans))
        return;
    if (slots == AMDIL_SLOTS_ABSENT)
        amdil_report(v, RULE_CHIP_FEATURE, "%s has no %s", v->chip->name, info->spelling);
    else if (in_trans && v->chip->family == AMDIL_FAMILY_CAYMAN)
        amdil_report(v, RULE_SLOT_KIND, "slot %c is taken, and %s has no slot t",
                     slot_name(alu->dst_channel), v->chip->name);
    else if (in_trans || !allows_vector_slot(slots, alu->slot))
        amdil_report(v, RULE_SLOT_KIND, "%s cannot run in slot %c", info->spelling,
                     slot_name(alu->slot));
    else
        check_slot_set(v, slots, group, length);
}

static unsigned interpolated_channels(AmdilAluOp op) {
    return op == AMDIL_ALU_INTERP_XY   ? SLOTS_XY
           : op == AMDIL_ALU_INTERP_ZW ? SLOTS_ZW
           : op == AMDIL_ALU_INTERP_X  ? 1U << AMDIL_SLOT_X
                                       : 1U << AMDIL_SLOT_Z;
}

static void check_interpolation(Verifier *v, const AmdilAlu *group) {
    const AmdilAlu *alu = v->alu;
    unsigned last = amdil_alu_ops[alu->op].source_count - 1, parameter = alu->src[last].select;
    if (parameter - AMDIL_SRC_PARAMETER >= AMDIL_PARAMETER_COUNT)
        amdil_report(v, RULE_INTERPOLATION, "the last source is not a parameter");
    if (!last)
        return;
    if (alu->bank_swizzle != AMDIL_VEC_210)
        amdil_report(v, RULE_INTERPOLATION, "the bank swizzle is not VEC_210");
    if (alu > group && alu[-1].op == alu->op && alu[-1].src[last].select != parameter)
        amdil_report(v, RULE_INTERPOLATION, "its slots name different parameters");
    unsigned channels = interpolated_channels(alu->op);
    if (amdil_alu_slots(v->chip, alu->op) == AMDIL_SLOTS_PAIR && !(channels >> (alu->slot & 2) & 1))
        amdil_report(v, RULE_INTERPOLATION, "it is in the wrong pair of slots");
    else if (!alu->masked && !(channels >> alu->slot & 1))
        amdil_report(v, RULE_INTERPOLATION, "slot %c has no result, and is not masked",
                     slot_name(alu->slot));
}

static bool is_exclusive(const AmdilAlu *alu) {
    unsigned flags = amdil_alu_ops[alu->op].flags;
    /* The two halves of a 64-bit comparison are one operation. */
    if (flags & AMDIL_ALU_IS_64_BIT && alu->slot % 2)
        return false;
    return flags & (AMDIL_ALU_IS_PREDICATE_SET | AMDIL_ALU_IS_KILL | AMDIL_ALU_IS_LDS) ||
           alu->op == AMDIL_ALU_GROUP_BARRIER;
}

static bool sets_index(const AmdilAlu *alu) {
    return amdil_alu_ops[alu->op].flags & AMDIL_ALU_IS_MOVA || alu->op == AMDIL_ALU_SET_CF_IDX0 ||
           alu->op == AMDIL_ALU_SET_CF_IDX1;
}

void amdil_check_group_shape(Verifier *v, const AmdilAlu *group, uint32_t length) {
    unsigned exclusive = 0, indices = 0;
    for (const AmdilAlu *alu = group; alu < group + length; alu++) {
        v->alu = alu;
        if (alu > group && alu->slot <= alu[-1].slot)
            amdil_report(v, RULE_SLOT_ORDER, "slot %c comes after slot %c", slot_name(alu->slot),
                         slot_name(alu[-1].slot));
        check_slot(v, group, length);
        if (amdil_alu_ops[alu->op].flags & AMDIL_ALU_READS_PARAMETER)
            check_interpolation(v, group);
        if (is_exclusive(alu) && exclusive++)
            amdil_report(v, RULE_EXCLUSIVE_OP,
                         "the group has a second predicate, kill, LDS or barrier operation");
        if (sets_index(alu) && indices++ && v->chip->family >= AMDIL_FAMILY_EVERGREEN)
            amdil_report(v, RULE_OPERAND_FORM, "the group sets a second index");
        if (alu->op == AMDIL_ALU_GROUP_BARRIER && length > 1)
            amdil_report(v, RULE_LONE_BARRIER, "a barrier shares its group");
        if (amdil_alu_ops[alu->op].flags & AMDIL_ALU_IS_LDS && alu->bank_swizzle != AMDIL_VEC_012)
            amdil_report(v, RULE_LDS_SWIZZLE, "the bank swizzle is not VEC_012");
    }
}
