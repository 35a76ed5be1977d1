/* Reads `a[i + 1]` together with `a[i]`, where a test of the one guards the other.
 *
 * amdil-fetch-ahead cannot, as it needs the condition to keep the address valid. Here the preamble
 * gives the size of the buffer, and the address is kept within it. This changes no address that the
 * program would have read. Other lanes read what it would not, so nothing may write the buffer. */
#include "Target/AMDIL/Lower/Loads/loads.h"
#include "Target/AMDIL/MIR/writes.h"
#include "Target/AMDIL/SSA/uniform.h"

#include <stdlib.h>

/* A read that is seldom wanted costs a fetch and bandwidth, so only a few near ones are made. */
enum { MAX_PEEKS = 2, MAX_DISTANCE = 2048, MAX_NODES_PASSED = 64 };

typedef struct {
    const Node *load, *tested;
    int32_t distance;
} Peek;

typedef struct {
    Sums *sums;
    Writes writes;
    VECTOR(Peek) found;
    Operand sizes[TRACKED_ARGUMENTS];
} Peeker;

static bool find_tested_load(Sums *sums, const Node *branch, Peek *peek) {
    const Instr *load = &peek->load->instr;
    Sum address = address_of_pseudo(sums, peek->load);
    const Node *node = branch->previous, *start = block_end(sums->graph, branch->rank);
    for (uint32_t i = 0; node != start && i < MAX_NODES_PASSED; node = node->previous, i++) {
        if (!loads_from_argument(&node->instr) ||
            node->instr.memory.origin != load->memory.origin ||
            node->instr.memory.bytes != load->memory.bytes)
            continue;
        Sum tested = address_of_pseudo(sums, node);
        Distance distance = distance_between(&tested, &address);
        *peek = (Peek){peek->load, node, distance.bytes};
        if (is_constant(distance) && abs(peek->distance) <= MAX_DISTANCE &&
            peek->distance % (int32_t)smaller(load->memory.bytes, 4) == 0 &&
            depends_on(sums->graph, branch, node))
            return true;
    }
    return false;
}

static void search_arm(Peeker *p, uint32_t rank) {
    const Graph *graph = p->sums->graph;
    uint32_t head = graph->cfg.dominator[rank], count = 0;
    if (mir_predecessor_count(graph->cfg.blocks[rank]) != 1 ||
        graph->loops.innermost[head] != graph->loops.innermost[rank])
        return;
    FOR_EACH_NODE(node, graph, rank) {
        Peek peek = {.load = node};
        uint32_t conditions = AMDIL_WHEN_PREAMBLE_HAS_RUN;
        if (!loads_from_argument(&node->instr))
            continue;
        if (count++ == MAX_PEEKS)
            return;
        if (can_be_unwritten(p->writes, &node->instr, &conditions) &&
            find_tested_load(p->sums, block_end(graph, head)->previous, &peek) &&
            count_on(graph->function, conditions))
            VECTOR_PUSH(&graph->function->arena, p->found, peek);
    }
}

static Operand buffer_size(Peeker *p, Origin origin) {
    Function *function = p->sums->graph->function;
    Operand *size = &p->sizes[origin_number(origin)];
    if (!is_given(*size)) {
        *size = constant_operand(0, 4 * new_step_dword(function));
        add_step(function, (AmdilStep){AMDIL_STEP_SIZE, 1, {size->value, origin_number(origin)}});
    }
    return *size;
}

/* The tested load is valid, so the buffer has room for this one. */
static void move_up(Peeker *p, const Peek *peek) {
    Builder builder = {p->sums->graph->function, .before = peek->tested->mir}, *b = &builder;
    Instr load = peek->load->instr;
    const Instr *tested = &peek->tested->instr;
    uint32_t align = load.memory.align = smaller(load.memory.bytes, 4);
    Operand start = buffer_start(b, load.memory.origin);
    Operand end = BUILD(b, ADD_INT, start, buffer_size(p, load.memory.origin));
    Operand first = BUILD(b, AND_INT, BUILD(b, ADD_INT, start, IMM(align - 1)), IMM(-align));
    Operand last = BUILD(b, AND_INT, BUILD(b, SUB_INT, end, IMM(load.memory.bytes)), IMM(-align));
    Operand wanted =
        BUILD(b, ADD_INT, tested->uses[LOAD_ADDRESS], IMM(tested->memory.offset + peek->distance));
    load.uses[LOAD_ADDRESS] =
        peek->distance < 0 ? BUILD(b, MAX_INT, wanted, first) : BUILD(b, MIN_UINT, wanted, last);
    load.memory.offset = 0;
    mir_write(peek->load->mir, &load);
    mir_move(peek->load->mir, mir_parent(b->before), b->before);
}

bool peek_past_tests(Sums *sums) {
    Function *function = sums->graph->function;
    if (!can_have_preamble(function))
        return false;
    Peeker p = {sums, .writes = find_writes(function)};
    for (uint32_t rank = 1; rank < sums->graph->cfg.count; rank++)
        search_arm(&p, rank);
    /* From the last, whose tested load may itself be about to move. */
    for (uint32_t i = p.found.count; i--;)
        move_up(&p, &p.found.items[i]);
    return p.found.count;
}
