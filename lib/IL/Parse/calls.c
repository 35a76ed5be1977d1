/* Checks the graph of calls and macro calls, and measures the macros' expansion without making it.
 */
#include "IL/program.h"

IlRoutine *il_callee(IlProgram *program, const IlStatement *statement) {
    IlForm form = il_instruction(statement)->form;
    if (form != IL_FORM_CALL && form != IL_FORM_MACRO)
        return NULL;
    bool is_macro = form == IL_FORM_MACRO;
    IlRoutine *callee =
        map_find_number(is_macro ? &program->macros : &program->functions, statement->label);
    if (!callee)
        il_fail(program, statement->at, "%s %u is not defined", is_macro ? "macro" : "func",
                statement->label);
    return callee;
}

IlRoutine *il_kernel_entry(IlProgram *program, const IlKernel *kernel) {
    IlRoutine *entry = map_find_number(&program->functions, kernel->label);
    if (!entry)
        il_fail(program, kernel->at, "func %u, this kernel's uniqueid, is not defined",
                kernel->label);
    return entry;
}

static void check_length(IlProgram *program, IlPosition at, uint64_t length) {
    if (length > program->length + IL_MAX_GROWTH)
        il_fail(program, at, "macros and copies of functions would add more than %d instructions",
                IL_MAX_GROWTH);
}

static void add_call(IlProgram *program, IlRoutine *caller, const IlStatement *call,
                     const IlRoutine *callee) {
    /* Each operand of a macro is a move. */
    if (call->opcode == IL_MCALL)
        caller->length += callee->length + callee->input_count + callee->output_count;
    check_length(program, call->at, caller->length);
    if (callee->depth >= caller->depth)
        caller->depth = callee->depth + 1;
}

static void check_routine(IlProgram *program, IlRoutine *routine, uint32_t depth);

static void check_call(IlProgram *program, const IlStatement *call, IlRoutine *callee,
                       uint32_t depth) {
    if (callee->state == IL_CHECKING)
        il_fail(program, call->at, "recursion is not supported");
    if (call->opcode == IL_MCALL &&
        (call->output_count != callee->output_count ||
         call->operand_count - callee->output_count != callee->input_count))
        il_fail(program, call->at, "macro %u is defined with _out(%u)_in(%u)", call->label,
                callee->output_count, callee->input_count);
    if (depth < IL_MAX_CALL_DEPTH)
        check_routine(program, callee, depth + 1);
    if (depth + 1 + callee->depth > IL_MAX_CALL_DEPTH)
        il_fail(program, call->at, "calls and macros nest more than %d deep", IL_MAX_CALL_DEPTH);
}

/* `depth` calls lead to it. */
static void check_routine(IlProgram *program, IlRoutine *routine, uint32_t depth) {
    if (routine->state == IL_CHECKED)
        return;
    routine->state = IL_CHECKING;
    FOR_EACH_ITEM(statement, routine->statements) {
        routine->length++;
        IlRoutine *callee = il_callee(program, *statement);
        if (!callee)
            continue;
        if (callee->is_kernel && routine != &program->main)
            il_fail(program, (*statement)->at, "only the main program calls a kernel");
        if (callee->is_kernel)
            continue;
        check_call(program, *statement, callee, depth);
        add_call(program, routine, *statement, callee);
    }
    routine->state = IL_CHECKED;
}

void il_check_calls(IlProgram *program) {
    FOR_EACH_ITEM(kernel, program->kernels)
        il_kernel_entry(program, *kernel)->is_kernel = true;
    check_routine(program, &program->main, 0);
    FOR_EACH_ITEM(kernel, program->kernels)
        check_routine(program, il_kernel_entry(program, *kernel), 1);
}

void il_count_translation(IlProgram *program, const IlRoutine *routine) {
    program->translated += routine->length;
    check_length(program, routine->at, program->translated);
}
