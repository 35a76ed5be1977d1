/* amdil-regalloc: numbers the GPRs.
 *
 * Needs a schedule, with every value's channel; it moves nothing and never spills. Afterwards no
 * value is left: a result that the next group reads comes from PV or PS, and is not written if
 * nothing else reads it; what lives within one ALU clause prefers the clause temporaries; the rest
 * takes the lowest GPR that is free, tuples first. Sets FunctionInfo.gpr_count. */
#include "Target/AMDIL/Check/check.h"
#include "Target/AMDIL/Registers/numbering.h"
#include "Target/AMDIL/Registers/tuples.h"
#include "Target/AMDIL/passes.h"

void run_regalloc(Function *function) {
    mir_leave_ssa(function->mir);
    Listing listing = list_function(function);
    Listing reference = function->module->verifies ? copy_listing(function, &listing) : listing;
    if (!number_registers(function, &listing, read_channels(function)))
        fail(function, NULL, "internal error: the schedule needs more than %u GPRs",
             function->info->gpr_limit);
    if (function->module->verifies)
        check_same_meaning(function, &reference, &listing);
    FOR_EACH_ITEM(line, listing.lines) {
        if (line->instr.op == OP_IMPLICIT_DEF || line->instr.op == OP_INPUT)
            mir_erase(line->handle);
        else
            mir_write(line->handle, &line->instr);
    }
}
