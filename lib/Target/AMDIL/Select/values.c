/* Finds the words of an IR value: an instruction's results, a constant, an argument, or the
 * address of an object. Arguments and addresses are made on first use, in the entry block. */
#include "Target/AMDIL/IR/limits.h"
#include "Target/AMDIL/IR/types.h"
#include "Target/AMDIL/Select/selector.h"

#include <string.h>

uint32_t scalar_bits(Selector *s, LLVMTypeRef type) {
    return bits_in_scalar(s->function, s->b->at, type);
}

uint32_t word_count(Selector *s, LLVMTypeRef type) {
    ValueSize size = size_of_value(s->function, s->b->at, type);
    if (size.leaves > size.words) /* Empty members count towards the function's limit too. */
        new_words(s->b, size.leaves - size.words);
    return size.words;
}

Words one_word(Selector *s, Operand word) {
    return (Words){word_number(s->b, word).limbs, 1};
}

Operand hoist(Selector *s, Instr instr) {
    instr.defs[0] = new_value(s->function);
    MirInstr *next = s->last_hoisted ? mir_next(s->last_hoisted) : mir_first(s->entry);
    s->last_hoisted = next ? mir_insert(next, &instr) : mir_append(s->entry, &instr, NULL);
    return instr.defs[0];
}

Operand constant_word(Selector *s, uint32_t bank, uint32_t offset) {
    return *add_with_results(s->b, (Instr){.op = OP_CBLOAD, .cbload = {offset, bank}}, 1);
}

/*===--- Objects ---===*/

static Words object(Selector *s, AddressSpace space, uint32_t address, uint32_t size,
                    bool must_be_traced) {
    uint32_t flags = must_be_traced ? OBJECT_MUST_BE_TRACED : 0;
    return one_word(s, hoist(s, (Instr){.op = OP_OBJECT, .object = {space, address, size, flags}}));
}

Words select_alloca(Selector *s, LLVMValueRef alloca) {
    uint64_t count;
    if (!int_value(lane_of(s, LLVMGetOperand(alloca, 0), 0), &count))
        FAIL(s->b, "an alloca of variable size is not supported");
    if (s->has_loops && LLVMGetInstructionParent(alloca) != LLVMGetEntryBasicBlock(s->function->ir))
        FAIL(s->b, "the address of an alloca in a loop must not reach a phi or memory");
    if (space_of(alloca) != SPACE_PRIVATE && space_of(alloca) != SPACE_GENERIC)
        FAIL(s->b, "an alloca must be in private memory");
    uint64_t size = size_in_memory(s->function, alloca, LLVMGetAllocatedType(alloca));
    size *= count > MAX_PRIVATE_BYTES ? MAX_PRIVATE_BYTES + 1 : count;
    /* In address space 0 and for a generic pointer, LLVM takes it that no object is at zero. */
    bool null_is_zero =
        space_of(alloca) == SPACE_GENERIC || s->kernel->generic_sources & 1U << SPACE_PRIVATE;
    uint32_t first = larger(s->private_bytes, null_is_zero);
    uint64_t address = round_up(first, larger(16, LLVMGetAlignment(alloca)));
    if (address + size > MAX_PRIVATE_BYTES)
        FAIL(s->b, "private variables take more than %d bytes", MAX_PRIVATE_BYTES);
    s->private_bytes = address + larger(size, 1);
    return object(s, SPACE_PRIVATE, address, size, false);
}

static Words address_of(Selector *s, LLVMValueRef global) {
    const Variable *variable = map_find(&s->kernel->locals, global);
    if (variable)
        return object(s, SPACE_LOCAL, variable->address, variable->size, false);
    variable = map_find(&module_layout(s->function)->table_of, global);
    if (variable)
        return object(s, SPACE_TEXT, variable->address, variable->size,
                      space_of(global) != SPACE_CONSTANT);
    if (LLVMIsDeclaration(global))
        FAIL(s->b, "the variable '%s' is not defined", name_of(global));
    FAIL(s->b, "the program-scope variable '%s' is neither constant nor local", name_of(global));
}

/*===--- Arguments ---===*/

/* Argument i of a shader arrives in GPR i. */
static Words shader_input(Selector *s, LLVMValueRef argument, uint32_t count) {
    uint32_t gpr = ir_parameter(argument).index;
    LLVMTypeRef type = LLVMTypeOf(argument);
    if (count > 4 || count != lane_count(type) ||
        LLVMSizeOfTypeInBits(s->layout, type) != 32 * count)
        FAIL(s->b, "a shader's input must be 1 to 4 values of 32 bits, not %s",
             type_text(s->function, type));
    if (gpr >= AMDIL_FIRST_CLAUSE_TEMPORARY)
        FAIL(s->b, "a shader has at most %d inputs", AMDIL_FIRST_CLAUSE_TEMPORARY);
    Operand *words = new_words(s->b, count);
    for (uint32_t i = 0; i < count; i++)
        words[i] = hoist(s, (Instr){.op = OP_INPUT, .input = {gpr, i}});
    return (Words){words, count};
}

