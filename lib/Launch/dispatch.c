/* The driver's side of the ABI (docs/abi.md): turns a launch into constants and bindings. A
 * description may come from any file, so none of its offsets or numbers is trusted. */
#include "ISA/catalyst.h"
#include "ISA/large_groups.h"
#include "Launch/preamble.h"

#include <string.h>
#include <sys/param.h>

enum {
    MAX_SCRATCH_BYTES = 16 * ((1 << 13) + (1 << 12)), /* As far as a base and a size reach. */
    IMAGE_DWORDS = 6,
};

typedef struct {
    const AmdilLaunch *launch;
    AmdilDispatch *dispatch;
    AmdilLaunchError *error;
    uint8_t *constants;
    uint32_t needs; /* Of the entry chosen. */
    const AmdilFurtherEntry *further;
    uint32_t static_local_bytes, sampler_count;
} Setup;

#define REFUSE(setup, ...) amdil_refuse_launch((setup)->error, __VA_ARGS__)

/* ---- Constants and the grid ---- */

static uint64_t constants_end(const AmdilKernel *kernel) {
    uint64_t end = (uint64_t)kernel->grid_offset + AMDIL_GRID_BYTES;
    for (uint32_t i = 0; i < kernel->arg_count; i++)
        end = MAX(end, (uint64_t)kernel->args[i].offset + kernel->args[i].size);
    return roundup(end, 16);
}

uint32_t amdil_constant_bytes(const AmdilKernel *kernel) {
    uint64_t end = constants_end(kernel) + AMDIL_MAX_STEPS * sizeof(uint32_t);
    return MIN(end, AMDIL_MAX_CONSTANT_BYTES);
}

static void put_dword(Setup *setup, uint32_t offset, uint32_t value) {
    memcpy(setup->constants + offset, &value, sizeof value);
}

static bool clear_constants(Setup *setup) {
    const AmdilKernel *kernel = setup->launch->kernel;
    uint64_t end = constants_end(kernel);
    if (end > AMDIL_MAX_CONSTANT_BYTES || kernel->grid_offset < AMDIL_CB_ARGUMENTS)
        return REFUSE(setup, "the arguments do not fit in a constant buffer");
    setup->dispatch->constants = memset(setup->constants, 0, amdil_constant_bytes(kernel));
    setup->dispatch->constant_bytes = end;
    return true;
}

static bool set_grid(Setup *setup) {
    const AmdilLaunch *launch = setup->launch;
    const AmdilKernel *kernel = launch->kernel;
    uint32_t most = MIN(amdil_largest_group_size(launch->code, kernel), AMDIL_LARGE_GROUP_SIZE),
             items = 1;
    if (launch->work_dim < 1 || launch->work_dim > 3)
        return REFUSE(setup, "a grid has 1 to 3 dimensions, not %u", launch->work_dim);
    for (unsigned axis = 0; axis < 3; axis++) {
        bool used = axis < launch->work_dim;
        uint32_t global = used ? launch->global_size[axis] : 1;
        uint32_t local = used ? launch->local_size[axis] : 1;
        if (!global || !local || global % local)
            return REFUSE(setup, "a global size of %u is no multiple of a local size of %u", global,
                          local);
        if (kernel->required_group_size[0] && local != kernel->required_group_size[axis])
            return REFUSE(setup, "the kernel requires work-groups of %ux%ux%u",
                          kernel->required_group_size[0], kernel->required_group_size[1],
                          kernel->required_group_size[2]);
        if (local > most / items)
            return REFUSE(setup, "this kernel's work-groups hold at most %u items", most);
        items *= local;
        setup->dispatch->local_size[axis] = local;
        setup->dispatch->group_count[axis] = global / local;
        put_dword(setup, AMDIL_CB_GROUP_COUNT + 4 * axis, global / local);
        put_dword(setup, AMDIL_CB_GLOBAL_SIZE + 4 * axis, global);
        put_dword(setup, AMDIL_CB_LOCAL_SIZE + 4 * axis, local);
    }
    return true;
}

