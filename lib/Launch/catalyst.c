/* Binds what the code of AMD's compiler expects (docs/objects.md), in place of our ABI. */
#include "ISA/catalyst.h"
#include "Launch/code.h"

#include <string.h>
#include <sys/param.h>

enum { MAX_UAV_BINDINGS = 5 }; /* A RAT, and its fetch resources. */

/* With no `bytes`, the UAV is the whole pool. */
static void bind_uav(AmdilDispatch *dispatch, uint32_t uav, uint32_t offset, uint32_t bytes) {
    AmdilBinding binding = {AMDIL_UNIT_RAT,   uav,           AMDIL_BOUND_POOL, .stride = 4,
                            .offset = offset, .bytes = bytes};
    dispatch->bindings[dispatch->binding_count++] = binding;
    binding.unit = AMDIL_UNIT_FETCH;
    for (size_t i = 0; i < COUNT_OF(catalyst_uav_fetches); i++) {
        binding.slot = catalyst_uav_fetches[i].resource;
        binding.stride = catalyst_uav_fetches[i].stride;
        binding.uncached = catalyst_uav_fetches[i].uncached;
        if (catalyst_uav_fetches[i].uav == uav && (!bytes || bytes >= binding.stride))
            dispatch->bindings[dispatch->binding_count++] = binding;
    }
}

static bool bind_cal_program(const AmdilLaunch *launch, AmdilDispatch *dispatch,
                             AmdilLaunchError *error) {
    const AmdilKernel *kernel = launch->kernel;
    if (kernel->arg_count > AMDIL_MAX_BINDINGS / MAX_UAV_BINDINGS)
        return amdil_refuse_launch(error, "a CAL program cannot have so many arguments");
    for (uint32_t i = 0; i < kernel->arg_count; i++) {
        const AmdilArg *arg = &kernel->args[i];
        const AmdilArgValue *given = &launch->args[i];
        bool is_uav = arg->kind == AMDIL_ARG_GLOBAL;
        if (!amdil_has_buffer(launch, i) || given->pointer % AMDIL_WINDOW_ALIGNMENT ||
            given->bytes < sizeof(uint32_t))
            return amdil_refuse_launch(
                error,
                "argument %u of a CAL program needs a buffer that starts at a multiple of %u", i,
                AMDIL_WINDOW_ALIGNMENT);
        if (arg->resource_id > (is_uav ? CATALYST_RAW_UAV : CATALYST_CB_COUNT - 1))
            return amdil_refuse_launch(error, "argument %u names no UAV or constant buffer", i);
        if (is_uav)
            bind_uav(dispatch, arg->resource_id, given->pointer, given->bytes);
        else
            dispatch->bindings[dispatch->binding_count++] = (AmdilBinding){
                AMDIL_UNIT_CONSTANTS, arg->resource_id, AMDIL_BOUND_POOL, .offset = given->pointer,
                .bytes = MIN(given->bytes, AMDIL_MAX_CONSTANT_BYTES)};
    }
    return true;
}

static void set_grid(const AmdilLaunch *launch, const AmdilDispatch *dispatch, void *constants) {
    uint32_t grid[CATALYST_GRID_SLOTS][4] = {[CATALYST_GLOBAL_SIZE][3] = launch->work_dim};
    memcpy(grid[CATALYST_FLOATS], (float[]){0, 0.5F, 1, 2}, sizeof *grid);
    for (unsigned axis = 0; axis < 3; axis++) {
        grid[CATALYST_LOCAL_SIZE][axis] = dispatch->local_size[axis];
        grid[CATALYST_GROUP_COUNT][axis] = dispatch->group_count[axis];
        grid[CATALYST_GLOBAL_SIZE][axis] = grid[CATALYST_REGION_SIZE][axis] =
            dispatch->local_size[axis] * dispatch->group_count[axis];
        grid[CATALYST_LAUNCH_OFFSET][axis] = grid[CATALYST_GLOBAL_OFFSET][axis] =
            axis < launch->work_dim ? launch->global_offset[axis] : 0;
    }
    memcpy(constants, grid, sizeof grid);
}

/* The arguments of an OpenCL kernel are in place already, where cb1 starts. */
bool amdil_bind_for_catalyst(const AmdilLaunch *launch, void *constants, AmdilDispatch *dispatch,
                             AmdilLaunchError *error) {
    dispatch->binding_count = 0;
    if (launch->kernel->needs & CATALYST_NEEDS_CAL_BINDINGS)
        return bind_cal_program(launch, dispatch, error);
    if (launch->kernel->grid_offset < CATALYST_ARGUMENTS_OFFSET)
        return amdil_refuse_launch(error, "the arguments overlap Catalyst's cb0");
    set_grid(launch, dispatch, constants);
    bind_uav(dispatch, CATALYST_RAW_UAV, 0, 0);
    dispatch->bindings[dispatch->binding_count++] =
        (AmdilBinding){AMDIL_UNIT_CONSTANTS, CATALYST_CB_ARGUMENTS, AMDIL_BOUND_CONSTANTS,
                       .offset = CATALYST_ARGUMENTS_OFFSET,
                       .bytes = dispatch->constant_bytes - CATALYST_ARGUMENTS_OFFSET};
    return true;
}
