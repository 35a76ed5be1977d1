/* Turns SPIR-V into SPIR with Khronos's translator. That aborts on bad input and links another
 * LLVM, so it runs as a child process. */
#include "Support/spirv.h"
#include "Compiler/compilation.h"
#include "Support/process.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* The translator aborts on OpConstantNull of a scalar, which is how clang writes a zero. */
static Spirv spell_out_zeros(Arena *arena, Spirv module) {
    uint32_t *words = ARENA_NEW(arena, uint32_t, 2 * (module.size / 4));
    uint32_t *next = mempcpy(words, module.words, SPIRV_HEADER_WORDS * sizeof *words);
    FOR_EACH_SPIRV_INSTRUCTION(at, module) {
        uint32_t length = spirv_length(at);
        memcpy(next, at, length * sizeof *at);
        bool is_null = *at == spirv_first_word(SPIRV_CONSTANT_NULL, 3);
        uint32_t bits = is_null ? spirv_scalar_bits(module, at[1]) : 0;
        if (bits == 1)
            *next = spirv_first_word(SPIRV_CONSTANT_FALSE, length);
        else if (bits)
            *next = spirv_first_word(SPIRV_CONSTANT, length + howmany(bits, 32));
        next += spirv_length(next);
    }
    return (Spirv){words, (next - words) * sizeof *words};
}

AmdilFile translate_spirv(Compilation *compilation, const AmdilFile *input) {
    Arena *arena = &compilation->arena;
    Spirv module = {ARENA_NEW(arena, uint32_t, input->size / 4 + 1), input->size};
    if (input->size)
        memcpy(module.words, input->data, input->size);
    const char *problem = check_spirv(module);
    if (problem)
        refuse(compilation, AMDIL_ERROR_INPUT, "%s: %s", input->name, problem);
    if (!has_spirv_translator())
        refuse(compilation, AMDIL_ERROR_JOB, "SPIR-V needs %s, from the package llvm-spirv-15",
               spirv_translator);
    module = spell_out_zeros(arena, module);

    /* It opens its input twice, and so cannot take "-". */
    const char *const command[] = {spirv_translator,
                                   "-r",
                                   "--spirv-target-env=CL1.2",
                                   "-disable-symbolication",
                                   "/dev/stdin",
                                   "-o",
                                   "-",
                                   NULL};
    Bytes output, messages;
    bool has_succeeded = run_filter(command, module.words, module.size, &output, &messages);
    AmdilFile spir = {input->name, NULL, output.size, AMDIL_LANGUAGE_LLVM};
    const char *reason = messages.size ? messages.data : "it stopped";
    if (has_succeeded)
        spir.data = arena_string(arena, output.data, output.size);
    else /* A dump of its stack follows the first line. */
        log_error(compilation, AMDIL_ERROR_INPUT, "%s: llvm-spirv cannot translate it: %.*s",
                  input->name, (int)strcspn(reason, "\n"), reason);
    free(output.data);
    free(messages.data);
    if (!has_succeeded)
        abandon(compilation, AMDIL_ERROR_INPUT);
    return spir;
}
