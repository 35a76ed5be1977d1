/* Fuzzes the assembler, in both syntaxes. */
#include "round_trip.h"

/* A .fill can make more than is worth printing on every run. */
enum { MAX_CHECKED_BYTES = 1 << 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    if (setjmp(arena.on_failure))
        abort();
    AmdilObject object;
    if (!amdil_parse_object(&arena, (const char *)data, size, (AmdilAssemblyOptions){0}, &object) &&
        object.text.count <= MAX_CHECKED_BYTES)
        require_round_trips(&arena, &object);
    arena_free(&arena);
    return 0;
}