/* Narrows the grid to the launch's part. */
static bool set_part(Setup *setup) {
    const AmdilLaunch *launch = setup->launch;
    AmdilDispatch *dispatch = setup->dispatch;
    uint32_t grid = launch->kernel->grid_offset;
    bool is_part = false;
    for (unsigned axis = 0; axis < 3; axis++) {
        uint32_t total = dispatch->group_count[axis], first = launch->first_group[axis];
        uint32_t count = launch->group_count[axis] ? launch->group_count[axis] : total;
        uint32_t offset = axis < launch->work_dim ? launch->global_offset[axis] : 0;
        if (count > total || first > total - count)
            return REFUSE(setup, "the part is not within the grid");
        if (count > AMDIL_MAX_GROUP_COUNT)
            return REFUSE(setup, "a dimension has at most %u work-groups%s", AMDIL_MAX_GROUP_COUNT,
                          launch->code->runs_in_parts ? "" : " in code that cannot run in parts");
        is_part |= count < total;
        dispatch->group_count[axis] = count;
        put_dword(setup, grid + AMDIL_GRID_FIRST_GROUP + 4 * axis, first);
        put_dword(setup, grid + AMDIL_GRID_GLOBAL_OFFSET + 4 * axis,
                  offset + first * dispatch->local_size[axis]);
    }
    put_dword(setup, grid + AMDIL_GRID_WORK_DIM, launch->work_dim | (uint32_t)is_part << 31);
    return !is_part || launch->code->runs_in_parts || REFUSE(setup, "the code cannot run in parts");
}

static bool place_values(Setup *setup) {
    const AmdilLaunch *launch = setup->launch;
    for (uint32_t i = 0; i < launch->kernel->arg_count; i++) {
        const AmdilArg *arg = &launch->kernel->args[i];
        if (arg->kind != AMDIL_ARG_VALUE || !arg->size)
            continue;
        if (!launch->args[i].value)
            return REFUSE(setup, "a value argument is missing");
        memcpy(setup->constants + arg->offset, launch->args[i].value, arg->size);
    }
    return true;
}

static bool choose_entry(Setup *setup) {
    const AmdilKernel *kernel = setup->launch->kernel;
    const AmdilEntry *entry = amdil_code_entry(setup->launch->code, kernel->name, setup->error);
    if (!entry)
        return false;
    AmdilDispatch *dispatch = setup->dispatch;
    AmdilKernel chosen;
    if (entry->description) {
        const AmdilEntry *first = entry;
        entry = amdil_choose_entry(setup->launch, dispatch, first);
        chosen = amdil_describe_entry(first, entry);
        kernel = entry->further ? &chosen : kernel;
        setup->further = entry->further;
    }
    setup->needs = kernel->needs;
    if (kernel->scratch_bytes > MAX_SCRATCH_BYTES)
        return REFUSE(setup, "%u bytes of scratch are more than %u", kernel->scratch_bytes,
                      MAX_SCRATCH_BYTES);
    AmdilResources resources = amdil_entry_resources(entry);
    dispatch->entry = entry->name;
    dispatch->entry_offset = entry->offset;
    dispatch->gprs = resources.gpr_count;
    dispatch->stack_size = resources.stack_size;
    dispatch->local_bytes = setup->static_local_bytes = 4 * MIN(resources.lds_dwords, 1U << 28);
    dispatch->scratch_bytes = kernel->scratch_bytes;
    dispatch->keeps_double_denormals = kernel->needs & AMDIL_NEEDS_FP64_DENORMALS;
    return true;
}

/* ---- Bindings ---- */

static bool add_binding(Setup *setup, AmdilBinding binding) {
    AmdilDispatch *dispatch = setup->dispatch;
    if (dispatch->binding_count == AMDIL_MAX_BINDINGS)
        return REFUSE(setup, "the kernel has too many images and samplers");
    dispatch->bindings[dispatch->binding_count++] = binding;
    return true;
}

