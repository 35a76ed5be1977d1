/* Implements builder.h, but for the substitutes. */
#include "Target/AMDIL/SSA/builder.h"

#include "ISA/evaluate.h"
#include "Target/AMDIL/IR/limits.h"
#include "Target/AMDIL/MIR/cfg.h"

Operand absolute_source(Operand operand) {
    if (!is_value(operand))
        return IMM(operand.value & ~SIGN_BIT);
    return (Operand){operand.value, operand.kind, false, true};
}

Operand *new_words(Builder *b, uint32_t count) {
    b->word_count += count;
    if (b->word_count > MAX_FUNCTION_WORDS)
        FAIL(b, "the function is too large: its values take more than %d words",
             MAX_FUNCTION_WORDS);
    return ARENA_NEW(&b->function->arena, Operand, count);
}

MirInstr *add_instr(Builder *b, const Instr *instr) {
    return b->before ? mir_insert(b->before, instr) : mir_append(b->block, instr, b->at);
}

Operand *add_with_results(Builder *b, Instr instr, uint32_t count) {
    Operand *results = new_words(b, count);
    for (uint32_t i = 0; i < count; i++)
        results[i] = instr.defs[i] = new_value(b->function);
    if (count && results[0].value >= MAX_FUNCTION_RESULTS)
        FAIL(b, "the function is too large: it takes more than %d instructions",
             MAX_FUNCTION_RESULTS);
    add_instr(b, &instr);
    return results;
}

/*===--- Spare bits ---===*/

static SpareBits spare_bits(const Builder *b, Operand word) {
    if (!is_value(word))
        return (SpareBits){leading_zeros(word.value), __builtin_clrsb((int32_t)word.value)};
    return word.value < b->spare.capacity ? b->spare.items[word.value] : (SpareBits){0, 0};
}

static void note_spare_bits(Builder *b, Operand word, uint32_t zeros, uint32_t signs) {
    if (!is_value(word) || (!zeros && !signs))
        return;
    VECTOR_RESERVE(&b->function->arena, b->spare, word.value + 1);
    b->spare.items[word.value] = (SpareBits){zeros, zeros > signs ? zeros - 1 : signs};
}

void note_extended(Builder *b, Operand word, uint32_t bits, bool is_signed) {
    note_spare_bits(b, word, is_signed ? 0 : 32 - bits, is_signed ? 32 - bits : 0);
}

bool is_extended(const Builder *b, Operand word, uint32_t bits, bool is_signed) {
    SpareBits spare = spare_bits(b, word);
    return bits + (is_signed ? spare.signs : spare.zeros) >= 32;
}

static void infer_spare_bits(Builder *b, Opcode op, const Operand *sources, Operand result) {
    switch (op) {
    case OP_SETE_INT:
    case OP_SETNE_INT:
    case OP_SETGT_INT:
    case OP_SETGE_INT:
    case OP_SETGT_UINT:
    case OP_SETGE_UINT: note_extended(b, result, 1, true); return;
    case OP_NOT_INT: note_spare_bits(b, result, 0, spare_bits(b, sources[0]).signs); return;
    case OP_LSHR_INT:
    case OP_ASHR_INT:
        if (is_imm(sources[1]))
            note_extended(b, result, 32 - sources[1].value % 32, op == OP_ASHR_INT);
        return;
    case OP_CNDE_INT: sources++; break;
    case OP_AND_INT:
    case OP_OR_INT:
    case OP_XOR_INT: break;
    default: return;
    }
    SpareBits x = spare_bits(b, sources[0]), y = spare_bits(b, sources[1]);
    note_spare_bits(b, result, (op == OP_AND_INT ? larger : smaller)(x.zeros, y.zeros),
                    smaller(x.signs, y.signs));
}

Operand extend_word(Builder *b, Operand word, uint32_t bits, bool is_signed) {
    if (is_extended(b, word, bits, is_signed))
        return word;
    if (!is_signed)
        return BUILD(b, AND_INT, word, IMM(low_bits(bits)));
    word = BUILD(b, BFE_INT, word, IMM(0), IMM(bits));
    note_extended(b, word, bits, true);
    return word;
}

/*===--- Identities: each gives NO_OPERAND where none applies ---===*/

