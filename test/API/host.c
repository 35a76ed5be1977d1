#include "host.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

const AmdilResult *compile_source(const char *source, const char *options) {
    AmdilFile file = {"k.cl", source, strlen(source), AMDIL_LANGUAGE_OPENCL_C};
    return amdil_compile(&(AmdilJob){.inputs = &file, .input_count = 1, .options = options});
}

void expect_end(const char *source, const char *options, AmdilStatus status, const char *in_log) {
    const AmdilResult *result = compile_source(source, options);
    if (result->status != status || !strstr(result->log, in_log))
        errx(1, "%s\ngave status %d and '%s'", source, result->status, result->log);
    amdil_free_result(result);
}

void expect_object(void) {
    expect_end(TINY, NULL, AMDIL_OK, "");
}

long status_of(pid_t process, const char *label) {
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", process);
    FILE *file = fopen(line, "re");
    long value = -1;
    while (file && value < 0 && fgets(line, sizeof line, file))
        if (strncmp(line, label, strlen(label)) == 0)
            value = strtol(line + strlen(label), NULL, 10);
    if (file)
        fclose(file);
    return value;
}

Children children_of(pid_t parent) {
    Children children = {0};
    DIR *all = opendir("/proc");
    EXPECT(all);
    for (const struct dirent *entry; (entry = readdir(all));) {
        pid_t process = strtol(entry->d_name, NULL, 10);
        if (process > 0 && status_of(process, "PPid:") == parent) {
            EXPECT(children.count < sizeof children.items / sizeof *children.items);
            children.items[children.count++] = process;
        }
    }
    closedir(all);
    return children;
}

pid_t only_child(void) {
    Children children = children_of(getpid());
    EXPECT(children.count == 1);
    return children.items[0];
}

unsigned count_entries(const char *format, pid_t process) {
    char path[64];
    snprintf(path, sizeof path, format, process);
    DIR *folder = opendir(path);
    EXPECT(folder);
    unsigned count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

pthread_t start_thread(void *(*run)(void *), void *argument) {
    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, run, argument) == 0);
    return thread;
}

pid_t start_case(void (*run)(void)) {
    pid_t process = fork();
    EXPECT(process >= 0);
    if (process == 0) {
        run();
        exit(0);
    }
    return process;
}

void expect_success(pid_t process) {
    int status;
    EXPECT(waitpid(process, &status, 0) == process && status == 0);
}
