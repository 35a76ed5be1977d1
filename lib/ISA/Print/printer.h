/* The state that the parts of the disassembler share, and its text output. */
#ifndef AMDIL_ISA_PRINTER_H
#define AMDIL_ISA_PRINTER_H

#include "ISA/bytes.h"
#include "ISA/object.h"

typedef struct {
    Arena *arena;
    const AmdilChip *chip;
    AmdilBytes text;
    AmdilStyle style;
    AmdilListing *listing;   /* Null unless one is wanted. */
    const AmdilLines *lines; /* Null for code outside an object. */
    uint32_t entry_offset;
    AmdilSourceLine source; /* As the last .loc gave it. */
} Printer;

static inline void put(Printer *p, const char *text) {
    append_bytes(p->arena, &p->text, text, strlen(text));
}

static inline void put_char(Printer *p, char c) {
    *extend(p->arena, &p->text, 1) = c;
}

void amdil_put_number(Printer *p, const char *prefix, int64_t value);
/* With at least `digits` digits after the 0x. */
void amdil_put_hex(Printer *p, const char *prefix, uint32_t value, unsigned digits);
/* As in (0x40C00000, 6.0f). */
void amdil_put_amd_literal(Printer *p, uint32_t bits);
/* As an integer, and then as a float in parentheses. */
void amdil_put_literal(Printer *p, uint32_t bits);
void amdil_put_string(Printer *p, const char *text);
/* Quoted unless it is plain. */
void amdil_put_name(Printer *p, const char *name);
/* The .loc for the instruction at an address of the entry, if its line is a new one. */
void amdil_put_source_line(Printer *p, uint32_t address);
/* Ends the line that stands for these slots. */
void amdil_end_code_line(Printer *p, const uint8_t *bytes, uint32_t slots);

enum {
    PRINT_BANK_SWIZZLE = 1 << 0,     /* Even the default one. */
    PRINT_LITERAL_VALUES = 1 << 1,   /* In place of literal.x and the like. */
    PRINT_CLAUSE_AS_FIELDS = 1 << 2, /* For a clause that has no heading to refer to. */
};

/* Each prints one instruction, without indentation or a line end. */
void amdil_print_alu(Printer *p, const AmdilAlu *alu, unsigned options);
void amdil_print_fetch(Printer *p, const AmdilFetch *fetch);
void amdil_print_cf(Printer *p, const AmdilCf *cf, unsigned options);

/* Prints the `size` bytes from an entry point, a multiple of 8. */
void amdil_print_code(Printer *p, const uint8_t *code, uint32_t size);
/* How many of those slots are the CF program. */
uint32_t amdil_count_cf(Printer *p, const uint8_t *code, uint32_t size);

/* CB1:16-48, or as AMD has it, 16-47. Returns the lock that this spells. */
AmdilKcacheLock amdil_print_locked_range(Printer *p, const AmdilKcacheLock *lock, bool names_last);

/* The same in AMD's syntax, where PV and PS carry the number of the group before. */
void amdil_print_amd_alu(Printer *p, const AmdilAlu *group, uint32_t index, uint32_t number,
                         unsigned options);
void amdil_print_amd_fetch(Printer *p, const AmdilFetch *fetch);
void amdil_print_amd_cf(Printer *p, const AmdilCf *cf);
/* Returns how many bytes it has printed: none if that syntax would lose a bit. A listing must hold
 * our own lines for the code, and gets these in their places. */
uint32_t amdil_print_amd_code(Printer *p, const uint8_t *code, uint32_t size);

#endif
