/* Lays out the module's constant tables and writes their bytes. */
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/ABI/spaces.h"
#include "Target/AMDIL/IR/limits.h"
#include "Target/AMDIL/IR/queries.h"

#include <string.h>

typedef struct {
    Function *function;
    ModuleLayout *layout;
    uint8_t *data;
    const char *table_name;
} TableWriter;

/* The strings that only printf sees go in the kernel's description instead. */
static bool is_needed_in_memory(LLVMValueRef global) {
    size_t length;
    for (LLVMUseRef use = LLVMGetFirstUse(global); use; use = LLVMGetNextUse(use))
        if (!calls_printf(LLVMGetUser(use)) || !ir_constant_string(global, &length))
            return true;
    return false;
}

/* SPIR 1.2 has no variables at program scope, but puts constants that are pointers in space 0. */
static bool is_table(LLVMValueRef global) {
    AddressSpace space = space_of(global);
    bool is_constant = space == SPACE_CONSTANT || LLVMIsGlobalConstant(global) ||
                       (space == SPACE_GENERIC && is_spir(LLVMGetGlobalParent(global)));
    return LLVMGetInitializer(global) && space != SPACE_LOCAL && is_constant &&
           is_needed_in_memory(global);
}

static void write_bits(TableWriter *writer, uint64_t position, uint32_t word, uint32_t bits) {
    uint64_t shifted = (uint64_t)word << position % 8;
    for (uint32_t i = 0; i < (position % 8 + bits + 7) / 8; i++)
        writer->data[position / 8 + i] |= (uint8_t)(shifted >> 8 * i);
}

static bool is_number_cast(LLVMValueRef constant) {
    return LLVMIsAConstantExpr(constant) && (LLVMGetConstOpcode(constant) == LLVMPtrToInt ||
                                             LLVMGetConstOpcode(constant) == LLVMIntToPtr);
}

static uint32_t address_in_table(TableWriter *writer, LLVMValueRef constant) {
    Function *function = writer->function;
    while (is_number_cast(constant))
        constant = LLVMGetOperand(constant, 0);
    if (LLVMIsAConstantInt(constant))
        return ir_constant_word(constant, 0);
    if (kind_of(constant) == LLVMPointerTypeKind) {
        uint32_t offset;
        LLVMValueRef base = ir_strip_offsets(data_layout(function), constant, &offset);
        AddressSpace space = space_of(constant);
        if (LLVMIsNull(base))
            return offset + cast_null(space_of(base), space);
        const Variable *table = map_find(&writer->layout->table_of, base);
        if (table && space == SPACE_CONSTANT) {
            writer->layout->holds_pointers = true;
            return TAG_TEXT + table->address + offset;
        }
    }
    fail_at_ir(function, NULL, "the initializer of '%s' holds an address outside constant memory",
               writer->table_name);
}

static void write_constant(TableWriter *writer, uint64_t position, LLVMValueRef constant,
                           uint32_t depth) {
    LLVMTargetDataRef layout = data_layout(writer->function);
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (LLVMIsNull(constant) || LLVMIsUndef(constant))
        return;
    if (depth > MAX_NESTING || (member_count(type) && LLVMIsAConstantExpr(constant)))
        fail_at_ir(writer->function, NULL, "the initializer of '%s' is too complex",
                   writer->table_name);

    if (LLVMIsAConstantDataSequential(constant)) {
        size_t size;
        const char *bytes = LLVMGetRawDataValues(constant, &size);
        memcpy(writer->data + position / 8, bytes, size);
    } else if (member_count(type)) {
        for (uint64_t i = 0; i < member_count(type); i++)
            write_constant(writer, position + member_bit_offset(layout, type, i),
                           LLVMGetAggregateElement(constant, i), depth + 1);
    } else if (LLVMIsAConstantInt(constant) || LLVMIsAConstantFP(constant)) {
        uint32_t bits = LLVMSizeOfTypeInBits(layout, type);
        for (uint32_t bit = 0; bit < bits; bit += 32)
            write_bits(writer, position + bit, ir_constant_word(constant, bit / 32),
                       smaller(32, bits - bit));
    } else {
        write_bits(writer, position, address_in_table(writer, constant),
                   smaller(32, LLVMSizeOfTypeInBits(layout, type)));
    }
}

static void place_tables(Function *function, ModuleLayout *layout) {
    Arena *arena = &function->module->arena;
    VECTOR(Variable) tables = {0};
    uint64_t bytes = 0;
    for (LLVMValueRef global = LLVMGetFirstGlobal(function->module->ir); global;
         global = LLVMGetNextGlobal(global)) {
        if (!is_table(global))
            continue;
        uint32_t size = size_in_memory(function, NULL, LLVMGlobalGetValueType(global));
        bytes = round_up(bytes,
                         larger(4, LLVMPreferredAlignmentOfGlobal(data_layout(function), global)));
        VECTOR_PUSH(arena, tables, (Variable){global, name_of(global), bytes, size});
        bytes = round_up(bytes + larger(size, 1), 4);
        if (bytes > MAX_CONSTANT_BYTES)
            fail_at_ir(function, NULL, "the constant tables take more than %d bytes",
                       MAX_CONSTANT_BYTES);
    }
    for (uint32_t i = 0; i < tables.count; i++)
        map_set(arena, &layout->table_of, tables.items[i].ir, &tables.items[i]);
    layout->tables = tables.items;
    layout->table_count = tables.count;
    layout->size = bytes;
}

const ModuleLayout *module_layout(Function *function) {
    Module *module = function->module;
    if (module->layout)
        return module->layout;
    ModuleLayout *layout = ARENA_NEW(&module->arena, ModuleLayout, 1);
    place_tables(function, layout);
    TableWriter writer = {function, layout, ARENA_NEW(&module->arena, uint8_t, layout->size), NULL};
    for (uint32_t i = 0; i < layout->table_count; i++) {
        const Variable *table = &layout->tables[i];
        writer.table_name = table->name;
        write_constant(&writer, 8ULL * table->address, LLVMGetInitializer(table->ir), 0);
    }
    layout->data = writer.data;
    return module->layout = layout;
}
