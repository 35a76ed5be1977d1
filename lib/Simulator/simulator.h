/* Runs encoded TeraScale programs, checking every hardware rule (docs/simulator.md). */
#ifndef AMDIL_SIMULATOR_SIMULATOR_H
#define AMDIL_SIMULATOR_SIMULATOR_H

#include "Simulator/stats.h"
#include "amdil/launch.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* ---- Images ---- */

/* The values are OpenCL's, so a cl_channel_order or cl_channel_type can be assigned as it is. */
typedef enum {
    SIM_ORDER_R = 0x10b0,
    SIM_ORDER_A,
    SIM_ORDER_RG,
    SIM_ORDER_RA,
    SIM_ORDER_RGB,
    SIM_ORDER_RGBA,
    SIM_ORDER_BGRA,
    SIM_ORDER_ARGB,
    SIM_ORDER_INTENSITY,
    SIM_ORDER_LUMINANCE,
    SIM_ORDER_RX,
    SIM_ORDER_RGX,
    SIM_ORDER_RGBX,
} SimChannelOrder;

typedef enum {
    SIM_TYPE_SNORM_INT8 = 0x10d0,
    SIM_TYPE_SNORM_INT16,
    SIM_TYPE_UNORM_INT8,
    SIM_TYPE_UNORM_INT16,
    SIM_TYPE_UNORM_SHORT_565,
    SIM_TYPE_UNORM_SHORT_555,
    SIM_TYPE_UNORM_INT_101010,
    SIM_TYPE_SIGNED_INT8,
    SIM_TYPE_SIGNED_INT16,
    SIM_TYPE_SIGNED_INT32,
    SIM_TYPE_UNSIGNED_INT8,
    SIM_TYPE_UNSIGNED_INT16,
    SIM_TYPE_UNSIGNED_INT32,
    SIM_TYPE_HALF_FLOAT,
    SIM_TYPE_FLOAT,
} SimChannelType;

typedef AmdilImageFormat SimFormat;

/* Zero if OpenCL 1.2 has no such format. */
uint32_t amdil_sim_texel_bytes(SimFormat format);
/* `rgba` holds floats, or integers for the SIGNED and UNSIGNED types. */
void amdil_sim_pack_texel(SimFormat format, const uint32_t rgba[4], void *texel);
void amdil_sim_unpack_texel(SimFormat format, const void *texel, uint32_t rgba[4]);

/* Its data is the texels. */
typedef AmdilImage SimImage;

/* ---- The cycle model ---- */

typedef struct {
    uint32_t alu_issue;         /* Cycles for which an ALU group holds its SIMD. */
    uint32_t alu_latency;       /* Until the same wavefront's next group. */
    uint32_t clause_switch;     /* Other wavefronts hide it, as they do memory_latency. */
    uint32_t fetch_issue;       /* For each fetch of a wavefront. */
    uint32_t write_issue;       /* For each of its memory writes and exports. */
    uint32_t memory_latency;    /* For each fetch clause and each wait for acknowledgements. */
    uint32_t cached_rat_factor; /* MEM_RAT's cost over MEM_RAT_CACHELESS's. */
    uint32_t write_path;        /* For one channel to take a write from every lane. */
    uint32_t row_cycle;         /* Between two rows of one bank of memory. */
    uint32_t efficiency;        /* The hundredths of the bandwidth that a stream gets. */
    uint32_t l1_bytes;
    uint32_t gpr_pool; /* For each lane of a SIMD. */
    uint32_t groups_per_simd;
    /* For these, 0 means the chip's own. */
    uint32_t simds, waves_per_simd, lds_banks, l2_bytes, channels;
    uint32_t bandwidth; /* In GB/s. */
} SimCostModel;

SimCostModel amdil_sim_default_costs(void);
/* Applies "NAME=VALUE,...". False if a name is no field's, or if the field cannot have the value.
 */
bool amdil_sim_set_costs(SimCostModel *costs, const char *settings);

/* ---- Programs ---- */

enum { SIM_MESSAGE_BYTES = 512 };

typedef enum {
    SIM_OK,
    SIM_INVALID,    /* The object or the launch is malformed. */
    SIM_FAULT,      /* The code broke a rule. */
    SIM_STEP_LIMIT, /* A work-group ran for too long. */
    SIM_STOPPED,
    SIM_OUT_OF_MEMORY,
} SimStatus;

typedef struct {
    SimStatus status;
    char message[SIM_MESSAGE_BYTES]; /* A fault's starts with the rule's name and a colon. */
} SimError;

/* One shader, or a kernel with all its entries, decoded and verified. It never changes, so threads
 * can share it. */
typedef struct SimProgram SimProgram;

