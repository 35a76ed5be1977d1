/* amdil-loads: rewrites loads from the pool so that they are fewer, or wait less.
 *
 * Needs SSA form after IO expansion, and keeps it. One scan finds the steps that may have work.
 * They share a graph, which is loaded again only after one of them has changed something. */
#include "Target/AMDIL/Lower/Loads/loads.h"

#include "Target/AMDIL/MIR/writes.h"
#include "Target/AMDIL/passes.h"

enum { LEAST_LOADS_OF_A_STENCIL = 6 };

/* What a block has. A read is a load that is traced to an argument, which may be `constant`. */
enum { HAS_LOAD = 1, HAS_STORE = 2, HAS_READ = 4 };

typedef struct {
    uint8_t *contents; /* By block number. */
    bool may_forward, may_carry, may_check_ranges, may_rotate, may_peek;
    bool has_clamp, has_many_reads;
} Survey;

/* Blocks are laid out after those that lead to them, but for the ways back round loops. Without a
 * store before it, LLVM has already removed a second load. */
static void survey_contents(Function *function, Survey *survey) {
    uint8_t earlier = 0;
    FOR_EACH_BLOCK(block, function) {
        uint8_t own = 0;
        uint32_t reads = 0;
        FOR_EACH_INSTR(handle, block) {
            Opcode op = mir_opcode(handle);
            survey->has_clamp |= is_min_or_max(op);
            if (op != OP_LOAD && op != OP_STORE)
                continue;
            Instr access;
            mir_read(handle, &access);
            reads += loads_from_argument(&access) && access.memory.bytes <= 4;
            own |= loads_from_argument(&access) ? HAS_READ : 0;
            if (!is_plain_access(&access, op))
                continue;
            survey->may_forward |= op == OP_LOAD && (earlier | own) & HAS_STORE;
            own |= op == OP_LOAD ? HAS_LOAD : HAS_STORE;
        }
        survey->has_many_reads |= reads >= LEAST_LOADS_OF_A_STENCIL;
        earlier |= survey->contents[mir_block_number(block)] = own;
    }
}

static uint8_t contents_of(const Survey *survey, MirBlock *block) {
    return survey->contents[mir_block_number(block)];
}

static void survey_edges(Function *function, Survey *survey) {
    FOR_EACH_BLOCK(block, function) {
        uint8_t own = contents_of(survey, block);
        uint32_t count = mir_predecessor_count(block);
        bool may_be_header = count == 2 && own & HAS_LOAD && mir_opcode(mir_first(block)) == OP_PHI;
        for (uint32_t i = 0; i < count && count <= 2; i++) {
            MirBlock *previous = mir_predecessor(block, i);
            uint8_t before = contents_of(survey, previous);
            survey->may_carry |= may_be_header && before & HAS_STORE;
            survey->may_check_ranges |= may_be_header && previous == block && own & HAS_STORE;
            survey->may_rotate |=
                may_be_header && before & HAS_LOAD && mir_successor_count(previous) == 1;
            survey->may_peek |= count == 1 && own & before & HAS_READ;
        }
    }
}

void run_loads(Function *function) {
    Survey survey = {.contents =
                         ARENA_NEW(&function->arena, uint8_t, mir_block_limit(function->mir))};
    survey_contents(function, &survey);
    survey_edges(function, &survey);
    const struct {
        bool may_have_work;
        bool (*run)(Sums *);
    } steps[] = {
        {survey.may_forward, forward_loads},
        {survey.may_carry, carry_loads},
        {survey.may_check_ranges, check_ranges},
        {survey.may_rotate, rotate_searches},
        {survey.may_peek, peek_past_tests},
        {survey.has_clamp && survey.has_many_reads, widen_stencils},
    };
    Graph graph;
    Sums sums = {0};
    for (uint32_t i = 0; i < COUNT_OF(steps); i++) {
        if (!steps[i].may_have_work)
            continue;
        if (!sums.graph) {
            graph = load_graph(function);
            sums.graph = &graph;
        }
        if (steps[i].run(&sums))
            sums = (Sums){0};
    }
}
