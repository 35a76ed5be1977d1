/* Runs one function of amdil/isa.h on each file, and prints each result or error.
 *
 * Usage: test-isa-api assemble|disassemble[-amd]|verify FILE... */
#include "amdil/isa.h"

#include <err.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    static char input[1 << 22];
    if (argc < 3)
        errx(2, "usage: test-isa-api assemble|disassemble[-amd]|verify FILE...");
    for (int i = 2; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        if (!file)
            err(2, "%s", argv[i]);
        size_t size = fread(input, 1, sizeof input, file);
        fclose(file);

        AmdilIsaOptions options = {.file_name = basename(argv[i]),
                                   .amd_syntax = strcmp(argv[1], "disassemble-amd") == 0};
        AmdilIsaResult result;
        if (strcmp(argv[1], "assemble") == 0)
            result = amdil_assemble(input, size, options);
        else if (strcmp(argv[1], "verify") == 0)
            result = amdil_verify(input, size, options);
        else
            result = amdil_disassemble(input, size, options);
        if (result.error)
            puts(result.error);
        else
            fwrite(result.data, 1, result.size, stdout);
        amdil_free_isa_result(&result);
    }
    return 0;
}
