/* Becomes the stock LLVM program TOOL, with ../lib/libLLVMAMDIL.so loaded into it. */
#include "arguments.h"
#include "catalyst.h"
#include "output.h"

#include "Support/encoding.h"

#include <err.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *find_prefix(void) {
    char *self = realpath("/proc/self/exe", NULL);
    if (!self)
        err(1, "cannot find this program's own path");
    return dirname(dirname(self));
}

static char *find_target(void) {
    char *target;
    if (asprintf(&target, "%s/lib/libLLVMAMDIL.so", find_prefix()) < 0)
        err(1, "cannot name the target");
    /* A tool that cannot load a plugin carries on without it. */
    if (access(target, R_OK) != 0)
        err(1, "%s", target);
    return target;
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

/* Refuses text that is not UTF-8, whose encoding LLVM's error would not name. */
static bool skip_byte_order_mark(int file, const char *name) {
    static const char mark[] = "\xef\xbb\xbf";
    char start[4] = "";
    ssize_t size = lseek(file, 0, SEEK_CUR) == 0 ? pread(file, start, sizeof start, 0) : 0;
    if (size > 0 && wide_encoding(start, size))
        errx(1, "error: %s " WIDE_TEXT_ERROR, name, wide_encoding(start, size));
    return memcmp(start, mark, strlen(mark)) == 0 && lseek(file, sizeof mark - 1, SEEK_SET) > 0;
}

/* LLVM's IR parser rejects a byte-order mark, so it gets what follows one as standard input. Its
 * parser of MIR needs no help, but does need the file's suffix. */
static void hide_byte_order_mark(char **input) {
    struct stat status;
    if (!input) {
        skip_byte_order_mark(STDIN_FILENO, "<stdin>");
    } else if (fnmatch("*.mir", *input, 0) != 0 && stat(*input, &status) == 0 &&
               S_ISREG(status.st_mode)) {
        int file = open(*input, O_RDONLY | O_CLOEXEC);
        if (file >= 0 && skip_byte_order_mark(file, *input) && dup2(file, STDIN_FILENO) >= 0)
            *input = "-";
    }
}

static bool tool_is(const char *name) {
    return strcmp(strrchr(TOOL, '/') + 1, name) == 0;
}

int main(int argc, char **argv) {
    if (argc == 0)
        return 1;
    char *target = find_target();
    if (tool_is("llvm-objdump"))
        convert_catalyst_files(argv, find_prefix());
    char *chosen_output = tool_is("llc") ? default_output_of_llc(argv) : NULL;
    if (chosen_output)
        argv = with_option(argv, "-o", chosen_output);
    if (tool_is("llc") || tool_is("opt")) {
        hide_byte_order_mark(find_input(argv));
        argv = with_option(argv, "-load", target);
    } else {
        preload(target);
    }
    /* An object's header names upstream's R600 target, which has no disassembler. */
    if (tool_is("llvm-objdump"))
        argv = with_option(argv, "--triple", "amdil");
    protect_output(argv);
    execv(TOOL, argv);
    err(1, "%s", TOOL);
}
