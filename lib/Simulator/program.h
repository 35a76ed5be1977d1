/* A program as the simulator runs it. Everything that the encoding leaves implicit (slots, PV and
 * PS, modifiers, kcache windows, the LDS queues) is resolved once, into operations on rows. */
#ifndef AMDIL_SIMULATOR_PROGRAM_H
#define AMDIL_SIMULATOR_PROGRAM_H

#include "ISA/program.h"
#include "Simulator/state.h"
#include "Support/arena.h"

/* Names a row, which is one 32-bit value for each lane. */
typedef uint32_t RowId;

enum {
    TEMPORARY_ROWS = 4 * (AMDIL_GPR_COUNT - AMDIL_FIRST_CLAUSE_TEMPORARY),
    SHADER_ENGINE = 1, /* What SE_ID reads; not 0, so that leaving it out shows. */
};

/* Each wavefront's own rows. */
enum {
    ROW_UNDEFINED,
    ROW_AR,
    ROW_WAVE_ID,
    ROW_WAVE_IN_GROUP,
    ROW_CLOCK,                   /* Its low dword, then its high one. */
    ROW_RESULTS = ROW_CLOCK + 2, /* Two sets of slots, which groups take in turn. */
    ROW_WORK =
        ROW_RESULTS + 2 * AMDIL_SLOT_COUNT, /* Modified sources and the like, within a group. */
    ROW_TEMPORARIES = ROW_WORK + 8 * AMDIL_SLOT_COUNT,
    ROW_GPRS = ROW_TEMPORARIES + TEMPORARY_ROWS,
    /* The LDS queues follow the GPRs. */
    ROW_UNIFORM = 1 << 30, /* Added to an index into SimProgram.uniforms. */
};

static inline RowId gpr_row(unsigned gpr, unsigned channel) {
    return (gpr < AMDIL_FIRST_CLAUSE_TEMPORARY
                ? ROW_GPRS + 4 * gpr
                : ROW_TEMPORARIES + 4 * (gpr - AMDIL_FIRST_CLAUSE_TEMPORARY)) +
           channel;
}

/* A value that all lanes share, spread over a row at the start of a launch. */
typedef struct {
    uint32_t buffer; /* A constant buffer, UNIFORM_LITERAL, or UNIFORM_PARAMETER plus a number. */
    uint32_t value;  /* A dword's index in that buffer, or the literal. */
} Uniform;

enum { UNIFORM_PARAMETER = 0x100, UNIFORM_LITERAL = 0xffff };

/* What LDS and RAT instructions do to a dword. */
typedef enum {
    UPDATE_NONE,
    UPDATE_ADD,
    UPDATE_SUB,
    UPDATE_RSUB,
    UPDATE_INC,
    UPDATE_DEC,
    UPDATE_MIN_INT,
    UPDATE_MAX_INT,
    UPDATE_MIN_UINT,
    UPDATE_MAX_UINT,
    UPDATE_AND,
    UPDATE_OR,
    UPDATE_XOR,
    UPDATE_MSKOR,   /* Clears the bits of the second operand and sets those of the first. */
    UPDATE_CMPXCHG, /* Stores the first operand where it finds the second. */
    UPDATE_STORE,
} Update;

typedef enum {
    STEP_COMPUTE,        /* An opcode of evaluate.h. */
    STEP_COMPUTE_SPARSE, /* One too slow to spend on inactive lanes. */
    STEP_ROUGHEN,        /* Follows an opcode of unknown accuracy. */
    STEP_CLAMP,
    STEP_DOUBLE, /* Into two rows. */
    STEP_CUBE,   /* Into four rows. */
    STEP_COUNT_BELOW,
    STEP_CLOCK, /* Into two rows. */
    STEP_READ_RELATIVE,
    STEP_WRITE_RELATIVE,
    STEP_FORGET,
    STEP_CONDITION, /* Acts on the lanes where its source is all ones. */
    STEP_SET_INDEX,
    STEP_LDS,
    STEP_BARRIER,
    STEP_EXPECT,       /* Checks its source against an Expectation. */
    STEP_EXPECT_APART, /* Checks that AR is not `index`. */
} StepKind;

typedef enum { EXPECT_WHOLE, EXPECT_INT_RANGE, EXPECT_ANGLE, EXPECT_SHIFT } Expectation;

enum { CONDITION_SETS_PREDICATE = 1, CONDITION_SETS_ACTIVE = 2, CONDITION_KILLS = 4 };

typedef struct {
    uint16_t offset; /* In bytes. */
    uint8_t bytes;
    bool is_signed, returns;
} LdsForm;

/* A site is an instruction's index in its clause, or this for the CF instruction itself. */
#define SITE_FLOW UINT32_MAX

