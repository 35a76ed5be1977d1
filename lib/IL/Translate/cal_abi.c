/* Makes a CAL program the kernel `main`, whose arguments are what the program declares. */
#include "IL/Translate/translator.h"

#include <stdlib.h>

static int compare_resources(const void *left, const void *right) {
    const IlResource *a = *(IlResource *const *)left, *b = *(IlResource *const *)right;
    return a->memory != b->memory ? (int)a->memory - (int)b->memory : (int)a->id - (int)b->id;
}

static bool is_argument(const IlResource *resource) {
    return resource->is_declared && resource->memory <= IL_MEMORY_OUTPUT;
}

/* A kernel cannot both read and write an image, so such a typed UAV is a buffer of dwords. */
static bool is_image(IlTranslator *t, const IlResource *resource) {
    if (!resource->is_read || !resource->is_written)
        return resource->image_type;
    if (resource->image_type > AMDIL_IMAGE_1D_BUFFER)
        il_fail(t->program, resource->at,
                "a typed UAV that is both read and written must be 1d or a buffer");
    return false;
}

static AmdilArg argument_for(IlTranslator *t, IlResource *resource) {
    if (resource->memory == IL_MEMORY_OUTPUT)
        resource->image_type = AMDIL_IMAGE_2D;
    if (resource->memory == IL_MEMORY_OUTPUT ||
        (resource->memory == IL_MEMORY_UAV && !resource->is_read))
        resource->is_written = true;

    AmdilArg abi = {il_resource_name(t, resource->memory, resource->id), .type_name = ""};
    if (is_image(t, resource)) {
        abi.kind = AMDIL_ARG_IMAGE;
        abi.image_type = resource->image_type;
        abi.access = resource->is_written ? AMDIL_ACCESS_WRITE : AMDIL_ACCESS_READ;
        return abi;
    }
    bool holds_vectors =
        resource->memory == IL_MEMORY_CONSTANTS || resource->memory == IL_MEMORY_GLOBAL;
    bool is_constant = resource->memory == IL_MEMORY_CONSTANTS || resource->memory == IL_MEMORY_SRV;
    abi.type_name = holds_vectors ? "uint4*" : "uint*";
    abi.alignment = holds_vectors ? IL_VECTOR_BYTES : 4;
    abi.kind = is_constant ? AMDIL_ARG_CONSTANT : AMDIL_ARG_GLOBAL;
    abi.flags = is_constant ? AMDIL_ARG_IS_CONST : 0;
    return abi;
}

static void bind_lds(IlTranslator *t, IlResource *lds) {
    uint32_t owners = 1;
    if (lds->memory == IL_MEMORY_OWNED_LDS) {
        owners = t->group_size[0] * t->group_size[1] * t->group_size[2];
        if (!owners)
            il_fail(t->program, lds->at, "this needs dcl_num_thread_per_group");
    }
    lds->value = il_local_bytes(t->b, lds->bytes * owners);
}

void il_bind_cal_program(IlTranslator *t) {
    if (t->resources.count)
        qsort(t->resources.items, t->resources.count, sizeof(IlResource *), compare_resources);
    IlKernel kernel = {t->program->main.at, "main", .attributes = ""};
    FOR_EACH_ITEM(resource, t->resources)
        if (is_argument(*resource))
            VECTOR_PUSH(t->arena, kernel.arguments,
                        (IlArgument){.abi = argument_for(t, *resource)});
    il_begin_kernel(t, &kernel);

    uint32_t index = 0;
    FOR_EACH_ITEM(resource, t->resources) {
        if (is_argument(*resource))
            (*resource)->value = LLVMGetParam(t->function, index++);
        else if ((*resource)->memory == IL_MEMORY_LDS || (*resource)->memory == IL_MEMORY_OWNED_LDS)
            bind_lds(t, *resource);
    }
}

void il_write_pixel_outputs(IlTranslator *t) {
    FOR_EACH_ITEM(output, t->resources) {
        if ((*output)->memory != IL_MEMORY_OUTPUT)
            continue;
        LLVMValueRef pixel[2], colour[IL_LANES];
        for (unsigned axis = 0; axis < COUNT_OF(pixel); axis++)
            pixel[axis] = il_work_item(t->b, "get_global_id", axis);
        for (unsigned lane = 0; lane < IL_LANES; lane++)
            colour[lane] = il_as_int(t->b, il_read_variable(t, IL_OUTPUT, (*output)->id, lane));
        il_write_texel(t, *output, pixel, colour);
    }
}
