/* The chips, and their instructions as plain structs, with the conversion to and from bits.
 *
 * Operations have the same number in every family (amdil/opcodes.h), in the order of their names.
 * In each struct, zero is the usual value of a member. td/Formats.td says which members each format
 * has. */
#ifndef AMDIL_INSTRUCTIONS_H
#define AMDIL_INSTRUCTIONS_H

#include "amdil/opcodes.h"

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/*===--- Chips ---===*/

typedef struct {
    const char *name;
    AmdilFamily family;
    uint32_t elf_flags;
    uint32_t wave_size;
    uint32_t stack_entry_size; /* The stack elements that a loop takes. */
    uint32_t simd_count;
    uint32_t lds_bytes;
    uint32_t max_fetches; /* In one clause. */
    uint32_t errata;      /* AMDIL_ERRATUM_*. */
    bool has_vertex_cache, has_fp64, has_fma;
    bool has_scatter; /* MEM_EXPORT. */
    /* What wavefronts share: the GPRs of each lane of a SIMD, less the clause temporaries, and the
     * control-flow stack, in the units of STACK_SIZE. */
    uint32_t gpr_pool, stack_entries;
} AmdilChip;

extern const AmdilChip amdil_chips[AMDIL_CHIP_COUNT];

/* Both give null if there is no such chip. */
const AmdilChip *amdil_find_chip(const char *name);
const AmdilChip *amdil_find_chip_by_flags(uint32_t elf_flags);
/* Cypress. */
const AmdilChip *amdil_default_chip(void);

enum {
    AMDIL_GPR_COUNT = 128,
    AMDIL_FIRST_CLAUSE_TEMPORARY = 124,
    /* An instruction with three sources has no write mask. It names this GPR instead, or in slot t
     * the one below, and the write is dropped unless the program has that many. */
    AMDIL_DISCARDED_GPR = 123,
    AMDIL_MAX_ALU_CLAUSE_SLOTS = 128, /* Of 8 bytes: an instruction, or two literals. */
    AMDIL_MAX_GROUP_LITERALS = 4,
    AMDIL_KCACHE_LOCKS = 4, /* The last two need Evergreen. */
    AMDIL_KCACHE_LINE_SIZE = 16,
    AMDIL_KCACHE_LOCK_SIZE = 32,
    AMDIL_PARAMETER_COUNT = 32,
    AMDIL_CONSTANT_FILE_SIZE = 256,
    AMDIL_ENTRY_ALIGNMENT = 256,
    AMDIL_RESOURCE_COUNT = 176, /* That a stage can fetch from. */
    AMDIL_SAMPLER_COUNT = 18,
};

/*===--- Operations ---===*/

typedef struct {
    const char *name;                  /* As in the enumerator. */
    const char *spelling;              /* In assembly. */
    int16_t codes[AMDIL_FAMILY_COUNT]; /* Negative where the family lacks it. */
    uint16_t flags;                    /* AmdilAluFlag or AmdilCfFlag bits. */
    uint8_t format;                    /* AmdilFormat. */
    uint8_t source_count;              /* ALU only. */
    uint8_t slots[AMDIL_FAMILY_COUNT]; /* AmdilSlots; ALU only. */
} AmdilOpInfo;

extern const AmdilOpInfo amdil_alu_ops[AMDIL_ALU_OP_COUNT];
extern const AmdilOpInfo amdil_fetch_ops[AMDIL_FETCH_OP_COUNT];
extern const AmdilOpInfo amdil_cf_ops[AMDIL_CF_OP_COUNT];

/* Where a compiler may put `op` on this chip: the family's slots, less what the chip lacks
 * (doubles, FMA). */
AmdilSlots amdil_alu_slots(const AmdilChip *chip, AmdilAluOp op);

/*===--- ALU instructions ---===*/

enum { AMDIL_SLOT_X, AMDIL_SLOT_Y, AMDIL_SLOT_Z, AMDIL_SLOT_W, AMDIL_SLOT_T, AMDIL_SLOT_COUNT };

/* Ranges of source selects. Those below 128 are GPRs, and AmdilSource names the single ones. */
enum {
    AMDIL_SRC_KCACHE0 = 128,
    AMDIL_SRC_KCACHE1 = 160,
    AMDIL_SRC_KCACHE2 = 256,
    AMDIL_SRC_KCACHE3 = 288,
    AMDIL_SRC_PARAMETER = 448,     /* Interpolation parameters, from Evergreen on. */
    AMDIL_SRC_CONSTANT_FILE = 256, /* Before Evergreen. */
};

/* The select of the first constant of a lock. */
static inline unsigned amdil_kcache_select(unsigned lock) {
    return (lock < 2 ? AMDIL_SRC_KCACHE0 : AMDIL_SRC_KCACHE2) + (lock % 2 * AMDIL_KCACHE_LOCK_SIZE);
}

