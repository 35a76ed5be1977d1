/* Tells Catalyst's OpenCL binaries and CAL's images from other files. */
#ifndef AMDIL_ISA_CATALYST_FILE_H
#define AMDIL_ISA_CATALYST_FILE_H

#include <elf.h>
#include <stdbool.h>
#include <string.h>

/* An OpenCL binary's ELF machine is the first plus CAL's number for the chip. */
enum { CAL_MACHINE = 125, CATALYST_FIRST_MACHINE = 1001, CATALYST_MACHINES = 64 };

static inline bool amdil_is_from_catalyst(const void *bytes, size_t size) {
    Elf32_Ehdr header;
    if (size < sizeof header || memcmp(bytes, ELFMAG, SELFMAG) != 0)
        return false;
    memcpy(&header, bytes, sizeof header);
    return header.e_machine == CAL_MACHINE ||
           (unsigned)header.e_machine - CATALYST_FIRST_MACHINE < CATALYST_MACHINES;
}

#endif
