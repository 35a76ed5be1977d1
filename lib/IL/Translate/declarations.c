/* Finds what a kernel declares and how it uses each resource, before any code is made. A
 * declaration holds for the whole kernel, wherever it stands. */
#include "IL/Translate/translator.h"
#include "ISA/catalyst.h"

#include <string.h>

/* Each memory's name in messages and as a CAL program's argument, and how many there can be. */
static const struct {
    const char *prefix;
    uint32_t count;
} memories[] = {
    [IL_MEMORY_CONSTANTS] = {"cb", CATALYST_CB_COUNT},
    [IL_MEMORY_RESOURCE] = {"i", 256},
    [IL_MEMORY_SRV] = {"srv", 128},
    [IL_MEMORY_UAV] = {"uav", 1024},
    [IL_MEMORY_GLOBAL] = {"g", 1},
    [IL_MEMORY_OUTPUT] = {"o", AMDIL_MAX_WRITE_IMAGES},
    [IL_MEMORY_LDS] = {"lds", 8192},
    [IL_MEMORY_OWNED_LDS] = {"dcl_lds_size_per_thread", 1},
    [IL_MEMORY_ARRAY] = {"x", CATALYST_MAX_SLOTS},
    [IL_MEMORY_SAMPLER] = {"sampler", AMDIL_MAX_SAMPLERS},
};

static uint64_t key_of(IlMemory memory, uint32_t id) {
    return (uint64_t)memory << 32 | id;
}

const char *il_resource_name(const IlTranslator *t, IlMemory memory, uint32_t id) {
    if (memories[memory].count == 1)
        return memories[memory].prefix;
    return arena_printf(t->arena, "%s%u", memories[memory].prefix, id);
}

static IlResource *find_resource(const IlTranslator *t, IlMemory memory, uint32_t id) {
    return map_find_number(&t->resource_map, key_of(memory, id));
}

IlResource *il_add_resource(IlTranslator *t, IlMemory memory, uint32_t id, IlPosition at) {
    IlResource *resource = find_resource(t, memory, id);
    if (resource)
        return resource;
    if (id >= memories[memory].count)
        il_fail(t->program, at, "%s is the last of its kind",
                il_resource_name(t, memory, memories[memory].count - 1));
    resource = ARENA_NEW(t->arena, IlResource, 1);
    *resource = (IlResource){memory, id, .at = at};
    map_set_number(t->arena, &t->resource_map, key_of(memory, id), resource);
    VECTOR_PUSH(t->arena, t->resources, resource);
    return resource;
}

IlResource *il_resource(IlTranslator *t, IlMemory memory, uint32_t id, IlPosition at) {
    IlResource *resource = find_resource(t, memory, id);
    if (!resource || !resource->value)
        il_fail(t->program, at, "%s is not %s", il_resource_name(t, memory, id),
                resource && t->kernel ? "in the kernel's metadata" : "declared");
    return resource;
}

static IlResource *declare(IlTranslator *t, const IlStatement *statement, IlMemory memory,
                           uint32_t id) {
    IlResource *resource = il_add_resource(t, memory, id, statement->at);
    resource->is_declared = true;
    return resource;
}

static void declare_vectors(IlTranslator *t, const IlStatement *statement, IlRegister kind,
                            IlMemory memory) {
    const IlOperand *name = &statement->operands[0];
    if (name->kind != kind)
        il_fail(t->program, name->at, "expected a name such as %s0[4]", memories[memory].prefix);
    if (name->element > CATALYST_MAX_SLOTS)
        il_fail(t->program, name->at, "an array has at most %d elements", CATALYST_MAX_SLOTS);
    IlResource *resource = declare(t, statement, memory, name->number);
    if (resource->bytes < name->element * IL_VECTOR_BYTES)
        resource->bytes = name->element * IL_VECTOR_BYTES;
}

static void declare_image(IlTranslator *t, const IlStatement *statement, IlMemory memory) {
    IlResource *image = declare(t, statement, memory, il_id(statement));
    const char *word = il_controls[IL_CONTROL_TYPE].words[statement->values[IL_CONTROL_TYPE]];
    for (AmdilImageType type = AMDIL_IMAGE_1D; type <= AMDIL_IMAGE_3D; type++)
        if (!strcmp(word, catalyst_images[type].declaration))
            image->image_type = type;
    image->is_unnormalized = il_has(statement, IL_CONTROL_UNNORM);
}

