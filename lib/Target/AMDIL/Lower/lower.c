/* amdil-lower: replaces every memory pseudo with the chip's own instructions.
 *
 * Needs SSA form after IO expansion, with only the accesses that the chip has, and keeps it. It
 * simplifies the ALU code first, so that equal addresses look equal. Afterwards the `order` masks
 * and the waits are all that keeps accesses in order, and FunctionInfo has the scratch size and
 * what the accesses need of a driver. */
#include "Target/AMDIL/Lower/lower.h"

#include "Target/AMDIL/Lower/explain.h"
#include "Target/AMDIL/Lower/quads.h"
#include "Target/AMDIL/passes.h"

static bool describe_access(Graph *graph, Node *node, Access *access) {
    const Instr *instr = &node->instr;
    *access = (Access){node, node, .lowest = node, .reads = true, .writes = true};
    uint32_t offset = 0;
    switch (instr->op) {
    case OP_FENCE:
    case OP_BARRIER:
        access->space = instr->fence.spaces & FENCE_GLOBAL ? SPACE_GLOBAL : SPACE_LOCAL;
        return true;
    case OP_ATOMIC:
        access->space = instr->atomic.space;
        access->origin = instr->atomic.origin;
        access->bytes = access->align = 4;
        /* The pool has no exchange without a result, and no source says that a store is one. */
        access->has_result =
            is_used(graph, instr->defs[0]) ||
            (access->space == SPACE_GLOBAL && instr->atomic.operation == ATOMIC_EXCHANGE);
        break;
    case OP_LOAD:
    case OP_STORE:
        access->space = instr->memory.space;
        access->origin = instr->memory.origin;
        access->bytes = instr->memory.bytes;
        access->align = instr->memory.align;
        access->reads = instr->op == OP_LOAD;
        access->writes = !access->reads;
        access->is_volatile = instr->memory.flags & MEMORY_VOLATILE;
        if (access->space == SPACE_GLOBAL && (instr->memory.flags & MEMORY_INVARIANT))
            access->space = SPACE_CONSTANT;
        access->stream = instr->memory.flags & MEMORY_STREAMS;
        access->is_as_given = instr->memory.flags & MEMORY_AS_GIVEN;
        offset = instr->memory.offset;
        break;
    default: return false;
    }
    for (uint32_t i = 1; i < node->source_count; i++)
        access->data[i - 1] = node->sources[i];
    graph->cursor = node;
    access->address =
        access->is_as_given ? (Address){instr->uses[0], 0} : split_address(graph, instr->uses[0]);
    access->address.offset += offset;
    access->own_offset = access->address.offset;
    uint32_t low = possible_ones(graph, access->address.base) | access->address.offset | 16;
    access->align = larger(access->align, 1U << trailing_zeros(low));
    return true;
}

/* A double's reciprocal or root has no low word, and on Evergreen it takes only slot t. */
static void lower_double_root(Graph *graph, Node *node) {
    Instr root = node->instr;
    graph->cursor = node;
    if (slots_for(graph, root.op) == AMDIL_SLOTS_TRANS && is_used(graph, root.defs[1])) {
        Opcode op = root.op == OP_RECIP_64  ? OP_RECIP_64_HIGH
                    : root.op == OP_SQRT_64 ? OP_SQRT_64_HIGH
                                            : OP_RECIPSQRT_64_HIGH;
        add_node(graph, &(Instr){op, {root.defs[1]}, .uses = {root.uses[1], root.uses[0]}});
    }
    if (is_used(graph, root.defs[0]))
        redefine(graph, root.defs[0], imm_operand(0));
}

static void list_accesses(Lowering *lowering) {
    Graph *graph = &lowering->graph;
    Arena *arena = &graph->function->arena;
    lowering->first_access = ARENA_NEW(arena, uint32_t, graph->cfg.count + 1);
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++) {
        FOR_EACH_NODE(node, graph, rank) {
            Access access;
            if (opcode_info[node->instr.op].flags & OPCODE_ALU) {
                if (alu_traits(node->instr.op) & AMDIL_ALU_IS_DOUBLE_ROOT)
                    lower_double_root(graph, node);
                continue;
            }
            if (node->instr.op == OP_IMAGE_LOAD || node->instr.op == OP_IMAGE_STORE)
                lower_image_access(graph, node);
            else if (describe_access(graph, node, &access))
                VECTOR_PUSH(arena, lowering->accesses, arena_copy(arena, &access, sizeof access));
        }
        lowering->first_access[rank + 1] = lowering->accesses.count;
    }
}

/* The lowest offset of the block's fetches from this base, nearby in the list. A fetch's register
 * has no sign, so 0 may stand for it only if the base cannot be negative. */
static uint32_t lowest_offset(const Graph *graph, Access **first, Access **at, Access **end) {
    enum { REACH = 32 };
    Address address = (*at)->address;
    int32_t lowest = (int32_t)address.offset;
    for (Access **other = at - first > REACH ? at - REACH : first;
         other != end && other - at < REACH; other++)
        if (!(*other)->writes && (*other)->space == (*at)->space &&
            same_operand((*other)->address.base, address.base) &&
            (int32_t)(*other)->address.offset < lowest)
            lowest = (int32_t)(*other)->address.offset;
    return lowest > 0 && is_nonnegative(graph, address.base) ? 0 : lowest;
}

