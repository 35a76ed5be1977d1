/* bench-count OBJECT...: decodes our objects or upstream's, and prints a line for each entry:
 * file, kernel, ALU groups, ALU instructions, MOVs, GPRs and scratch bytes, between tabs.
 * A kernel that does not decode gets the reason in place of its numbers. */
#include "ISA/object.h"
#include "Support/file.h"

#include <err.h>
#include <stdio.h>

static void check(const char *path, const char *error) {
    if (error)
        errx(1, "%s: %s", path, error);
}

static void count_kernel(Arena *arena, const char *path, const AmdilObject *object,
                         const AmdilEntry *entry) {
    AmdilProgram program = {0};
    const char *error =
        amdil_decode_program(arena, object->chip, object->text.items + entry->offset,
                             object->text.count - entry->offset, &program);
    if (error) {
        printf("%s\t%s\t%s\n", path, entry->name, error);
        return;
    }
    unsigned groups = 0, instructions = 0, moves = 0;
    FOR_EACH_ITEM(cf, program) {
        if (!(amdil_cf_ops[cf->op].flags & AMDIL_CF_HAS_ALU_CLAUSE))
            continue;
        instructions += cf->length;
        for (const AmdilAlu *alu = cf->alu; alu < cf->alu + cf->length; alu++) {
            groups += alu->last;
            moves += alu->op == AMDIL_ALU_MOV;
        }
    }
    printf("%s\t%s\t%u\t%u\t%u\t%u\t%u\n", path, entry->name, groups, instructions, moves,
           amdil_entry_resources(entry).gpr_count,
           entry->description ? entry->description->scratch_bytes : 0);
}

static void count_object(Arena *arena, const char *path) {
    const void *bytes;
    size_t size;
    AmdilObject object = {0};
    check(path, read_file(arena, path, UINT32_MAX, &bytes, &size));
    check(path, amdil_read_elf(arena, bytes, size, &object));
    FOR_EACH_ITEM(entry, object.entries) {
        if (!entry->is_local)
            count_kernel(arena, path, &object, entry);
    }
}

int main(int argc, char **argv) {
    static Arena arena;
    if (setjmp(arena.on_failure))
        errx(1, "out of memory");
    for (int i = 1; i < argc; i++) {
        count_object(&arena, argv[i]);
        arena_free(&arena);
    }
}
