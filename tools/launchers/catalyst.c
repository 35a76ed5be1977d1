/* llvm-objdump reads ELF for itself, and would take the nested file for instructions. */
#include "catalyst.h"
#include "arguments.h"

#include <elf.h>
#include <err.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "ISA/Object/catalyst_file.h"

static bool names_catalyst_file(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    Elf32_Ehdr header;
    int file = open(path, O_RDONLY);
    if (file < 0)
        return false;
    bool is_whole = read(file, &header, sizeof header) == sizeof header;
    close(file);
    return is_whole && amdil_is_from_catalyst(&header, sizeof header);
}

static char *convert(char *path, const char *chip, const char *prefix) {
    char *compiler, *converted, *cpu = NULL;
    int object = memfd_create("object", 0), status;
    pid_t child;
    posix_spawn_file_actions_t actions;
    if (object < 0 || asprintf(&compiler, "%s/bin/amdil-cc", prefix) < 0 ||
        (chip && asprintf(&cpu, "-mcpu=%s", chip) < 0) ||
        asprintf(&converted, "/proc/self/fd/%d", object) < 0)
        err(1, "%s", path);
    char *command[] = {compiler, "-x", "object", path, "-o", "-", cpu, NULL};
    if (posix_spawn_file_actions_init(&actions) ||
        posix_spawn_file_actions_adddup2(&actions, object, STDOUT_FILENO) ||
        posix_spawn(&child, compiler, &actions, NULL, command, environ) ||
        waitpid(child, &status, 0) < 0)
        errx(1, "cannot run %s", compiler);
    if (status)
        exit(1);
    return converted;
}

/* Other options, such as -h and -t, ask about the file as it is. */
static bool disassembles(char **argv) {
    for (char **word = argv + 1; *word; word++)
        if (fnmatch("--disassemble*", *word, 0) == 0 || strcmp(*word, "--source") == 0 ||
            ((*word)[0] == '-' && (*word)[1] != '-' && strpbrk(*word, "dDS")))
            return true;
    return false;
}

void convert_catalyst_files(char **argv, const char *prefix) {
    if (!disassembles(argv))
        return;
    int start;
    char **chip = find_option(argv, "-mcpu", &start);
    for (char **word = argv + 1; *word; word++)
        if (**word != '-' && names_catalyst_file(*word))
            *word = convert(*word, chip ? *chip + start : NULL, prefix);
}
