/* How a pass fails. Pipeline/pipeline.c catches the jump. */
#include "Target/AMDIL/MIR/function.h"

#include <stdarg.h>

void fail(Function *function, MirInstr *at, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *message = arena_vprintf(&function->arena, format, args);
    va_end(args);
    if (function->mir)
        mir_report_error(function->mir, at, message);
    else
        ir_report_error(function->module->ir, function->ir, NULL, message);
    longjmp(function->arena.on_failure, PASS_REPORTED_ERROR);
}

void fail_at_ir(Function *function, LLVMValueRef at, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *message = arena_vprintf(&function->arena, format, args);
    va_end(args);
    ir_report_error(function->module->ir, function->ir, at, message);
    longjmp(function->arena.on_failure, PASS_REPORTED_ERROR);
}
