/* Turns SPIR-V into SPIR with Khronos's translator. That aborts on bad input and links another
 * LLVM, so it runs as a child process. */
#include "Support/spirv.h"
#include "Compiler/compilation.h"
#include "Support/process.h"
#include "Support/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Replaces the instructions that clang writes and the translator crashes on. */
typedef struct {
    Arena *arena;
    Spirv module;
    VECTOR(uint32_t) words;
} Rewriter;

static void append(Rewriter *rewriter, uint32_t opcode, const uint32_t *operands, uint32_t count) {
    VECTOR_PUSH(rewriter->arena, rewriter->words, spirv_first_word(opcode, 1 + count));
    for (uint32_t i = 0; i < count; i++)
        VECTOR_PUSH(rewriter->arena, rewriter->words, operands[i]);
}

/* It takes OpConstantNull of no scalar. */
static bool spell_out_zero(Rewriter *rewriter, const uint32_t *at) {
    bool is_null = *at == spirv_first_word(SPIRV_CONSTANT_NULL, 3);
    uint32_t bits = is_null ? spirv_scalar_bits(rewriter->module, at[1]) : 0;
    if (bits == 1)
        append(rewriter, SPIRV_CONSTANT_FALSE, at + 1, 2);
    else if (bits)
        append(rewriter, SPIRV_CONSTANT, (uint32_t[]){at[1], at[2], 0, 0}, 2 + howmany(bits, 32));
    return bits;
}

/* It takes OpCompositeConstruct only of constants. A vector that is made of vectors stays. */
static bool insert_one_by_one(Rewriter *rewriter, const uint32_t *at) {
    if (spirv_opcode(at) != SPIRV_COMPOSITE_CONSTRUCT || spirv_length(at) < 4)
        return false;
    uint32_t type = at[1], count = spirv_length(at) - 3;
    const uint32_t *vector = spirv_find_type(rewriter->module, type);
    if (vector && *vector == spirv_first_word(SPIRV_TYPE_VECTOR, 4) && vector[3] != count)
        return false;
    uint32_t partial = rewriter->words.items[SPIRV_ID_BOUND_WORD];
    rewriter->words.items[SPIRV_ID_BOUND_WORD] += count;
    append(rewriter, SPIRV_UNDEF, (uint32_t[]){type, partial}, 2);
    for (uint32_t i = 0; i < count; i++, partial++) {
        uint32_t result = i + 1 < count ? partial + 1 : at[2];
        append(rewriter, SPIRV_COMPOSITE_INSERT, (uint32_t[]){type, result, at[3 + i], partial, i},
               5);
    }
    return true;
}

/* clang 22 writes an alignment of 128 as -128. */
static bool repair_alignment(Rewriter *rewriter, const uint32_t *at) {
    if (*at != spirv_first_word(SPIRV_DECORATE, 4) || at[2] != SPIRV_DECORATION_ALIGNMENT)
        return false;
    append(rewriter, SPIRV_DECORATE, (uint32_t[]){at[1], at[2], at[3] & -at[3]}, 3);
    return true;
}

static Spirv rewrite_for_translator(Arena *arena, Spirv module) {
    Rewriter rewriter = {.arena = arena, .module = module};
    for (uint32_t i = 0; i < SPIRV_HEADER_WORDS; i++)
        VECTOR_PUSH(arena, rewriter.words, module.words[i]);
    FOR_EACH_SPIRV_INSTRUCTION(at, module)
    if (!spell_out_zero(&rewriter, at) && !insert_one_by_one(&rewriter, at) &&
        !repair_alignment(&rewriter, at))
        append(&rewriter, spirv_opcode(at), at + 1, spirv_length(at) - 1);
    return (Spirv){rewriter.words.items, rewriter.words.count * sizeof(uint32_t)};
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
    module = rewrite_for_translator(arena, module);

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
