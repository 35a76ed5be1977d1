/* Runs one pass, and turns its failures into LLVM diagnostics. */
#include "Target/AMDIL/Pipeline/pipeline.h"

#include "Target/AMDIL/Emit/emit.h"
#include "Target/AMDIL/IL/print_il.h"
#include "amdil/instructions.h"

#include <llvm-c/Core.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    return amdil_default_chip();
}

static bool is_switched_on(const char *variable) {
    const char *value = getenv(variable);
    return value && *value && strcmp(value, "0") != 0;
}

void begin_module(Module *module, const char *cpu, bool prints_il) {
    module->verifies |= is_switched_on("AMDIL_VERIFY");
    module->shares_all = is_switched_on("AMDIL_SHARE_ALL");
    module->inlines_large = is_switched_on("AMDIL_INLINE_LARGE");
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
        longjmp(function->arena.on_failure, PASS_OUT_OF_MEMORY);
    switch (setjmp(function->arena.on_failure)) {
    case 0: pass(function); return true;
    case PASS_OUT_OF_MEMORY:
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

static void write_il(Function *finisher) {
    finish_il(finisher->module);
}

static void refuse_il_object(Function *finisher) {
    fail(finisher, NULL, "AMD IL is text: it has no object file");
}

Bytes finish_module(Module *module, bool as_object) {
    void (*write)(Function *) = module->prints_il ? (as_object ? refuse_il_object : write_il)
                                : as_object       ? write_object
                                                  : write_text;
    if (!module->failed)
        run_pass(write, module, NULL, NULL, NULL);
    return module->failed ? (Bytes){0} : (Bytes){module->result, module->result_size};
}
