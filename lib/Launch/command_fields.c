/* Finds things in the tables of td/Commands.td. */
#include "Launch/commands.h"

#include <stddef.h>
#include <strings.h>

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
