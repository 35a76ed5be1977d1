/* A window is the start of a buffer, which the preamble binds as a constant buffer. Its dwords are
 * then operands of ALU instructions, and need no fetch. That cache sees no write of the launch, and
 * its reads may run unconditionally, so the buffer must be unwritten and hold the whole window. */
#include "Target/AMDIL/IO/windows.h"

#include "Target/AMDIL/MIR/preamble.h"
#include "Target/AMDIL/MIR/writes.h"
#include "Target/AMDIL/SSA/builder.h"

enum { MAX_WINDOW_BYTES = 4096, MAX_SUMS = 8 };

typedef struct {
    Builder builder;
    Writes writes;
    uint32_t count, arguments[AMDIL_MAX_WINDOWS], bytes[AMDIL_MAX_WINDOWS];
} Windows;

/* Gives the load's distance from the argument, if it is fixed. */
static bool find_offset(Function *function, const Instr *load, uint32_t *offset) {
    Operand address = load->uses[LOAD_ADDRESS];
    *offset = load->memory.offset;
    for (uint32_t i = 0; i < MAX_SUMS && is_value(address); i++) {
        Instr sum;
        mir_read(mir_definition(function->mir, address.value), &sum);
        if (sum.op != OP_ADD_INT || !is_imm(sum.uses[1]))
            return sum.op == OP_ARGUMENT && *offset <= MAX_WINDOW_BYTES - load->memory.bytes &&
                   *offset % smaller(load->memory.bytes, 4) == 0;
        address = sum.uses[0];
        *offset += sum.uses[1].value;
    }
    return false;
}

/* Returns the constant buffer's number, or 0 if none is left. */
static uint32_t widen_window(Windows *windows, uint32_t argument, uint32_t end) {
    uint32_t i = 0;
    while (i < windows->count && windows->arguments[i] != argument)
        i++;
    if (i == AMDIL_MAX_WINDOWS)
        return 0;
    windows->count = larger(windows->count, i + 1);
    windows->arguments[i] = argument;
    windows->bytes[i] = larger(windows->bytes[i], (end + 3) & ~3U);
    return i + 1;
}

static void read_from_window(Builder *b, const Instr *load, uint32_t bank, uint32_t offset) {
    for (uint32_t i = 0; 4 * i < load->memory.bytes; i++) {
        if (!is_given(load->defs[i]))
            continue;
        Instr dword = {.op = OP_CBLOAD, .cbload = {(offset & ~3U) + 4 * i, bank}};
        Operand value = *add_with_results(b, dword, 1);
        if (load->memory.bytes < 4)
            value = BUILD_OP(b, load->memory.flags & MEMORY_SIGNED ? OP_BFE_INT : OP_BFE_UINT,
                             value, IMM(offset % 4 * 8), IMM(load->memory.bytes * 8));
        add_instr(b, &(Instr){.op = OP_MOV, .defs = {load->defs[i]}, .uses = {value}});
    }
}

/* Returns whether it has erased the load. */
static bool try_window(Windows *windows, MirInstr *handle, const Instr *load, uint32_t offset) {
    Function *function = windows->builder.function;
    uint32_t conditions = AMDIL_WHEN_PREAMBLE_HAS_RUN;
    if (!can_be_unwritten(windows->writes, load, &conditions) || !count_on(function, conditions))
        return false;
    uint32_t bank =
        widen_window(windows, origin_number(load->memory.origin), offset + load->memory.bytes);
    if (!bank)
        return false;
    windows->builder.before = handle;
    read_from_window(&windows->builder, load, bank, offset);
    mir_erase(handle);
    return true;
}

void open_windows(Function *function, InstrList *loads) {
    if (!can_have_preamble(function))
        return;
    Windows windows = {.builder.function = function};
    bool knows_writes = false;
    uint32_t kept = 0;
    FOR_EACH_ITEM(handle, *loads) {
        Instr load;
        uint32_t offset;
        mir_read(*handle, &load);
        bool is_fixed = loads_from_argument(&load) && find_offset(function, &load, &offset);
        if (is_fixed && !knows_writes)
            windows.writes = find_writes(function);
        knows_writes |= is_fixed;
        if (!is_fixed || !try_window(&windows, *handle, &load, offset))
            loads->items[kept++] = *handle;
    }
    loads->count = kept;
    for (uint32_t i = 0; i < windows.count; i++)
        add_step(function,
                 (AmdilStep){AMDIL_STEP_BIND, 0, {i + 1, windows.arguments[i], windows.bytes[i]}});
}
