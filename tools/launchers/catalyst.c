/* llvm-objdump reads ELF for itself, and would take the nested file for instructions. */
#include "catalyst.h"

#include <elf.h>
#include <err.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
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

static char *convert(char *path, const char *prefix) {
    char *compiler, *converted;
    int object = memfd_create("object", 0), status;
    pid_t child;
    posix_spawn_file_actions_t actions;
    if (object < 0 || asprintf(&compiler, "%s/bin/amdil-cc", prefix) < 0 ||
        asprintf(&converted, "/proc/self/fd/%d", object) < 0)
        err(1, "%s", path);
    char *command[] = {compiler, "-x", "object", path, "-o", "-", NULL};
    if (posix_spawn_file_actions_init(&actions) ||
        posix_spawn_file_actions_adddup2(&actions, object, STDOUT_FILENO) ||
        posix_spawn(&child, compiler, &actions, NULL, command, environ) ||
        waitpid(child, &status, 0) < 0)
        errx(1, "cannot run %s", compiler);
    if (status)
        exit(1);
    return converted;
}

void convert_catalyst_files(char **argv, const char *prefix) {
    for (char **word = argv + 1; *word; word++)
        if (**word != '-' && names_catalyst_file(*word))
            *word = convert(*word, prefix);
}
