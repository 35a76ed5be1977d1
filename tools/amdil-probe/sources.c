/* The kernels' text: those of kernels.cl and kernels.s, and those that depend on a number. */
#include "probe.h"

#include "Support/embed.h"
#include "Support/text.h"

EMBED_FILE(opencl_kernels, KERNELS ".cl");
EMBED_FILE(assembly_kernels, KERNELS ".s");

#define ADD(text, ...)                                                                             \
    ((text) = arena_printf(arena, "%s%s", text, arena_printf(arena, __VA_ARGS__)))

/* What follows the line "//--- NAME", up to the next such line. Null if there is none. */
static const char *section(Arena *arena, const char *file, const char *name) {
    const char *heading = arena_printf(arena, "//--- %s\n", name), *text = strstr(file, heading);
    if (!text)
        return NULL;
    text += strlen(heading);
    const char *end = strstr(text, "//---");
    return arena_string(arena, text, end ? (size_t)(end - text) : strlen(text));
}

/* kernels.s explains these words. */
static Source expand(Probe *probe, const char *text, unsigned words) {
    Arena *arena = &probe->arena;
    bool is_cayman = probe->chip->family == AMDIL_FAMILY_CAYMAN;
    const char *const meanings[][2] = {
        {"$begin", section(arena, assembly_kernels, "$begin")},
        {"$end", section(arena, assembly_kernels, "$end")},
        {"$input", words == 1 ? "VTX_READ_32 T1.X, T0.W, 0, #1 $one"
                              : "VTX_READ_128 T1.XYZW, T0.W, 0, #1 $four"},
        {"$stride", words == 1 ? "4" : "16"},
        {"$one", is_cayman ? "" : "MEGA_FETCH_COUNT:3"},
        {"$four", is_cayman ? "" : "MEGA_FETCH_COUNT:15"},
        {"$store", is_cayman ? "MEM_RAT_CACHELESS STORE_DWORD" : "MEM_RAT_CACHELESS STORE_RAW"},
    };
    text = arena_printf(arena, "%s%s", section(arena, assembly_kernels, "$head"), text);
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        for (const char *at; (at = strstr(text, meanings[i][0]));)
            text = arena_printf(arena, "%.*s%s%s", (int)(at - text), text, meanings[i][1],
                                at + strlen(meanings[i][0]));
    return (Source){text, true};
}

Source step_source(Probe *probe, const Step *step, unsigned words) {
    Arena *arena = &probe->arena;
    const char *name = step->kernel ? step->kernel : step->name;
    const char *text = section(arena, opencl_kernels, name);
    if (text)
        return (Source){arena_printf(arena, "%s%s", section(arena, opencl_kernels, "$head"), text),
                        false};
    return expand(probe, section(arena, assembly_kernels, name), words);
}

/* Cayman has no slot t, and spells such an operation in the other four. */
static bool needs_slot_t(const char *opcode) {
    return starts_with_any(opcode,
                           (const char *[]){"RECIP", "SQRT", "EXP", "LOG", "SIN", "COS", NULL});
}

Source instruction_source(Probe *probe, const char *instruction, unsigned words) {
    Arena *arena = &probe->arena;
    const char *text = "$begin\nALU @operate\n$end\nALU clause operate:\n";
    int length = (int)strcspn(instruction, " ");
    if (probe->chip->family == AMDIL_FAMILY_CAYMAN && needs_slot_t(instruction))
        for (const char *slot = "XYZW"; *slot; slot++)
            ADD(text, "%.*s %s T2.%c%s\n", length, instruction, slot[1] ? "" : "*", *slot,
                strchr(instruction, ','));
    else
        ADD(text, "%.*s *%s\n", length, instruction, instruction + length);
    return expand(probe, text, words);
}

/* Each lane has `depth` dwords of LDS, and each holds its own address. One clause reads them all
 * before it pops the first. A group has room for that if lanes 64 apart share their dwords. */
Source lds_queue_source(Probe *probe, uint32_t depth) {
    Arena *arena = &probe->arena;
    const char *places = "", *writes = "", *reads = "", *pops = "", *sum = "";
    for (uint32_t i = 0; i < depth; i++) {
        const char *gpr = arena_printf(arena, "T%u.%c", 4 + i / 4, "XYZW"[i % 4]);
        ADD(places, "ADD_INT * %s, PV.%c, T2.Z\n", gpr, "WXYZ"[i % 4]);
        ADD(writes, "LDS_WRITE * %s, %s\n", gpr, gpr);
        ADD(reads, "LDS_READ_RET * OQAP, %s\n", gpr);
        ADD(pops, "SUB_INT * %s, OQAP, %s\n", gpr, gpr);
        ADD(sum, "OR_INT * T2.Y, T2.Y, %s\n", gpr);
    }
    return expand(probe,
                  arena_printf(arena,
                               ".lds %u\n$begin\nALU @places\nALU @writes\nALU @queue\nALU @sum\n"
                               "$end\nALU clause places:\nMOV * T2.Z, 256\nMOV * T2.Y, 0\n"
                               "AND_INT * T2.W, T0.X, 63\nLSHL * T2.W, T2.W, 2\n%s"
                               "ALU clause writes:\n%sALU clause queue:\n%s%s"
                               "ALU clause sum:\n%sXOR_INT * T2.X, T1.X, T2.Y\n",
                               64 * (depth + 1), places, writes, reads, pops, sum),
                  1);
}

/* Pushes within loops of one trip, split where the compiler would split them. */
Source nested_source(Probe *probe, AmdilStackDepth depth) {
    Arena *arena = &probe->arena;
    const char *text = "$begin\nALU @choose\n";
    for (uint32_t i = 0; i < depth.loops; i++)
        ADD(text, "LOOP_START_DX10 @done%u\ntop%u:\n", i, i);
    for (uint32_t i = 1; i <= depth.pushes; i++)
        if (amdil_push_needs_split(probe->chip,
                                   (AmdilStackDepth){.loops = depth.loops, .pushes = i}))
            ADD(text, "PUSH @pushed%u\npushed%u: ALU @enter\n", i, i);
        else
            ADD(text, "ALU_PUSH_BEFORE @enter\n");
    for (uint32_t i = 0; i < depth.pushes; i++)
        ADD(text, "ALU @leave\nPOP @popped%u POP:1\npopped%u:\n", i, i);
    for (uint32_t i = depth.loops; i--;)
        ADD(text, "LOOP_BREAK @last%u\nlast%u: END_LOOP @top%u\ndone%u:\n", i, i, i, i);
    ADD(text, "$end\nALU clause choose:\nMOV * T1.Z, %u\n%s", depth.pushes,
        section(arena, assembly_kernels, "$nested"));
    return expand(probe, text, 1);
}
