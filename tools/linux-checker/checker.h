/* Linux's check of a submission, in the library that `tools/dev linux-checker` makes. */
#ifndef AMDIL_LINUX_CHECKER_H
#define AMDIL_LINUX_CHECKER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool is_cayman;
    uint32_t flags; /* RADEON_CS_*. */
    const uint32_t *words, *buffer_sizes;
    uint32_t word_count, buffer_count;
} LinuxSubmission;

/* Linux's reasons go to standard error. It is null unless the library is preloaded. */
__attribute__((weak, visibility("default"))) bool amdil_linux_accepts(const LinuxSubmission *given);

#endif
