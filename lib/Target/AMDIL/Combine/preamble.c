#include "Target/AMDIL/Combine/preamble.h"

#include "Target/AMDIL/SSA/uniform.h"

typedef struct {
    Graph *graph;
    VECTOR(Node *) moved;
    bool *is_moved;   /* By value. */
    uint32_t *dwords; /* By value: where its step puts it, or 0 until that is chosen. */
} Mover;

/* A step has no modifiers, so they take steps of their own. */
static uint32_t steps_for(const Node *node) {
    uint32_t flags = node->instr.alu.flags;
    uint32_t count = 1 + ((flags & ALU_SCALE_MASK) != 0) + (flags & ALU_CLAMP ? 2 : 0);
    for (uint32_t i = 0; i < node->source_count; i++)
        count += has_modifiers(node->sources[i]);
    return count;
}

static bool can_move(const Mover *m, const Node *node) {
    if (!computes_uniform(m->graph, node) || is_plain_copy(instr_expr(&node->instr)))
        return false;
    for (uint32_t i = 0; i < node->source_count; i++)
        if (is_value(node->sources[i]) && !m->is_moved[node->sources[i].value])
            return false;
    return true;
}

static uint32_t dword_of(Mover *m, Operand value) {
    if (!m->dwords[value.value])
        m->dwords[value.value] = new_step_dword(m->graph->function);
    return m->dwords[value.value];
}

/* What the kernel reads comes first, in the order of its use. That keeps it within one lock of the
 * constant cache, and what one group reads within few pairs. */
static void choose_nodes(Mover *m) {
    Graph *graph = m->graph;
    uint32_t room = AMDIL_MAX_STEPS - graph->function->info->step_count;
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
        FOR_EACH_NODE(node, graph, rank) {
            if (can_move(m, node) && steps_for(node) <= room) {
                room -= steps_for(node);
                m->is_moved[node->instr.defs[0].value] = true;
                VECTOR_PUSH(&graph->function->arena, m->moved, node);
                continue;
            }
            for (uint32_t i = 0; i < node->source_count; i++)
                if (is_value(node->sources[i]) && m->is_moved[node->sources[i].value])
                    dword_of(m, node->sources[i]);
        }
}

static Operand compute(Mover *m, uint32_t dword, Expr e) {
    AmdilStep step = {opcode_info[e.op].parts[0].alu, 1, {dword}};
    for (uint32_t i = 0; i < opcode_info[e.op].use_count; i++) {
        step.operands[1 + i] = e.sources[i].value;
        step.dwords |= (uint32_t)!is_imm(e.sources[i]) << (1 + i);
    }
    add_step(m->graph->function, step);
    return constant_operand(0, 4 * dword);
}

static Operand step_source(Mover *m, Operand source) {
    Operand plain = is_value(source) ? constant_operand(0, 4 * dword_of(m, source)) : source;
    if (!has_modifiers(source))
        return plain;
    Expr change = !source.absolute ? with_imm(OP_XOR_INT, plain, SIGN_BIT)
                  : source.negate  ? with_imm(OP_OR_INT, plain, SIGN_BIT)
                                   : with_imm(OP_AND_INT, plain, ~SIGN_BIT);
    return compute(m, new_step_dword(m->graph->function), change);
}

static void add_steps(Mover *m, const Node *node) {
    Expr e = instr_expr(&node->instr);
    for (uint32_t i = 0; i < node->source_count; i++)
        e.sources[i] = step_source(m, e.sources[i]);
    uint32_t dword = dword_of(m, node->instr.defs[0]);
    Operand result = compute(m, dword, e);
    if (e.flags & ALU_SCALE_MASK)
        compute(m, dword, binary(OP_MUL_IEEE, result, float_operand(output_scale(e.flags))));
    if (e.flags & ALU_CLAMP) {
        compute(m, dword, binary(OP_MAX_DX10, result, float_operand(0)));
        compute(m, dword, binary(OP_MIN_DX10, result, float_operand(1)));
    }
}

void move_to_preamble(Graph *graph) {
    Arena *arena = &graph->function->arena;
    Mover m = {graph, .is_moved = ARENA_NEW(arena, bool, graph->values.count),
               .dwords = ARENA_NEW(arena, uint32_t, graph->values.count)};
    choose_nodes(&m);
    FOR_EACH_ITEM(node, m.moved)
        add_steps(&m, *node);
    FOR_EACH_ITEM(node, m.moved) {
        Operand result = (*node)->instr.defs[0];
        set_instr(
            graph, *node,
            &(Instr){OP_MOV, {result}, .uses = {constant_operand(0, 4 * m.dwords[result.value])}});
    }
    follow_copies(graph);
}
