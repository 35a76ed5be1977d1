/* Becomes the stock LLVM program TOOL, with ../lib/libLLVMAMDIL.so loaded into it. */
#include "output.h"

#include <err.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *find_target(void) {
    char *self = realpath("/proc/self/exe", NULL);
    char *target;
    if (!self || asprintf(&target, "%s/lib/libLLVMAMDIL.so", dirname(dirname(self))) < 0)
        err(1, "cannot find this program's own path");
    /* A tool that cannot load a plugin carries on without it. */
    if (access(target, R_OK) != 0)
        err(1, "%s", target);
    return target;
}

/* The option comes first, so that the user's own can depend on it or replace it. */
static char **with_option(int argc, char **argv, char *name, char *value) {
    char **arguments = calloc((size_t)argc + 3, sizeof *arguments);
    if (!arguments)
        err(1, "cannot copy the arguments");
    arguments[0] = argv[0];
    arguments[1] = name;
    arguments[2] = value;
    memcpy(arguments + 3, argv + 1, ((size_t)argc - 1) * sizeof *argv);
    return arguments;
}

/* LD_PRELOAD cannot hold a path with a space or a colon, so it names an open descriptor. */
static void preload(const char *target) {
    const char *others = getenv("LD_PRELOAD");
    int descriptor = open(target, O_RDONLY);
    char *list;
    if (descriptor < 0 ||
        asprintf(&list, "%s /proc/self/fd/%d", others ? others : "", descriptor) < 0 ||
        setenv("LD_PRELOAD", list, 1) != 0)
        err(1, "%s", target);
}

int main(int argc, char **argv) {
    char *target = find_target();
    const char *name = strrchr(TOOL, '/') + 1;
    if (strcmp(name, "llc") == 0 || strcmp(name, "opt") == 0)
        argv = with_option(argc, argv, "-load", target);
    else
        preload(target);
    /* An object's header names upstream's R600 target, which has no disassembler. */
    if (strcmp(name, "llvm-objdump") == 0)
        argv = with_option(argc, argv, "--triple", "amdil");
    protect_output(argv);
    execv(TOOL, argv);
    err(1, "%s", TOOL);
}
