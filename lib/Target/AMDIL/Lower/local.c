/* Accesses to local memory, which are ALU instructions that run in order. */
#include "Target/AMDIL/Lower/lower.h"

enum {
    MAX_HOISTED_DEPTH = 5,
    MAX_PAIR_DISTANCE = 63, /* In dwords, between the two that LDS_WRITE_REL writes. */
};

static Node *lone_instr(const Lowering *lowering, uint32_t operation) {
    Node *node = lowering->lone_local;
    return node && node->instr.lds.operation == operation ? node : NULL;
}

static Node *emit_lds(Graph *graph, uint32_t operation, Operand result, Operand address,
                      Operand first, Operand second) {
    return add_node(graph, &(Instr){OP_LDS,
                                    {result},
                                    {address, first, second},
                                    .lds = {.operation = operation,
                                            .offset = operation == AMDIL_ALU_LDS_WRITE_REL}});
}

/* The operand, computed again before the cursor if it comes later; or none. */
static Operand hoisted(Graph *graph, Operand operand, uint32_t depth) {
    if (!is_value(operand))
        return operand;
    const Node *definition = value_of(graph, operand)->node;
    if (definition->rank != graph->cursor->rank || definition->position < graph->cursor->position)
        return operand;
    Expr e = expr_of(graph, operand);
    if (!is_expr(e) || has_effects(e.op) || depth == MAX_HOISTED_DEPTH)
        return NO_OPERAND;
    for (uint32_t i = 0; i < opcode_info[e.op].use_count; i++) {
        e.sources[i] = hoisted(graph, e.sources[i], depth + 1);
        if (!is_given(e.sources[i]))
            return NO_OPERAND;
    }
    return emit(graph, e);
}

/* Two reads with any addresses can share an instruction. */
static Operand read_dword(Lowering *lowering, Address address, bool may_pair) {
    Graph *graph = &lowering->graph;
    Node *earlier = lone_instr(lowering, AMDIL_ALU_LDS_READ_RET), *cursor = graph->cursor;
    Operand result = add_value(graph), base = NO_OPERAND;
    if (may_pair && earlier) {
        graph->cursor = earlier;
        base =
            earlier->position == cursor->position ? address.base : hoisted(graph, address.base, 0);
    }
    if (!is_given(base)) {
        graph->cursor = cursor;
        Node *read = emit_lds(graph, AMDIL_ALU_LDS_READ_RET, result, emit_address(graph, address),
                              NO_OPERAND, NO_OPERAND);
        lowering->lone_local = may_pair ? read : NULL;
        return result;
    }
    address.base = base;
    Instr pair = earlier->instr;
    pair.lds.operation = AMDIL_ALU_LDS_READ2_RET;
    pair.uses[LDS_FIRST] = emit_address(graph, address);
    pair.defs[LDS_B] = result;
    add_node(graph, &pair);
    graph->cursor = cursor;
    lowering->lone_local = NULL;
    return result;
}

static void lower_load(Lowering *lowering, Access *access) {
    static const uint16_t narrow_reads[][2] = {
        [1] = {AMDIL_ALU_LDS_UBYTE_READ_RET, AMDIL_ALU_LDS_BYTE_READ_RET},
        [2] = {AMDIL_ALU_LDS_USHORT_READ_RET, AMDIL_ALU_LDS_SHORT_READ_RET},
    };
    Graph *graph = &lowering->graph;
    Address address = access->address;
    if (access->bytes < 4) {
        lowering->lone_local = lone_instr(lowering, AMDIL_ALU_LDS_READ_RET);
        access->data[0] = add_value(graph);
        emit_lds(graph, narrow_reads[access->bytes][loads_signed(access)], access->data[0],
                 emit_address(graph, address), NO_OPERAND, NO_OPERAND);
    }
    for (uint32_t i = 0; i < access->bytes / 4; i++, address.offset += 4)
        access->data[i] = read_dword(lowering, address, !access->is_volatile);
}

