/* Reads the operands back out of the decoded program, as the hardware would, and compares them with
 * those of the instructions. This carries the proof about registers over to the bytes. */
#include "Target/AMDIL/Check/check.h"
#include "Target/AMDIL/MIR/alu.h"
#include "Target/AMDIL/MIR/words.h"

/*===--- ALU ---===*/

static Operand decoded_source(const AmdilChip *chip, const AmdilCf *clause, AmdilAluSource source) {
    int lock = amdil_kcache_lock(chip->family, source.select);
    if (lock >= 0) {
        uint32_t constant = clause->kcache[lock].line * AMDIL_KCACHE_LINE_SIZE +
                            source.select % AMDIL_KCACHE_LOCK_SIZE;
        return constant_operand(clause->kcache[lock].bank, 16 * constant + 4 * source.channel);
    }
    if (chip->family < AMDIL_FAMILY_EVERGREEN && source.select >= AMDIL_SRC_CONSTANT_FILE)
        return constant_operand(0, 16 * (source.select - AMDIL_SRC_CONSTANT_FILE) +
                                       4 * source.channel);
    switch (source.select) {
    case AMDIL_SRC_LITERAL: return imm_operand(source.literal);
    case AMDIL_SRC_ZERO: return imm_operand(0);
    case AMDIL_SRC_ONE_INT: return imm_operand(1);
    case AMDIL_SRC_MINUS_ONE_INT: return imm_operand(UINT32_MAX);
    case AMDIL_SRC_ONE: return float_operand(1.0F);
    case AMDIL_SRC_HALF: return float_operand(0.5F);
    default: return register_operand(source.select, source.channel);
    }
}

/* One number can be spelt with modifiers or without. */
static Operand with_modifiers_applied(Operand operand) {
    if (!is_imm(operand))
        return operand;
    return imm_operand((operand.value & ~(operand.absolute ? SIGN_BIT : 0)) ^
                       (operand.negate ? SIGN_BIT : 0));
}

typedef struct {
    const AmdilChip *chip;
    const AmdilCf *cf;       /* The current one. */
    const AmdilAlu *group;   /* Likewise. */
    const AmdilAlu *alu;     /* The first of the next group. */
    const AmdilFetch *fetch; /* The next. */
} Reader;

static bool reads(const Reader *r, AmdilAluSource source, Operand meant) {
    Operand found = decoded_source(r->chip, r->cf, source);
    found.negate = source.negate;
    found.absolute = source.absolute;
    return same_operand(with_modifiers_applied(found), with_modifiers_applied(meant));
}

static bool writes(const AmdilAlu *alu, Operand meant) {
    bool is_dropped = alu->masked || alu->dst_gpr == AMDIL_DISCARDED_GPR;
    return same_operand(is_dropped ? NO_OPERAND : register_operand(alu->dst_gpr, alu->dst_channel),
                        meant);
}

/* What the hardware runs in the slot that the scheduler chose, which decides PV and PS. */
static const AmdilAlu *in_slot(const Reader *r, uint32_t slot, AmdilAluOp op) {
    for (const AmdilAlu *alu = r->group; alu != r->alu; alu++)
        if (alu->slot == (slot < AMDIL_SLOT_T ? slot : AMDIL_SLOT_T) && alu->op == op)
            return alu;
    return NULL;
}

static bool matches_array_access(const Reader *r, const Instr *instr, const AmdilAlu *alu) {
    Operand element = register_operand(instr->array.offset + instr->uses[ARRAY_INDEX].value,
                                       array_channel(instr));
    bool is_read = instr->op == OP_ARRAY_READ, is_relative = !is_given(instr->uses[ARRAY_INDEX]);
    element.value %= 4 * AMDIL_GPR_COUNT;
    return reads(r, alu->src[0], is_read ? element : instr->uses[ARRAY_WRITE_VALUE]) &&
           writes(alu, is_read ? instr->defs[0] : element) &&
           alu->src[0].relative == (is_read && is_relative) &&
           alu->dst_relative == (!is_read && is_relative);
}