typedef struct {
    uint8_t kind;        /* StepKind. */
    uint8_t predication; /* AMDIL_PREDICATE_*. */
    uint16_t op;         /* AmdilAluOp; for STEP_LDS an Update, for STEP_EXPECT an Expectation. */
    RowId result;
    RowId source[3]; /* Of a double, the high words. LDS: the address, then the operands. */
    union {
        RowId low[3];      /* STEP_DOUBLE. */
        uint32_t relative; /* The GPR times 4, plus the channel. */
        uint32_t effects;  /* CONDITION_*. */
        uint32_t index;    /* STEP_SET_INDEX: which one. STEP_COUNT_BELOW: the first lane. */
        LdsForm lds;
    };
    uint32_t site;
} Step;

/* Where a trace finds an ALU instruction's result: in `row`, just before `step` runs. */
typedef struct {
    uint32_t step, site;
    RowId row;
} Outcome;

typedef enum {
    FETCH_VERTEX,
    FETCH_ELEMENTS, /* How many a buffer has. */
    FETCH_GDS,
    FETCH_SCRATCH,
    FETCH_SCATTER,
    FETCH_SAMPLE,
    FETCH_LOAD,
    FETCH_SIZE,
    FETCH_GRADIENT_H,
    FETCH_GRADIENT_V,
    FETCH_NOTHING, /* Sets state that images of one level ignore. */
} FetchKind;

/* Scratch is addressed in vec4 elements. */
typedef struct {
    uint32_t base, last_index;
    bool indexed;
} ScratchRange;

typedef struct {
    FetchKind kind;
    RowId source[4];
    RowId result; /* The x of four rows. */
    uint8_t select[4];
    uint8_t resource, sampler;
    uint8_t resource_index, sampler_index; /* 0, or 1 plus the CF index that is added. */
    uint8_t normalized;                    /* A bit for each coordinate. */
    bool has_level, compares, resource_format, uncached;
    int8_t half_texels[3];
    uint32_t offset;
    TexelLayout layout;       /* Of a vertex fetch without resource_format. */
    TexelLayout dword_layout; /* Instead, if the format is that of a resource of dwords. */
    ScratchRange scratch;
    Update update; /* Of the GDS. */
    bool counts;   /* The GDS address is that of the append counter `resource`. */
} Fetch;

typedef enum {
    WRITE_DWORDS,
    WRITE_BYTE,
    WRITE_SHORT,
    WRITE_UPDATE,
    WRITE_TEXEL,
    WRITE_SCRATCH,
    WRITE_EXPORT,
} WriteKind;

typedef struct {
    WriteKind kind;
    Update update;
    RowId data[4], index[4];
    uint32_t first_dword; /* What a scattered write adds to its index. */
    RowId second;         /* The update's second operand. */
    uint8_t mask;         /* Of the channels. */
    uint8_t rat, rat_index;
    bool cached, acknowledged, returns;
    bool logged; /* Some access that it must be ordered with may follow. */
    ScratchRange scratch;
    SimExportKind export_kind;
    uint32_t export_base;
} Write;

typedef enum {
    FLOW_NOP,
    FLOW_ALU,
    FLOW_FETCH,
    FLOW_IMPORT, /* One fetch, which is the CF instruction itself. */
    FLOW_WRITE,
    FLOW_WAIT_ACK,
    FLOW_PUSH,
    FLOW_POP,
    FLOW_JUMP,
    FLOW_ELSE,
    FLOW_LOOP_START,
    FLOW_LOOP_END,
    FLOW_BREAK,
    FLOW_CONTINUE,
} FlowKind;

/* One CF instruction. */
typedef struct {
    FlowKind kind;
    FlowKind after; /* What an ALU clause does when it ends. */
    bool pushes_before, ends;
    uint32_t target, pop_count;
    uint32_t first, count; /* Steps, fetches or writes. */
    uint32_t alu_groups, alu_instructions, first_outcome;
} Flow;

struct SimProgram {
    Arena arena;
    const AmdilChip *chip;
    uint32_t entry_offset;
    SimProgram *further; /* The kernel's next entry. */
    bool upstream;
    bool is_unmarked; /* Forms that AMD's manuals rule out keep the meaning that they had for us. */
    bool pops_apart;  /* One of them: it pops each LDS queue by itself. */
    SimBytes text;    /* The object's whole section, which fetches may read. */
    SimUsage usage;
    uint32_t gprs, stack_size, local_bytes;
    uint32_t scratch_elements; /* As many as its instructions can name. */
    uint32_t gpr_rows_end, row_count;
    bool reads_scatter_buffer;
    bool ordered;                /* Its atomics would show the order in which work-groups run. */
    uint64_t broken_precautions; /* Those that the verifier found. */
    char first_precaution[SIM_MESSAGE_BYTES];
    AmdilProgram code;
    VECTOR(Flow) flows; /* One for each of `code`. */
    VECTOR(Outcome) outcomes;
    VECTOR(Step) steps;
    VECTOR(Fetch) fetches;
    VECTOR(Write) writes;
    VECTOR(Uniform) uniforms;
};

enum { INSTRUCTION_BYTES = 200 };

/* Prints "ADDRESS: INSTRUCTION". */
void sim_describe(const SimProgram *program, uint32_t flow, uint32_t site,
                  char text[INSTRUCTION_BYTES]);

/* Returns `status`. */
SimStatus sim_error(SimError *error, SimStatus status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