/* The lock that a select reads, or -1. The constant within it is select % 32. */
static inline int amdil_kcache_lock(AmdilFamily family, unsigned select) {
    for (int lock = 0; lock < (family >= AMDIL_FAMILY_EVERGREEN ? AMDIL_KCACHE_LOCKS : 2); lock++)
        if (select - amdil_kcache_select(lock) < AMDIL_KCACHE_LOCK_SIZE)
            return lock;
    return -1;
}

enum { AMDIL_OMOD_NONE, AMDIL_OMOD_TIMES_2, AMDIL_OMOD_TIMES_4, AMDIL_OMOD_HALF };
enum { AMDIL_PREDICATE_ALWAYS, AMDIL_PREDICATE_IF_FALSE = 2, AMDIL_PREDICATE_IF_TRUE };

/* What a relative operand adds. R600 and R700 also have AR.y to AR.w, as 1 to 3. */
enum { AMDIL_INDEX_AR_X, AMDIL_INDEX_LOOP = 4, AMDIL_INDEX_GLOBAL, AMDIL_INDEX_GLOBAL_AR_X };

/* On Cayman, MOVA_INT's dst_gpr says what it loads. */
enum { AMDIL_MOVA_AR_X, AMDIL_MOVA_CF_PC, AMDIL_MOVA_CF_INDEX0, AMDIL_MOVA_CF_INDEX1 };

/* The cycles in which sources 0, 1 and 2 are read, in a vector slot and in slot t. */
enum { AMDIL_VEC_012, AMDIL_VEC_021, AMDIL_VEC_120, AMDIL_VEC_102, AMDIL_VEC_201, AMDIL_VEC_210 };
enum { AMDIL_SCL_210, AMDIL_SCL_122, AMDIL_SCL_212, AMDIL_SCL_221 };

typedef struct {
    uint32_t literal; /* The value of AMDIL_SRC_LITERAL. Encoding a program picks its channel. */
    uint16_t select;
    uint8_t channel;
    bool negate, absolute, relative;
} AmdilAluSource;

typedef struct {
    AmdilAluSource src[3];
    uint16_t op; /* AmdilAluOp. */
    uint8_t dst_gpr, dst_channel;
    bool dst_relative;
    bool masked; /* The result goes to PV or PS only. */
    bool last;   /* Of its group. */
    bool clamp;
    bool update_exec_mask, update_predicate;
    bool fog_merge;
    uint8_t output_modifier;  /* AMDIL_OMOD_*; on Cayman, with update_exec_mask, its operation. */
    uint8_t predicate_select; /* AMDIL_PREDICATE_*. */
    uint8_t index_mode;       /* AMDIL_INDEX_*. */
    uint8_t bank_swizzle;     /* AMDIL_VEC_* or AMDIL_SCL_*. */
    uint8_t lds_offset;       /* In dwords, to the second address of an LDS_*_REL operation. */
    uint8_t slot;             /* AMDIL_SLOT_*. Not encoded: decoding a program works it out. */
} AmdilAlu;

/*===--- Fetch instructions ---===*/

enum {
    AMDIL_SWIZZLE_X,
    AMDIL_SWIZZLE_Y,
    AMDIL_SWIZZLE_Z,
    AMDIL_SWIZZLE_W,
    AMDIL_SWIZZLE_ZERO,
    AMDIL_SWIZZLE_ONE,
    AMDIL_SWIZZLE_MASKED = 7,
};

enum { AMDIL_NUMBER_INTEGER, AMDIL_NUMBER_NORMALIZED, AMDIL_NUMBER_SCALED = 3 };
enum { AMDIL_FETCH_TYPE_PLAIN, AMDIL_FETCH_TYPE_VERTEX = 2, AMDIL_FETCH_TYPE_INSTANCE };

/* What is added to a resource, sampler, RAT or constant buffer number. */
enum { AMDIL_CF_INDEX_NONE, AMDIL_CF_INDEX_0, AMDIL_CF_INDEX_1 };

