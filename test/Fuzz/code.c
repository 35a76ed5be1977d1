/* Fuzzes the decoder, the verifier and the disassembler. The first byte picks the chip, and the
 * rest is a program. */
#include "amdil/isa.h"
#include "round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    Arena arena = {0};
    if (setjmp(arena.on_failure))
        abort();
    AmdilIsaOptions options = {.chip = &amdil_chips[data[0] % AMDIL_CHIP_COUNT]};
    AmdilIsaResult text = amdil_disassemble_code(data + 1, size - 1, options);
    require_success(text.error);
    AmdilObject object;
    require_success(
        amdil_parse_object(&arena, text.data, text.size, (AmdilAssemblyOptions){0}, &object));
    require_same((AmdilBytes){.items = (uint8_t *)data + 1, .count = size - 1}, object.text);
    amdil_free_isa_result(&text);
    arena_free(&arena);
    return 0;
}
