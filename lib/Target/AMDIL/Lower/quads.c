/* Lets the four neighbouring lanes of a *quad* exchange what they store, through local memory.
 *
 * A write takes time for each lane, and sends each line of memory that it touches whole. So where
 * the lanes have a byte each, one of them writes the dword. Where they have a line each, in four
 * *pieces* of 16 bytes, they write one lane's pieces side by side, and so send each line once.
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
    PIECE_BYTES = 16,
    MAX_SITES = 4,
    WEIGHT_OF_A_LINE = 8,
    MAX_LEVELS = 8,         /* Of dominators whose tests are looked at, */
    MAX_STEPS = 4,          /* and of the instructions behind each. */
    MAX_LOCAL_BYTES = 4096, /* With more, a SIMD would hold fewer work-groups. */
    /* For the time that a byte's write takes. The ALU must be no busier than the writes, */
    MAX_INSTRUCTIONS = 256,
    LEAST_ITEMS = 4096, /* and they must take longer than a wavefront's latency. */
};

/* A byte's store, or those of the pieces from the lowest. */
typedef struct {
    Access *stores[LANES];
    uint32_t count;
} Site;

struct Quads {
    Function *function;
    Site sites[MAX_SITES];
    uint32_t site_count;
    uint32_t weight; /* The time of their writes, where a byte's is 1. */
    /* A plane has a dword for each work-item. The first holds the tags. */
    uint32_t first_plane, plane_bytes, end;
};

/*===--- Choosing ---===*/

static bool is_plain_store(const Access *access, uint32_t bytes) {
    return access->space == SPACE_GLOBAL && access->node->instr.op == OP_STORE &&
           !access->is_volatile && access->bytes == bytes;
}

/* Stores that follow each other, and have no gap between them. */
static Site find_pieces(Access **at, Access **end) {
    Site site = {0};
    for (; at != end && site.count < LANES; at++) {
        const Access *first = site.count ? site.stores[0] : *at;
        if ((*at)->merged_into)
            continue;
        if (!is_plain_store(*at, PIECE_BYTES) || !(*at)->is_cacheless ||
            (*at)->classes != first->classes ||
            !same_operand((*at)->address.base, first->address.base) ||
            (*at)->address.offset != first->address.offset + PIECE_BYTES * site.count)
            break;
        site.stores[site.count++] = *at;
    }
    return site.count == LANES ? site : (Site){0};
}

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

static void search_block(Lowering *lowering, Quads *quads, uint32_t rank) {
    Access **at = lowering->accesses.items + lowering->first_access[rank],
           **end = lowering->accesses.items + lowering->first_access[rank + 1];
    for (; at != end && quads->site_count < MAX_SITES; at++) {
        if ((*at)->merged_into)
            continue;
        bool is_byte = is_plain_store(*at, 1);
        Site site = is_byte ? (Site){{*at}, 1} : find_pieces(at, end);
        if (!site.count || (is_byte && slope_along_x(&lowering->sums, (*at)->address.base) != 1) ||
            may_be_sparse(&lowering->graph, rank))
            continue;
        quads->sites[quads->site_count++] = site;
        quads->weight += is_byte ? 1 : WEIGHT_OF_A_LINE;
        uint32_t plane = quads->plane_bytes;
        quads->end =
            larger(quads->end, quads->first_plane + (is_byte ? plane + plane / 4 : LANES * plane));
        while (*at != site.stores[site.count - 1])
            at++;
    }
}

static bool is_worth_it(const Graph *graph, const Quads *quads) {
    const AmdilKernel *abi = &graph->kernel->abi;
    for (uint32_t i = 0; i < abi->arg_count; i++)
        if (abi->args[i].kind == AMDIL_ARG_LOCAL)
            return false;
    uint32_t size = 0;
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
        FOR_EACH_NODE(node, graph, rank)
            size += node->instr.op != OP_MOV;
    return size <= MAX_INSTRUCTIONS * quads->weight && quads->end <= MAX_LOCAL_BYTES;
}

Quads *choose_quad_stores(Lowering *lowering) {
    const Graph *graph = &lowering->graph;
    Function *function = graph->function;
    if (!can_have_preamble(function))
        return NULL;
    Quads quads = {function, .first_plane = round_up(function->info->local_bytes, 4 * LANES),
                   .plane_bytes = 4 * round_up(graph->kernel->abi.max_group_size, LANES)};
    /* In a loop, the branches would part the trips of a batch. */
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
        if (!graph->loops.depth[rank])
            search_block(lowering, &quads, rank);
    if (!quads.site_count || !is_worth_it(graph, &quads) ||
        !count_on(function, AMDIL_WHEN_PREAMBLE_HAS_RUN))
        return NULL;
    for (const Site *site = quads.sites; site != quads.sites + quads.site_count; site++)
        for (uint32_t i = 0; i < site->count; i++)
            site->stores[i]->is_for_quad = true;
    function->info->local_bytes = quads.end;
    return arena_copy(&function->arena, &quads, sizeof quads);
}

/* The exchange will replace the write, so what it needs must come before that. */
void lower_quad_store(Lowering *lowering, Access *store) {
    Graph *graph = &lowering->graph;
    Operand address = store->bytes == 1 ? emit_address(graph, store->address) : imm_operand(0);
    lower_global_write(lowering, store);
    store->write = graph->cursor->previous;
    set_source(graph, store->node, STORE_ADDRESS, address);
}

