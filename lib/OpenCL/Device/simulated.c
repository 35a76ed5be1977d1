/* The simulated device: a virtual card in the process. Its pool is made of the buffers' own bytes
 * on the host, so nothing is copied, and an access outside a launch's buffers is a fault. */
#include "OpenCL/Device/gpu.h"

#include "Card/card.h"
#include "ISA/product.h"
#include "Launch/code.h"
#include "OpenCL/stats.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    BOARD_MEMORY_BYTES = 1 << 30, /* A Radeon HD 5870's. */
    MAX_THREADS = 1024,
};

typedef struct Simulation {
    Card *card;
    SimOptions options;
    SimCostModel costs;
    uint64_t exact_bounds; /* Leaves the padding of buffers out of the pool. */
} Simulation;

bool device_describe_simulated(const char *cpu, DeviceLimits *limits, DeviceMessage *reason) {
    const AmdilChip *chip = amdil_find_chip(cpu);
    const Board *board = chip ? amdil_find_board(chip->name) : NULL;
    if (!board)
        return device_fail(reason, false, "'%s' %s", cpu,
                           chip ? "has no RATs, so it cannot run OpenCL"
                                : "is not a known processor");
    *limits = (DeviceLimits){.chip = chip,
                             .compute_units = chip->simd_count,
                             .shader_engines = board->shader_engines,
                             .clock_mhz = amdil_product(chip)->clock_mhz,
                             .global_bytes = BOARD_MEMORY_BYTES,
                             .max_allocation_bytes = BOARD_MEMORY_BYTES / 2};
    snprintf(limits->name, sizeof limits->name, "AMDIL %s (simulated)", chip->name);
    return true;
}

/* ---- Texels: the host converts them with the simulator's code, for a card too ---- */

static SimFormat sim_format(cl_image_format format) {
    return (SimFormat){format.image_channel_order, format.image_channel_data_type};
}

size_t device_texel_bytes(cl_image_format format) {
    return amdil_sim_texel_bytes(sim_format(format));
}

bool device_supports_format(cl_image_format format) {
    /* The padded orders differ only in their border colour, which belongs to the sampler here. */
    return device_texel_bytes(format) && format.image_channel_order <= CL_LUMINANCE;
}

void device_pack_texel(cl_image_format format, const void *color, void *texel) {
    uint32_t rgba[4];
    memcpy(rgba, color, sizeof rgba);
    amdil_sim_pack_texel(sim_format(format), rgba, texel);
}

/* ---- The card and its blocks ---- */

static cl_int out_of_memory(Gpu *gpu) {
    return device_fail(&gpu->message, CL_OUT_OF_HOST_MEMORY, "out of memory");
}

static cl_int open_card(Gpu *gpu) {
    gpu->simulation = calloc(1, sizeof *gpu->simulation);
    if (gpu->simulation)
        gpu->simulation->card = amdil_new_card(amdil_find_board(gpu->limits->chip->name));
    return gpu->simulation && gpu->simulation->card ? CL_SUCCESS : out_of_memory(gpu);
}

static void close_card(Gpu *gpu) {
    if (gpu->simulation)
        amdil_free_card(gpu->simulation->card);
    free(gpu->simulation);
}

static cl_int create_block(Gpu *gpu, Block *block, uint32_t size) {
    if (block == &gpu->pool)
        return CL_SUCCESS;
    block->data = calloc(size, 1);
    return block->data ? CL_SUCCESS : out_of_memory(gpu);
}

static void free_block(Gpu *gpu, Block *block) {
    (void)gpu;
    free(block->data);
}

/* ---- Running ---- */

/* They are read at every launch, so that one process can compare settings. */
static cl_int read_settings(Gpu *gpu) {
    Simulation *simulation = gpu->simulation;
    DeviceMessage *reason = &gpu->message;
    uint64_t step_limit = 0, threads = 0, rough = 0, strict = 0;
    simulation->exact_bounds = 0;
    TRY(read_variable("AMDIL_EXACT_BOUNDS", 1, &simulation->exact_bounds, reason));
    TRY(read_variable("AMDIL_STEP_LIMIT", UINT64_MAX, &step_limit, reason));
    TRY(read_variable("AMDIL_THREADS", MAX_THREADS, &threads, reason));
    TRY(read_variable("AMDIL_ROUGH", 1, &rough, reason));
    TRY(read_variable("AMDIL_STRICT", 1, &strict, reason));
    simulation->options = (SimOptions){.costs = &simulation->costs,
                                       .step_limit = step_limit,
                                       .rough = rough,
                                       .lenient = !strict,
                                       .threads = threads};
    const char *costs = getenv("AMDIL_COSTS");
    simulation->costs = amdil_sim_default_costs();
    if (costs && *costs && !amdil_sim_set_costs(&simulation->costs, costs))
        return device_fail(reason, CL_INVALID_VALUE, "AMDIL_COSTS: '%s' is not a list of costs",
                           costs);
    return CL_SUCCESS;
}

