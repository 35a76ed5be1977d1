/* The state that the parts of the assembler share. */
#ifndef AMDIL_ISA_ASSEMBLER_H
#define AMDIL_ISA_ASSEMBLER_H

#include "ISA/Assemble/parser.h"
#include "ISA/group.h"
#include "ISA/object.h"

typedef enum { IN_CF_PROGRAM, IN_ALU_CLAUSE, IN_FETCH_CLAUSE } Context;

typedef struct {
    const char *at;
    Context context; /* Other than IN_CF_PROGRAM, the label heads a clause. */
    uint32_t address, slots;
} Label;

/* A CF instruction, which is packed once its label is known. */
typedef struct {
    ParsedCf parsed;
    const char *at;
} PendingCf;

/* The ALU group being read, which is packed once it is whole. */
typedef struct {
    ParsedAlu members[AMDIL_SLOT_COUNT];
    const char *at[AMDIL_SLOT_COUNT];
    uint32_t length;
    uint32_t literals_due, literal_room; /* Of the group before, in words. */
} PendingGroup;

/* The code of the entry being read. */
typedef struct {
    uint32_t start; /* In .text. */
    Context context;
    uint32_t clause; /* The label of the open clause. */
    AmdilNames label_indices;
    VECTOR(Label) labels;
    VECTOR(PendingCf) cfs;
    VECTOR(const char *) sources; /* The statement at each address, for errors. */
    PendingGroup group;
} Code;

/* What the directives of the entry being read have said. */
typedef struct {
    bool is_unchecked, has_config;
    VECTOR(AmdilConfigWord) config;
    AmdilResources resources;
    bool has_gprs, has_stack, has_lds;
    bool stage_follows_exports; /* Unless a directive shows it to be a kernel. */

    const char *further_at; /* Null in a first entry. */
    AmdilFurtherEntry further;
    VECTOR(AmdilStep) steps;

    const char *description_at; /* Null if there is none. */
    AmdilKernel description;
    VECTOR(AmdilArg) args;
    VECTOR(uint32_t) samplers;
    VECTOR(const char *) printf_strings;
} Header;

typedef enum { OUTSIDE_SYMBOLS, IN_ENTRY, IN_DATA } Scope;

typedef struct {
    Parser parser;
    Arena *arena;
    AmdilAssemblyOptions options;
    AmdilObject *object;
    AmdilNames symbols;
    VECTOR(const char *) relocation_sources;

    bool is_amd_dump;
    Scope scope;
    const char *symbol_at;
    Code code;
    Header header;
} Assembler;

/* Adds `size` zeros to .text, within the limit on its size, and returns the first. */
uint8_t *amdil_grow_text(Assembler *a, uint64_t size, const char *at);
/* What follows a .loc. */
AmdilSourceLine amdil_parse_source_line(Assembler *a, const char *at);

/* code.c: the labels, clauses and instructions of an entry. */
void amdil_define_label(Assembler *a, const char *name, const char *at);
/* Takes a clause's heading, a line of literals or an instruction. */
void amdil_assemble_code_statement(Assembler *a);
void amdil_assemble_raw(Assembler *a, const char *at);
void amdil_close_clause(Assembler *a);
void amdil_finish_code(Assembler *a);
/* Each appends to the entry. The group's literal sources have their channels. */
void amdil_emit_cf(Assembler *a, ParsedCf parsed, const char *at);
void amdil_emit_fetch(Assembler *a, const AmdilFetch *fetch, const char *at);
void amdil_emit_group(Assembler *a, const PendingGroup *pending, const AmdilLiterals *literals);
void amdil_require_alu_clause_fits(Assembler *a, uint32_t slots, const char *at);

/* amd_program.c: takes a whole program in AMD's syntax. A bare one has no .kernel before it. */
void amdil_assemble_amd_program(Assembler *a, bool is_bare);

/* amd_dump.c: the lines that AMD's tools write around a program. */
bool amdil_is_amd_dump(const char *text);
/* False, and takes nothing, if the next line is none of them. */
bool amdil_read_dump_line(Assembler *a);

/* header.c: an entry's configuration and description. */
/* False if `directive` is none of theirs. */
bool amdil_assemble_header_directive(Assembler *a, const char *directive, const char *at);
void amdil_finish_header(Assembler *a, AmdilEntry *entry);

#endif
