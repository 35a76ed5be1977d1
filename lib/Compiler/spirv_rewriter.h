/* Replaces the SPIR-V instructions that compilers write and Khronos's translator crashes on. */
#ifndef AMDIL_COMPILER_SPIRV_REWRITER_H
#define AMDIL_COMPILER_SPIRV_REWRITER_H

#include "Support/spirv.h"

/* Needs a module that check_spirv takes. */
Spirv rewrite_for_translator(Arena *arena, Spirv module);

#endif
