/* Fuzzes the reader of Catalyst's binaries and CAL's images, whose metadata lib/IL reads too. */
#include "ISA/Object/foreign.h"
#include "round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!amdil_is_from_catalyst(data, size))
        return -1;
    Arena arena = {0};
    if (setjmp(arena.on_failure))
        abort();
    /* The ELF header's last byte of padding picks the chip of an image that names none. */
    const AmdilChip *chip = &amdil_chips[data[EI_NIDENT - 1] % AMDIL_CHIP_COUNT];
    AmdilObject object;
    if (!amdil_read_catalyst(&arena, chip, data, size, &object))
        require_round_trips(&arena, &object);
    arena_free(&arena);
    return 0;
}