static Operand simplify_product(Builder *b, Opcode op, Operand x, uint32_t factor) {
    if (factor & (factor - 1))
        return NO_OPERAND;
    if (op == OP_MULHI_UINT)
        return factor <= 1 ? IMM(0) : BUILD(b, LSHR_INT, x, IMM(32 - __builtin_ctz(factor)));
    return factor ? BUILD(b, LSHL_INT, x, IMM(__builtin_ctz(factor))) : IMM(0);
}

static Operand simplify_commutative(Builder *b, Opcode op, Operand x, uint32_t y) {
    switch (op) {
    case OP_ADD_INT: return y ? NO_OPERAND : x;
    case OP_ADDC_UINT: return y ? NO_OPERAND : IMM(0);
    case OP_AND_INT: return y == ALL_ONES ? x : y ? NO_OPERAND : IMM(0);
    case OP_OR_INT: return y == ALL_ONES ? IMM(y) : y ? NO_OPERAND : x;
    case OP_XOR_INT: return y == ALL_ONES ? BUILD(b, NOT_INT, x) : y ? NO_OPERAND : x;
    case OP_MIN_UINT: return y == ALL_ONES ? x : NO_OPERAND;
    default: return simplify_product(b, op, x, y);
    }
}

static Operand simplify_align(Builder *b, Operand high, Operand low, Operand amount) {
    if (is_imm_of(high, 0))
        return BUILD(b, LSHR_INT, low, amount);
    if (!is_imm(amount))
        return NO_OPERAND;
    if (amount.value % 32 == 0)
        return low;
    return is_imm_of(low, 0) ? BUILD(b, LSHL_INT, high, IMM(-amount.value % 32)) : NO_OPERAND;
}

static Operand simplify_choice(Builder *b, Operand condition, Operand if_zero, Operand otherwise) {
    if (is_imm(condition))
        return condition.value ? otherwise : if_zero;
    if (is_imm_of(if_zero, 0) && is_imm_of(otherwise, ALL_ONES) &&
        is_extended(b, condition, 1, true))
        return condition;
    return same_operand(if_zero, otherwise) ? if_zero : NO_OPERAND;
}

static Operand simplify(Builder *b, Opcode op, Operand sources[3]) {
    Operand x = sources[0], y = sources[1];
    switch (op) {
    case OP_ADD_INT:
    case OP_ADDC_UINT:
    case OP_AND_INT:
    case OP_OR_INT:
    case OP_XOR_INT:
    case OP_MIN_UINT:
    case OP_MULLO_INT:
    case OP_MULHI_UINT:
        if (is_imm(x)) {
            sources[0] = y;
            sources[1] = x;
        }
        return is_imm(sources[1]) ? simplify_commutative(b, op, sources[0], sources[1].value)
                                  : NO_OPERAND;
    case OP_SUB_INT: return is_imm_of(y, 0) ? x : NO_OPERAND;
    case OP_SUBB_UINT: return is_imm_of(y, 0) ? y : NO_OPERAND;
    case OP_LSHL_INT:
    case OP_LSHR_INT:
    case OP_ASHR_INT: return is_imm_of(x, 0) || (is_imm(y) && y.value % 32 == 0) ? x : NO_OPERAND;
    case OP_SETE_INT: return same_operand(x, y) ? IMM(ALL_ONES) : NO_OPERAND;
    case OP_SETNE_INT: return same_operand(x, y) ? IMM(0) : NO_OPERAND;
    case OP_SETGT_UINT: return is_imm_of(x, 0) || is_imm_of(y, ALL_ONES) ? IMM(0) : NO_OPERAND;
    case OP_SETGE_UINT: return is_imm_of(y, 0) ? IMM(ALL_ONES) : NO_OPERAND;
    case OP_BIT_ALIGN_INT: return simplify_align(b, x, y, sources[2]);
    case OP_CNDE_INT: return simplify_choice(b, x, y, sources[2]);
    default: return NO_OPERAND;
    }
}

/*===--- ALU instructions ---===*/

static bool chip_has(const Builder *b, Opcode op) {
    return amdil_alu_slots(b->function->chip, opcode_info[op].parts[0].alu) != AMDIL_SLOTS_ABSENT;
}

