/* amdil-isel: one walk over the IR, which makes each value a list of 32-bit words.
 *
 * Needs what amdil-prepare leaves. Gives SSA with a reducible CFG whose blocks are all reachable
 * and whose entry has no predecessor; ALU instructions that the chip has; and the pseudos of
 * td/Pseudos.td for arguments, memory and images. */
#include "Target/AMDIL/ABI/spaces.h"
#include "Target/AMDIL/Select/calls.h"
#include "Target/AMDIL/Select/lanes.h"
#include "Target/AMDIL/passes.h"

static const uint8_t lane_ops[] = {
    [LLVMAdd] = LANE_ADD,        [LLVMSub] = LANE_SUB,       [LLVMMul] = LANE_MUL,
    [LLVMUDiv] = LANE_UDIV,      [LLVMSDiv] = LANE_SDIV,     [LLVMURem] = LANE_UREM,
    [LLVMSRem] = LANE_SREM,      [LLVMShl] = LANE_SHL,       [LLVMLShr] = LANE_LSHR,
    [LLVMAShr] = LANE_ASHR,      [LLVMAnd] = LANE_AND,       [LLVMOr] = LANE_OR,
    [LLVMXor] = LANE_XOR,        [LLVMICmp] = LANE_ICMP,     [LLVMTrunc] = LANE_ZEXT,
    [LLVMZExt] = LANE_ZEXT,      [LLVMSExt] = LANE_SEXT,     [LLVMPtrToInt] = LANE_ZEXT,
    [LLVMPtrToAddr] = LANE_ZEXT, [LLVMIntToPtr] = LANE_ZEXT, [LLVMFNeg] = LANE_FNEG,
    [LLVMFAdd] = LANE_FADD,      [LLVMFSub] = LANE_FSUB,     [LLVMFMul] = LANE_FMUL,
    [LLVMFDiv] = LANE_FDIV,      [LLVMFRem] = LANE_FREM,     [LLVMFCmp] = LANE_FCMP,
    [LLVMFPTrunc] = LANE_FPCAST, [LLVMFPExt] = LANE_FPCAST,  [LLVMSIToFP] = LANE_SITOFP,
    [LLVMUIToFP] = LANE_UITOFP,  [LLVMFPToSI] = LANE_FPTOSI, [LLVMFPToUI] = LANE_FPTOUI,
};

static Words select_choice(Selector *s, LLVMValueRef ir) {
    Words conditions = words_of(s, LLVMGetOperand(ir, 0));
    Words if_true = words_of(s, LLVMGetOperand(ir, 1)),
          if_false = words_of(s, LLVMGetOperand(ir, 2));
    uint32_t count = if_true.count;
    Operand *words = new_words(s->b, count);
    for (uint32_t i = 0; i < count; i++)
        words[i] = word_choose(s->b, conditions.items[i / (count / conditions.count)],
                               if_true.items[i], if_false.items[i]);
    return (Words){words, count};
}

static Words select_bitcast(Selector *s, LLVMValueRef ir) {
    LLVMValueRef source = LLVMGetOperand(ir, 0);
    Words words = words_of(s, source);
    if (lane_count(LLVMTypeOf(source)) == lane_count(LLVMTypeOf(ir)) &&
        words.count == word_count(s, LLVMTypeOf(ir)))
        return words;
    return fields_to_value(s, value_to_fields(s, LLVMTypeOf(source), words), LLVMTypeOf(ir));
}

/* A pointer keeps its number, and amdil-resources finds the memory that it is really into. */
static Words select_space_cast(Selector *s, LLVMValueRef ir) {
    LLVMValueRef source = LLVMGetOperand(ir, 0);
    AddressSpace from = space_of(source), to = space_of(ir);
    if (LLVMIsAConstantPointerNull(source))
        return one_word(s, IMM(cast_null(from, to)));
    if (to == SPACE_GENERIC && from != SPACE_PRIVATE &&
        !is_generic_pointer(s->function->module->ir, source))
        s->function->info->has_generic_pointers = true;
    return words_of(s, source);
}

static Words select_unused(Selector *s, LLVMValueRef ir) {
    uint32_t count = word_count(s, LLVMTypeOf(ir));
    Operand *words = new_words(s->b, count);
    for (uint32_t i = 0; i < count; i++)
        words[i] = *add_with_results(s->b, (Instr){.op = OP_IMPLICIT_DEF}, 1);
    return (Words){words, count};
}