/* Loads the symbol `name` of an ELF object, whose header names the chip; the bytes are copied.
 * `upstream` marks code from LLVM's R600 target: broken precautions are then counted instead of
 * fatal. Null on failure. */
SimProgram *amdil_sim_load(const void *object, size_t size, const char *name, bool upstream,
                           SimError *error);
void amdil_sim_unload(SimProgram *program);
/* The most work-items in a group for which a SIMD has GPRs. */
uint32_t amdil_sim_largest_group(const SimProgram *program);

/* ---- Launches ---- */

/* A piece of the pool. An access that no buffer holds is out of bounds. */
typedef struct {
    void *data;
    uint32_t offset; /* A multiple of 4, and not 0. Buffers end below 2 GiB and do not overlap. */
    uint32_t size;
    bool read_only;
} SimBuffer;

typedef enum {
    SIM_DEVIATION_NONE,
#define DEVIATION(id, name, meaning) SIM_DEVIATION_##id,
#include "Simulator/deviations.def"
} SimDeviation;

/* A launch that ends well writes its profile here (docs/tuning.md). */
typedef struct {
    FILE *out;
    const char *title;
    bool is_picture; /* SVG rather than text. */
} SimProfileRequest;

/* Whether a file of this name should get the picture. */
bool amdil_sim_names_picture(const char *path);

/* How to run; all zeros are the defaults. */
typedef struct {
    const SimCostModel *costs;
    uint64_t step_limit;     /* CF instructions and ALU groups of one work-group; 0 means none. */
    const atomic_bool *stop; /* Any thread may set it to end the launch. */
    /* Makes the opcodes of unknown accuracy miss by as much as any source allows. It shows whether
     * code relies on more. */
    bool rough;
    /* Runs on as a card would, with a warning, where a kernel branches on or addresses by unwritten
     * data, or indexes past its GPRs or a scratch array. */
    bool lenient;
    SimDeviation deviation;
    uint32_t threads; /* 0 means one for each processor. */
    /* Receives a line for each executed instruction, with what it wrote in one work-item. */
    void (*trace)(void *context, const char *line);
    void *trace_context;
    uint32_t trace_item[3]; /* That work-item's global id, without the global offset. */
    /* The object's source lines, or null, and where the entry that runs lies in its .text. */
    const struct AmdilLines *lines;
    uint32_t entry_offset;
    const SimProfileRequest *profile; /* Null for none. */
} SimOptions;

typedef struct {
    const AmdilDispatch *dispatch;
    const SimBuffer *buffers; /* In any order. */
    uint32_t buffer_count;
    SimOptions options;
} SimLaunch;

typedef struct {
    SimError error;
    SimStats stats;
    char first_precaution[SIM_MESSAGE_BYTES]; /* Empty unless one was broken. */
} SimResult;

/* Runs to the end. Launches share no state, so several threads may each make one. */
SimStatus amdil_sim_launch(const SimProgram *program, const SimLaunch *launch, SimResult *result);

/* ---- Graphics shaders ---- */

typedef enum {
    SIM_EXPORT_PIXEL,
    SIM_EXPORT_POSITION,
    SIM_EXPORT_PARAMETER,
    SIM_EXPORT_STREAM0, /* The stream buffers 1 to 3 follow. */
    SIM_EXPORT_KILL = SIM_EXPORT_STREAM0 + 4,
} SimExportKind;

typedef struct {
    uint32_t item;
    SimExportKind kind;
    uint32_t base;
    uint32_t mask, undefined; /* A bit for each channel. */
    uint32_t values[4];
} SimExport;

enum { SIM_GPRS = 128, SIM_CONSTANT_BUFFERS = 16, SIM_TEXTURES = 176, SIM_SAMPLERS = 18 };

/* Items are vertices or pixels; four in a row make a quad. What is null or 0 is not bound. */
typedef struct {
    uint32_t item_count;
    const uint32_t *inputs[SIM_GPRS]; /* What a GPR starts with: four dwords for each item. */
    /* Of the one triangle that holds all the pixels: four dwords for each of its vertices. */
    const uint32_t *parameters[AMDIL_PARAMETER_COUNT];
    struct {
        const void *data;
        uint32_t size;
    } constants[SIM_CONSTANT_BUFFERS];      /* Also the fetch resources of the same numbers. */
    const SimImage *textures[SIM_TEXTURES]; /* By fetch resource. */
    uint32_t samplers[SIM_SAMPLERS];        /* AMDIL_SAMPLER_* bits. */
    /* Gets what each item exports until it is killed, and then the kill. */
    void (*receive)(void *context, const SimExport *exported);
    void *context;
    SimOptions options;
} SimShaderRun;

SimStatus amdil_sim_run_shader(const SimProgram *program, const SimShaderRun *run,
                               SimResult *result);

#endif
