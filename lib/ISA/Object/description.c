/* Lists the members of a kernel's description, and checks their values. */
#include "ISA/Object/description.h"
#include "ISA/large_groups.h"

#include <string.h>

enum { CONSTANT_BUFFER_BYTES = 65536, IMAGE_ARG_BYTES = 24, SCRATCH_ELEMENT_BYTES = 16 };
enum { MAX_FURTHER_ENTRIES = 16 };

static const char *const kinds[] = {"value", "global",  "constant", "local",
                                    "image", "sampler", NULL};
static const char *const image_types[] = {"none", "1d",       "1d_buffer", "1d_array",
                                          "2d",   "2d_array", "3d",        NULL};
static const char *const accesses[] = {"none", "read", "write", NULL};

_Static_assert(sizeof(AmdilArgKind) == sizeof(uint32_t), "enumerations are 32-bit members");

/* The order is the note's. */
const AmdilMember amdil_kernel_members[] = {
    {.name = "grid_offset", .offset = offsetof(AmdilKernel, grid_offset), .is_inferred = true},
    {.name = "required_x", .offset = offsetof(AmdilKernel, required_group_size[0])},
    {.name = "required_y", .offset = offsetof(AmdilKernel, required_group_size[1])},
    {.name = "required_z", .offset = offsetof(AmdilKernel, required_group_size[2])},
    {.name = "max_group_size",
     .offset = offsetof(AmdilKernel, max_group_size),
     .is_inferred = true},
    {.name = "local_bytes", .offset = offsetof(AmdilKernel, local_bytes)},
    {.name = "scratch_bytes", .offset = offsetof(AmdilKernel, scratch_bytes)},
    {.name = "needs", .offset = offsetof(AmdilKernel, needs), .is_bit_set = true},
    {0},
};

const AmdilMember amdil_arg_members[] = {
    {.name = "kind", .offset = offsetof(AmdilArg, kind), .value_names = kinds},
    {.name = "image", .offset = offsetof(AmdilArg, image_type), .value_names = image_types},
    {.name = "access", .offset = offsetof(AmdilArg, access), .value_names = accesses},
    {.name = "flags", .offset = offsetof(AmdilArg, flags), .is_bit_set = true},
    {.name = "offset", .offset = offsetof(AmdilArg, offset), .is_inferred = true},
    {.name = "size", .offset = offsetof(AmdilArg, size), .is_inferred = true},
    {.name = "alignment", .offset = offsetof(AmdilArg, alignment)},
    {.name = "resource", .offset = offsetof(AmdilArg, resource_id)},
    {0},
};

const AmdilMember amdil_further_entry_members[] = {
    {.name = "when", .offset = offsetof(AmdilFurtherEntry, when), .is_bit_set = true},
    {.name = "max_group_size", .offset = offsetof(AmdilFurtherEntry, max_group_size)},
    {.name = "scratch_bytes", .offset = offsetof(AmdilFurtherEntry, scratch_bytes)},
    {.name = "needs", .offset = offsetof(AmdilFurtherEntry, needs), .is_bit_set = true},
    {.name = "written_args",
     .offset = offsetof(AmdilFurtherEntry, written_args),
     .is_bit_set = true},
    {.name = "strides", .offset = offsetof(AmdilFurtherEntry, strides), .is_bit_set = true},
    {0},
};

uint32_t amdil_get_member(const AmdilMember *member, const void *record) {
    uint32_t value;
    memcpy(&value, (const char *)record + member->offset, sizeof value);
    return value;
}

void amdil_set_member(const AmdilMember *member, void *record, uint32_t value) {
    memcpy((char *)record + member->offset, &value, sizeof value);
}

uint32_t amdil_arg_kind_size(AmdilArgKind kind) {
    if (kind == AMDIL_ARG_VALUE)
        return 0;
    return kind == AMDIL_ARG_IMAGE ? IMAGE_ARG_BYTES : sizeof(uint32_t);
}

static bool has_known_values(const AmdilArg *arg) {
    for (const AmdilMember *member = amdil_arg_members; member->name; member++) {
        if (!member->value_names)
            continue;
        uint32_t count = 0;
        while (member->value_names[count])
            count++;
        if (amdil_get_member(member, arg) >= count)
            return false;
    }
    return true;
}

static const char *find_arg_fault(const AmdilKernel *kernel, const AmdilArg *arg) {
    if (!has_known_values(arg))
        return "has an unknown kind, image type or access";
    if (arg->kind != AMDIL_ARG_VALUE && arg->size != amdil_arg_kind_size(arg->kind))
        return "has the wrong size for its kind";
    if ((uint64_t)arg->offset + arg->size > kernel->grid_offset)
        return "does not end before grid_offset";
    if (arg->alignment & (arg->alignment - 1))
        return "has an alignment that is not a power of two";
    if (arg->kind == AMDIL_ARG_SAMPLER && arg->resource_id >= AMDIL_MAX_SAMPLERS)
        return "names a sampler that does not exist";
    uint32_t images =
        arg->access == AMDIL_ACCESS_WRITE ? AMDIL_MAX_WRITE_IMAGES : AMDIL_MAX_READ_IMAGES;
    if (arg->kind == AMDIL_ARG_IMAGE && arg->resource_id >= images)
        return "names an image that does not exist";
    return NULL;
}

const char *amdil_check_description(Arena *arena, const AmdilKernel *kernel) {
    uint64_t samplers = kernel->constant_sampler_count;
    for (uint32_t i = 0; i < kernel->arg_count; i++) {
        const char *fault = find_arg_fault(kernel, &kernel->args[i]);
        if (fault)
            return arena_printf(arena, "argument %u of %s %s", i, kernel->name, fault);
        samplers += kernel->args[i].kind == AMDIL_ARG_SAMPLER;
    }
    const char *fault = NULL;
    if (samplers > AMDIL_MAX_SAMPLERS)
        fault = "has too many samplers";
    else if (kernel->grid_offset > CONSTANT_BUFFER_BYTES - AMDIL_GRID_PRINTF_BUFFER - 4)
        fault = "has arguments beyond the end of a constant buffer";
    else if (kernel->max_group_size > AMDIL_LARGE_GROUP_SIZE)
        fault = "has a max_group_size beyond the hardware's";
    else if (kernel->scratch_bytes % SCRATCH_ELEMENT_BYTES)
        fault = "has scratch_bytes that are not a multiple of 16";
    return fault ? arena_printf(arena, "%s %s", kernel->name, fault) : NULL;
}

const char *amdil_check_further_entry(Arena *arena, const AmdilObject *object,
                                      const AmdilEntry *entry) {
    const AmdilEntry *first = entry;
    while (first->further && first != object->entries.items && entry - first < MAX_FURTHER_ENTRIES)
        first--;
    if (!first->description || entry->description)
        return arena_printf(arena,
                            "%s is a further entry, so it must have no description, and be one of "
                            "the %u entries after a kernel that has one",
                            entry->name, MAX_FURTHER_ENTRIES);
    if (entry->further->step_count > AMDIL_MAX_STEPS)
        return arena_printf(arena, "%s has more than %u steps", entry->name, AMDIL_MAX_STEPS);
    AmdilKernel kernel = amdil_describe_entry(first, entry);
    kernel.name = entry->name;
    return amdil_check_description(arena, &kernel);
}
