#include "Target/AMDIL/MIR/order.h"

#include "Target/AMDIL/MIR/alu.h"

static uint32_t array_stream(uint32_t number) {
    return LOCAL_STREAM + 1 + 2 * number;
}
static uint32_t spill_stream(uint32_t element) {
    return LOCAL_STREAM + 2 + 2 * element;
}

static uint32_t alias_classes(const Instr *instr) {
    if (runs_in_alu_clause(instr))
        return instr->op == OP_GROUP_BARRIER || alu_has(instr, AMDIL_ALU_IS_KILL) ? ORDER_ALL : 0;
    uint32_t field = opcode_info[instr->op].order_field;
    return field < MAX_FIELDS ? instr->fields[field] & ORDER_ALL : 0;
}

uint32_t stream_accesses(const Instr *instr, StreamAccess accesses[MAX_STREAM_ACCESSES]) {
    uint32_t count = 0, classes = alias_classes(instr);
    if (is_array_access(instr)) {
        accesses[count++] =
            (StreamAccess){array_stream(instr->array.number), instr->op == OP_ARRAY_WRITE};
    } else if (classes == ORDER_SPILLS && instr->op != OP_WAIT_ACK) {
        /* Spills pass each other freely, but stay between the same two waits. */
        accesses[count++] = (StreamAccess){__builtin_ctz(ORDER_SPILLS), false};
        accesses[count++] =
            (StreamAccess){spill_stream(instr->scratch.element), instr->op == OP_SCRATCH_WRITE};
        return count;
    } else if (instr->op == OP_LDS || is_queue_pop(instr) || classes == ORDER_ALL) {
        /* Reads write too, because their results queue in order. */
        accesses[count++] = (StreamAccess){LOCAL_STREAM, true};
    }
    for (; classes; classes &= classes - 1)
        accesses[count++] = (StreamAccess){__builtin_ctz(classes), !runs_in_fetch_clause(instr)};
    return count;
}
