/* Lets the four neighbouring lanes of a *quad* store their bytes as one dword.
 *
 * A write takes the same time for a lane of any width. So the lanes put their bytes together in
 * local memory, and the first writes them all.
 *
 * A quad is within a wavefront, whose local accesses run in order, so this needs no barrier. Any of
 * its lanes may be inactive. Each has a *tag* in local memory, which is zero except while it
 * stores; unless the four tags show that all are there, each lane stores its own. The same goes for
 * a launch so small that its latency counts for more than its writes. */
#include "Target/AMDIL/Lower/quads.h"

#include "Target/AMDIL/Lower/slope.h"
#include "Target/AMDIL/MIR/preamble.h"
#include "Target/AMDIL/MIR/writes.h"
#include "Target/AMDIL/SSA/dispatch.h"

enum {
    LANES = 4,
    MAX_STORES = 4,
    MAX_LEVELS = 8,         /* Of dominators whose tests are looked at, */
    MAX_STEPS = 4,          /* and of the instructions behind each. */
    MAX_LOCAL_BYTES = 4096, /* With more, a SIMD would hold fewer work-groups. */
    /* For each store. The ALU must be no busier than the writes, */
    MAX_INSTRUCTIONS = 256,
    LEAST_ITEMS = 4096, /* and they must take longer than a wavefront's latency. */
};

struct Quads {
    Function *function;
    Access *stores[MAX_STORES];
    uint32_t count;
    uint32_t tags, bytes; /* In local memory: a dword, and a byte, for each work-item. */
};

/*===--- Choosing ---===*/

static bool comes_from_memory(const Graph *graph, const Node *node, uint32_t steps) {
    for (uint32_t i = 0; steps && i < node->source_count; i++)
        if (is_value(node->sources[i]) &&
            comes_from_memory(graph, value_of(graph, node->sources[i])->node, steps - 1))
            return true;
    return opcode_info[node->instr.op].flags & OPCODE_READS;
}

/* Tests of ids and sizes leave most quads whole. Tests of data may leave none. */
static bool may_be_sparse(const Graph *graph, uint32_t rank) {
    for (uint32_t level = 0; rank && level < MAX_LEVELS; level++) {
        bool is_arm = mir_predecessor_count(graph->cfg.blocks[rank]) == 1;
        rank = graph->cfg.dominator[rank];
        if (is_arm && comes_from_memory(graph, block_end(graph, rank)->previous, MAX_STEPS))
            return true;
    }
    return false;
}

static bool may_share(Lowering *lowering, const Access *access) {
    const Graph *graph = &lowering->graph;
    /* In a loop, the branches would part the trips of a batch. */
    return access->space == SPACE_GLOBAL && access->node->instr.op == OP_STORE &&
           access->bytes == 1 && !access->is_volatile && !access->merged_into &&
           !graph->loops.depth[access->node->rank] &&
           slope_along_x(&lowering->sums, access->address.base) == 1 &&
           !may_be_sparse(graph, access->node->rank);
}

/* With a `local` argument, a launch may need all of local memory. */
static bool is_worth_it(const Graph *graph, const Quads *quads) {
    const AmdilKernel *abi = &graph->kernel->abi;
    for (uint32_t i = 0; i < abi->arg_count; i++)
        if (abi->args[i].kind == AMDIL_ARG_LOCAL)
            return false;
    uint32_t size = 0;
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
        FOR_EACH_NODE(node, graph, rank)
            size += node->instr.op != OP_MOV;
    return size <= MAX_INSTRUCTIONS * quads->count;
}

Quads *choose_quad_stores(Lowering *lowering) {
    const Graph *graph = &lowering->graph;
    Function *function = graph->function;
    uint32_t items = round_up(graph->kernel->abi.max_group_size, LANES);
    Quads quads = {function, .tags = round_up(function->info->local_bytes, 4 * LANES)};
    quads.bytes = quads.tags + 4 * items;
    if (!can_have_preamble(function) || quads.bytes + items > MAX_LOCAL_BYTES)
        return NULL;
    FOR_EACH_ITEM(at, lowering->accesses)
        if (quads.count < MAX_STORES && may_share(lowering, *at))
            quads.stores[quads.count++] = *at;
    if (!quads.count || !is_worth_it(graph, &quads) ||
        !count_on(function, AMDIL_WHEN_PREAMBLE_HAS_RUN))
        return NULL;
    for (uint32_t i = 0; i < quads.count; i++)
        quads.stores[i]->is_for_quad = true;
    function->info->local_bytes = quads.bytes + items;
    return arena_copy(&function->arena, &quads, sizeof quads);
}

/* The exchange will replace the write, so what it needs must come before that. */
void lower_quad_store(Lowering *lowering, Access *store) {
    Graph *graph = &lowering->graph;
    Operand address = emit_address(graph, store->address);
    lower_global_write(lowering, store);
    store->write = graph->cursor->previous;
    set_source(graph, store->node, STORE_ADDRESS, address);
}

/*===--- Exchanging ---===*/

typedef struct {
    Builder *b;
    const Quads *quads;
    Operand item; /* Its number in the work-group. */
    Operand tag;  /* The address of its own. */
} Exchange;

static void write_local(Builder *b, uint32_t operation, Operand address, Operand value) {
    add_instr(b, &(Instr){OP_LDS, .uses = {address, value}, .lds.operation = operation});
}

