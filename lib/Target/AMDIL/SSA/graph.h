/* A function's SSA instructions, copied into memory that is cheap to inspect and to change.
 *
 * Liveness is counted. An instruction holds its sources while it has an effect or a user, so use
 * counts are exact after every change, and a dead instruction revives if it is used again. Only
 * live instructions are written back. The CFG stays as it is. */
#ifndef AMDIL_SSA_GRAPH_H
#define AMDIL_SSA_GRAPH_H

#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/MIR/cfg.h"
#include "Target/AMDIL/SSA/known_bits.h"

typedef struct Node {
    struct Node *previous, *next;
    MirInstr *mir;    /* Null for a new instruction. */
    MirInstr *origin; /* Has the source line for the nodes that are added before it. */
    Operand *sources; /* instr.uses, or a phi's incoming values. */
    uint32_t source_count;
    uint32_t references; /* Uses of its results, and one more for an effect. */
    uint32_t rank;       /* Of its block. */
    uint32_t position;   /* Rises through the function. A new node shares the next one's. */
    bool changed;
    Instr instr;
} Node;

typedef struct {
    Node *node;
    uint32_t users;
    uint32_t demanded; /* The bits that some user depends on. */
    uint32_t depth;    /* The ALU groups from the start of its block until it is ready. */
    bool is_uniform;   /* A driver could compute it from constant buffer 0. */
} Value;

/* What sets the number of a block's ALU groups. */
typedef enum { BOUND_BY_CHAIN, BOUND_BY_SLOTS, BOUND_BY_TRANS } Bottleneck;

typedef struct {
    Function *function;
    const Kernel *kernel;
    Cfg cfg;
    Loops loops;
    Node *blocks; /* By rank: the sentinel of a circular list. */
    uint32_t node_count;
    VECTOR(Value) values;
    KnownBits known;
    VECTOR(Node *) pending;
    Node *cursor; /* New nodes go before it. */

    /* The simplifier's. */
    struct SharedNode *shared;
    uint32_t shared_mask;
    bool fuses;                    /* Also apply the rules that hide structure from other rules. */
    const Bottleneck *bottlenecks; /* By rank, while fusing. */
} Graph;

Graph load_graph(Function *function);
void store_graph(Graph *graph);

Operand add_value(Graph *graph);
/* Goes before the cursor, and takes over the values in instr->defs from their old nodes. */
Node *add_node(Graph *graph, const Instr *instr);
/* The results stay the same. */
void set_instr(Graph *graph, Node *node, const Instr *instr);
void set_source(Graph *graph, Node *node, uint32_t index, Operand source);
/* Gives up the effect of a node, which then lives only while its results are used. */
void drop_effect(Graph *graph, Node *node);
bool has_effect(const Instr *instr);

/* Returns false unless the block is a loop's header with these two predecessors alone. */
bool find_ways_in(const Graph *graph, uint32_t rank, MirBlock **entry, MirBlock **latch);

static inline Value *value_of(const Graph *graph, Operand operand) {
    return &graph->values.items[operand.value];
}

static inline bool is_used(const Graph *graph, Operand result) {
    return is_value(result) && value_of(graph, result)->users;
}

/* Computed in the same innermost loop as the cursor is in, or like it in none. */
static inline bool is_in_this_loop(const Graph *graph, Operand operand) {
    const uint32_t *loops = graph->loops.innermost;
    return is_value(operand) &&
           loops[value_of(graph, operand)->node->rank] == loops[graph->cursor->rank];
}

static inline Node *block_end(const Graph *graph, uint32_t rank) {
    return &graph->blocks[rank];
}

static inline Node *next_live(Node *node, const Node *end) {
    do
        node = node->next;
    while (node != end && !node->references);
    return node == end ? NULL : node;
}

/* The live nodes of a block. Those that the body adds before `node` are not visited. */
#define FOR_EACH_NODE(node, graph, rank)                                                           \
    for (Node *node##_end = block_end(graph, rank), *node = next_live(node##_end, node##_end);     \
         node; (node) = next_live(node, node##_end))

static inline bool is_plain_alu(Opcode op) {
    return opcode_info[op].part_count == 1;
}

/* AMDIL_ALU_IS_* and AMDIL_ALU_HAS_*, of an ALU instruction. */
static inline uint32_t alu_traits(Opcode op) {
    return amdil_alu_ops[opcode_info[op].parts[0].alu].flags;
}

static inline AmdilSlots slots_for(const Graph *graph, Opcode op) {
    return amdil_alu_ops[opcode_info[op].parts[0].alu].slots[graph->function->chip->family];
}

static inline bool chip_has(const Graph *graph, Opcode op) {
    return slots_for(graph, op) != AMDIL_SLOTS_ABSENT;
}

#endif
