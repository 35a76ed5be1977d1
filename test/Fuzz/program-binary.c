/* Fuzzes the loader of OpenCL program binaries. Seed it with objects. The input is tried as it is,
 * and then as the code of a binary with a right checksum, which the fuzzer could not guess. */
#include "OpenCL/binary.h"

#include <stdlib.h>

const cl_icd_dispatch dispatch_table;
static struct _cl_device_id device = {.limits.chip = &(AmdilChip){.name = "cypress"}};

static unsigned char *store(const Binary *binary) {
    unsigned char *stored = malloc(stored_size(binary));
    store_binary(binary, &device, stored);
    return stored;
}

/* What loads must store as something that loads again. */
static void load(const unsigned char *stored, size_t size) {
    Binary binary = {0}, again = {0};
    if (load_binary(&binary, &device, stored, size) == CL_SUCCESS) {
        unsigned char *copy = store(&binary);
        if (load_binary(&again, &device, copy, stored_size(&binary)) != CL_SUCCESS)
            abort();
        free(copy);
    }
    free_binary(&binary);
    free_binary(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    load(data, size);
    Binary wrapped = {.type = CL_PROGRAM_BINARY_TYPE_EXECUTABLE, .code = {(void *)data, size}};
    unsigned char *stored = store(&wrapped);
    load(stored, stored_size(&wrapped));
    free(stored);
    return 0;
}
