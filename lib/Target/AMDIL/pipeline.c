/* Runs one pass, and turns its failures into LLVM diagnostics. */
#include "Target/AMDIL/pipeline.h"

#include "Target/AMDIL/Emit/emit.h"
#include "amdil/instructions.h"

#include <llvm-c/Core.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What longjmp passes; the arena's own failure is 1. */
enum { OUT_OF_MEMORY = 1, REPORTED };

static const AmdilChip *chip_of_attributes(Module *module) {
    static const char key[] = "target-cpu";
    for (LLVMValueRef ir = LLVMGetFirstFunction(module->ir); ir; ir = LLVMGetNextFunction(ir)) {
        LLVMAttributeRef attribute =
            LLVMGetStringAttributeAtIndex(ir, LLVMAttributeFunctionIndex, key, sizeof key - 1);
        unsigned length = 0;
        const char *name = attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
        if (length && amdil_find_chip(name))
            return amdil_find_chip(name);
    }
    return amdil_find_chip("cypress");
}

void begin_module(Module *module, const char *cpu, bool prints_il) {
    const char *verify = getenv("AMDIL_VERIFY");
    module->verifies |= verify && *verify && strcmp(verify, "0") != 0;
    module->prints_il = prints_il;
    module->chip = *cpu ? amdil_find_chip(cpu) : chip_of_attributes(module);
    if (!module->chip) {
        char message[128];
        snprintf(message, sizeof message, "unknown processor '%.80s'", cpu);
        ir_report_error(module->ir, NULL, NULL, message);
        module->failed = true;
    }
}

void free_module(Module *module) {
    arena_free(&module->arena);
    arena_free(&module->spare);
}

/* Kept apart from the owner of `function`, whose local variables a longjmp leaves undefined. */
static __attribute__((noinline)) bool try_pass(void (*pass)(Function *), Function *function) {
    if (setjmp(function->module->arena.on_failure))
        longjmp(function->arena.on_failure, OUT_OF_MEMORY);
    switch (setjmp(function->arena.on_failure)) {
    case 0: pass(function); return true;
    case OUT_OF_MEMORY:
        ir_report_error(function->module->ir, function->ir, NULL, "out of memory");
        return false;
    default: return false;
    }
}

bool run_pass(void (*pass)(Function *), Module *module, MirFunction *mir, LLVMValueRef ir,
              FunctionInfo *info) {
    if (!module->chip)
        return false;
    Function function = {mir, ir, info, module, module->chip, module->prints_il, module->spare};
    bool passed = try_pass(pass, &function);
    arena_reset(&function.arena);
    module->spare = function.arena;
    module->failed |= !passed;
    return passed;
}

bool verify_after(const char *pass, Module *module, MirFunction *mir) {
    bool passed = !module->verifies || mir_verify(mir, pass);
    module->failed |= !passed;
    return passed;
}

Bytes finish_module(Module *module, bool as_object) {
    if (!module->failed)
        run_pass(as_object ? write_object : write_text, module, NULL, NULL, NULL);
    return module->failed ? (Bytes){0} : (Bytes){module->result, module->result_size};
}

void fail(Function *function, MirInstr *at, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *message = arena_vprintf(&function->arena, format, args);
    va_end(args);
    if (function->mir)
        mir_report_error(function->mir, at, message);
    else
        ir_report_error(function->module->ir, function->ir, NULL, message);
    longjmp(function->arena.on_failure, REPORTED);
}

void fail_at_ir(Function *function, LLVMValueRef at, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *message = arena_vprintf(&function->arena, format, args);
    va_end(args);
    ir_report_error(function->module->ir, function->ir, at, message);
    longjmp(function->arena.on_failure, REPORTED);
}