Operand *build_exactly(Builder *b, Opcode op, const Operand *sources) {
    const OpcodeInfo *info = &opcode_info[op];
    const char *chip = b->function->chip->name;
    bool is_double = amdil_alu_ops[info->parts[0].alu].flags & AMDIL_ALU_IS_64_BIT;
    if (is_double && !b->function->chip->has_fp64)
        FAIL(b, "%s has no double-precision arithmetic", chip);
    if (!chip_has(b, op))
        FAIL(b, "%s has no %s instruction", chip, info->name);
    if (is_double)
        b->function->info->needs |= AMDIL_NEEDS_FP64_DENORMALS;

    Instr instr = {.op = op, .alu.flags = b->flags};
    for (uint32_t i = 0; i < info->use_count; i++)
        instr.uses[i] = or_zero(sources[i]);
    return add_with_results(b, instr, info->def_count);
}

Operand build_alu(Builder *b, Opcode op, Operand sources[3]) {
    const OpcodeInfo *info = &opcode_info[op];
    /* What SIN and COS make of their source depends on the chip. */
    bool folds = op != OP_SIN && op != OP_COS;
    for (uint32_t i = 0; i < info->use_count; i++) {
        sources[i] = or_zero(sources[i]);
        folds &= is_imm(sources[i]);
    }
    uint32_t bits;
    if (folds && amdil_evaluate(info->parts[0].alu, sources[0].value, sources[1].value,
                                sources[2].value, &bits))
        return IMM(bits);

    Operand result = simplify(b, op, sources);
    if (!is_given(result) && !chip_has(b, op))
        result = build_substitute(b, op, sources);
    if (!is_given(result)) {
        result = *build_exactly(b, op, sources);
        infer_spare_bits(b, op, sources, result);
    }
    return result;
}

Operand word_choose(Builder *b, Operand condition, Operand if_true, Operand if_false) {
    if (!is_given(if_true) && !is_given(if_false))
        return NO_OPERAND;
    return BUILD(b, CNDE_INT, condition, if_false, if_true);
}

Operand clamp_int(Builder *b, Operand value, Operand low, Operand high) {
    return BUILD(b, MIN_INT, BUILD(b, MAX_INT, value, low), high);
}

uint32_t in_register(Builder *b, Operand word) {
    return is_value(word) ? word.value : build_exactly(b, OP_MOV, &word)->value;
}

/*===--- Control flow ---===*/

void build_jump(Builder *b, MirBlock *target) {
    add_instr(b, &(Instr){.op = OP_JUMP, .uses = {block_operand(target)}});
}

void build_branch(Builder *b, Operand condition, MirBlock *taken, MirBlock *not_taken) {
    add_instr(b, &(Instr){.op = OP_BRANCH,
                          .uses = {or_zero(condition), IMM(0), block_operand(taken),
                                   block_operand(not_taken)},
                          .branch.comparison = COMPARE_NE_INT});
}

static MirBlock *next_block(Builder *b) {
    if (b->before) {
        b->block = mir_parent(b->before);
        b->rest = mir_split_block(b->before);
        b->before = NULL;
    }
    return mir_add_block(b->function->mir, b->block);
}

Conditional begin_if(Builder *b, Operand condition) {
    MirBlock *join = next_block(b), *arm = next_block(b), *head = b->block;
    build_branch(b, condition, arm, join);
    b->block = arm;
    return (Conditional){head, join};
}

void begin_else(Builder *b, Conditional *conditional) {
    MirBlock *arm = next_block(b);
    retarget(conditional->other, conditional->join, arm);
    conditional->other = end_if(b, conditional);
    b->block = arm;
}

MirBlock *end_if(Builder *b, const Conditional *conditional) {
    MirBlock *last = b->block;
    build_jump(b, conditional->join);
    b->block = conditional->join;
    return last;
}

Repeat begin_repeat(Builder *b, Operand *variables, uint32_t count) {
    Repeat repeat = {next_block(b), ARENA_NEW(&b->function->arena, MirInstr *, count), count};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = in_register(b, variables[i]);
        variables[i] = new_value(b->function);
        repeat.phis[i] = mir_add_phi(repeat.header, variables[i].value);
        mir_phi_add(repeat.phis[i], first, b->block);
    }
    build_jump(b, repeat.header);
    b->block = repeat.header;
    return repeat;
}

void end_repeat(Builder *b, const Repeat *repeat, const Operand *next, Operand again) {
    for (uint32_t i = 0; i < repeat->count; i++)
        mir_phi_add(repeat->phis[i], in_register(b, next[i]), b->block);
    MirBlock *exit = next_block(b);
    build_branch(b, again, repeat->header, exit);
    b->block = exit;
}
