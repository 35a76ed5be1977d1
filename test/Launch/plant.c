/* Encodes two launches between two copies, plants faults in the stream, and gives it to a card in
 * this process, so that it never goes through a node. Linux's checker sees it too, if it is
 * preloaded. Usage: plant CHIP OBJECT FAULT...
 *
 *   WHAT                drops each such packet, with its relocations
 *   WHAT:WORD^BITS      flips bits in one of its words
 *   small-scratch, small-results, many-gprs, deep-stack
 *
 * WHAT is a packet or the first register that one sets, and @VALUE after it picks by the first
 * word. */
#include "../../tools/linux-checker/checker.h"
#include "Card/card.h"
#include "Launch/stream.h"

#include <radeon_drm.h>
#include <stdlib.h>
#include <string.h>

enum { POOL, TEXT, STAGING, RESULTS, SCRATCH, READ_IMAGE, WRITTEN_IMAGE, BUFFERS };
enum { ITEMS = 128, POINTER = 1 << 16, CONSTANTS = 1024, SUMS = 2048 };
enum { CL_R = 0x10b0, CL_SIGNED_INT32 = 0x10d9 };

static Stream stream;
static CardBuffer buffers[BUFFERS];
static uint32_t sizes[BUFFERS];

static _Noreturn void stop(const char *message) {
    printf("error: %s\n", message);
    exit(EXIT_FAILURE);
}

static Region new_buffer(uint32_t number, uint32_t size) {
    buffers[number] = (CardBuffer){.data = calloc(size, 1), .size = sizes[number] = size};
    return (Region){number, 0, size};
}

static const AmdilCode *read_object(const char *path) {
    static char object[1 << 16];
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(object, 1, sizeof object, file) : 0;
    AmdilLaunchError error;
    const AmdilCode *code = amdil_read_code(object, size, &error);
    if (!code || fclose(file))
        stop("cannot read the object");
    return code;
}

static void encode(const AmdilCode *code, const Board *board, const char *fault) {
    AmdilLaunchError error;
    Region images[] = {new_buffer(READ_IMAGE, 4 * ITEMS * 8),
                       new_buffer(WRITTEN_IMAGE, 4 * ITEMS * 8)};
    AmdilArgValue args[] = {{.pointer = POINTER}, {.value = &(int){9}}, {0}, {0}};
    for (int i = 0; i < 2; i++)
        args[2 + i].image =
            (AmdilImage){&images[i], AMDIL_IMAGE_2D, {CL_R, CL_SIGNED_INT32}, ITEMS, .height = 8};
    AmdilLaunch launch = {
        code, amdil_find_kernel(code, "k", &error), args, 1, {ITEMS}, .local_size = {ITEMS}};
    new_buffer(STAGING, 4096);
    char *staging = buffers[STAGING].data;
    AmdilDispatch dispatch;
    if (!launch.kernel || !amdil_prepare_dispatch(&launch, staging + CONSTANTS, &dispatch, &error))
        stop(error.message);
    uint32_t engines = board->shader_engines;
    DispatchRegions regions = {
        new_buffer(POOL, 2 * POINTER),
        new_buffer(TEXT, code->text_bytes),
        {STAGING, CONSTANTS, dispatch.constant_bytes},
        new_buffer(RESULTS, amdil_results_bytes(engines)),
        new_buffer(SCRATCH, amdil_scratch_ring_bytes(engines, dispatch.scratch_bytes))};
    regions.scratch.size -= !strcmp(fault, "small-scratch");
    regions.results.size -= !strcmp(fault, "small-results");
    if (!strcmp(fault, "many-gprs"))
        dispatch.gprs = 124;
    if (!strcmp(fault, "deep-stack"))
        dispatch.stack_size = 255;
    memcpy(buffers[TEXT].data, code->text, code->text_bytes);
    memcpy(staging, (int[]){1000, 0, 3}, sizeof(int[3]));
    *(int *)buffers[READ_IMAGE].data = 5;

    amdil_begin_stream(&stream, (StreamTarget){code->chip, engines, false});
    amdil_encode_copy(&stream, (Region){POOL, POINTER, 256}, (Region){STAGING, 0, 256});
    for (int i = 0; i < 2; i++)
        if (!amdil_encode_dispatch(&stream, &dispatch, &regions, &error))
            stop(error.message);
    amdil_encode_copy(&stream, (Region){STAGING, SUMS, 256}, (Region){POOL, POINTER, 256});
    amdil_end_stream(&stream);
}

/* The packet's words, or the registers' values, if it has this name. */
static uint32_t *named_words(uint32_t *header, const char *name) {
    const PacketInfo *packet = amdil_find_packet(field_of(*header, HEADER_OPCODE));
    const RegisterInfo *first = amdil_find_register(packet->first + 4 * header[1]);
    if (!strcmp(packet->layout.name, name))
        return header + 1;
    return packet->end && first && !strcmp(first->layout.name, name) ? header + 2 : NULL;
}

static void plant(char *fault) {
    char *edit = fault, *value = strsep(&edit, ":"), *name = strsep(&value, "@");
    bool planted = false, drops = false;
    for (uint32_t *at = stream.words, count; at < stream.words + stream.count; at += count) {
        count = field_of(*at, HEADER_TYPE) == TYPE_PADDING ? 1 : field_of(*at, HEADER_COUNT) + 2;
        uint32_t *words = count > 1 ? named_words(at, name) : NULL;
        bool matches = words && (!value || *words == strtoul(value, NULL, 0));
        planted |= matches;
        drops = (matches && !edit) || (drops && field_of(*at, HEADER_OPCODE) == PACKET_NOP);
        for (uint32_t i = 0; drops && i < count; i++)
            at[i] = in_field(HEADER_TYPE, TYPE_PADDING);
        if (matches && edit)
            words[strtol(edit, NULL, 0)] ^= strtoul(strchr(edit, '^') + 1, NULL, 0);
    }
    if (!planted)
        stop("the stream has no such packet");
}

int main(int argc, char **argv) {
    const AmdilCode *code = read_object(argv[2]);
    const Board *board = amdil_find_board(argv[1]);
    encode(code, board, argc > 3 ? argv[3] : "");
    for (int i = 3; i < argc; i++)
        plant(argv[i]);
    if (amdil_linux_accepts) {
        LinuxSubmission submission = {code->chip->family == AMDIL_FAMILY_CAYMAN,
                                      RADEON_CS_KEEP_TILING_FLAGS,
                                      stream.words,
                                      sizes,
                                      stream.count,
                                      BUFFERS};
        puts(amdil_linux_accepts(&submission) ? "Linux accepts" : "Linux rejects");
        return EXIT_SUCCESS;
    }
    CardResult result;
    CardSubmission submission = {CARD_RING_GRAPHICS, stream.words, stream.count, buffers, BUFFERS};
    const int *sums = (const int *)buffers[STAGING].data + SUMS / 4;
    if (amdil_card_submit(amdil_new_card(board), &submission, &(CardOptions){.strict = true},
                          &result))
        puts(result.run.error.message);
    else
        printf("%d %d %d\n", sums[0], sums[1], *(int *)buffers[WRITTEN_IMAGE].data);
    return EXIT_SUCCESS;
}
