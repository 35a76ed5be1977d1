/* Tests at run time whether a loop's loads can meet its stores.
 *
 * It takes loops of one block whose addresses and count of trips move by constant steps. Accesses
 * at constant distances form a *stream*, and cover a range that is known before the loop. Where no
 * stream that stores overlaps another, a copy of the loop runs whose accesses have MEMORY_STREAM
 * flags. */
#include "Target/AMDIL/Lower/Loads/loads.h"
#include "Target/AMDIL/SSA/counted_loop.h"

#include <stdlib.h>
#include <sys/param.h>

/* The loop is doubled, and nested one deeper. */
enum { MAX_INSTRUCTIONS = 400, MAX_DEPTH = 4, MAX_STREAMS = 6, MAX_PAIRS = 6, MAX_STEP = 1 << 24 };

typedef struct {
    const Node *first;
    Sum address;        /* Of that access. */
    int32_t start, end; /* Of its bytes in one trip, from that address. */
    Origin origin;
    bool loads, stores;
    uint32_t flag;
    Sum low, high; /* Of its bytes in all trips. */
} Stream;

typedef struct {
    Sums *sums;
    const CountedLoop *counted; /* Only while it is analysed. */
    uint32_t rank;
    MirBlock *block, *entry, *exit;
    Stream streams[MAX_STREAMS];
    uint32_t stream_count;
    VECTOR(Instr) body; /* With the flags. */
} Loop;

static bool is_pool_access(const Instr *instr) {
    return (instr->op == OP_LOAD || instr->op == OP_STORE) && instr->memory.space == SPACE_GLOBAL;
}

static Stream *stream_of(Loop *loop, const Node *access) {
    Sum address = address_of_pseudo(loop->sums, access);
    Stream *stream = loop->streams;
    Distance distance = {0};
    for (; stream != loop->streams + loop->stream_count; stream++) {
        distance = distance_between(&stream->address, &address);
        if (is_constant(distance) && stream->origin == access->instr.memory.origin)
            break;
    }
    if (stream == loop->streams + loop->stream_count) {
        if (loop->stream_count == MAX_STREAMS)
            return NULL;
        loop->stream_count++;
        *stream = (Stream){access, address, .origin = access->instr.memory.origin};
        distance.bytes = 0;
    }
    stream->start = MIN(stream->start, distance.bytes);
    stream->end = MAX(stream->end, distance.bytes + (int32_t)access->instr.memory.bytes);
    *(access->instr.op == OP_LOAD ? &stream->loads : &stream->stores) = true;
    return stream;
}

static bool find_streams(Loop *loop) {
    uint32_t size = 0;
    FOR_EACH_NODE(node, loop->sums->graph, loop->rank)
        if (++size > MAX_INSTRUCTIONS || is_synchronizing(&node->instr) ||
            (is_pool_access(&node->instr) && !stream_of(loop, node)))
            return false;
    /* Those that only load need not be told from each other. */
    uint32_t flag = MEMORY_STREAM_A;
    for (Stream *stream = loop->streams; stream != loop->streams + loop->stream_count; stream++) {
        stream->flag = stream->stores ? flag <<= 1 : MEMORY_STREAM_A;
        if (flag > MEMORY_STREAM_D)
            return false;
    }
    return true;
}

static bool needs_test(const Stream *a, const Stream *b) {
    return ((a->loads && b->stores) || (a->stores && b->loads)) &&
           origins_may_alias(a->origin, b->origin);
}

/* Every access runs in every trip, so both ends of a range are valid, and below 2^31. */
static bool find_range(const Loop *loop, Stream *stream) {
    const CountedLoop *counted = loop->counted;
    Expr test = counted->test;
    Operand steps[] = {step_of(counted, test.a), step_of(counted, test.b),
                       step_of(counted, stream->first->sources[0])};
    if (test.op != OP_SETNE_INT || !is_imm(steps[0]) || !is_imm(steps[1]) || !is_imm(steps[2]))
        return false;
    int64_t count_step = (int32_t)(steps[0].value - steps[1].value), step = (int32_t)steps[2].value;
    if (!count_step || step % count_step || llabs(step) >= MAX_STEP ||
        llabs(count_step) >= MAX_STEP)
        return false;
    Sum bound = sum_of(loop->sums, test.b),
        countdown = sum_difference(sum_of(loop->sums, test.a), &bound);
    Sum first = sum_before(loop->sums, &stream->address, loop->rank, loop->entry),
        left = sum_before(loop->sums, &countdown, loop->rank, loop->entry),
        last = plus_multiple(first, &left, (uint32_t)(-step / count_step));
    stream->low = step < 0 ? last : first;
    stream->high = step < 0 ? first : last;
    stream->low.constant += stream->start;
    stream->high.constant += stream->end;
    return last.is_known;
}

static bool can_test(Loop *loop) {
    uint32_t pairs = 0;
    for (Stream *a = loop->streams; a != loop->streams + loop->stream_count; a++)
        for (Stream *b = loop->streams; b != a; b++)
            if (needs_test(a, b) &&
                (++pairs > MAX_PAIRS || !find_range(loop, a) || !find_range(loop, b)))
                return false;
    return pairs;
}

static void note_body(Loop *loop) {
    FOR_EACH_INSTR(handle, loop->block) {
        Instr instr;
        mir_read(handle, &instr);
        VECTOR_PUSH(&loop->sums->graph->function->arena, loop->body, instr);
    }
    Instr *instr = loop->body.items;
    const Node *end = block_end(loop->sums->graph, loop->rank);
    for (const Node *node = end->next; node != end; node = node->next, instr++)
        if (node->references && is_pool_access(instr))
            instr->memory.flags |= stream_of(loop, node)->flag;
}

