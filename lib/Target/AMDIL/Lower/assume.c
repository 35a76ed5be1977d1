/* Decides, in a kernel's first entry, whether a preamble would pay and what it should require.
 *
 * A launch that fails a requirement runs the first entry. Where that loses only the preamble, the
 * requirements are those of most launches. Where it loses distinct buffers too, they are those of
 * nearly all. */
#include "Target/AMDIL/Lower/lower.h"
#include "Target/AMDIL/SSA/uniform.h"

enum {
    MAX_DEPTH = 12, /* Of the addresses that are looked into. */
    /* A further entry doubles the time to compile, so it must save this many instructions, */
    LEAST_GAIN = 2,
    GREATEST_SHARE = 32, /* and one in so many. */
    GAIN_OF_A_STRIDE = 2,
};

/* In bits. Those of a plane leave 24 for an id with its offset, or a row of float4 in bytes. */
typedef struct {
    uint32_t line, plane; /* The global sizes, with one dimension or more. */
    uint32_t offset, stride;
} Widths;

static const Widths bold = {.line = 23, .plane = 20, .offset = 0, .stride = 20};
static const Widths cautious = {.line = 28, .plane = 21, .offset = 28, .stride = 23};

typedef struct {
    Graph *graph;
    Widths widths;
    bool *is_seen; /* By value. */
    uint32_t gain;
} Survey;

static void assume_width(Graph *graph, uint32_t offset, uint32_t bits) {
    if (offset / 4 < ASSUMED_DWORDS)
        graph->function->info->assumed_zeros[offset / 4] |= ~low_bits(bits);
}

/* mul24 takes the low 24 bits of each factor. */
static Operand without_extension(const Graph *graph, Operand factor) {
    Expr e = expr_of(graph, factor);
    bool extends = (e.op == OP_BFE_INT && is_imm_of(e.b, 0) && is_imm_of(e.c, 24)) ||
                   (e.op == OP_AND_INT && is_imm_of(e.b, LOW_24_BITS));
    return extends ? e.a : factor;
}

static bool is_value_argument(const Graph *graph, Operand operand) {
    const AmdilKernel *abi = &graph->kernel->abi;
    for (uint32_t i = 0; operand.kind == OPERAND_CONSTANT && i < abi->arg_count; i++)
        if (abi->args[i].offset == 4 * operand.value)
            return abi->args[i].kind == AMDIL_ARG_VALUE && abi->args[i].size == 4;
    return false;
}

/* An argument that multiplies an index is the length of a row, or the like. */
static void find_strides(Survey *survey, Operand address, uint32_t depth) {
    Graph *graph = survey->graph;
    Expr e = as_sum(graph, address);
    if (!is_expr(e) || depth == MAX_DEPTH || is_uniform(graph, address) ||
        survey->is_seen[address.value])
        return;
    survey->is_seen[address.value] = true;
    if (e.op != OP_ADD_INT && e.op != OP_SUB_INT && e.op != OP_LSHL_INT && e.op != OP_MULLO_INT)
        return;
    for (uint32_t i = 0; i < 2; i++) {
        Operand factor = without_extension(graph, e.sources[i]);
        if (e.op == OP_MULLO_INT && is_value_argument(graph, factor)) {
            assume_width(graph, 4 * factor.value, survey->widths.stride);
            survey->gain += GAIN_OF_A_STRIDE;
        }
        find_strides(survey, e.sources[i], depth + 1);
    }
}

static void assume_grid(const Survey *survey) {
    Graph *graph = survey->graph;
    const Operand *ids = graph->known.group_ids;
    uint32_t grid = graph->kernel->abi.grid_offset;
    bool is_line = !is_used(graph, ids[1]) && !is_used(graph, ids[2]);
    uint32_t size = is_line ? survey->widths.line : survey->widths.plane;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (!is_used(graph, ids[axis]))
            continue;
        assume_width(graph, AMDIL_CB_GLOBAL_SIZE + 4 * axis, size);
        assume_width(graph, grid + AMDIL_GRID_GLOBAL_OFFSET + 4 * axis,
                     smaller(size, survey->widths.offset));
        assume_width(graph, grid + AMDIL_GRID_WORK_DIM, 8); /* The launch is not in parts. */
    }
}

void wish_for_preamble(Lowering *lowering) {
    Graph *graph = &lowering->graph;
    FunctionInfo *info = graph->function->info;
    if (info->when || !can_have_preamble(graph->function))
        return;
    uint32_t size = 0, uniform = 0;
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
        FOR_EACH_NODE(node, graph, rank) {
            Opcode op = node->instr.op;
            size += op != OP_MOV;
            uniform += op != OP_MOV && computes_uniform(graph, node);
        }
    Survey survey = {graph, info->wishes & ~AMDIL_WHEN_PREAMBLE_HAS_RUN ? cautious : bold,
                     ARENA_NEW(&graph->function->arena, bool, graph->values.count), uniform};
    FOR_EACH_ITEM(access, lowering->accesses)
        find_strides(&survey, (*access)->address.base, 0);
    if (!info->wishes && (survey.gain < LEAST_GAIN || survey.gain * GREATEST_SHARE < size)) {
        memset(info->assumed_zeros, 0, sizeof info->assumed_zeros);
        return;
    }
    info->wishes |= AMDIL_WHEN_PREAMBLE_HAS_RUN;
    assume_grid(&survey);
}