static void write_dword(Builder *b, Operand address, Operand value) {
    write_local(b, AMDIL_ALU_LDS_WRITE, address, value);
}

/* Replaces the addresses with their dwords. */
static void read_dwords(Builder *b, Operand addresses[LANES]) {
    for (Operand *pair = addresses; pair != addresses + LANES; pair += 2) {
        Instr read = {OP_LDS, .uses = {pair[0], pair[1]}, .lds.operation = AMDIL_ALU_LDS_READ2_RET};
        memcpy(pair, add_with_results(b, read, 2), 2 * sizeof *pair);
    }
}

/* A tag is one more than the address of the quad's first byte, if the bytes are in a row. */
static void exchange_bytes(const Exchange *e, const Access *access) {
    Builder *b = e->b;
    const Operand *store = access->node->instr.uses;
    const Instr *single = &access->write->instr;
    Operand place = BUILD(b, AND_INT, e->item, IMM(LANES - 1));
    Operand tag = BUILD(b, ADD_INT, store[STORE_ADDRESS], BUILD(b, SUB_INT, IMM(1), place));
    Operand byte = BUILD(b, ADD_INT, e->item, IMM(e->quads->bytes));
    Operand found[LANES] = {BUILD(b, AND_INT, byte, IMM(~3U))};
    for (uint32_t i = 1; i < LANES; i++)
        found[i] = BUILD(b, XOR_INT, e->tag, IMM(4 * i));
    write_local(b, AMDIL_ALU_LDS_BYTE_WRITE, byte, store[STORE_X]);
    write_dword(b, e->tag, tag);
    read_dwords(b, found);
    write_dword(b, e->tag, IMM(0));
    Operand differs = BUILD(b, XOR_INT, BUILD(b, AND_INT, tag, IMM(3)), IMM(1));
    for (uint32_t i = 1; i < LANES; i++)
        differs = BUILD(b, OR_INT, differs, BUILD(b, XOR_INT, found[i], tag));

    Conditional apart = begin_if(b, BUILD(b, SETNE_INT, differs, IMM(0)));
    add_instr(b, single);
    begin_else(b, &apart);
    Instr dword = {OP_RAT, .uses = {found[0], [RAT_IX] = BUILD(b, LSHR_INT, tag, IMM(2))},
                   .rat = single->rat};
    dword.rat.operation = AMDIL_RAT_OP_STORE_TYPED;
    Conditional leads = begin_if(b, BUILD(b, SETE_INT, place, IMM(0)));
    add_instr(b, &dword);
    end_if(b, &leads);
    end_if(b, &apart);
}

static Operand local_id(Builder *b, uint32_t axis) {
    MirBlock *entry = mir_parent(b->before);
    Instr input = {OP_INPUT, .input = {LOCAL_ID_GPR, axis}}, other;
    FOR_EACH_INSTR(handle, entry) {
        if (mir_opcode(handle) != OP_INPUT)
            continue;
        mir_read(handle, &other);
        if (other.input.gpr != LOCAL_ID_GPR || other.input.channel != axis)
            continue;
        if (handle == b->before)
            b->before = mir_next(handle);
        else
            mir_move(handle, entry, b->before);
        return other.defs[0];
    }
    return *add_with_results(b, input, 1);
}

static Operand size_of(uint32_t sizes, uint32_t axis) {
    return constant_operand(0, sizes + 4 * axis);
}

static Operand volume(Builder *b, uint32_t sizes) {
    return BUILD(b, MULLO_INT, BUILD(b, MULLO_INT, size_of(sizes, 0), size_of(sizes, 1)),
                 size_of(sizes, 2));
}

/* Where all lanes are active. Returns whether the launch suits an exchange. */
static Operand clear_tags(Exchange *e) {
    Builder *b = e->b;
    b->before = mir_first(mir_first_block(b->function->mir));
    e->item = local_id(b, 2);
    for (uint32_t axis = 2; axis--;) {
        Operand id = local_id(b, axis);
        e->item = BUILD(b, MULADD_UINT24, e->item, size_of(AMDIL_CB_LOCAL_SIZE, axis), id);
    }
    e->tag = BUILD(b, MULADD_UINT24, e->item, IMM(4), IMM(e->quads->tags));
    write_dword(b, e->tag, IMM(0));
    Operand is_large =
        BUILD(b, SETGE_UINT, volume(b, AMDIL_CB_GLOBAL_SIZE), IMM(LEAST_ITEMS / e->quads->count));
    Operand left_over = BUILD(b, AND_INT, volume(b, AMDIL_CB_LOCAL_SIZE), IMM(LANES - 1));
    return word_choose(b, left_over, IMM(0), is_large);
}

void share_quad_stores(const Quads *quads) {
    Builder builder = {.function = quads->function}, *b = &builder;
    Exchange e = {b, .quads = quads};
    Operand suits = clear_tags(&e);
    for (uint32_t i = 0; i < quads->count; i++) {
        const Access *store = quads->stores[i];
        begin_replacement(b, store->write->mir);
        Conditional shares = begin_if(b, suits);
        exchange_bytes(&e, store);
        begin_else(b, &shares);
        add_instr(b, &store->write->instr);
        end_if(b, &shares);
        end_replacement(b, store->write->mir);
        mir_erase(store->node->mir);
    }
}
