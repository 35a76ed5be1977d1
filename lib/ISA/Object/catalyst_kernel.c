/* Describes a kernel of a Catalyst binary, if it keeps to the part of Catalyst's ABI that its own
 * binaries have shown: values, local memory, and global memory through the raw UAV. */
#include "ISA/Object/description.h"
#include "ISA/Object/foreign.h"
#include "ISA/bytes.h"
#include "ISA/catalyst.h"
#include "ISA/verify.h"

#include <stdlib.h>
#include <sys/param.h>

/* The fields of a line of metadata, such as ;pointer:out:i32:1:1:16:uav:11:4. */
enum { KIND, NAME, TYPE, ELEMENTS, BUFFER, OFFSET, SPACE, RESOURCE, ALIGNMENT, FIELDS };

typedef struct {
    const char *fields[FIELDS];
} Line;

static bool is(const Line *line, unsigned field, const char *text) {
    return strcmp(line->fields[field], text) == 0;
}

/* What is larger is refused later, and cannot overflow before. */
static uint32_t number(const Line *line, unsigned field) {
    return MIN(strtoul(line->fields[field], NULL, 10), 1U << 20);
}

static bool read_argument(const Line *line, AmdilArg *arg) {
    *arg = (AmdilArg){.name = line->fields[NAME], .type_name = "", .size = sizeof(uint32_t)};
    arg->offset = CATALYST_ARGUMENTS_OFFSET + number(line, OFFSET);
    if (number(line, BUFFER) != CATALYST_CB_ARGUMENTS)
        return false;
    if (is(line, KIND, ";pointer")) {
        arg->kind = is(line, SPACE, "hl") ? AMDIL_ARG_LOCAL : AMDIL_ARG_GLOBAL;
        arg->alignment = number(line, ALIGNMENT);
        return is(line, SPACE, "hl") || is(line, SPACE, "uav");
    }
    bool is_wide = is(line, TYPE, "i64") || is(line, TYPE, "u64") || is(line, TYPE, "double");
    uint32_t elements = number(line, ELEMENTS);
    arg->size *= (is_wide ? 2 : 1) * (elements == 3 ? 4 : elements);
    return is_wide || is(line, TYPE, "i32") || is(line, TYPE, "u32") || is(line, TYPE, "float");
}

/* False if the line asks for something that is not bound. */
static bool read_property(const Line *line, AmdilKernel *kernel) {
    if (is(line, KIND, ";cws"))
        for (unsigned axis = 0; axis < 3; axis++)
            kernel->required_group_size[axis] = number(line, 1 + axis);
    if (is(line, KIND, ";memory") && is(line, NAME, "hwlocal"))
        kernel->local_bytes = number(line, 2);
    else if (is(line, KIND, ";memory"))
        return !number(line, 2) && !is(line, NAME, "datareqd") && !is(line, NAME, "64bitABI");
    return !is(line, KIND, ";image") && !is(line, KIND, ";sampler") &&
           !is(line, KIND, ";counter") && !is(line, KIND, ";printf_fmt");
}

static bool is_bound(const AmdilCf *cf) {
    for (unsigned i = 0; i < AMDIL_KCACHE_LOCKS; i++)
        if (cf->kcache[i].mode && cf->kcache[i].bank > CATALYST_CB_ARGUMENTS)
            return false;
    for (uint32_t i = 0; cf->fetch && i < cf->length; i++)
        if (cf->fetch[i].resource_id != CATALYST_FETCH_RAW_UAV)
            return false;
    AmdilFormat format = amdil_cf_ops[cf->op].format;
    return format != AMDIL_FORMAT_CF_MEMORY &&
           (format != AMDIL_FORMAT_CF_RAT || cf->rat_id == CATALYST_RAW_UAV);
}

static bool uses_only_what_is_bound(Arena *arena, const AmdilObject *object,
                                    const AmdilEntry *entry) {
    AmdilProgram program;
    amdil_decode_program(arena, object->chip, object->text.items + entry->offset, entry->size,
                         &program);
    FOR_EACH_ITEM(cf, program)
        if (!is_bound(cf))
            return false;
    return program.count && object->chip->family >= AMDIL_FAMILY_EVERGREEN;
}

const AmdilKernel *amdil_describe_catalyst_kernel(Arena *arena, const AmdilObject *object,
                                                  const AmdilEntry *entry, char *metadata) {
    uint32_t fits = amdil_items_that_fit(object->chip, amdil_entry_resources(entry));
    AmdilKernel kernel = {.name = entry->name,
                          .attributes = "",
                          .grid_offset = CATALYST_ARGUMENTS_OFFSET,
                          .max_group_size = MIN(fits, AMDIL_MAX_GROUP_SIZE),
                          .needs = CATALYST_NEEDS_ITS_ABI | AMDIL_NEEDS_FP64_DENORMALS};
    VECTOR(AmdilArg) args = {0};
    bool is_known = uses_only_what_is_bound(arena, object, entry);
    for (char *text; is_known && (text = strsep(&metadata, "\r\n"));) {
        Line line;
        for (unsigned i = 0; i < FIELDS; i++)
            line.fields[i] = text ? strsep(&text, ":") : "";
        if (!is(&line, KIND, ";pointer") && !is(&line, KIND, ";value")) {
            is_known = read_property(&line, &kernel);
            continue;
        }
        AmdilArg arg;
        is_known = read_argument(&line, &arg);
        kernel.grid_offset =
            MAX(kernel.grid_offset, round_up(arg.offset + arg.size, CATALYST_SLOT_BYTES));
        VECTOR_PUSH(arena, args, arg);
    }
    kernel.args = args.items;
    kernel.arg_count = args.count;
    return is_known && !amdil_check_description(arena, &kernel)
               ? arena_copy(arena, &kernel, sizeof kernel)
               : NULL;
}
