/* printf appends a record to a buffer, for the driver to format. docs/abi.md has the layout. */
#include "Target/AMDIL/Select/calls.h"

enum { KIND_INTEGER, KIND_FLOAT, KIND_STRING, KIND_POINTER };
enum { USED_OFFSET = 0, CAPACITY_OFFSET = 4, MAX_ELEMENTS = 255 };

typedef VECTOR(Operand) Record;

static Operand tag(uint32_t bytes, uint32_t count, uint32_t kind) {
    return IMM(bytes | count << 8 | kind << 16);
}

/* The string's index, or all ones if the pointer is to none of the kernel's strings. */
static Operand string_index(Selector *s, LLVMValueRef pointer) {
    const uint32_t *index = map_find(&s->kernel->string_indices, pointer);
    if (index || space_of(pointer) != SPACE_CONSTANT)
        return IMM(index ? *index : ALL_ONES);
    const ModuleLayout *layout = module_layout(s->function);
    Operand address = word_of(s, pointer, 0, false), result = IMM(ALL_ONES);
    for (const Variable *table = layout->tables; table != layout->tables + layout->table_count;
         table++) {
        index = map_find(&s->kernel->string_indices, table->ir);
        if (index && space_of(table->ir) == SPACE_CONSTANT)
            result =
                word_choose(s->b, BUILD(s->b, SETE_INT, address, word_of(s, table->ir, 0, false)),
                            IMM(*index), result);
    }
    return result;
}

static void add_pointer(Selector *s, Record *record, LLVMValueRef pointer) {
    Operand index = string_index(s, pointer);
    Operand is_string = BUILD(s->b, NOT_INT, index);
    Operand address = is_imm(index) && is_string.value ? index : word_of(s, pointer, 0, false);
    VECTOR_PUSH(&s->function->arena, *record,
                word_choose(s->b, is_string, tag(4, 1, KIND_STRING), tag(4, 1, KIND_POINTER)));
    VECTOR_PUSH(&s->function->arena, *record, word_choose(s->b, is_string, index, address));
}

static void add_numbers(Selector *s, Record *record, LLVMValueRef operand) {
    LLVMTypeRef type = LLVMTypeOf(operand);
    bool is_integer = LLVMGetTypeKind(scalar_type(type)) == LLVMIntegerTypeKind;
    uint32_t bits = scalar_bits(s, scalar_type(type)), count = lane_count(type);
    if (bits > 64 || count > MAX_ELEMENTS)
        FAIL(s->b, "printf cannot print a value of type %s", type_text(s->function, type));
    uint32_t bytes = bits > 32 ? 8 : bits > 16 || !is_integer ? 4 : bits > 8 ? 2 : 1;
    VECTOR_PUSH(&s->function->arena, *record,
                tag(bytes, count, is_integer ? KIND_INTEGER : KIND_FLOAT));
    for (uint32_t lane = 0; lane < count; lane++) {
        Number element = lane_of(s, operand, lane);
        element =
            is_integer ? int_widen(s->b, element, false) : real_resize(s->b, element, 8 * bytes);
        for (uint32_t i = 0; i < limbs_for(element.bits); i++)
            VECTOR_PUSH(&s->function->arena, *record, or_zero(element.limbs[i]));
    }
}

static void write_words(Builder *b, Operand address, const Operand *words, uint32_t count) {
    for (uint32_t first = 0; first < count; first += 4) {
        uint32_t size = smaller(4, count - first);
        Instr store = {.op = OP_STORE,
                       .uses = {address},
                       .memory = {SPACE_GLOBAL, 4 * first, 4 * size, 4, 0, 0}};
        for (uint32_t i = 0; i < size; i++)
            store.uses[STORE_X + i] = words[first + i];
        add_instr(b, &store);
    }
}

/* Returns whether the record fitted. */
static Operand append_record(Builder *b, Operand buffer, Record record) {
    Operand size = IMM(4 * record.count);
    Instr read = {.op = OP_LOAD,
                  .uses = {buffer},
                  .memory = {SPACE_GLOBAL, CAPACITY_OFFSET, 4, 4, MEMORY_VOLATILE, 0}};
    Instr claim = {.op = OP_ATOMIC,
                   .uses = {offset_pointer(b, buffer, IMM(USED_OFFSET), 0), size},
                   .atomic = {SPACE_GLOBAL, ATOMIC_ADD, 0}};
    Operand capacity = *add_with_results(b, read, 1), start = *add_with_results(b, claim, 1);
    Operand room = BUILD(b, SUB_INT, capacity, BUILD(b, MIN_UINT, start, capacity));
    Operand address = offset_pointer(b, buffer, start, 0), fits = BUILD(b, SETGE_UINT, room, size);

    Conditional whole = begin_if(b, fits);
    write_words(b, address, record.items, record.count);
    begin_else(b, &whole);
    /* Or else enough refused records would wrap the counter round. */
    claim.uses[ATOMIC_VALUE] = capacity;
    claim.atomic.operation = ATOMIC_MIN_UINT;
    add_instr(b, &claim);
    Conditional marker = begin_if(b, BUILD(b, SETGE_UINT, room, IMM(4)));
    write_words(b, address, (Operand[]){IMM(ALL_ONES)}, 1);
    end_if(b, &marker);
    end_if(b, &whole);
    return fits;
}

Words select_printf(Selector *s, LLVMValueRef call, uint32_t format) {
    require_evergreen(s, "printf");
    uint32_t count = LLVMGetNumArgOperands(call);
    if (!count || kind_of(LLVMGetOperand(call, format)) != LLVMPointerTypeKind)
        fail_on_signature(s, call);
    Record record = {0};
    VECTOR_PUSH(&s->function->arena, record, string_index(s, LLVMGetOperand(call, format)));
    if (is_imm_of(record.items[0], ALL_ONES))
        FAIL(s->b, "the format of printf must be a constant string");
    VECTOR_PUSH(&s->function->arena, record, IMM(count - 1));
    for (uint32_t i = 1; i < count; i++) {
        LLVMValueRef operand = LLVMGetOperand(call, i);
        (kind_of(operand) == LLVMPointerTypeKind ? add_pointer : add_numbers)(s, &record, operand);
    }
    Operand buffer = select_grid_word(s, call, AMDIL_GRID_PRINTF_BUFFER).items[0];
    return one_word(s, BUILD(s->b, NOT_INT, append_record(s->b, buffer, record)));
}
