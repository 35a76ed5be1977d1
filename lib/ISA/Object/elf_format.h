/* What our ELF reader and writer agree on, beyond <elf.h>. */
#ifndef AMDIL_ISA_ELF_FORMAT_H
#define AMDIL_ISA_ELF_FORMAT_H

#include <elf.h>

#define CONFIG_SECTION ".AMDGPU.config"
#define NOTE_SECTION ".note.amdil"

enum { RELOCATION_ABS32 = 6 };

#endif