static bool bind_buffers(Setup *setup) {
    static const struct {
        uint32_t needs;
        AmdilUnit unit;
        uint32_t slot;
        AmdilBound what;
        uint32_t stride;
        bool uncached;
    } buffers[] = {
        {0, AMDIL_UNIT_RAT, AMDIL_RAT_POOL, AMDIL_BOUND_POOL, 4, false},
        {0, AMDIL_UNIT_FETCH, AMDIL_FETCH_ARGUMENTS_VEC4, AMDIL_BOUND_CONSTANTS, 16, false},
        {0, AMDIL_UNIT_FETCH, AMDIL_FETCH_POOL, AMDIL_BOUND_POOL, 1, false},
        {0, AMDIL_UNIT_FETCH, AMDIL_FETCH_TEXT, AMDIL_BOUND_TEXT, 1, false},
        {0, AMDIL_UNIT_FETCH, AMDIL_FETCH_ARGUMENTS, AMDIL_BOUND_CONSTANTS, 1, false},
        {AMDIL_NEEDS_ATOMIC_RESULTS, AMDIL_UNIT_FETCH, AMDIL_FETCH_ATOMIC_RESULTS,
         AMDIL_BOUND_ATOMIC_RESULTS, 4, true},
        {AMDIL_NEEDS_UNCACHED_READS, AMDIL_UNIT_FETCH, AMDIL_FETCH_POOL_UNCACHED, AMDIL_BOUND_POOL,
         1, true},
    };
    const AmdilKernel *kernel = setup->launch->kernel;
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        if (!(buffers[i].needs & ~setup->needs))
            add_binding(setup, (AmdilBinding){.unit = buffers[i].unit,
                                              .slot = buffers[i].slot,
                                              .what = buffers[i].what,
                                              .stride = buffers[i].stride,
                                              .uncached = buffers[i].uncached});
    if (!(kernel->needs & AMDIL_NEEDS_PRINTF))
        return true;
    put_dword(setup, kernel->grid_offset + AMDIL_GRID_PRINTF_BUFFER, setup->launch->printf_buffer);
    return setup->launch->printf_buffer || REFUSE(setup, "the kernel needs a printf buffer");
}

static bool bind_image(Setup *setup, const AmdilArg *arg, const AmdilImage *image,
                       uint32_t dwords[IMAGE_DWORDS]) {
    bool written = arg->access == AMDIL_ACCESS_WRITE;
    if (arg->resource_id >= (written ? AMDIL_MAX_WRITE_IMAGES : AMDIL_MAX_READ_IMAGES))
        return REFUSE(setup, "there is no image %u", arg->resource_id);
    bool has_rows = image->type >= AMDIL_IMAGE_2D, has_slices = image->type > AMDIL_IMAGE_2D;
    uint32_t second = image->type == AMDIL_IMAGE_1D_ARRAY ? image->depth
                      : has_rows                          ? image->height
                                                          : 1;
    memcpy(dwords,
           (uint32_t[IMAGE_DWORDS]){arg->resource_id, image->width, second,
                                    has_slices ? image->depth : 1, image->format.type,
                                    image->format.order},
           IMAGE_DWORDS * sizeof *dwords);
    uint32_t first = written ? AMDIL_RAT_FIRST_IMAGE : AMDIL_FETCH_FIRST_IMAGE;
    return add_binding(setup, (AmdilBinding){.unit = written ? AMDIL_UNIT_RAT : AMDIL_UNIT_FETCH,
                                             .slot = first + arg->resource_id,
                                             .what = AMDIL_BOUND_IMAGE,
                                             .image = image});
}

