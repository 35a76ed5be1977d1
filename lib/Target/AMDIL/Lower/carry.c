/* amdil-carry: keeps in a register what one trip of a loop stores to the pool and the next loads.
 *
 * Needs SSA form after IO expansion, and keeps it. Such a load in a loop's header becomes a phi of
 * the stored value and of one load before the loop, so no trip waits for the store of the last. */
#include "Target/AMDIL/Lower/sums.h"
#include "Target/AMDIL/MIR/pseudos.h"
#include "Target/AMDIL/passes.h"

enum { MAX_ACCESSES_PASSED = 32 };

typedef struct {
    const Node *load, *store;
    MirBlock *header, *entry, *latch;
    Sum first_address;
} Recurrence;

static bool is_plain(const Instr *instr, Opcode op) {
    return instr->op == op && instr->memory.space == SPACE_GLOBAL && instr->memory.bytes >= 4 &&
           !(instr->memory.flags & MEMORY_VOLATILE);
}

static bool has_plain(MirBlock *block, Opcode op) {
    FOR_EACH_INSTR(handle, block) {
        Instr instr;
        if (mir_opcode(handle) != op)
            continue;
        mir_read(handle, &instr);
        if (is_plain(&instr, op))
            return true;
    }
    return false;
}

/* Saves most functions the analysis. */
static bool has_candidate(Function *function) {
    FOR_EACH_BLOCK(block, function)
        if (mir_predecessor_count(block) == 2 && mir_opcode(mir_first(block)) == OP_PHI &&
            has_plain(block, OP_LOAD) &&
            (has_plain(mir_predecessor(block, 0), OP_STORE) ||
             has_plain(mir_predecessor(block, 1), OP_STORE)))
            return true;
    return false;
}

static Sum address_of(Sums *sums, const Node *access) {
    Sum sum = sum_of(sums, access->sources[0]);
    sum.constant += access->instr.memory.offset;
    return sum;
}

static bool may_change_pool(const Instr *instr) {
    return instr->op == OP_ATOMIC || instr->op == OP_FENCE || instr->op == OP_BARRIER ||
           (instr->op == OP_LOAD && instr->memory.flags & MEMORY_VOLATILE) ||
           (instr->op == OP_STORE && instr->memory.space == SPACE_GLOBAL);
}

/* The last thing before `end` in its block that may change what the load reads, or null. */
static const Node *last_writer(Sums *sums, const Node *end, const Node *load, const Sum *address) {
    const Node *start = block_end(sums->graph, end->rank);
    uint32_t passed = 0;
    for (const Node *node = end->previous; node != start; node = node->previous) {
        const Instr *instr = &node->instr;
        passed += instr->op == OP_LOAD || instr->op == OP_STORE;
        if (passed > MAX_ACCESSES_PASSED)
            return node;
        if (!may_change_pool(instr))
            continue;
        if (instr->op != OP_STORE)
            return node;
        if (!origins_may_alias(instr->memory.origin, load->instr.memory.origin))
            continue;
        Sum written = address_of(sums, node);
        Distance distance = distance_between(&written, address);
        if (distance.stride || !(leads_by(distance, (int32_t)instr->memory.bytes) ||
                                 trails_by(distance, (int32_t)load->instr.memory.bytes)))
            return node;
    }
    return NULL;
}

static bool find_store(Sums *sums, Recurrence *r) {
    const Graph *graph = sums->graph;
    const Node *load = r->load;
    Sum address = address_of(sums, load), last = sum_before(sums, &address, load->rank, r->latch);
    if (!last.is_known || last_writer(sums, load, load, &address))
        return false;
    r->store = last_writer(sums, block_end(graph, rank_of(&graph->cfg, r->latch)), load, &last);
    if (!r->store || !is_plain(&r->store->instr, OP_STORE) ||
        r->store->instr.memory.bytes != load->instr.memory.bytes)
        return false;
    Sum written = address_of(sums, r->store);
    r->first_address = sum_before(sums, &address, load->rank, r->entry);
    return is_zero(distance_between(&written, &last)) && r->first_address.is_known;
}

static Operand compute(Function *function, MirInstr *before, Opcode op, Operand a, Operand b) {
    Operand result = new_value(function);
    mir_insert(before, &(Instr){op, {result}, .uses = {a, b}});
    return result;
}

static Operand compute_sum(Function *function, MirInstr *before, const Sum *sum) {
    Operand total = compute(function, before, OP_MOV, imm_operand(sum->constant), NO_OPERAND);
    for (const Term *term = sum->terms; term != sum->terms + sum->count; term++) {
        Operand product =
            is_given(term->b) ? compute(function, before, OP_MULLO_INT, term->a, term->b) : term->a;
        product = compute(function, before, OP_MULLO_INT, product, imm_operand(term->factor));
        total = compute(function, before, OP_ADD_INT, product, total);
    }
    return total;
}

static void carry(Function *function, const Recurrence *r) {
    MirBlock *entry = mir_predecessor(r->header, mir_predecessor(r->header, 0) == r->latch);
    if (mir_successor_count(entry) > 1)
        entry = split_edge(function, entry, r->header);
    Instr first = r->load->instr;
    first.uses[LOAD_ADDRESS] = compute_sum(function, mir_last(entry), &r->first_address);
    first.memory.offset = 0;
    mir_erase(r->load->mir);
    for (uint32_t i = 0; i < 4; i++) {
        if (!is_value(first.defs[i]))
            continue;
        MirInstr *phi = mir_add_phi(r->header, first.defs[i].value);
        first.defs[i] = new_value(function);
        Operand stored = compute(function, mir_last(r->latch), OP_MOV,
                                 r->store->instr.uses[STORE_X + i], NO_OPERAND);
        mir_phi_add(phi, first.defs[i].value, entry);
        mir_phi_add(phi, stored.value, r->latch);
    }
    mir_insert(mir_last(entry), &first);
}

void run_carry(Function *function) {
    if (!has_candidate(function))
        return;
    Graph graph = load_graph(function);
    Sums sums = {.graph = &graph};
    VECTOR(Recurrence) found = {0};
    for (uint32_t rank = 0; rank < graph.cfg.count; rank++) {
        MirBlock *header = graph.cfg.blocks[rank];
        if (graph.loops.innermost[rank] != rank || mir_predecessor_count(header) != 2)
            continue;
        uint32_t back = rank_of(&graph.cfg, mir_predecessor(header, 1)) >= rank;
        Recurrence r = {.header = header,
                        .entry = mir_predecessor(header, !back),
                        .latch = mir_predecessor(header, back)};
        FOR_EACH_NODE(node, &graph, rank) {
            r.load = node;
            if (is_plain(&node->instr, OP_LOAD) && find_store(&sums, &r))
                VECTOR_PUSH(&function->arena, found, r);
        }
    }
    FOR_EACH_ITEM(r, found)
        carry(function, r);
}
