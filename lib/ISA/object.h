/* An object in memory, and its two stored forms: ELF and assembly text. */
#ifndef AMDIL_ISA_OBJECT_H
#define AMDIL_ISA_OBJECT_H

#include "ISA/lines.h"
#include "ISA/program.h"
#include "ISA/steps.h"
#include "amdil/kernel.h"

/* The registers that configuration words set. */
enum {
    AMDIL_CONFIG_RESOURCES_COMPUTE = 0x288D4,
    AMDIL_CONFIG_RESOURCES_PIXEL = 0x28844,
    AMDIL_CONFIG_RESOURCES_VERTEX = 0x28860,
    AMDIL_CONFIG_RESOURCES_GEOMETRY = 0x28878,
    AMDIL_CONFIG_R600_RESOURCES_PIXEL = 0x28850, /* These two before Evergreen. */
    AMDIL_CONFIG_R600_RESOURCES_VERTEX = 0x28868,
    AMDIL_CONFIG_SHADER_CONTROL = 0x2880C,
    AMDIL_CONFIG_LDS_DWORDS = 0x288E8,
};

/* A RESOURCES word is the GPR count, and the stack size shifted. */
enum { AMDIL_CONFIG_STACK_SHIFT = 8, AMDIL_CONFIG_KILL_ENABLE = 1 << 6 };

typedef struct {
    uint32_t reg, value;
} AmdilConfigWord;

/* What sets a further entry of a kernel apart from its first. The rest of the description holds. */
typedef struct {
    uint32_t when; /* AMDIL_WHEN_*. */
    uint32_t max_group_size, scratch_bytes, needs;
    uint32_t written_args;  /* A bit for each of the first 32. The others count as written. */
    uint32_t strides;       /* A bit for each dword of constant buffer 0 that is one. */
    const AmdilStep *steps; /* Of its preamble. */
    uint32_t step_count;
} AmdilFurtherEntry;

/* A kernel or a shader, or a further entry, which follows the other entries of its kernel. */
typedef struct {
    const char *name;
    uint32_t offset, size; /* In .text. */
    const AmdilConfigWord *config;
    uint32_t config_count;
    const AmdilKernel *description;   /* Of a kernel's first entry, except in upstream's objects. */
    const AmdilFurtherEntry *further; /* Of its others. */
    bool is_local;                    /* Only in upstream's objects. */
    const char *obstacle; /* Why code of AMD's compiler has no description. It is not stored. */
} AmdilEntry;

/* Constant data in .text. */
typedef struct {
    const char *name;
    uint32_t offset, size;
    bool is_global; /* Only in upstream's objects. */
} AmdilData;

/* As a relocation's symbol, this is offset 0. */
#define AMDIL_TEXT_SECTION ".text"

/* The dword at `offset` wants a symbol's offset added. Only in upstream's objects. */
typedef struct {
    uint32_t offset;
    const char *symbol;
} AmdilRelocation;

/* Entries and data are each in address order, and nothing overlaps. */
typedef struct {
    const AmdilChip *chip;
    AmdilBytes text;
    VECTOR(AmdilEntry) entries;
    VECTOR(AmdilData) data;
    VECTOR(AmdilRelocation) relocations;
    AmdilLines lines;
    /* It lacks the mark that its code follows AMD's manuals: it is upstream's, or ours of 0.2.0 or
     * earlier. */
    bool is_unmarked;
    bool runs_in_parts; /* A driver may split its kernels' launches (docs/abi.md). */
} AmdilObject;

/* Encodes `program` at the next entry point and appends `entry`, with its offset and size set. */
const char *amdil_add_entry(Arena *arena, AmdilObject *object, AmdilEntry entry,
                            const AmdilProgram *program);

const AmdilEntry *amdil_find_entry(const AmdilObject *object, const char *name);

/* The kernel's entry after this one, or null. */
const AmdilEntry *amdil_next_entry(const AmdilObject *object, const AmdilEntry *entry);
/* The largest work-group that some entry of the kernel takes. */
uint32_t amdil_largest_group(const AmdilObject *object, const AmdilEntry *first);
/* The description of a kernel as it holds for one of its entries. */
AmdilKernel amdil_describe_entry(const AmdilEntry *first, const AmdilEntry *entry);

/* What an entry's configuration words allocate. */
typedef struct {
    uint32_t gpr_count, stack_size, lds_dwords;
} AmdilResources;

AmdilResources amdil_entry_resources(const AmdilEntry *entry);

/* The configuration of a compute kernel, in upstream's order. */
enum { AMDIL_KERNEL_CONFIG_WORDS = 3 };
void amdil_kernel_config(AmdilResources resources,
                         AmdilConfigWord config[AMDIL_KERNEL_CONFIG_WORDS]);

/* Divides the words of a whole object among its first entries: at each RESOURCES word if there is
 * one for each, since shaders have fewer words than kernels, and otherwise equally, as Mesa does.
 */
bool amdil_share_config(AmdilObject *object, const AmdilConfigWord *words, uint32_t count);

/* Applies the relocations to .text and drops them. Mesa does not; upstream's tables need it. */
const char *amdil_apply_relocations(Arena *arena, AmdilObject *object);

bool amdil_is_elf(const void *bytes, size_t size);
/* Takes any bytes; `object` does not point into them afterwards. */
const char *amdil_read_elf(Arena *arena, const void *bytes, size_t size, AmdilObject *object);
AmdilBytes amdil_write_elf(Arena *arena, const AmdilObject *object);

/* Assembly that keeps every bit. A zero follows the last byte. */
AmdilBytes amdil_print_object(Arena *arena, const AmdilObject *object);

typedef struct {
    bool shows_encoding;  /* Each instruction's bytes follow it, in a comment. */
    bool uses_amd_syntax; /* But ours for an entry that AMD's cannot spell. */
} AmdilStyle;

AmdilBytes amdil_print_object_as(Arena *arena, const AmdilObject *object, AmdilStyle style);

/* The assembly for some bytes of a program, with no label or indentation. */
typedef struct {
    uint32_t offset, size;
    const char *text;
    const char *heading; /* Of the clause that starts here, or null. */
} AmdilListingLine;

typedef VECTOR(AmdilListingLine) AmdilListing;

/* Lines that cover every whole 8 bytes from the entry point `code`, in order. */
AmdilListing amdil_list_program(Arena *arena, const AmdilChip *chip, const uint8_t *code,
                                uint32_t size, AmdilStyle style);
/* The line that covers the byte at `offset`, or null. */
AmdilListingLine *amdil_find_listed(const AmdilListing *listing, uint64_t offset);

enum { AMDIL_MAX_ASSEMBLY_BYTES = 512 << 20, AMDIL_MAX_TEXT_BYTES = 64 << 20 };

typedef struct {
    size_t offset; /* In the text. */
    const char *cause;
} AmdilErrorPlace;

typedef struct {
    const char *file_name; /* For messages. */
    const AmdilChip *chip; /* Null leaves it to the text's .cpu directive, or else cypress. */
    bool skip_verifier;
    AmdilErrorPlace *error_place; /* If not null, receives an error's parts. */
} AmdilAssemblyOptions;

/* An error is "FILE:LINE:COLUMN: error: ...", then the line and a caret. Breaking a hardware limit
 * is an error too, unless the options or the text's .unchecked directive say otherwise. */
const char *amdil_parse_object(Arena *arena, const char *text, size_t size,
                               AmdilAssemblyOptions options, AmdilObject *object);

#endif
