/* Finds things in the tables of td/Commands.td. */
#include "Launch/commands.h"

#include <stddef.h>
#include <strings.h>

/* It is usually the last to start at or before the address, but arrays of registers interleave. */
const RegisterInfo *amdil_find_register(uint32_t address) {
    unsigned after = 0;
    for (unsigned end = REGISTER_COUNT; after < end;) {
        unsigned middle = (after + end) / 2;
        if (amdil_registers[middle].address <= address)
            after = middle + 1;
        else
            end = middle;
    }
    while (after--) {
        const RegisterInfo *info = &amdil_registers[after];
        uint32_t distance = address - info->address;
        if (distance < info->count * info->stride && distance % info->stride == 0)
            return info;
    }
    return NULL;
}

const PacketInfo *amdil_find_packet(uint32_t opcode) {
    for (unsigned i = 0; i < PACKET_COUNT; i++)
        if (amdil_packets[i].opcode == opcode)
            return &amdil_packets[i];
    return NULL;
}

const Board *amdil_find_board(const char *chip) {
    for (unsigned i = 0; i < BOARD_COUNT; i++)
        if (strcasecmp(amdil_boards[i].chip, chip) == 0)
            return &amdil_boards[i];
    return NULL;
}

uint32_t amdil_color_register(uint32_t first, unsigned buffer) {
    if (buffer < REG_CB_COLOR_BASE_COUNT)
        return first + buffer * REG_CB_COLOR_BASE_STRIDE;
    return first - REG_CB_COLOR_BASE + REG_CB_COLOR8_BASE +
           (buffer - REG_CB_COLOR_BASE_COUNT) * REG_CB_COLOR8_BASE_STRIDE;
}
