/* Turns SPIR-V into SPIR with Khronos's translator. That aborts on bad input and links another
 * LLVM, so it runs as a child process. */
#include "Compiler/compilation.h"
#include "Compiler/spirv_rewriter.h"
#include "Support/process.h"
#include "Support/text.h"

#include <stdlib.h>
#include <string.h>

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
               spirv_translator());
    module = rewrite_for_translator(arena, module);

    /* It opens its input twice, and so cannot take "-". */
    const char *const command[] = {spirv_translator(),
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
    const char *reason = messages.size && !starts_with(messages.data, "PLEASE")
                             ? messages.data
                             : "it crashed, or passed a limit";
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
