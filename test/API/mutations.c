/* Usage: test-libamdil-mutations COUNT FILE.bc...
 * Compiles COUNT damaged copies of the files, and prints how each ends. */
#include "amdil/amdil.h"
#include "expect.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void compile_damaged(const char *path) {
    static unsigned char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    EXPECT(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    EXPECT(size > 0 && feof(file));
    fclose(file);
    for (long flips = 1 + lrand48() % 3; flips > 0; flips--)
        bytes[lrand48() % size] ^= 1 << lrand48() % 8;

    AmdilFile input = {"damaged.bc", bytes, size, AMDIL_LANGUAGE_LLVM};
    const AmdilResult *result = amdil_compile(&(AmdilJob){.inputs = &input, .input_count = 1});
    const char *error = strstr(result->log, "error: ");
    EXPECT((result->status == AMDIL_OK) == !error);
    printf("%.*s\n", error ? (int)strcspn(error, "\n") : -1, error ? error : "compiled");
    amdil_free_result(result);
}

int main(int argc, char **argv) {
    EXPECT(argc > 2);
    srand48(1);
    for (long i = 0; i < strtol(argv[1], NULL, 10); i++)
        compile_damaged(argv[2 + i % (argc - 2)]);
    return 0;
}