static Words select_freeze(Selector *s, LLVMValueRef ir) {
    Words source = words_of(s, LLVMGetOperand(ir, 0));
    Operand *words = new_words(s->b, source.count);
    for (uint32_t i = 0; i < source.count; i++)
        words[i] = or_zero(source.items[i]);
    s->may_branch_on_anything = true;
    return (Words){words, source.count};
}

/* Whether `ir` makes an exact double of an integer, only for that to be narrowed. Converting in
 * one step gives the same, also on a chip without doubles. */
static bool is_passing_double(LLVMValueRef ir) {
    if ((!LLVMIsASIToFPInst(ir) && !LLVMIsAUIToFPInst(ir)) ||
        LLVMGetTypeKind(scalar_type(LLVMTypeOf(ir))) != LLVMDoubleTypeKind)
        return false;
    LLVMUseRef use = LLVMGetFirstUse(ir);
    return use && !LLVMGetNextUse(use) && LLVMIsAFPTruncInst(LLVMGetUser(use)) &&
           LLVMGetIntTypeWidth(scalar_type(LLVMTypeOf(LLVMGetOperand(ir, 0)))) <= 32;
}

Words select_operation(Selector *s, LLVMValueRef ir, LLVMOpcode opcode) {
    if ((opcode == LLVMSIToFP || opcode == LLVMUIToFP) && is_passing_double(ir))
        return NO_WORDS;
    if (opcode == LLVMFPTrunc && is_passing_double(LLVMGetOperand(ir, 0))) {
        LLVMValueRef source = LLVMGetOperand(ir, 0);
        return select_lanes_as(s, source, lane_ops[LLVMGetInstructionOpcode(source)],
                               LLVMTypeOf(ir));
    }
    s->may_branch_on_anything |= opcode == LLVMFRem;
    if (opcode < COUNT_OF(lane_ops) && lane_ops[opcode] != LANE_NONE)
        return select_lanes(s, ir, lane_ops[opcode]);
    switch (opcode) {
    case LLVMSelect: return select_choice(s, ir);
    case LLVMBitCast: return select_bitcast(s, ir);
    case LLVMAddrSpaceCast: return select_space_cast(s, ir);
    case LLVMFreeze: return is_unused_value(ir) ? select_unused(s, ir) : select_freeze(s, ir);
    case LLVMExtractElement: return select_extract_element(s, ir);
    case LLVMInsertElement: return select_insert_element(s, ir);
    case LLVMShuffleVector: return select_shuffle(s, ir);
    case LLVMExtractValue: return select_extract_value(s, ir);
    case LLVMInsertValue: return select_insert_value(s, ir);
    case LLVMAlloca: return select_alloca(s, ir);
    case LLVMGetElementPtr: return select_address(s, ir);
    case LLVMLoad: return select_load(s, ir);
    case LLVMStore: return select_store(s, ir);
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg: return select_atomic(s, ir, opcode);
    case LLVMFence: fence_before(s, LLVMAtomicOrderingSequentiallyConsistent); return NO_WORDS;
    case LLVMCall: return select_call(s, ir);
    case LLVMVAArg: FAIL(s->b, "va_arg is not supported");
    default: FAIL(s->b, "exceptions and indirect branches are not supported");
    }
}

void select_instruction(Selector *s, LLVMValueRef instruction) {
    Words words = select_operation(s, instruction, LLVMGetInstructionOpcode(instruction));
    if (words.count)
        map_set(&s->function->arena, &s->values, instruction, (void *)words.items);
}

void run_isel(Function *function) {
    Builder builder = {.function = function};
    Selector selector = {.b = &builder,
                         .function = function,
                         .kernel = describe_kernel(function),
                         .layout = data_layout(function)};
    if (LLVMGetTypeKind(LLVMGetReturnType(LLVMGlobalGetValueType(function->ir))) !=
        LLVMVoidTypeKind)
        fail_at_ir(function, NULL, "a kernel or shader cannot return a value");
    function->info->has_generic_pointers =
        !is_spir(function->module->ir) && selector.kernel->generic_sources & ~(1U << SPACE_PRIVATE);
    select_blocks(&selector);
}
