/* What comes before the code in a program binary (docs/opencl.md). */
#ifndef AMDIL_DRIVER_BINARY_HEADER_H
#define AMDIL_DRIVER_BINARY_HEADER_H

#include "amdil/instructions.h"

#include <stdio.h>
#include <zlib.h>

enum { BINARY_VERSION = 1 };

/* Little endian, like the device. The code and then upstream's object follow it. */
typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t type;
    char cpu[16];
    uint32_t code_size, upstream_size;
    uint32_t checksum; /* A damaged binary might otherwise load, and compute something else. */
} BinaryHeader;

static inline BinaryHeader binary_header(uint32_t type, const AmdilChip *chip, size_t code_size,
                                         size_t upstream_size, const void *body) {
    BinaryHeader header = {"AMDILCL", BINARY_VERSION, type, "", code_size, upstream_size, 0};
    snprintf(header.cpu, sizeof header.cpu, "%s", chip->name);
    header.checksum =
        crc32_z(crc32_z(0, (const Bytef *)&header, sizeof header), body, code_size + upstream_size);
    return header;
}

#endif
