/* Runs upstream's llc. It crashes on many programs and never ends on some, so it gets a process of
 * its own, with limits. */
#include "upstream.h"
#include "Support/process.h"

#include <stdlib.h>
#include <sys/param.h>

bool run_upstream_llc(const void *bitcode, size_t size, const char *cpu, Bytes *object, FILE *log) {
    const char *const command[] = {
        AMDIL_UPSTREAM_LLC,       "-march=r600", "-mcpu", cpu, "-filetype=obj",
        "-disable-symbolication", NULL};
    Bytes messages;
    bool compiled = run_filter(command, bitcode, size, object, &messages);
    if (messages.size)
        fputs(messages.data, log);
    free(messages.data);
    if (!compiled)
        fputs("error: upstream's llc -march=r600 did not compile the program\n", log);
    return compiled;
}

/* Upstream gives a 3-element vector the room of 4; Mesa's ABI, which is ours, does not. */
void use_upstream_layout(AmdilKernel *kernel, AmdilArg *args) {
    uint32_t end = 0;
    for (uint32_t i = 0; i < kernel->arg_count; i++) {
        uint32_t alignment = args[i].kind == AMDIL_ARG_VALUE ? MAX(args[i].alignment, 1) : 4;
        uint32_t start = roundup(end, alignment);
        args[i].offset = AMDIL_CB_ARGUMENTS + start;
        end = start + roundup(args[i].size, alignment);
    }
    kernel->grid_offset = AMDIL_CB_ARGUMENTS + roundup(end, 4);
}
