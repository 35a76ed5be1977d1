/* amdil-schedule: forms clauses and VLIW groups, and picks the channels that are still open.
 *
 * Needs the output of amdil-gather. Afterwards each clause begins with its marker, each group is a
 * bundle whose instructions have their slots and bank swizzles, and every value has a channel. The
 * test of a BRANCH is a PRED_SET in the block's last group. The values are sure to fit the GPRs:
 * where a schedule comes close, it is numbered on trial. If that fails, amdil-spill and
 * amdil-gather run again under a smaller budget, and so does this pass. */
#include "Target/AMDIL/Check/check.h"
#include "Target/AMDIL/MIR/branch.h"
#include "Target/AMDIL/MIR/words.h"
#include "Target/AMDIL/Registers/budget.h"
#include "Target/AMDIL/Registers/numbering.h"
#include "Target/AMDIL/Schedule/scheduler.h"
#include "Target/AMDIL/passes.h"

/* Up to this many live values, a SIMD still holds enough wavefronts to hide a fetch. */
enum { COMFORTABLE_VALUES = 80 };

/* Gives each branch's test an instruction of its own. Only the listing changes. */
static Listing with_predicates(Function *function, const Listing *listing) {
    Listing result = *listing;
    if (listing->block_count == 1)
        return result;
    result.lines = (typeof(result.lines)){0};
    result.start = ARENA_NEW(&function->arena, uint32_t, listing->block_count + 1);
    VECTOR_RESERVE(&function->arena, result.lines, listing->lines.count + listing->block_count);
    for (uint32_t block = 0; block < listing->block_count; block++) {
        FOR_EACH_LINE(line, listing, block) {
            Line *added = &result.lines.items[result.lines.count++];
            *added = *line;
            if (line->instr.op != OP_BRANCH)
                continue;
            result.lines.items[result.lines.count++] = *line;
            added[1].instr.uses[BRANCH_A] = added[1].instr.uses[BRANCH_B] = NO_OPERAND;
            *added =
                (Line){.instr = {comparisons[line->instr.branch.comparison].predicate,
                                 .uses = {line->instr.uses[BRANCH_A], line->instr.uses[BRANCH_B]}}};
        }
        result.start[block + 1] = result.lines.count;
    }
    for (uint32_t i = 0; i < result.lines.count; i++)
        result.lines.items[i].id = i;
    return result;
}

typedef struct {
    Listing listing;
    uint8_t *channels;
    VECTOR(MirInstr *) dropped;
    bool is_close_to_limit;
} Plan;

static Plan make_plan(Function *function, const Listing *original) {
    Listing listing = with_predicates(function, original);
    Liveness live = analyse_liveness(function, &listing, NULL);
    Plan plan = {listing, read_channels(function), .is_close_to_limit = false};
    plan.listing.lines = (typeof(plan.listing.lines)){0};
    plan.listing.start = ARENA_NEW(&function->arena, uint32_t, listing.block_count + 1);
    VECTOR_RESERVE(&function->arena, plan.listing.lines,
                   listing.lines.count + listing.lines.count / 4 + 2 * listing.block_count + 2);

    uint32_t peak = function_pressure(function, &listing, &live);
    uint32_t limit =
        peak + SPARE_VALUES > COMFORTABLE_VALUES ? peak + SPARE_VALUES : COMFORTABLE_VALUES;
    ArraySpace arrays = array_space(function, &listing);
    limit = smaller(limit, value_budget(function, function->info->gpr_limit, arrays.dwords));
    Scheduler s = {function,      &plan.listing,           find_tuples(function, &listing),
                   plan.channels, .limit = (int32_t)limit, .step = 1};
    for (uint32_t channel = 0; channel < 4; channel++) {
        int32_t room = (int32_t)function->info->gpr_limit - (int32_t)arrays.in_channel[channel];
        s.channel_limits[channel] = s.limit < 3 * room ? s.limit / 4 : 3 * room / 4;
    }
    s.pressure.channels = plan.channels;
    for (uint32_t block = 0; block < listing.block_count; block++) {
        schedule_block(&s, &listing, &live, block);
        plan.listing.start[block + 1] = plan.listing.lines.count;
    }
    if (function->module->verifies)
        check_same_meaning(function, &listing, &plan.listing);
    FOR_EACH_ITEM(pop, s.needless_pops)
        VECTOR_PUSH(&function->arena, plan.dropped, *pop);
    FOR_EACH_ITEM(line, listing.lines)
        if (line->instr.op == OP_IMPLICIT_DEF && line->handle)
            VECTOR_PUSH(&function->arena, plan.dropped, line->handle);

    /* Even with a GPR for each value, and as many again lost to gaps, the rest is safe. */
    plan.is_close_to_limit = 2 * (s.pressure.most_live + arrays.dwords) > function->info->gpr_limit;
    return plan;
}

static bool fits(Function *function, const Plan *plan) {
    if (!plan->is_close_to_limit)
        return true;
    Listing trial = copy_listing(function, &plan->listing);
    return number_registers(function, &trial, plan->channels);
}

static void carry_out(Function *function, const Plan *plan) {
    FOR_EACH_ITEM(instr, plan->dropped)
        mir_erase(*instr);
    for (uint32_t block = 0; block < plan->listing.block_count; block++) {
        MirBlock *handle = plan->listing.blocks[block];
        MirInstr *terminator = mir_last(handle);
        FOR_EACH_LINE(line, &plan->listing, block) {
            if (!line->handle) {
                line->handle = mir_insert(terminator, &line->instr);
            } else {
                mir_write(line->handle, &line->instr);
                if (line->handle != terminator)
                    mir_move(line->handle, handle, terminator);
            }
            if (line->grouped)
                mir_bundle_with_previous(line->handle, true);
        }
    }
    for (uint32_t value = 0; value < plan->listing.value_count; value++)
        if (plan->channels[value] != ANY_CHANNEL)
            mir_set_channel(function->mir, value, plan->channels[value]);
}

void run_schedule(Function *function) {
    mir_leave_ssa(function->mir);
    if (!function->info->gpr_limit)
        function->info->gpr_limit = AMDIL_DISCARDED_GPR;
    Listing listing = list_function(function);
    Plan plan = make_plan(function, &listing);
    while (!fits(function, &plan)) {
        /* This lowers the budget, so the loop ends, at worst in amdil-spill's error. */
        function->info->failed_schedules++;
        arena_reset(&function->arena);
        run_spill(function);
        run_gather(function);
        arena_reset(&function->arena);
        listing = list_function(function);
        plan = make_plan(function, &listing);
    }
    carry_out(function, &plan);
}
