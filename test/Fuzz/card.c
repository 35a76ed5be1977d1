/* libFuzzer's entry point: gives a card an arbitrary submission. The input's first word chooses the
 * board and the ring, and counts the stream's words. What follows those is buffer 0, for code.
 * Every buffer is its own allocation, so AddressSanitizer sees any access outside one. */
#include "Card/card.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { BUFFERS = 5, STEPS = 400, MOST_GROUPS = 3 };

/* A dispatch of billions of groups is valid, and only slow. */
static void shorten_dispatches(uint32_t *words, size_t count) {
    for (size_t i = 0; i + 3 < count; i++)
        if (field_of(words[i], HEADER_OPCODE) == PACKET_DISPATCH_DIRECT)
            for (unsigned axis = 1; axis <= 3; axis++)
                words[i + axis] %= MOST_GROUPS;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Card *cards[BOARD_COUNT];
    static FILE *nowhere;
    if (size < 8)
        return 0;
    uint32_t *words = memcpy(malloc(size), data, size), choice = words[0];
    uint32_t count = MIN(size / 4 - 1, choice >> 16);
    CardBuffer buffers[BUFFERS];
    for (unsigned i = 0; i < BUFFERS; i++) {
        buffers[i] = (CardBuffer){.size = !i ? size - 4 * count - 4 : i < 4 ? 1 << 13 : 1 << 17};
        buffers[i].data = calloc(buffers[i].size + !buffers[i].size, 1);
    }
    memcpy(buffers[0].data, words + 1 + count, buffers[0].size);
    shorten_dispatches(words + 1, count);
    unsigned board = (choice & 0xff) % BOARD_COUNT;
    cards[board] = cards[board] ? cards[board] : amdil_new_card(&amdil_boards[board]);
    nowhere = nowhere ? nowhere : fopen("/dev/null", "w");
    CardSubmission submission = {choice >> 8 & 1, words + 1, count, buffers, BUFFERS};
    CardOptions options = {.dump = choice >> 9 & 1 ? nowhere : NULL,
                           .simulator = {.step_limit = STEPS, .threads = 1}};
    amdil_card_submit(cards[board], &submission, &options, &(CardResult){0});
    for (unsigned i = 0; i < BUFFERS; i++)
        free(buffers[i].data);
    free(words);
    return 0;
}
