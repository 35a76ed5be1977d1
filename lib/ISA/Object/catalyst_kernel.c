/* Describes code of AMD's compiler, if it keeps to the part of its ABI that a launch binds: values,
 * constant buffers, local memory, and global memory through raw UAVs. */
#include "ISA/Object/description.h"
#include "ISA/Object/foreign.h"
#include "ISA/bytes.h"
#include "ISA/catalyst.h"
#include "ISA/large_groups.h"
#include "ISA/verify.h"

#include <sys/param.h>

typedef VECTOR(AmdilArg) Args;

static bool reads_uav(const AmdilFetch *fetch, uint32_t uavs) {
    for (size_t i = 0; i < COUNT_OF(catalyst_uav_fetches); i++)
        if (catalyst_uav_fetches[i].resource == fetch->resource_id)
            return fetch->op == AMDIL_FETCH_OP_VFETCH && uavs >> catalyst_uav_fetches[i].uav & 1;
    return false;
}

static const char *find_unbound(Arena *arena, const AmdilChip *chip, const AmdilCf *cf,
                                CalDeclarations bound) {
    for (unsigned i = 0; i < AMDIL_KCACHE_LOCKS; i++)
        if (cf->kcache[i].mode && !(bound.constant_buffers >> cf->kcache[i].bank & 1))
            return arena_printf(arena, "constant buffer %u", cf->kcache[i].bank);
    for (uint32_t i = 0; cf->fetch && i < cf->length; i++)
        if (!reads_uav(&cf->fetch[i], bound.raw_uavs))
            return amdil_fetch_text(arena, chip, &cf->fetch[i]);
    AmdilFormat format = amdil_cf_ops[cf->op].format;
    bool is_bound = format == AMDIL_FORMAT_CF_RAT
                        ? bound.raw_uavs >> cf->rat_id & 1
                        : format != AMDIL_FORMAT_CF_MEMORY && format != AMDIL_FORMAT_CF_EXPORT;
    return is_bound ? NULL : amdil_cf_text(arena, chip, cf);
}

/* Completes `kernel` and gives it to the entry. */
static const char *describe(Arena *arena, const AmdilObject *object, AmdilEntry *entry,
                            AmdilKernel kernel, Args args, CalDeclarations bound) {
    if (object->chip->family < AMDIL_FAMILY_EVERGREEN)
        return "AMD's bindings are known only from Evergreen on";
    AmdilProgram program;
    const char *error = amdil_decode_program(
        arena, object->chip, object->text.items + entry->offset, entry->size, &program);
    if (error)
        return error;
    FOR_EACH_ITEM(cf, program) {
        const char *unbound = find_unbound(arena, object->chip, cf, bound);
        if (unbound)
            return arena_printf(arena, "nothing is bound for %s", unbound);
    }
    uint32_t fits = amdil_items_that_fit(object->chip, amdil_entry_resources(entry));
    kernel.name = entry->name;
    kernel.attributes = "";
    kernel.args = args.items;
    kernel.arg_count = args.count;
    uint64_t required = 1;
    for (unsigned axis = 0; axis < 3; axis++)
        required *= MIN(bound.group_size[axis], AMDIL_LARGE_GROUP_SIZE);
    kernel.max_group_size = MIN(fits, MAX(required, AMDIL_MAX_GROUP_SIZE));
    kernel.needs |= CATALYST_NEEDS_ITS_ABI | AMDIL_NEEDS_FP64_DENORMALS;
    memcpy(kernel.required_group_size, bound.group_size, sizeof bound.group_size);
    error = amdil_check_description(arena, &kernel);
    if (!error)
        entry->description = arena_copy(arena, &kernel, sizeof kernel);
    return error;
}

/* How Catalyst lays out a value of smaller elements, or a struct, is not known. */
static bool can_be_passed(const CatalystArgument *argument) {
    if (argument->abi.kind == AMDIL_ARG_VALUE)
        return argument->scalar && argument->abi.size / argument->elements >= sizeof(uint32_t);
    return argument->abi.kind == AMDIL_ARG_GLOBAL || argument->abi.kind == AMDIL_ARG_LOCAL;
}

const char *amdil_describe_catalyst_kernel(Arena *arena, const AmdilObject *object,
                                           AmdilEntry *entry, const CatalystKernel *metadata) {
    if (metadata->needs_data)
        return "nothing is bound for the program's constant data";
    AmdilKernel kernel = {.grid_offset = CATALYST_ARGUMENTS_OFFSET,
                          .local_bytes = metadata->local_bytes};
    Args args = {0};
    FOR_EACH_ITEM(argument, metadata->arguments) {
        if (!can_be_passed(argument))
            return arena_printf(arena,
                                "argument %u is no global or local pointer, and no value of 32- or "
                                "64-bit elements",
                                args.count);
        AmdilArg arg = argument->abi;
        arg.offset += CATALYST_ARGUMENTS_OFFSET;
        arg.size += argument->elements == 3 ? arg.size / 3 : 0;
        arg.resource_id = 0;
        kernel.grid_offset =
            MAX(kernel.grid_offset, round_up(arg.offset + arg.size, CATALYST_SLOT_BYTES));
        VECTOR_PUSH(arena, args, arg);
    }
    CalDeclarations bound = {1 << CATALYST_CB_GRID | 1 << CATALYST_CB_ARGUMENTS,
                             .raw_uavs = 1 << CATALYST_RAW_UAV};
    memcpy(bound.group_size, metadata->group_size, sizeof bound.group_size);
    return describe(arena, object, entry, kernel, args, bound);
}

static void add_buffers(Arena *arena, Args *args, uint32_t set, AmdilArgKind kind) {
    bool is_uav = kind == AMDIL_ARG_GLOBAL;
    for (; set; set &= set - 1) {
        uint32_t id = __builtin_ctz(set);
        VECTOR_PUSH(arena, *args,
                    (AmdilArg){.name = arena_printf(arena, "%s%u", is_uav ? "uav" : "cb", id),
                               .type_name = is_uav ? "uint*" : "uint4*",
                               .kind = kind,
                               .offset = AMDIL_CB_ARGUMENTS + args->count * sizeof(uint32_t),
                               .size = sizeof(uint32_t),
                               .resource_id = id});
    }
}

const char *amdil_describe_cal_program(Arena *arena, const AmdilObject *object, AmdilEntry *entry,
                                       CalDeclarations declared) {
    Args args = {0};
    add_buffers(arena, &args, declared.constant_buffers, AMDIL_ARG_CONSTANT);
    add_buffers(arena, &args, declared.raw_uavs, AMDIL_ARG_GLOBAL);
    AmdilKernel kernel = {.grid_offset = AMDIL_CB_ARGUMENTS + args.count * sizeof(uint32_t),
                          .local_bytes = amdil_entry_resources(entry).lds_dwords * sizeof(uint32_t),
                          .needs = CATALYST_NEEDS_CAL_BINDINGS};
    return describe(arena, object, entry, kernel, args, declared);
}