/* Two writes can share an instruction if one lies a fixed, short way above the other. */
static bool join_write(Lowering *lowering, Node *earlier, const Access *access) {
    Graph *graph = &lowering->graph;
    Address first = lowering->lone_address, second = access->address;
    bool rises = (int32_t)(second.offset - first.offset) > 0;
    uint32_t distance = rises ? second.offset - first.offset : first.offset - second.offset;
    if (!same_operand(first.base, second.base) || !distance || distance % 4 ||
        distance / 4 > MAX_PAIR_DISTANCE)
        return false;
    Operand data[2] = {earlier->instr.uses[LDS_FIRST], access->data[0]};
    Node *pair = emit_lds(graph, AMDIL_ALU_LDS_WRITE_REL, NO_OPERAND,
                          emit_address(graph, rises ? first : second), data[!rises], data[rises]);
    pair->instr.lds.offset = distance / 4;
    drop_effect(graph, earlier);
    return true;
}

static void write_dword(Lowering *lowering, const Access *access) {
    Graph *graph = &lowering->graph;
    Node *earlier = lone_instr(lowering, AMDIL_ALU_LDS_WRITE);
    if (earlier && join_write(lowering, earlier, access)) {
        lowering->lone_local = NULL;
        return;
    }
    lowering->lone_address = access->address;
    lowering->lone_local =
        emit_lds(graph, AMDIL_ALU_LDS_WRITE, NO_OPERAND, emit_address(graph, access->address),
                 access->data[0], NO_OPERAND);
}

static void lower_store(Graph *graph, const Access *access) {
    Address address = access->address;
    for (uint32_t done = 0; done < access->bytes; done += 8, address.offset += 8) {
        uint32_t left = access->bytes - done;
        uint32_t operation = left == 1   ? AMDIL_ALU_LDS_BYTE_WRITE
                             : left == 2 ? AMDIL_ALU_LDS_SHORT_WRITE
                             : left == 4 ? AMDIL_ALU_LDS_WRITE
                                         : AMDIL_ALU_LDS_WRITE_REL;
        emit_lds(graph, operation, NO_OPERAND, emit_address(graph, address), access->data[done / 4],
                 left > 4 ? access->data[done / 4 + 1] : NO_OPERAND);
    }
}

static void lower_atomic(Graph *graph, Access *access) {
#define BOTH_FORMS(name)                                                                           \
    {                                                                                              \
        AMDIL_ALU_LDS_##name, AMDIL_ALU_LDS_##name##_RET                                           \
    }
    static const uint16_t operations[][2] = {
        [ATOMIC_EXCHANGE] = {AMDIL_ALU_LDS_WRITE, AMDIL_ALU_LDS_XCHG_RET},
        [ATOMIC_COMPARE_EXCHANGE] = {AMDIL_ALU_LDS_CMP_STORE, AMDIL_ALU_LDS_CMP_XCHG_RET},
        [ATOMIC_ADD] = BOTH_FORMS(ADD),
        [ATOMIC_SUB] = BOTH_FORMS(SUB),
        [ATOMIC_AND] = BOTH_FORMS(AND),
        [ATOMIC_OR] = BOTH_FORMS(OR),
        [ATOMIC_XOR] = BOTH_FORMS(XOR),
        [ATOMIC_MIN_INT] = BOTH_FORMS(MIN_INT),
        [ATOMIC_MAX_INT] = BOTH_FORMS(MAX_INT),
        [ATOMIC_MIN_UINT] = BOTH_FORMS(MIN_UINT),
        [ATOMIC_MAX_UINT] = BOTH_FORMS(MAX_UINT),
    };
#undef BOTH_FORMS
    Operand value = access->data[0], expected = access->data[1];
    access->data[0] = access->has_result ? add_value(graph) : NO_OPERAND;
    emit_lds(graph, operations[access->node->instr.atomic.operation][access->has_result],
             access->data[0], emit_address(graph, access->address),
             is_given(expected) ? expected : value, is_given(expected) ? value : NO_OPERAND);
}

void lower_local_access(Lowering *lowering, Access *access) {
    Graph *graph = &lowering->graph;

    if (!access->writes) {
        lower_load(lowering, access);
        return;
    }
    if (!access->reads && access->bytes == 4 && !access->is_volatile) {
        write_dword(lowering, access);
        return;
    }
    lowering->lone_local = NULL;
    if (access->reads)
        lower_atomic(graph, access);
    else
        lower_store(graph, access);
}