/* Gives the pseudo's results their part of what was loaded. */
static void deliver_results(Graph *graph, const Access *access) {
    const Access *whole = access;
    while (whole->merged_into)
        whole = whole->merged_into;
    Instr pseudo = access->node->instr;
    uint32_t start = access->own_offset - whole->address.offset;
    for (uint32_t i = 0; i < opcode_info[pseudo.op].def_count; i++) {
        if (!is_used(graph, pseudo.defs[i]))
            continue;
        Operand part = whole->data[start / 4 + i];
        if (pseudo.op == OP_LOAD && pseudo.memory.bytes < 4 &&
            (whole != access || whole->bytes != pseudo.memory.bytes))
            part = emit_extract(graph, part, imm_operand(start % 4 * 8), pseudo.memory.bytes,
                                pseudo.memory.flags & MEMORY_SIGNED);
        redefine(graph, pseudo.defs[i], part);
    }
}

static void lower_block(Lowering *lowering, uint32_t rank) {
    Graph *graph = &lowering->graph;
    Access **first = lowering->accesses.items + lowering->first_access[rank],
           **end = lowering->accesses.items + lowering->first_access[rank + 1];
    lowering->lone_local = NULL;
    for (Access **at = first; at != end; at++) {
        Access *access = *at;
        if (access->merged_into)
            continue;
        graph->cursor = access->place;
        graph->cursor->origin = access->node->mir; /* An access that has moved keeps its line. */
        if (access->waits_for)
            emit_wait(graph, access->node->instr.op == OP_FENCE ? ORDER_ALL : access->waits_for);
        if (is_fence(access)) {
            lowering->lone_local = NULL;
            if (access->node->instr.op == OP_BARRIER)
                add_node(graph, &(Instr){.op = OP_GROUP_BARRIER});
        } else if (access->space == SPACE_PRIVATE) {
            lower_private_access(graph, access);
        } else if (access->space == SPACE_LOCAL) {
            lower_local_access(lowering, access);
        } else if (uses_scatter_buffer(graph, access)) {
            lower_scattered_access(graph, access);
        } else if (access->is_for_quad) {
            lower_quad_store(lowering, access);
        } else if (access->writes) {
            lower_global_write(lowering, access);
        } else if (access->is_span) {
            lower_span(graph, access);
        } else {
            lower_fetch(graph, access, lowest_offset(graph, first, at, end));
        }
    }
    graph->cursor = block_end(graph, rank)->previous;
    if (lowering->loop_entries[rank].waits_for)
        emit_wait(graph, lowering->loop_entries[rank].waits_for);
}

/* Only now, so that the rules never look into a pseudo's result that has been redefined. */
static void retire_pseudos(Lowering *lowering) {
    Graph *graph = &lowering->graph;
    FOR_EACH_ITEM(at, lowering->accesses) {
        graph->cursor = (*at)->node;
        deliver_results(graph, *at);
    }
    FOR_EACH_ITEM(at, lowering->accesses)
        if (has_effect(&(*at)->node->instr) && !(*at)->is_for_quad)
            drop_effect(graph, (*at)->node);
    follow_copies(graph);
}

/* Where one loop leads straight into another, a wait needs a block between them. */
static Graph load_with_loops_parted(Function *function) {
    Graph graph = load_graph(function);
    bool is_stale = false;
    for (uint32_t rank = 1; rank < graph.cfg.count; rank++) {
        uint32_t above = graph.cfg.dominator[rank];
        MirBlock *header = graph.cfg.blocks[rank];
        if (graph.loops.innermost[rank] == rank &&
            graph.loops.innermost[above] != graph.loops.parent[rank] &&
            is_successor(graph.cfg.blocks[above], header)) {
            split_edge(function, graph.cfg.blocks[above], header);
            is_stale = true;
        }
    }
    return is_stale ? load_graph(function) : graph;
}

void run_lower(Function *function) {
    Lowering lowering = {.graph = load_with_loops_parted(function)};
    Graph *graph = &lowering.graph;
    PrivateMemory *private_memory = find_private_objects(graph);
    simplify_graph(graph);
    list_accesses(&lowering);
    const Quads *quads = NULL;
    if (lowering.accesses.count) {
        Access **accesses = lowering.accesses.items;
        const uint32_t *first = lowering.first_access;
        lowering.sums.graph = graph;
        lowering.loop_entries = ARENA_NEW(&function->arena, LoopEntry, graph->cfg.count);
        place_private_objects(&lowering, private_memory);
        for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
            merge_accesses(&lowering, accesses + first[rank], accesses + first[rank + 1]);
        order_accesses(&lowering);
        explain_accesses(&lowering);
        join_spans(&lowering);
        quads = choose_quad_stores(&lowering);
    }
    wish_for_preamble(&lowering);
    if (lowering.accesses.count) {
        for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
            lower_block(&lowering, rank);
        retire_pseudos(&lowering);
    }
    store_graph(graph);
    if (quads)
        share_quad_stores(quads);
}
