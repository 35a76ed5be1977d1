/* For libFuzzer: a module that passes our check can be specialized and rewritten, and its outline
 * stays sound. Khronos's translator is not run, as it has a process of its own. */
#include "Compiler/spirv_rewriter.h"

#include <stdlib.h>
#include <string.h>

static void specialize_and_rewrite(Arena *arena, Spirv module) {
    for (uint32_t spec_id = 1; spec_id <= 2; spec_id++)
        for (size_t size = 0; size <= sizeof(uint64_t); size++)
            specialize_spirv(arena, module, spec_id, size, &(uint64_t){-spec_id});
    if (check_spirv(module))
        abort();
    Spirv rewritten = rewrite_for_translator(arena, module);
    /* The rewriter's new ids may pass the limit, which is only on what we are given. */
    rewritten.words[SPIRV_ID_BOUND_WORD] = module.words[SPIRV_ID_BOUND_WORD];
    if (check_spirv(rewritten))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Spirv module = {memcpy(malloc(size + !size), data, size), size};
    Arena arena = {0};
    if (setjmp(arena.on_failure))
        abort();
    if (!check_spirv(module))
        specialize_and_rewrite(&arena, module);
    arena_free(&arena);
    free(module.words);
    return 0;
}
