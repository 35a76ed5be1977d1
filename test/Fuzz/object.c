/* Fuzzes the reader of ELF objects and their notes. Storing a shader works out its note. */
#include "round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    if (setjmp(arena.on_failure))
        abort();
    AmdilObject object;
    if (!amdil_read_elf(&arena, data, size, &object)) {
        require_round_trips(&arena, &object);
        amdil_apply_relocations(&arena, &object);
    }
    arena_free(&arena);
    return 0;
}
