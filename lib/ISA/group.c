/* Works out what the encoding of an ALU group leaves unsaid: its slots and its literals. */
#include "ISA/group.h"

#include "ISA/bytes.h"

bool amdil_place_literals(AmdilAlu *alu, AmdilLiterals *literals) {
    for (unsigned i = 0; i < amdil_alu_ops[alu->op].source_count; i++) {
        AmdilAluSource *source = &alu->src[i];
        if (source->select != AMDIL_SRC_LITERAL)
            continue;
        uint32_t channel = 0;
        while (channel < literals->count && literals->values[channel] != source->literal)
            channel++;
        if (channel == AMDIL_MAX_GROUP_LITERALS)
            return false;
        if (channel == literals->count)
            literals->values[literals->count++] = source->literal;
        source->channel = channel;
    }
    return true;
}

uint32_t amdil_literal_slots(const AmdilAlu *group, uint32_t length) {
    uint32_t slots = 0;
    for (const AmdilAlu *alu = group; alu < group + length; alu++)
        for (unsigned i = 0; i < amdil_alu_ops[alu->op].source_count; i++)
            if (alu->src[i].select == AMDIL_SRC_LITERAL && alu->src[i].channel / 2U >= slots)
                slots = (alu->src[i].channel / 2U) + 1;
    return slots;
}

/* Unmarked objects spell a double's root on Evergreen as Cayman does. It gets the slots that were
 * meant, for the verifier to report. */
static bool is_repeated_root(const AmdilAlu *alu, const AmdilAlu *group, uint32_t length) {
    return amdil_alu_ops[alu->op].flags & AMDIL_ALU_IS_DOUBLE_ROOT && length > 1 &&
           group[0].op == alu->op && group[1].op == alu->op;
}

void amdil_assign_slots(AmdilFamily family, AmdilAlu *group, uint32_t length) {
    unsigned taken = 0;
    for (AmdilAlu *alu = group; alu < group + length; alu++) {
        bool is_trans = (amdil_alu_ops[alu->op].slots[family] == AMDIL_SLOTS_TRANS &&
                         !is_repeated_root(alu, group, length)) ||
                        taken >> alu->dst_channel & 1;
        alu->slot = is_trans ? AMDIL_SLOT_T : alu->dst_channel;
        taken |= 1U << alu->slot;
    }
}

static void read_literals(AmdilAlu *group, uint32_t length, const uint8_t *literals) {
    for (AmdilAlu *alu = group; alu < group + length; alu++)
        for (unsigned i = 0; i < amdil_alu_ops[alu->op].source_count; i++)
            if (alu->src[i].select == AMDIL_SRC_LITERAL)
                alu->src[i].literal =
                    load_word(literals + (alu->src[i].channel * sizeof(uint32_t)));
}

AmdilGroupExtent amdil_decode_group(AmdilFamily family, const uint8_t *code, uint32_t slots,
                                    AmdilAlu *group) {
    uint32_t length = 0;
    do {
        if (length == slots)
            return (AmdilGroupExtent){.error = "the clause ends inside an ALU group"};
        if (length == AMDIL_SLOT_COUNT)
            return (AmdilGroupExtent){.error = "an ALU group has more than five instructions"};
        uint32_t words[2];
        memcpy(words, code, sizeof words);
        code += sizeof words;
        if (!amdil_unpack_alu(family, words, &group[length]))
            return (AmdilGroupExtent){.length = length, .error = "undefined ALU opcode"};
    } while (!group[length++].last);

    uint32_t literal_slots = amdil_literal_slots(group, length);
    if (length + literal_slots > slots)
        return (AmdilGroupExtent){.error = "the clause ends before an ALU group's literals"};
    if (literal_slots)
        read_literals(group, length, code);
    amdil_assign_slots(family, group, length);
    return (AmdilGroupExtent){.length = length, .slots = length + literal_slots};
}
