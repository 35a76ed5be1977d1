/* amdil-combine: makes the ALU code short and shallow.
 *
 * Needs SSA form, without pseudos. Keeps it, with every result that an effect depends on unchanged.
 * No instruction or result is left unused, and no branch on constants is left. */
#include "Target/AMDIL/Combine/blocks.h"
#include "Target/AMDIL/Combine/bottleneck.h"
#include "Target/AMDIL/Combine/hoist.h"
#include "Target/AMDIL/Combine/preamble.h"
#include "Target/AMDIL/SSA/uniform.h"
#include "Target/AMDIL/passes.h"

/* Drops the unused dwords at either end. */
static void narrow_fetch(Graph *graph, Node *node) {
    Instr *fetch = &node->instr;
    uint32_t first = 0, end = fetch->vfetch.bytes / 4;
    if (end < 2)
        return;
    while (!is_used(graph, fetch->defs[end - 1]))
        end--;
    while (!is_used(graph, fetch->defs[first]) && fetch->vfetch.offset + 4 * first < UINT16_MAX - 3)
        first++;
    if ((end - first) * 4 == fetch->vfetch.bytes)
        return;
    for (uint32_t i = 0; i < 4; i++)
        fetch->defs[i] = first + i < end ? fetch->defs[first + i] : NO_OPERAND;
    fetch->vfetch.offset += first * 4;
    fetch->vfetch.bytes = (end - first) * 4;
    node->changed = true;
}

static void narrow_local_read(Graph *graph, Node *node) {
    const Instr *pair = &node->instr;
    /* Result i was read from address i. */
    for (uint32_t i = LDS_A; i <= LDS_B && pair->lds.operation == AMDIL_ALU_LDS_READ2_RET; i++)
        if (!is_used(graph, pair->defs[!i]))
            set_instr(graph, node,
                      &(Instr){OP_LDS,
                               {pair->defs[i]},
                               {pair->uses[i]},
                               .lds.operation = AMDIL_ALU_LDS_READ_RET});
}

static void narrow_reads(Graph *graph) {
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
        FOR_EACH_NODE(node, graph, rank) {
            if (node->instr.op == OP_VFETCH)
                narrow_fetch(graph, node);
            else if (node->instr.op == OP_LDS)
                narrow_local_read(graph, node);
        }
}

/* Makes a narrow read extend its sign, or returns false. */
static bool make_signed(Node *read, uint32_t width) {
    Instr *instr = &read->instr;
    if (instr->op == OP_VFETCH && instr->vfetch.bytes * 8 == width)
        instr->vfetch.flags |= FETCH_SIGNED;
    else if (instr->op == OP_LDS && instr->lds.operation == AMDIL_ALU_LDS_UBYTE_READ_RET &&
             width == 8)
        instr->lds.operation = AMDIL_ALU_LDS_BYTE_READ_RET;
    else if (instr->op == OP_LDS && instr->lds.operation == AMDIL_ALU_LDS_USHORT_READ_RET &&
             width == 16)
        instr->lds.operation = AMDIL_ALU_LDS_SHORT_READ_RET;
    else
        return false;
    return read->changed = true;
}

static void fold_sign_extensions(Graph *graph) {
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
        FOR_EACH_NODE(node, graph, rank) {
            const Operand *sources = node->sources;
            if (node->instr.op == OP_BFE_INT && is_value(sources[0]) && is_imm_of(sources[1], 0) &&
                is_imm(sources[2]) && sources[2].value - 1 < 16 &&
                value_of(graph, sources[0])->users == 1 &&
                make_signed(value_of(graph, sources[0])->node, sources[2].value))
                set_instr(graph, node,
                          &(Instr){OP_MOV, {node->instr.defs[0]}, .uses = {sources[0]}});
        }
}

/* Everything before takes a shift to use five bits of its amount, as it does from RV670 on. */
static void mask_shift_amounts(Graph *graph) {
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
        FOR_EACH_NODE(node, graph, rank) {
            Opcode op = node->instr.op;
            if ((op != OP_LSHL_INT && op != OP_LSHR_INT && op != OP_ASHR_INT) ||
                possible_ones(graph, node->sources[1]) < 32)
                continue;
            graph->cursor = node;
            Operand masked = add_value(graph);
            add_node(graph,
                     &(Instr){OP_AND_INT, {masked}, .uses = {node->sources[1], imm_operand(31)}});
            set_source(graph, node, 1, masked);
        }
}

void run_combine(Function *function) {
    Graph graph = load_graph(function);
    fold_sign_extensions(&graph);
    find_demanded_bits(&graph);
    graph.bottlenecks = find_bottlenecks(&graph);
    graph.fuses = true;
    simplify_graph(&graph);
    if (has_preamble(function))
        move_to_preamble(&graph);
    narrow_reads(&graph);
    if (function->chip->errata & AMDIL_ERRATUM_WIDE_SHIFT)
        mask_shift_amounts(&graph);
    hoist_invariants(&graph);
    store_graph(&graph);
    tidy_blocks(function);
}