static bool bind_sampler(Setup *setup, uint32_t id, uint32_t bits) {
    if (id >= AMDIL_MAX_SAMPLERS)
        return REFUSE(setup, "there is no sampler %u", id);
    setup->sampler_count++;
    return add_binding(setup, (AmdilBinding){.unit = AMDIL_UNIT_SAMPLER,
                                             .slot = id,
                                             .what = AMDIL_BOUND_SAMPLER,
                                             .sampler = bits});
}

/* Our kernels add their static size to a local pointer. Others do not, so it is added here. */
static uint32_t place_local(Setup *setup, const AmdilArg *arg, uint32_t bytes) {
    uint64_t start = roundup((uint64_t)setup->dispatch->local_bytes, MAX(arg->alignment, 4));
    setup->dispatch->local_bytes = MIN(roundup(start + bytes, 4), INT32_MAX);
    bool is_absolute = setup->launch->upstream || setup->needs & CATALYST_NEEDS_ITS_ABI;
    return (uint32_t)start - (is_absolute ? 0 : setup->static_local_bytes);
}

static bool bind_argument(Setup *setup, const AmdilArg *arg, const AmdilArgValue *given) {
    uint32_t dwords[IMAGE_DWORDS] = {0};
    bool bound = true;
    switch (arg->kind) {
    case AMDIL_ARG_VALUE: return true;
    case AMDIL_ARG_GLOBAL:
    case AMDIL_ARG_CONSTANT: dwords[0] = given->pointer; break;
    case AMDIL_ARG_LOCAL: dwords[0] = place_local(setup, arg, given->local_bytes); break;
    case AMDIL_ARG_IMAGE: bound = bind_image(setup, arg, &given->image, dwords); break;
    case AMDIL_ARG_SAMPLER:
        dwords[0] = given->sampler;
        bound = bind_sampler(setup, arg->resource_id, given->sampler);
        break;
    }
    memcpy(setup->constants + arg->offset, dwords, MIN(arg->size, sizeof dwords));
    return bound;
}

static bool bind_arguments(Setup *setup) {
    const AmdilKernel *kernel = setup->launch->kernel;
    for (uint32_t i = 0; i < kernel->arg_count; i++)
        if (!bind_argument(setup, &kernel->args[i], &setup->launch->args[i]))
            return false;
    for (uint32_t i = 0; i < kernel->constant_sampler_count; i++)
        if (!bind_sampler(setup, setup->sampler_count, kernel->constant_samplers[i]))
            return false;
    uint32_t bytes = setup->dispatch->local_bytes, most = setup->launch->code->chip->lds_bytes;
    return bytes <= most ||
           REFUSE(setup, "lds-size: %u bytes are more than the chip's %u", bytes, most);
}

static bool run_preamble(Setup *setup) {
    const AmdilFurtherEntry *entry = setup->further;
    if (!entry || !entry->step_count)
        return true;
    uint32_t end = amdil_compute_preamble(setup->launch, setup->constants, entry);
    setup->dispatch->constant_bytes = MAX(setup->dispatch->constant_bytes, roundup(end, 16));
    for (const AmdilStep *step = entry->steps; step != entry->steps + entry->step_count; step++)
        if (step->op == AMDIL_STEP_BIND &&
            !add_binding(setup, amdil_window_binding(setup->launch, step)))
            return false;
    return true;
}

bool amdil_prepare_dispatch(const AmdilLaunch *launch, void *constants, AmdilDispatch *dispatch,
                            AmdilLaunchError *error) {
    Setup setup = {.launch = launch, .dispatch = dispatch, .error = error, .constants = constants};
    dispatch->binding_count = 0;
    return clear_constants(&setup) && set_grid(&setup) && set_part(&setup) &&
           place_values(&setup) && choose_entry(&setup) && bind_buffers(&setup) &&
           bind_arguments(&setup) && run_preamble(&setup) &&
           (!(setup.needs & CATALYST_NEEDS_ITS_ABI) ||
            amdil_bind_for_catalyst(launch, constants, dispatch, error));
}
