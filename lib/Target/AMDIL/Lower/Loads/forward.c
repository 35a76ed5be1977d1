/* Replaces a load from the pool with what is already known of its address.
 *
 * If every way to a load has accessed its dword since the last fence, only this work-item's stores
 * can have changed it. A store that may be to that dword becomes a select on the two addresses, so
 * nothing waits for the store, and the buffer's other reads stay cached. */
#include "Target/AMDIL/Lower/Loads/loads.h"

enum { MAX_NODES_PASSED = 256, MAX_SELECTS = 4, MAX_JOINS = 4 };

/* How the dword came by its value at some point. */
typedef struct History {
    const Node *access; /* The last that is to the dword, or that may be. Null at a join. */
    Sum gap;            /* From the dword to a store that may be to it. */
    MirBlock *join;
    struct History *before[2]; /* That store, or the join by each predecessor. */
} History;

typedef struct {
    Sums *sums;
    const Node *load;
    Sum address;
    uint32_t nodes_passed, selects, joins;
} Search;

typedef struct {
    const Node *load;
    const History *history;
} Reload;

/* Two of these are to the same bytes, or share none. */
static bool is_dword(const Node *access) {
    return access->instr.memory.bytes == 4 && access->instr.memory.align >= 4;
}

static History *kept(Search *search, History history) {
    return arena_copy(&search->sums->graph->function->arena, &history, sizeof history);
}

static History *history_before(Search *search, const Node *end);

static History *history_at_start(Search *search, uint32_t rank) {
    const Graph *graph = search->sums->graph;
    MirBlock *block = graph->cfg.blocks[rank];
    uint32_t count = mir_predecessor_count(block);
    if (!count || count > 2 || graph->loops.innermost[rank] == rank ||
        (count == 2 && search->joins++ == MAX_JOINS))
        return NULL;
    History history = {.join = block};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t previous = rank_of(&graph->cfg, mir_predecessor(block, i));
        /* A value that left a loop would take a register throughout it. */
        if (previous >= rank || graph->loops.innermost[previous] != graph->loops.innermost[rank])
            return NULL;
        history.before[i] = history_before(search, block_end(graph, previous));
        if (!history.before[i])
            return NULL;
    }
    return count == 1 ? history.before[0] : kept(search, history);
}

/* Null if some way there does not access the dword. */
static History *history_before(Search *search, const Node *end) {
    const Node *start = block_end(search->sums->graph, end->rank);
    for (const Node *node = end->previous; node != start; node = node->previous) {
        const Instr *instr = &node->instr;
        if (search->nodes_passed++ >= MAX_NODES_PASSED || is_synchronizing(instr))
            return NULL;
        bool is_store = is_plain_access(instr, OP_STORE);
        if (!(is_store || is_plain_access(instr, OP_LOAD)) ||
            !origins_may_alias(instr->memory.origin, search->load->instr.memory.origin))
            continue;
        Sum address = address_of_pseudo(search->sums, node);
        Distance distance = distance_between(&address, &search->address);
        if (is_zero(distance) && is_dword(node))
            return kept(search, (History){.access = node});
        if (!is_store || always_misses(distance, node, search->load))
            continue;
        History history = {node, .gap = sum_difference(address, &search->address)};
        if (!is_dword(node) || !history.gap.is_known || search->selects++ == MAX_SELECTS)
            return NULL;
        history.before[0] = history_before(search, node);
        return history.before[0] ? kept(search, history) : NULL;
    }
    return history_at_start(search, end->rank);
}

/* New instructions go before `place`. */
static Operand value_from(Function *function, const History *history, MirInstr *place) {
    if (history->join) {
        Operand result = new_value(function);
        MirInstr *phi = mir_add_phi(history->join, result.value);
        for (uint32_t i = 0; i < 2; i++) {
            MirBlock *previous = mir_predecessor(history->join, i);
            MirInstr *end = mir_last(previous);
            Operand value = value_from(function, history->before[i], end);
            mir_phi_add(phi, insert_expr(function, end, copy_of(value)).value, previous);
        }
        return result;
    }
    const Instr *access = &history->access->instr;
    if (!history->before[0])
        return access->op == OP_LOAD ? access->defs[0] : access->uses[STORE_X];
    Operand old = value_from(function, history->before[0], place),
            gap = compute_sum(function, place, &history->gap);
    return insert_expr(function, place, ternary(OP_CNDE_INT, gap, access->uses[STORE_X], old));
}

bool forward_loads(Sums *sums) {
    const Graph *graph = sums->graph;
    Function *function = graph->function;
    VECTOR(Reload) found = {0};
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
        FOR_EACH_NODE(node, graph, rank) {
            if (!is_plain_access(&node->instr, OP_LOAD) || !is_dword(node))
                continue;
            Search search = {sums, node, .address = address_of_pseudo(sums, node)};
            Reload reload = {node, history_before(&search, node)};
            if (reload.history)
                VECTOR_PUSH(&function->arena, found, reload);
        }
    FOR_EACH_ITEM(reload, found) {
        const Node *load = reload->load;
        Operand value = value_from(function, reload->history, load->mir);
        mir_insert(load->mir, &(Instr){OP_MOV, {load->instr.defs[0]}, .uses = {value}});
        mir_erase(load->mir);
    }
    return found.count;
}
