/* The reader's entry point: parses, checks, and translates each kernel. */
#include "IL/Translate/translator.h"

#include <stdio.h>
#include <stdlib.h>

/* On the heap, as a longjmp leaves changed local variables indeterminate. */
typedef struct {
    IlProgram program;
    IlBuilder builder;
} Reader;

void il_fail(IlProgram *program, IlPosition at, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(program->error->message, sizeof program->error->message, format, args);
    va_end(args);
    program->error->line = at.line;
    program->error->column = at.column;
    longjmp(program->arena.on_failure, 1);
}

void il_check_lds_size(IlProgram *program, IlPosition at, uint64_t bytes) {
    if (bytes > program->chip->lds_bytes)
        il_fail(program, at, "there are only %u bytes of LDS on %s", program->chip->lds_bytes,
                program->chip->name);
}

static bool translate(Reader *reader, const char *text, size_t size) {
    IlProgram *program = &reader->program;
    if (setjmp(program->arena.on_failure))
        return false;
    il_parse(program, text, size);
    il_check_calls(program);
    if (!program->is_opencl)
        il_translate_kernel(program, &reader->builder, NULL);
    FOR_EACH_ITEM(kernel, program->kernels)
        il_translate_kernel(program, &reader->builder, *kernel);
    return true;
}

LLVMModuleRef amdil_il_read(LLVMContextRef context, const char *text, size_t size,
                            const AmdilChip *chip, IlError *error) {
    *error = (IlError){.message = "out of memory"};
    Reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return NULL;
    reader->program.error = error;
    reader->program.chip = chip;
    reader->builder = il_new_builder(context);

    bool translated = translate(reader, size ? text : "", size);
    LLVMModuleRef module = reader->builder.module;
    LLVMDisposeBuilder(reader->builder.code);
    LLVMDisposeBuilder(reader->builder.prologue);
    arena_free(&reader->program.arena);
    free(reader);
    if (translated)
        return module;
    LLVMDisposeModule(module);
    return NULL;
}