static Words kernel_argument(Selector *s, LLVMValueRef argument) {
    IrParameter parameter = ir_parameter(argument);
    const AmdilArg *arg = &s->kernel->abi.args[parameter.index];
    if (parameter.pointee)
        return object(s, SPACE_ARGUMENTS, arg->offset, arg->size,
                      space_of(argument) != SPACE_CONSTANT);
    if (arg->kind == AMDIL_ARG_GLOBAL && space_of(argument) == SPACE_GENERIC)
        s->function->info->has_generic_pointers = true;
    if (arg->kind != AMDIL_ARG_VALUE)
        return one_word(s, hoist(s, (Instr){.op = OP_ARGUMENT, .argument.index = parameter.index}));

    Fields fields = {0};
    for (uint32_t offset = 0; offset < arg->size; offset += 4) {
        Operand word = hoist(s, (Instr){.op = OP_ARGUMENT, .argument = {parameter.index, offset}});
        VECTOR_PUSH(&s->function->arena, fields, (Field){word, 8 * offset, 32});
    }
    /* What takes the words apart must also come before every use. */
    Builder *b = s->b;
    MirBlock *block = b->block;
    MirInstr *before = b->before;
    b->block = s->entry;
    b->before = fields.count ? mir_next(s->last_hoisted) : NULL;
    Words words = fields_to_value(s, fields, LLVMTypeOf(argument));
    b->block = block;
    b->before = before;
    return words;
}

/*===--- Constants ---===*/

static Words aggregate_constant(Selector *s, LLVMValueRef constant, uint32_t count) {
    Operand *words = new_words(s->b, count), *next = words;
    for (uint64_t i = 0; next != words + count; i++) {
        Words member = words_of(s, LLVMGetAggregateElement(constant, i));
        memcpy(next, member.items, member.count * sizeof *next);
        next += member.count;
    }
    return (Words){words, count};
}

static Words scalar_constant(Selector *s, LLVMValueRef constant, uint32_t count) {
    Operand *words = new_words(s->b, count);
    for (uint32_t i = 0; i < count; i++)
        words[i] = IMM(ir_constant_word(constant, i));
    if (count == 1 && words[0].value == 1 && scalar_bits(s, LLVMTypeOf(constant)) == 1)
        words[0] = IMM(ALL_ONES);
    return (Words){words, count};
}

static Words compound_constant(Selector *s, LLVMValueRef constant, uint32_t count) {
    if (++s->constant_depth > MAX_NESTING)
        FAIL(s->b, "a constant is nested more than %d deep", MAX_NESTING);
    Words words = LLVMIsAGlobalAlias(constant) ? words_of(s, LLVMAliasGetAliasee(constant))
                  : LLVMIsAConstantExpr(constant)
                      ? select_operation(s, constant, LLVMGetConstOpcode(constant))
                      : aggregate_constant(s, constant, count);
    s->constant_depth--;
    return words;
}

static Words remembered(Selector *s, LLVMValueRef value, Words words) {
    map_set(&s->function->arena, &s->values, value, (void *)words.items);
    return words;
}

Words words_of(Selector *s, LLVMValueRef value) {
    uint32_t count = word_count(s, LLVMTypeOf(value));
    const Operand *known = map_find(&s->values, value);
    if (known)
        return (Words){known, count};
    switch (LLVMGetValueKind(value)) {
    case LLVMConstantIntValueKind:
    case LLVMConstantFPValueKind:
    case LLVMConstantPointerNullValueKind:
        if (kind_of(value) == LLVMVectorTypeKind)
            return compound_constant(s, value, count);
        return LLVMIsAConstantPointerNull(value) ? one_word(s, IMM(0))
                                                 : scalar_constant(s, value, count);
    case LLVMConstantTargetNoneValueKind: return one_word(s, IMM(0));
    case LLVMInstructionValueKind: /* Its block is never reached. */
    case LLVMUndefValueValueKind:
    case LLVMPoisonValueValueKind: return (Words){new_words(s->b, count), count};
    case LLVMConstantAggregateZeroValueKind:
    case LLVMConstantDataArrayValueKind:
    case LLVMConstantDataVectorValueKind:
        return remembered(s, value, compound_constant(s, value, count));
    case LLVMConstantArrayValueKind:
    case LLVMConstantStructValueKind:
    case LLVMConstantVectorValueKind:
    case LLVMConstantExprValueKind:
    case LLVMGlobalAliasValueKind: return compound_constant(s, value, count);
    case LLVMGlobalVariableValueKind: return remembered(s, value, address_of(s, value));
    case LLVMArgumentValueKind:
        return remembered(s, value,
                          s->kernel->stage == STAGE_KERNEL ? kernel_argument(s, value)
                                                           : shader_input(s, value, count));
    default: FAIL(s->b, "the address of a function or block is not supported");
    }
}

Number lane_of(Selector *s, LLVMValueRef value, uint32_t lane) {
    LLVMTypeRef type = LLVMTypeOf(value), scalar = scalar_type(type);
    uint32_t bits = scalar_bits(s, scalar);
    return (Number){words_of(s, value).items + (type == scalar ? 0 : lane * limbs_for(bits)), bits};
}

Operand word_of(Selector *s, LLVMValueRef value, uint32_t lane, bool is_signed) {
    return or_zero(int_resize(s->b, lane_of(s, value, lane), 32, is_signed).limbs[0]);
}
