/* Whole files, for the commands. "-" is standard input or output. Both functions return null, or a
 * message that names the file. */
#ifndef AMDIL_SUPPORT_FILE_H
#define AMDIL_SUPPORT_FILE_H

#include "Support/arena.h"

/* A zero byte follows the data. A file of more than `limit` bytes is an error. */
const char *read_file(Arena *arena, const char *path, size_t limit, const void **data,
                      size_t *size);

/* A regular file is replaced all at once or not at all. A name for a file that is already open,
 * such as /dev/stdout or /dev/fd/3, adds to it. */
const char *write_file(Arena *arena, const char *path, const void *data, size_t size);

#endif
