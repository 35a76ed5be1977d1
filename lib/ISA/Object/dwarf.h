/* An object's source lines as DWARF 4. */
#ifndef AMDIL_ISA_DWARF_H
#define AMDIL_ISA_DWARF_H

#include "ISA/object.h"

#define LINE_SECTION ".debug_line"

/* Tools find a line table only through a compilation unit, which the first two describe. */
typedef struct {
    AmdilBytes abbreviations, unit, lines;
} AmdilDwarf;

/* The object must have some lines. */
AmdilDwarf amdil_write_dwarf(Arena *arena, const AmdilObject *object);

/* Takes any bytes. The code runs without its lines, so a table that is damaged, or in a form that
 * amdil_write_dwarf does not use, only gives none. */
AmdilLines amdil_read_line_table(Arena *arena, const uint8_t *bytes, size_t size);

#endif