/*===--- Exchanging ---===*/

typedef struct {
    Builder *b;
    const Quads *quads;
    Operand item;  /* Its number in the work-group. */
    Operand tag;   /* The address of its own. */
    Operand place; /* In its quad. */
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

static void write_singly(Builder *b, const Site *site) {
    for (uint32_t i = 0; i < site->count; i++)
        add_instr(b, &site->stores[i]->write->instr);
}

/* A tag is one more than the address of the quad's first byte, if the bytes are in a row. */
static void exchange_bytes(const Exchange *e, const Site *site) {
    Builder *b = e->b;
    const Operand *store = site->stores[0]->node->instr.uses;
    Operand tag = BUILD(b, ADD_INT, store[STORE_ADDRESS], BUILD(b, SUB_INT, IMM(1), e->place));
    Operand byte = BUILD(b, ADD_INT, e->item, IMM(e->quads->first_plane + e->quads->plane_bytes));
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
    write_singly(b, site);
    begin_else(b, &apart);
    Instr dword = {OP_RAT, .uses = {found[0], [RAT_IX] = BUILD(b, LSHR_INT, tag, IMM(2))},
                   .rat = site->stores[0]->write->instr.rat};
    dword.rat.operation = AMDIL_RAT_OP_STORE_TYPED;
    Conditional leads = begin_if(b, BUILD(b, SETE_INT, e->place, IMM(0)));
    add_instr(b, &dword);
    end_if(b, &leads);
    end_if(b, &apart);
}

/* Write n takes the pieces of the quad's lane n. A tag is a lane's first index. The pieces pass a
 * component at a time, each through its own plane, and shuffled within the quad so that no two
 * lanes meet in a bank. */
static void exchange_pieces(const Exchange *e, const Site *site) {
    Builder *b = e->b;
    uint32_t plane = e->quads->plane_bytes;
    Operand tags[LANES] = {BUILD(b, AND_INT, e->tag, IMM(-4U * LANES))};
    for (uint32_t n = 1; n < LANES; n++)
        tags[n] = BUILD(b, OR_INT, tags[0], IMM(4 * n));
    write_dword(b, e->tag, site->stores[0]->write->instr.uses[RAT_IX]);
    read_dwords(b, tags);
    write_dword(b, e->tag, IMM(0));
    Operand least = BUILD(b, MIN_UINT, BUILD(b, MIN_UINT, tags[0], tags[1]),
                          BUILD(b, MIN_UINT, tags[2], tags[3]));

    Conditional apart = begin_if(b, BUILD(b, SETE_INT, least, IMM(0)));
    write_singly(b, site);
    begin_else(b, &apart);
    Instr writes[LANES];
    Operand to[LANES], from[LANES];
    for (uint32_t n = 0; n < LANES; n++) {
        writes[n] = site->stores[n]->write->instr;
        writes[n].uses[RAT_IX] = BUILD(b, MULADD_UINT24, e->place, IMM(PIECE_BYTES / 4), tags[n]);
        Operand shuffled = BUILD(b, XOR_INT, e->tag, IMM(4 * n));
        to[n] = BUILD(b, ADD_INT, shuffled, IMM(n * plane));
        from[n] = BUILD(b, MULADD_UINT24, e->place, IMM(plane), shuffled);
    }
    for (uint32_t component = RAT_X; component <= RAT_W; component++) {
        Operand dwords[LANES];
        for (uint32_t n = 0; n < LANES; n++)
            write_dword(b, to[n], writes[n].uses[component]);
        read_dwords(b, memcpy(dwords, from, sizeof from));
        for (uint32_t n = 0; n < LANES; n++)
            writes[n].uses[component] = dwords[n];
    }
    write_dword(b, e->tag, IMM(0));
    for (uint32_t n = 0; n < LANES; n++)
        add_instr(b, &writes[n]);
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
    e->tag = BUILD(b, MULADD_UINT24, e->item, IMM(4), IMM(e->quads->first_plane));
    write_dword(b, e->tag, IMM(0));
    Operand is_large =
        BUILD(b, SETGE_UINT, volume(b, AMDIL_CB_GLOBAL_SIZE), IMM(LEAST_ITEMS / e->quads->weight));
    Operand left_over = BUILD(b, AND_INT, volume(b, AMDIL_CB_LOCAL_SIZE), IMM(LANES - 1));
    return word_choose(b, left_over, IMM(0), is_large);
}

void share_quad_stores(const Quads *quads) {
    Builder builder = {.function = quads->function}, *b = &builder;
    Exchange e = {b, .quads = quads};
    Operand suits = clear_tags(&e);
    for (const Site *site = quads->sites; site != quads->sites + quads->site_count; site++) {
        MirInstr *last = site->stores[site->count - 1]->write->mir;
        begin_replacement(b, last);
        Conditional shares = begin_if(b, suits);
        e.place = BUILD(b, AND_INT, e.item, IMM(LANES - 1));
        (site->count == 1 ? exchange_bytes : exchange_pieces)(&e, site);
        begin_else(b, &shares);
        write_singly(b, site);
        end_if(b, &shares);
        end_replacement(b, last);
        for (uint32_t i = 0; i < site->count; i++) {
            mir_erase(site->stores[i]->node->mir);
            if (i + 1 < site->count)
                mir_erase(site->stores[i]->write->mir);
        }
    }
}
