/* Implements builder.h, but for the substitutes. */
#include "Target/AMDIL/SSA/builder.h"

#include "Target/AMDIL/IR/limits.h"
#include "Target/AMDIL/MIR/cfg.h"
#include "Target/AMDIL/SSA/identities.h"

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

/*===--- Narrow values ---===*/

void note_extended(Builder *b, Operand word, uint32_t bits, bool is_signed) {
    if (is_value(word))
        note_bits(&b->function->arena, &b->known, word,
                  with_extension(known_bits(&b->known, word), bits, is_signed));
}

bool is_extended(const Builder *b, Operand word, uint32_t bits, bool is_signed) {
    Bits known = known_bits(&b->known, or_zero(word));
    return bits + (is_signed ? known.sign_bits - 1 : leading_zeros(~known.zeros)) >= 32;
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

/*===--- ALU instructions ---===*/

static bool chip_has(const Builder *b, Opcode op) {
    return amdil_alu_slots(b->function->chip, opcode_info[op].parts[0].alu) != AMDIL_SLOTS_ABSENT;
}

static Operand *add_alu(Builder *b, Opcode op, uint32_t flags, const Operand *sources) {
    const OpcodeInfo *info = &opcode_info[op];
    const char *chip = b->function->chip->name;
    bool is_double = amdil_alu_ops[info->parts[0].alu].flags & AMDIL_ALU_IS_64_BIT;
    if (is_double && !b->function->chip->has_fp64)
        FAIL(b, "%s has no double-precision arithmetic", chip);
    bool is_early_double = is_double && b->function->chip->family < AMDIL_FAMILY_EVERGREEN;
    if (!chip_has(b, op))
        FAIL(b, "%s has no %s instruction%s", chip, info->name,
             is_early_double ? ", so its doubles have no fma, division or roots" : "");
    if (is_double)
        b->function->info->needs |= AMDIL_NEEDS_FP64_DENORMALS;

    Instr instr = {.op = op, .alu.flags = flags};
    for (uint32_t i = 0; i < info->use_count; i++)
        instr.uses[i] = or_zero(sources[i]);
    return add_with_results(b, instr, info->def_count);
}

Operand *build_exactly(Builder *b, Opcode op, const Operand *sources) {
    return add_alu(b, op, b->flags, sources);
}

static Operand build_expr(Builder *b, Expr e) {
    uint32_t traits = amdil_alu_ops[opcode_info[e.op].parts[0].alu].flags;
    if (is_imm(e.a) && traits & AMDIL_ALU_IS_COMMUTATIVE && !(traits & AMDIL_ALU_HAS_FLOAT_SOURCES))
        e = commuted(e);
    Bits bits;
    Expr simpler = apply_identities(b->function, &b->known, e, &bits);
    if (is_expr(simpler))
        return is_plain_copy(simpler) ? simpler.a : build_expr(b, simpler);
    Operand result = chip_has(b, e.op) ? NO_OPERAND : build_substitute(b, e.op, e.sources);
    if (is_given(result))
        return result;
    result = *add_alu(b, e.op, e.flags, e.sources);
    note_bits(&b->function->arena, &b->known, result, bits);
    return result;
}

Operand build_alu(Builder *b, Opcode op, const Operand sources[3]) {
    Expr e = {op, .flags = b->flags};
    for (uint32_t i = 0; i < opcode_info[op].use_count; i++)
        e.sources[i] = or_zero(sources[i]);
    return build_expr(b, e);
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