/* Keeps them in order, each once. */
static uint32_t add_buffer(const DeviceMemory *memory, SimBuffer *buffers, uint32_t count) {
    if (!memory || !memory->is_pooled)
        return count;
    uint32_t at = 0;
    while (at < count && buffers[at].offset < memory->offset)
        at++;
    if (at < count && buffers[at].offset == memory->offset)
        return count;
    memmove(buffers + at + 1, buffers + at, (count - at) * sizeof *buffers);
    size_t padding = memory->gpu->simulation->exact_bounds ? 0 : memory->padding;
    buffers[at] = (SimBuffer){memory->data, memory->offset, memory->bytes + padding, false};
    return count + 1;
}

static uint32_t list_buffers(const Part *part, SimBuffer *buffers) {
    uint32_t count = add_buffer(part->printed, buffers, 0);
    for (uint32_t i = 0; i < part->launch->kernel->arg_count; i++)
        count = add_buffer(part->launch->args[i].memory, buffers, count);
    return count;
}

static void count_work(const Part *part, const SimResult *result) {
    DeviceOutcome *outcome = part->outcome;
    DeviceCode *code = part->launch->code;
    amdil_sim_add_stats(&outcome->modelled, &result->stats);
    if (*result->first_precaution && !code->upstream && !code->has_warned) {
        device_fail(&outcome->warning, 0, "%s", result->first_precaution);
        code->has_warned = true;
    }
}

/* `part` is null for a batch of copies. */
static void run_batch(Gpu *gpu, const Part *part, SimBuffer *pooled, CardResult *result) {
    const Batch *batch = &gpu->batch;
    CardBuffer buffers[MAX_BATCH_BLOCKS];
    CardOptions options = {.strict = true, .simulator = gpu->simulation->options};
    for (uint32_t i = 0; i < batch->block_count; i++)
        buffers[i] = (CardBuffer){batch->blocks[i]->data, batch->blocks[i]->size, pooled, 0};
    if (part) {
        buffers[gpu->pool.index].part_count = list_buffers(part, pooled);
        options.strict = !part->launch->code->upstream;
        options.is_unmarked = !part->launch->code->code->is_marked;
        options.simulator.lines = &amdil_code_object(part->launch->code->code)->lines;
        options.simulator.entry_offset = part->entry_offset;
    }
    CardSubmission submission = {CARD_RING_GRAPHICS, batch->stream.words, batch->stream.count,
                                 buffers, batch->block_count};
    amdil_card_submit(gpu->simulation->card, &submission, &options, result);
    if (part)
        count_work(part, &result->run);
}

/* Text is added to the file, and a picture replaces it. The launch stands if that fails. */
static void run_with_profile(Gpu *gpu, const Part *part, SimBuffer *pooled, const char *path,
                             CardResult *result) {
    char *text = NULL;
    size_t size = 0;
    SimProfileRequest request = {open_memstream(&text, &size), part->launch->kernel->name,
                                 amdil_sim_names_picture(path)};
    if (!request.out)
        return;
    gpu->simulation->options.profile = &request;
    run_batch(gpu, part, pooled, result);
    gpu->simulation->options.profile = NULL;
    if (fclose(request.out) != 0 || (size && !write_whole(path, request.is_picture, text, size)))
        device_fail(&part->outcome->warning, 0, "AMDIL_PROFILE: cannot write %s: %s", path,
                    strerror(errno));
    free(text);
}

/* A batch has one dispatch or else only copies, so a dispatch that fails loses nothing. */
static cl_int submit(Gpu *gpu, Loss *loss) {
    const Part *part = gpu->batch.part_count ? gpu->batch.parts : NULL;
    SimBuffer *pooled = calloc(part ? part->launch->kernel->arg_count + 1 : 1, sizeof *pooled);
    CardResult result = {.run.error.status = SIM_OUT_OF_MEMORY};
    const char *profile = part ? getenv("AMDIL_PROFILE") : NULL;
    if (pooled && profile && *profile)
        run_with_profile(gpu, part, pooled, profile, &result);
    else if (pooled)
        run_batch(gpu, part, pooled, &result);
    free(pooled);
    if (result.run.error.status == SIM_OK)
        return CL_SUCCESS;
    *loss = part ? LOST_NOTHING : LOST_BATCH;
    if (result.run.error.status == SIM_OUT_OF_MEMORY)
        return out_of_memory(gpu);
    return device_fail(&gpu->message, CL_OUT_OF_RESOURCES, "%s", result.run.error.message);
}

const Backend simulated_backend = {open_card,  close_card,    create_block,
                                   free_block, read_settings, submit};
