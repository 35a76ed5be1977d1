/* The types and helpers of Launch/commands.h, which is generated from td/Commands.td. It names each
 * register (REG_SQ_LDS_ALLOC), packet (PACKET_CP_DMA), field (SQ_LDS_ALLOC_SIZE) and value. */
#ifndef AMDIL_LAUNCH_COMMAND_FIELDS_H
#define AMDIL_LAUNCH_COMMAND_FIELDS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    TYPE_PADDING = 2, /* These two are values of HEADER_TYPE. */
    TYPE_PACKET = 3,
    /* A relocation names a buffer by the word of its entry in the list. */
    WORDS_PER_RELOCATION = 4,
    MAX_SHADER_ENGINES = 2,
    ATI_VENDOR_ID = 0x1002,
    /* The units in which registers count. */
    TILE_SIDE = 8,
    GPR_UNIT = 8,
    CAYMAN_LDS_UNIT_BYTES = 32 * 4,
};

typedef struct {
    uint8_t word, low, width;
} CommandField;

static inline uint32_t field_mask(CommandField field) {
    return UINT32_MAX >> (32 - field.width) << field.low;
}

/* These two work on the word that holds the field, and the next two on all of a layout's words. */

static inline uint32_t field_of(uint32_t word, CommandField field) {
    return (word & field_mask(field)) >> field.low;
}

static inline uint32_t in_field(CommandField field, uint32_t value) {
    return value << field.low & field_mask(field);
}

static inline uint32_t read_field(const uint32_t *words, CommandField field) {
    return field_of(words[field.word], field);
}

static inline void write_field(uint32_t *words, CommandField field, uint32_t value) {
    words[field.word] = (words[field.word] & ~field_mask(field)) | in_field(field, value);
}

/* The field that is `count` places after `first`, among like ones for X, Y and so on. */
static inline CommandField later_field(CommandField first, unsigned count) {
    return (CommandField){first.word, first.low + count * first.width, first.width};
}

/* Lists of choices and of fields end with a null name. */
typedef struct {
    const char *name;
    uint32_t value;
} ChoiceInfo;

typedef struct {
    const char *name;
    CommandField field;
    const ChoiceInfo *choices;
} FieldInfo;

typedef struct {
    const char *name;
    uint32_t words; /* 0 if they vary. */
    const FieldInfo *fields;
} LayoutInfo;

typedef struct {
    LayoutInfo layout;
    uint32_t address, count, stride;
    bool is_relocated;
} RegisterInfo;

typedef struct {
    LayoutInfo layout;
    uint32_t opcode;
    uint32_t first, end; /* The registers that it can set; zeros if it sets none. */
} PacketInfo;

typedef struct {
    const char *chip;
    uint32_t pci_id;
    uint32_t shader_engines, backends, tile_pipes;
} Board;

typedef struct {
    const char *chip;
    uint32_t first, last;
} PciRange;

typedef struct {
    uint32_t address, count;
    uint32_t families; /* A bit for each AmdilFamily. */
    const uint32_t *values;
} Preset;

/* Each gives null if there is none. */
const RegisterInfo *amdil_find_register(uint32_t address);
const PacketInfo *amdil_find_packet(uint32_t opcode);
const Board *amdil_find_board(const char *chip);

/* The address of one of the 12 colour buffers' registers, given the first one's: REG_CB_COLOR_BASE
 * to REG_CB_COLOR_DIM. */
uint32_t amdil_color_register(uint32_t first, unsigned buffer);

#endif
