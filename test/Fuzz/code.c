/* Fuzzes the decoder, the verifier and the disassembler. The first byte is the chip's ELF flags,
 * and the rest is a program. */
#include "amdil/isa.h"
#include "round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const AmdilChip *chip = size ? amdil_find_chip_by_flags(data[0]) : NULL;
    if (!chip)
        return -1;
    Arena arena = {0};
    if (setjmp(arena.on_failure))
        abort();
    AmdilIsaOptions options = {.chip = chip};
    AmdilIsaResult text = amdil_disassemble_code(data + 1, size - 1, options);
    require_success(text.error);
    AmdilObject object;
    require_success(
        amdil_parse_object(&arena, text.data, text.size, (AmdilAssemblyOptions){0}, &object));
    require_same((AmdilBytes){.items = (uint8_t *)data + 1, .count = size - 1}, object.text);
    require_round_trips(&arena, &object);
    amdil_free_isa_result(&text);
    arena_free(&arena);
    return 0;
}
