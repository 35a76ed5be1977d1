/* What our ELF reader and writer agree on, beyond <elf.h>. */
#ifndef AMDIL_ISA_ELF_FORMAT_H
#define AMDIL_ISA_ELF_FORMAT_H

#include <elf.h>

#define CONFIG_SECTION ".AMDGPU.config"
#define NOTE_SECTION ".note.amdil"

enum { RELOCATION_ABS32 = 6 };

/* Mesa and our earlier readers divide the configuration among the symbols that they know, so a
 * further entry has a kind of symbol that they pass over. */
enum { FURTHER_ENTRY_SYMBOL = ELF32_ST_INFO(STB_LOCAL, STT_NOTYPE) };

#endif
