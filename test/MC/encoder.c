/* Encodes programs given as structs, as the compiler does, and prints each result or refusal. */
#include "ISA/object.h"

#include <stdio.h>

static void encode(const char *name, AmdilCf *cfs, uint32_t count) {
    Arena arena = {0};
    if (setjmp(arena.on_failure))
        return;
    AmdilObject object = {.chip = amdil_default_chip()};
    AmdilConfigWord config[AMDIL_KERNEL_CONFIG_WORDS];
    amdil_kernel_config((AmdilResources){.gpr_count = 4, .stack_size = 1}, config);
    AmdilEntry entry = {.name = name, .config = config, .config_count = COUNT_OF(config)};
    const char *error =
        amdil_add_entry(&arena, &object, entry, &(AmdilProgram){.items = cfs, .count = count});
    if (error)
        printf("%s: %s\n", name, error);
    else
        printf("%s", (const char *)amdil_print_object(&arena, &object).items);
    arena_free(&arena);
}

static void encode_clause(const char *name, const AmdilAlu *alu, uint32_t length) {
    AmdilCf cfs[] = {{.op = AMDIL_CF_ALU, .alu = alu, .length = length}, {.end_of_program = true}};
    encode(name, cfs, COUNT_OF(cfs));
}

static AmdilAluSource literal(uint32_t value) {
    return (AmdilAluSource){.select = AMDIL_SRC_LITERAL, .literal = value};
}

static void encode_layout(void) {
    AmdilAlu add = {.op = AMDIL_ALU_ADD_INT, .src = {literal(7), literal(7)}, .last = true};
    AmdilAlu move = {.op = AMDIL_ALU_MOV, .src = {{.select = AMDIL_SRC_KCACHE2}}, .last = true};
    AmdilFetch read = {.data_format = AMDIL_DATA_32, .mega_fetch_count = 4};
    AmdilCf cfs[] = {
        {.op = AMDIL_CF_ALU_PUSH_BEFORE, .alu = &add, .length = 1},
        {.op = AMDIL_CF_JUMP, .target = 4, .pop_count = 1},
        {.op = AMDIL_CF_TEX, .fetch = &read, .length = 1},
        {.op = AMDIL_CF_POP, .target = 4, .pop_count = 1},
        {.op = AMDIL_CF_ALU, .alu = &move, .length = 1, .kcache[2].mode = AMDIL_KCACHE_ONE_LINE},
        {.end_of_program = true},
    };
    encode("layout", cfs, COUNT_OF(cfs));
}

int main(void) {
    encode_layout();

    AmdilAlu five_literals[] = {
        {.op = AMDIL_ALU_CNDE_INT, .src = {literal(2), literal(3), literal(4)}},
        {.op = AMDIL_ALU_ADD, .src = {literal(5), literal(6)}, .dst_channel = 1, .last = true}};
    encode_clause("literals", five_literals, COUNT_OF(five_literals));
    encode_clause("range", &(AmdilAlu){.op = AMDIL_ALU_MOV, .dst_gpr = 128, .last = true}, 1);
    encode_clause("masked", &(AmdilAlu){.op = AMDIL_ALU_MULADD, .masked = true, .last = true}, 1);
    encode_clause("absent", &(AmdilAlu){.op = AMDIL_ALU_MUL_INT24, .last = true}, 1);
    encode_clause("open", &(AmdilAlu){.op = AMDIL_ALU_MOV}, 1);

    AmdilAlu nops[AMDIL_MAX_ALU_CLAUSE_SLOTS + 1];
    for (size_t i = 0; i < COUNT_OF(nops); i++)
        nops[i] = (AmdilAlu){.last = true};
    encode_clause("long", nops, COUNT_OF(nops));
    encode_clause("full", nops, COUNT_OF(nops) - 1);
    return 0;
}
