/* Takes random instructions of every operation and family through text and back. */
#include "ISA/amd_syntax.h"
#include "ISA/bytes.h"
#include "ISA/group.h"
#include "ISA/object.h"
#include "amdil/isa.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAMPLES_PER_OP = 40, JUNK_PROGRAMS = 2000, MAX_WORDS = 64 };

static unsigned short seed[3] = {1, 2, 3};

static uint32_t random_word(void) {
    return (uint32_t)jrand48(seed);
}

/* Half of all samples have few bits set, so that defaults are tried as well. */
static void randomize(uint32_t *words, size_t count) {
    unsigned thinning = random_word() % 2 ? 0 : 1 + (random_word() % 4);
    for (size_t i = 0; i < count; i++) {
        words[i] = random_word();
        for (unsigned round = 0; round < thinning; round++)
            words[i] &= random_word();
    }
}

static unsigned programs_in_amd_syntax;

static void round_trip_as_amd(Arena *arena, const AmdilObject *object) {
    AmdilStyle style = {.uses_amd_syntax = true};
    const char *text = (const char *)amdil_print_object_as(arena, object, style).items;
    programs_in_amd_syntax += strstr(text, "\n" AMD_END "\n") != NULL;
    AmdilObject parsed;
    const char *error =
        amdil_parse_object(arena, text, strlen(text), (AmdilAssemblyOptions){0}, &parsed);
    if (error)
        errx(1, "%s\n%s", error, text);
    if (parsed.text.count != object->text.count ||
        memcmp(parsed.text.items, object->text.items, parsed.text.count) != 0)
        errx(1, "the bytes changed:\n%s", text);
}

static void round_trip(const AmdilChip *chip, const uint32_t *words, size_t count,
                       bool is_defined) {
    size_t size = count * sizeof *words;
    AmdilIsaResult text = amdil_disassemble_code(words, size, (AmdilIsaOptions){.chip = chip});
    if (text.error)
        errx(1, "%s", text.error);
    if (is_defined && (strstr(text.data, ".raw") || strstr(text.data, ".long")))
        errx(1, "a defined encoding prints raw:\n%s", text.data);

    Arena arena = {0};
    if (setjmp(arena.on_failure))
        errx(1, "out of memory");
    AmdilObject object;
    const char *error =
        amdil_parse_object(&arena, text.data, text.size, (AmdilAssemblyOptions){0}, &object);
    if (error)
        errx(1, "%s\n%s", error, text.data);
    if (object.text.count != size || memcmp(object.text.items, words, size) != 0)
        errx(1, "the bytes changed:\n%s", text.data);
    round_trip_as_amd(&arena, &object);
    arena_free(&arena);
    amdil_free_isa_result(&text);
}

static int cf_op_of(AmdilFamily family, const uint32_t *words) {
    AmdilCf cf;
    return amdil_unpack_cf(family, words, &cf) ? cf.op : -1;
}

static int alu_op_of(AmdilFamily family, const uint32_t *words) {
    AmdilAlu alu;
    return amdil_unpack_alu(family, words, &alu) ? alu.op : -1;
}

static int fetch_op_of(AmdilFamily family, const uint32_t *words) {
    AmdilFetch fetch;
    return amdil_unpack_fetch(family, words, &fetch) ? fetch.op : -1;
}

/* Gives a random value to each bit of an instruction that does not choose its operation. */
static void scramble(AmdilFamily family, uint32_t *words, size_t count,
                     int (*op_of)(AmdilFamily, const uint32_t *)) {
    uint32_t flips[4];
    randomize(flips, count);
    int op = op_of(family, words);
    for (size_t bit = 0; bit < 32 * count; bit++) {
        uint32_t flip = flips[bit / 32] & 1U << bit % 32;
        words[bit / 32] ^= flip;
        if (flip && op_of(family, words) != op)
            words[bit / 32] ^= flip;
    }
}