typedef struct {
    uint8_t op; /* AmdilFetchOp. */
    uint8_t dst_gpr, src_gpr;
    uint8_t dst_relative, src_relative; /* 1 adds the loop index. */
    uint8_t dst_swizzle[4];             /* AMDIL_SWIZZLE_*: what each channel receives. */
    uint8_t src_swizzle[4];             /* A buffer or scratch address is the first. */
    uint8_t resource_id;
    uint8_t resource_index_mode; /* AMDIL_CF_INDEX_*. */
    bool whole_quad, alt_const;

    /* Textures. */
    uint8_t sampler_id, sampler_index_mode;
    bool normalized[4];
    int8_t texel_offset[3]; /* In half texels. */
    int8_t lod_bias;
    uint8_t modifier;
    bool bc_frac_mode;

    /* Buffers and scratch. */
    uint8_t data_format;   /* AmdilDataFormat. */
    uint8_t number_format; /* AMDIL_NUMBER_*. */
    uint8_t endian_swap;
    bool is_signed, srf_mode, lds_request, coalesced_read;

    /* Buffers. */
    uint32_t offset;       /* In bytes; 16 bits. */
    bool use_const_fields; /* Take the format from the resource. */
    bool no_stride, mini_fetch;
    uint8_t fetch_type; /* AMDIL_FETCH_TYPE_*. */
    uint8_t mega_fetch_count, structured_read, semantic_id;

    /* Scratch. */
    uint32_t array_base, array_size;
    uint8_t element_size, burst_count; /* Each less one. */
    bool uncached, indexed;

    /* The global data share. */
    uint8_t second_src_gpr;
    bool alloc_consume, broadcast_first;

    uint32_t reserved[4]; /* The bits that no field names. */
} AmdilFetch;

/*===--- Control-flow instructions ---===*/

enum { AMDIL_KCACHE_UNUSED, AMDIL_KCACHE_ONE_LINE, AMDIL_KCACHE_TWO_LINES, AMDIL_KCACHE_LOOP };

typedef struct {
    uint8_t mode; /* AMDIL_KCACHE_*. */
    uint8_t bank; /* The constant buffer. */
    uint8_t index_mode;
    uint16_t line;
} AmdilKcacheLock;

/* AmdilCf.type of a memory write. RATs are always indexed. On R600 the last two are reads. */
enum { AMDIL_WRITE, AMDIL_WRITE_INDEXED, AMDIL_WRITE_ACK, AMDIL_WRITE_INDEXED_ACK };
/* AmdilCf.type of an export. */
enum { AMDIL_EXPORT_PIXEL, AMDIL_EXPORT_POSITION, AMDIL_EXPORT_PARAMETER };

typedef struct {
    uint8_t op; /* AmdilCfOp. */
    bool end_of_program, no_barrier, valid_pixel_mode, whole_quad_mode;

    /* In a program, these stand in for `address` and `count`, which encoding works out. */
    const AmdilAlu *alu;
    const AmdilFetch *fetch;
    uint32_t length;   /* Instructions in `alu` or `fetch`. */
    uint32_t target;   /* With AMDIL_CF_HAS_TARGET: an index into the program. */
    uint32_t position; /* Set by decoding: its own address. */

    /* Clauses and branches. Addresses count 8 bytes from the entry point. */
    uint32_t address;
    uint8_t count; /* A clause's slots or fetches, less one. */
    uint8_t pop_count, cf_const, condition, call_count, jump_table_select;
    AmdilKcacheLock kcache[AMDIL_KCACHE_LOCKS];
    bool alt_const, uses_waterfall;

    /* Exports and memory writes. */
    uint8_t type; /* AMDIL_WRITE* or AMDIL_EXPORT_*. */
    uint8_t gpr, index_gpr;
    bool gpr_relative;
    bool mark;                         /* Ask for an acknowledgement. */
    uint8_t component_mask;            /* Memory: bit i writes channel i. */
    uint8_t swizzle[4];                /* Exports: AMDIL_SWIZZLE_*. */
    uint8_t element_size, burst_count; /* Each less one. */
    uint32_t array_base, array_size;
    uint8_t rat_op; /* AmdilRatOp. */
    uint8_t rat_id, rat_index_mode;

    struct {
        uint16_t value;
        uint8_t operation, resource, value_index_mode, resource_index_mode;
        bool sign;
    } sync; /* WAVE_SYNC. */

    uint32_t reserved[2]; /* The bits that no field names. */
} AmdilCf;

/*===--- Bits ---===*/

/* False if the family lacks the operation, or a member does not fit its field. */
bool amdil_pack_alu(AmdilFamily family, const AmdilAlu *in, uint32_t words[2]);
bool amdil_pack_fetch(AmdilFamily family, const AmdilFetch *in, uint32_t words[4]);
bool amdil_pack_cf(AmdilFamily family, const AmdilCf *in, uint32_t words[2]);

/* False if the family has no such operation. Otherwise packing gives the same words back. */
bool amdil_unpack_alu(AmdilFamily family, const uint32_t words[2], AmdilAlu *out);
bool amdil_unpack_fetch(AmdilFamily family, const uint32_t words[4], AmdilFetch *out);
bool amdil_unpack_cf(AmdilFamily family, const uint32_t words[2], AmdilCf *out);

#ifdef __cplusplus
}
#endif

#endif