static bool matches_part(const Reader *r, const Instr *instr, uint32_t index) {
    AluPart part = {alu_op_of(instr), {0, 1, 2}, 0};
    if (is_compound(instr))
        part = opcode_info[instr->op].parts[index];
    const AmdilAlu *alu = in_slot(r, slot_of(instr) + index, part.alu);
    if (!alu)
        return false;
    if (is_array_access(instr))
        return matches_array_access(r, instr, alu);
    for (uint32_t i = 0; i < amdil_alu_ops[part.alu].source_count; i++)
        if (alu->src[i].relative ||
            !reads(r, alu->src[i],
                   is_compound(instr) ? part_source(instr, index, i) : instr->uses[i]))
            return false;
    return instr->op == OP_LDS ||
           (!alu->dst_relative &&
            writes(alu, part.result < 0 ? NO_OPERAND : instr->defs[part.result]));
}

static bool matches_alu(Reader *r, const Line *line) {
    if (!line->grouped) {
        r->group = r->alu;
        while (!r->alu++->last)
            ;
    }
    bool matches = matches_part(r, &line->instr, 0);
    for (uint32_t i = 1; i < opcode_info[line->instr.op].part_count; i++)
        matches &= matches_part(r, &line->instr, i);
    return matches;
}

/*===--- Fetches and writes ---===*/

static const uint8_t in_order[] = {0, 1, 2, 3};

static bool selects(uint32_t gpr, const uint8_t *swizzle, const Operand *meant, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        Operand found = swizzle[i] <= AMDIL_SWIZZLE_W      ? register_operand(gpr, swizzle[i])
                        : swizzle[i] == AMDIL_SWIZZLE_ZERO ? imm_operand(0)
                        : swizzle[i] == AMDIL_SWIZZLE_ONE  ? float_operand(1.0F)
                                                           : NO_OPERAND;
        if (is_given(meant[i]) && !same_operand(found, meant[i]))
            return false;
    }
    return true;
}

static bool matches_fetch(const AmdilFetch *fetch, const Instr *instr) {
    uint32_t unexplained = 0;
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t element = fetch->dst_swizzle[i];
        if (element != AMDIL_SWIZZLE_MASKED &&
            (element > AMDIL_SWIZZLE_W ||
             !same_operand(instr->defs[element], register_operand(fetch->dst_gpr, i))))
            return false;
        unexplained += is_given(instr->defs[i]) - (element != AMDIL_SWIZZLE_MASKED);
    }
    return !unexplained && selects(fetch->src_gpr, fetch->src_swizzle, instr->uses,
                                   opcode_info[instr->op].use_count);
}

static bool matches_write(const AmdilCf *cf, const Instr *instr) {
    enum { DATA = 4 }; /* The sources that come before those of the index. */
    uint32_t count = opcode_info[instr->op].use_count;
    return !count ||
           (selects(cf->gpr, instr->op == OP_EXPORT ? cf->swizzle : in_order, instr->uses, DATA) &&
            selects(cf->index_gpr, in_order, &instr->uses[DATA], count - DATA));
}

static bool matches_import(const AmdilCf *cf, const Instr *instr) {
    return selects(cf->gpr, in_order, instr->defs, 4) &&
           selects(cf->index_gpr, in_order, instr->uses, 1);
}

void check_encoding(Function *function, const AmdilProgram *decoded) {
    Listing listing = list_function(function);
    Reader r = {.chip = function->chip};
    const AmdilCf *next = decoded->items;
    FOR_EACH_ITEM(line, listing.lines) {
        const Instr *instr = &line->instr;
        Opcode op = instr->op;
        if (op == OP_ALU_CLAUSE || op == OP_FETCH_CLAUSE || op == OP_CF || is_cf_write(op)) {
            r = (Reader){r.chip, next, .alu = next->alu, .fetch = next->fetch};
            next++;
        }
        if (runs_in_alu_clause(instr)     ? !matches_alu(&r, line)
            : is_import(r.chip, op)       ? !matches_import(r.cf, instr)
            : runs_in_fetch_clause(instr) ? !matches_fetch(r.fetch++, instr)
                                          : is_cf_write(op) && !matches_write(r.cf, instr))
            fail(function, line->handle, "internal error: %s is encoded with other operands",
                 opcode_info[op].name);
    }
}