/* Negative if the two overlap. */
static Operand compute_gap(Function *function, MirInstr *before, const Stream *a, const Stream *b) {
    Operand gaps[2];
    for (uint32_t i = 0; i < 2; i++)
        gaps[i] =
            insert_expr(function, before,
                        binary(OP_SUB_INT, compute_sum(function, before, i ? &a->low : &b->low),
                               compute_sum(function, before, i ? &b->high : &a->high)));
    return insert_expr(function, before, binary(OP_AND_INT, gaps[0], gaps[1]));
}

static Operand compute_gaps(Function *function, MirInstr *before, const Loop *loop) {
    Operand all = imm_operand(0);
    for (const Stream *a = loop->streams; a != loop->streams + loop->stream_count; a++)
        for (const Stream *b = loop->streams; b != a; b++)
            if (needs_test(a, b))
                all = insert_expr(function, before,
                                  binary(OP_OR_INT, compute_gap(function, before, a, b), all));
    return all;
}

/* A copy of the loop, with a block to enter it by. `names` has, by value, that of the copy. */
typedef struct {
    MirBlock *entry, *block;
    uint32_t *names;
} Copy;

static Copy copy_loop(Function *function, const Loop *loop, uint32_t value_count, bool is_apart) {
    Copy copy = {mir_add_block(function->mir, loop->entry),
                 .names = ARENA_NEW(&function->arena, uint32_t, value_count)};
    copy.block = mir_add_block(function->mir, copy.entry);
    mir_append(copy.entry, &(Instr){OP_JUMP, .uses = {block_operand(copy.block)}}, NULL);
    for (uint32_t i = 0; i < value_count; i++)
        copy.names[i] = i;
    FOR_EACH_ITEM(instr, loop->body)
        FOR_EACH_DEF(def, instr)
            if (is_value(*def))
                copy.names[def->value] = mir_new_value(function->mir);

    const Instr *flagged = loop->body.items;
    FOR_EACH_INSTR(handle, loop->block) {
        Instr instr;
        mir_read(handle, &instr);
        if (is_apart && is_pool_access(&instr))
            instr = *flagged;
        flagged++;
        FOR_EACH_DEF(def, &instr)
            def->value = is_value(*def) ? copy.names[def->value] : def->value;
        FOR_EACH_USE(use, &instr)
            if (is_value(*use))
                use->value = copy.names[use->value];
            else if (same_operand(*use, block_operand(loop->block)))
                *use = block_operand(copy.block);
        if (instr.op != OP_PHI) {
            mir_move(mir_insert(handle, &instr), copy.block, NULL);
            continue;
        }
        MirInstr *phi = mir_add_phi(copy.block, instr.defs[0].value);
        for (uint32_t i = 0; i < 2; i++)
            mir_phi_add(phi, copy.names[mir_phi_value(handle, i)],
                        mir_phi_block(handle, i) == loop->block ? copy.block : copy.entry);
    }
    return copy;
}

/* The loop's own values live on as phis of the two copies'. */
static void split_loop(Function *function, Loop *loop) {
    MirBlock *block = loop->block;
    uint32_t value_count = mir_value_count(function->mir);
    loop->entry =
        split_edge(function, mir_predecessor(block, mir_predecessor(block, 0) == block), block);
    loop->exit =
        split_edge(function, block, mir_successor(block, mir_successor(block, 0) == block));
    Copy copies[] = {copy_loop(function, loop, value_count, false),
                     copy_loop(function, loop, value_count, true)};
    MirInstr *jump = mir_last(loop->entry);
    Operand gaps = compute_gaps(function, jump, loop);
    mir_write(jump, &(Instr){OP_BRANCH,
                             .uses = {gaps, imm_operand(0), block_operand(copies[true].entry),
                                      block_operand(copies[false].entry)},
                             .branch.comparison = COMPARE_GE_INT});
    mir_erase_block(block);
    FOR_EACH_ITEM(instr, loop->body)
        FOR_EACH_DEF(def, instr) {
            if (!is_value(*def) || !mir_use_count(function->mir, def->value, 1))
                continue;
            MirInstr *phi = mir_add_phi(loop->exit, def->value);
            for (const Copy *copy = copies; copy != copies + COUNT_OF(copies); copy++)
                mir_phi_add(phi, copy->names[def->value], copy->block);
        }
}

bool check_ranges(Sums *sums) {
    const Graph *graph = sums->graph;
    Function *function = graph->function;
    CountedLoop counted = {function, .cfg = &graph->cfg};
    VECTOR(Loop) loops = {0};
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++) {
        MirBlock *block = graph->cfg.blocks[rank];
        if (graph->loops.depth[rank] > MAX_DEPTH || !is_successor(block, block))
            continue;
        counted.blocks.items = &graph->cfg.blocks[rank];
        counted.blocks.count = 1;
        Loop loop = {sums, &counted, rank, .block = block};
        if (!find_streams(&loop) || !describe_loop(&counted))
            continue;
        loop.entry = counted.entry;
        if (!can_test(&loop))
            continue;
        note_body(&loop);
        VECTOR_PUSH(&function->arena, loops, loop);
    }
    /* From the last, whose test may use values of an earlier one. */
    for (uint32_t i = loops.count; i--;)
        split_loop(function, &loops.items[i]);
    return loops.count;
}