/* Fills the first four words with a CF program that runs the clause after them. */
static void write_clause_header(AmdilFamily family, AmdilCfOp op, unsigned count, uint32_t *words) {
    AmdilCf end = {.op = AMDIL_CF_END};
    if (family != AMDIL_FAMILY_CAYMAN)
        end = (AmdilCf){.end_of_program = true};
    amdil_pack_cf(family, &(AmdilCf){.op = op, .address = 2, .count = count}, words);
    amdil_pack_cf(family, &end, words + 2);
}

static bool try_cf(const AmdilChip *chip, AmdilCfOp op) {
    uint32_t words[4];
    write_clause_header(chip->family, AMDIL_CF_ALU, 0, words);
    if (!amdil_pack_cf(chip->family, &(AmdilCf){.op = op}, words))
        return false;
    scramble(chip->family, words, 2, cf_op_of);
    round_trip(chip, words, 2, true);
    round_trip(chip, words, 4, false);
    return true;
}

static bool try_fetch(const AmdilChip *chip, AmdilFetchOp op) {
    uint32_t words[8];
    if (!amdil_pack_fetch(chip->family, &(AmdilFetch){.op = op}, words + 4))
        return false;
    scramble(chip->family, words + 4, 4, fetch_op_of);
    write_clause_header(chip->family, AMDIL_CF_TEX, 0, words);
    round_trip(chip, words, 8, true);
    return true;
}

/* A group of one to five instructions, and its literals. */
static bool try_alu(const AmdilChip *chip, AmdilAluOp op) {
    uint32_t words[MAX_WORDS];
    randomize(words, MAX_WORDS);
    AmdilAlu group[AMDIL_SLOT_COUNT];
    uint32_t length = 1 + (random_word() % AMDIL_SLOT_COUNT);
    for (size_t i = 0; i < length; i++) {
        uint32_t *instruction = words + 4 + (2 * i);
        if (!amdil_pack_alu(chip->family, &(AmdilAlu){.op = op}, instruction))
            return false;
        scramble(chip->family, instruction, 2, alu_op_of);
        amdil_unpack_alu(chip->family, instruction, &group[i]);
        group[i].last = i + 1 == length;
        if (random_word() % 2)
            group[i].src[random_word() % 2].select = AMDIL_SRC_PS - (random_word() % 8);
        amdil_pack_alu(chip->family, &group[i], instruction);
    }
    uint32_t slots = length + amdil_literal_slots(group, length);
    write_clause_header(chip->family, AMDIL_CF_ALU, slots - 1, words);
    round_trip(chip, words, 4 + (2 * slots), true);
    return true;
}

static void try_junk(const AmdilChip *chip) {
    uint32_t words[MAX_WORDS];
    randomize(words, MAX_WORDS);
    if (random_word() % 4)
        write_clause_header(chip->family, random_word() % 2 ? AMDIL_CF_ALU : AMDIL_CF_TEX,
                            random_word() % 8, words);
    round_trip(chip, words, 1 + (random_word() % MAX_WORDS), false);
}

static void try_family(const char *chip_name) {
    const AmdilChip *chip = amdil_find_chip(chip_name);
    unsigned cf = 0;
    unsigned alu = 0;
    unsigned fetch = 0;
    for (unsigned sample = 0; sample < SAMPLES_PER_OP; sample++) {
        for (unsigned op = 0; op < AMDIL_CF_OP_COUNT; op++)
            cf += try_cf(chip, op);
        for (unsigned op = 0; op < AMDIL_ALU_OP_COUNT; op++)
            alu += try_alu(chip, op);
        for (unsigned op = 0; op < AMDIL_FETCH_OP_COUNT; op++)
            fetch += try_fetch(chip, op);
    }
    for (unsigned i = 0; i < JUNK_PROGRAMS; i++)
        try_junk(chip);
    printf("%s: %u CF, %u ALU and %u fetch operations\n", chip_name, cf / SAMPLES_PER_OP,
           alu / SAMPLES_PER_OP, fetch / SAMPLES_PER_OP);
}

int main(void) {
    try_family("r600");
    try_family("rv770");
    try_family("cypress");
    try_family("cayman");
    printf("%u thousand programs in AMD's syntax\n", programs_in_amd_syntax / 1000);
    return 0;
}