/* The first operand, if there is one, is the stride. */
static IlResource *declare_buffer(IlTranslator *t, const IlStatement *statement, IlMemory memory) {
    IlResource *buffer = declare(t, statement, memory, il_id(statement));
    if (statement->operand_count) {
        buffer->stride = statement->operands[0].number;
        if (!buffer->stride || buffer->stride % 4)
            il_fail(t->program, statement->operands[0].at, "a stride is a multiple of 4 bytes");
    }
    return buffer;
}

static void set_lds_size(IlTranslator *t, IlResource *lds, uint64_t bytes) {
    il_check_lds_size(t->program, lds->at, bytes);
    lds->bytes = bytes;
}

static void declare_group_size(IlTranslator *t, const IlStatement *statement) {
    for (uint32_t axis = 0; axis < 3; axis++)
        t->group_size[axis] =
            axis < statement->operand_count ? statement->operands[axis].number : 1;
    t->group_size_at = statement->at;
}

static void read_declaration(IlTranslator *t, const IlStatement *statement) {
    const IlOperand *operands = statement->operands;
    switch (statement->opcode) {
    case IL_DCL_CB: declare_vectors(t, statement, IL_CONSTANTS, IL_MEMORY_CONSTANTS); break;
    case IL_DCL_INDEXED_TEMP_ARRAY: declare_vectors(t, statement, IL_ARRAY, IL_MEMORY_ARRAY); break;
    case IL_DCL_RESOURCE: declare_image(t, statement, IL_MEMORY_RESOURCE); break;
    case IL_DCL_UAV: declare_image(t, statement, IL_MEMORY_UAV); break;
    case IL_DCL_RAW_UAV:
    case IL_DCL_ARENA_UAV:
    case IL_DCL_STRUCT_UAV: declare_buffer(t, statement, IL_MEMORY_UAV); break;
    case IL_DCL_RAW_SRV:
    case IL_DCL_STRUCT_SRV: declare_buffer(t, statement, IL_MEMORY_SRV); break;
    case IL_DCL_NUM_THREAD_PER_GROUP: declare_group_size(t, statement); break;
    case IL_DCL_LDS:
        set_lds_size(t, declare(t, statement, IL_MEMORY_LDS, il_id(statement)), operands[0].number);
        break;
    case IL_DCL_STRUCT_LDS:
        set_lds_size(t, declare_buffer(t, statement, IL_MEMORY_LDS),
                     (uint64_t)operands[0].number * operands[1].number);
        break;
    case IL_DCL_LDS_SIZE_PER_THREAD:
        set_lds_size(t, declare(t, statement, IL_MEMORY_OWNED_LDS, 0), 4ULL * operands[0].number);
        break;
    case IL_DCL_OUTPUT:
        if (operands[0].kind != IL_OUTPUT)
            il_fail(t->program, operands[0].at, "expected an output, such as o0");
        declare(t, statement, IL_MEMORY_OUTPUT, operands[0].number);
        break;
    default: break;
    }
}

static void note_uses(IlTranslator *t, const IlStatement *statement) {
    const IlInstruction *instruction = il_instruction(statement);
    if (instruction->memory == IL_MEMORY_UAV) {
        IlResource *uav = il_add_resource(t, IL_MEMORY_UAV, il_id(statement), statement->at);
        uav->is_read |= instruction->form != IL_FORM_TEXEL_STORE;
        uav->is_written |= instruction->form != IL_FORM_TEXEL_LOAD;
    }
    /* The global buffer has no declaration, and real programs leave out those of outputs. */
    for (uint32_t i = 0; i < statement->operand_count; i++)
        for (const IlOperand *operand = &statement->operands[i]; operand; operand = operand->index)
            if (operand->kind == IL_GLOBAL)
                declare(t, statement, IL_MEMORY_GLOBAL, 0);
            else if (operand->kind == IL_OUTPUT)
                declare(t, statement, IL_MEMORY_OUTPUT, operand->number);
}

void il_gather_declarations(IlTranslator *t, IlRoutine *routine) {
    routine->is_gathered = true;
    routine->gathered_for = t->kernel;
    FOR_EACH_ITEM(statement, routine->statements) {
        IlRoutine *callee = il_callee(t->program, *statement);
        if (callee && !callee->is_kernel &&
            !(callee->is_gathered && callee->gathered_for == t->kernel))
            il_gather_declarations(t, callee);
        if (il_instruction(*statement)->form == IL_FORM_DECLARATION)
            read_declaration(t, *statement);
        else
            note_uses(t, *statement);
    }
}
