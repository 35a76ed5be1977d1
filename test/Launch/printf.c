/* Formats records that no kernel of ours would write. */
#include <amdil/launch.h>

#include <stdio.h>
#include <stdlib.h>

#define TAG(bytes, count, kind) ((bytes) | (count) << 8 | (kind) << 16)

static const char *const strings[] = {"%+05d|%#v2hhx|%-6.2f|%5.2s|%ld|%c%%\n", "text",
                                      "%n %99999d %d %d\n"};

static void print(const uint32_t *buffer, uint32_t bytes) {
    size_t length;
    char *text =
        amdil_format_printf(&(AmdilKernel){.printf_strings = strings, .printf_string_count = 3},
                            buffer, bytes, &length);
    printf("%s(%zu bytes)\n", text, length);
    free(text);
}

int main(void) {
    /* clang-format off */
    uint32_t buffer[] = {
        1000, 0, /* More was asked for than fits. */
        0, 6, TAG(4, 1, 0), 42, TAG(1, 2, 0), -1U, 16, TAG(4, 1, 1), 0x3fc00000, TAG(4, 1, 2), 1,
              TAG(8, 1, 0), 0, -1U, TAG(1, 1, 0), 'x',
        2, 1, TAG(4, 1, 0), 7, /* Too few operands. */
        -1U, 0, 0, 0};
    /* clang-format on */
    print(buffer, sizeof buffer);
    amdil_reset_printf(buffer, sizeof buffer);
    print(buffer, sizeof buffer);
    printf("used %u of %u\n", buffer[0], buffer[1]);
    return EXIT_SUCCESS;
}
