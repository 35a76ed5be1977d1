/* Gives a kernel with Catalyst's metadata the arguments that it names, and stands in for Catalyst's
 * runtime: cb0 and cb1 are private arrays, filled here, which LLVM then takes apart. */
#include "IL/Translate/translator.h"
#include "ISA/catalyst.h"

static LLVMValueRef bind_private_buffer(IlTranslator *t, uint32_t id, uint32_t bytes) {
    const IlBuilder *b = t->b;
    IlResource *buffer = il_add_resource(t, IL_MEMORY_CONSTANTS, id, t->kernel->at);
    bytes = (bytes + CATALYST_SLOT_BYTES - 1) & -CATALYST_SLOT_BYTES;
    if (buffer->bytes < bytes)
        buffer->bytes = bytes;
    buffer->value = il_private_bytes(b, buffer->bytes);
    LLVMBuildMemSet(b->code, buffer->value, LLVMConstNull(b->i8), il_int(b, buffer->bytes),
                    CATALYST_SLOT_BYTES);
    return buffer->value;
}

static void set_dword(const IlBuilder *b, LLVMValueRef buffer, uint32_t dword, LLVMValueRef value) {
    il_store(b, il_as_int(b, value), il_offset(b, buffer, il_int(b, 4 * dword)), 4);
}

static void fill_grid(IlTranslator *t) {
    static const struct {
        uint32_t slot;
        const char *function;
    } triples[] = {{CATALYST_GLOBAL_SIZE, "get_global_size"},
                   {CATALYST_LOCAL_SIZE, "get_local_size"},
                   {CATALYST_GROUP_COUNT, "get_num_groups"},
                   {CATALYST_LAUNCH_OFFSET, "get_global_offset"},
                   {CATALYST_GLOBAL_OFFSET, "get_global_offset"},
                   {CATALYST_REGION_SIZE, "get_global_size"}};
    static const float floats[IL_LANES] = {0, 0.5f, 1, 2};
    const IlBuilder *b = t->b;
    LLVMValueRef grid =
        bind_private_buffer(t, CATALYST_CB_GRID, CATALYST_GRID_SLOTS * CATALYST_SLOT_BYTES);
    for (size_t i = 0; i < COUNT_OF(triples); i++)
        for (uint32_t axis = 0; axis < 3; axis++)
            set_dword(b, grid, triples[i].slot * IL_LANES + axis,
                      il_work_item(b, triples[i].function, axis));
    for (uint32_t lane = 0; lane < IL_LANES; lane++)
        set_dword(b, grid, CATALYST_FLOATS * IL_LANES + lane, il_float(b, floats[lane]));
    set_dword(b, grid, CATALYST_GLOBAL_SIZE * IL_LANES + 3,
              il_call(b, "_Z12get_work_dimv", IL_PURE, b->i32, NULL, 0));
    if (t->kernel->printf_strings.count)
        set_dword(b, grid, CATALYST_BUFFERS * IL_LANES + 1,
                  il_call(b, "__amdil_printf_buffer", IL_PURE, b->i32, NULL, 0));
}

static void bind_image(IlTranslator *t, const IlArgument *argument, LLVMValueRef parameter,
                       LLVMValueRef slots) {
    const IlBuilder *b = t->b;
    bool is_written = argument->abi.access == AMDIL_ACCESS_WRITE;
    IlResource *image = il_add_resource(t, is_written ? IL_MEMORY_UAV : IL_MEMORY_RESOURCE,
                                        argument->abi.resource_id, argument->at);
    if (image->is_read)
        il_fail(t->program, argument->at, "the kernel reads this write-only image");
    image->value = parameter;
    image->image_type = argument->abi.image_type;
    image->is_written = is_written;

    for (unsigned axis = 0; axis < 3; axis++) {
        LLVMValueRef size = il_image_size(t, image, axis);
        size = size ? size : il_int(b, 1);
        set_dword(b, slots, CATALYST_IMAGE_SIZES + axis, size);
        set_dword(
            b, slots, CATALYST_IMAGE_RECIPROCALS + axis,
            il_binary(b, LLVMFDiv, il_float(b, 1), LLVMBuildSIToFP(b->code, size, b->f32, "")));
    }
    set_dword(b, slots, CATALYST_IMAGE_CHANNEL_TYPE,
              il_image_query(t, image, "get_image_channel_data_type"));
    set_dword(b, slots, CATALYST_IMAGE_CHANNEL_ORDER,
              il_image_query(t, image, "get_image_channel_order"));
}

/* map_addressing, at run time. */
static LLVMValueRef catalyst_sampler_word(const IlBuilder *b, LLVMValueRef flags) {
    LLVMValueRef mask = il_int(b, AMDIL_SAMPLER_ADDRESS_MASK);
    LLVMValueRef mode = il_binary(b, LLVMAnd, flags, mask);
    LLVMValueRef entry = il_binary(b, LLVMLShr, il_int(b, CATALYST_TO_ADDRESSING),
                                   il_binary(b, LLVMAdd, mode, mode));
    LLVMValueRef mapped = il_binary(b, LLVMAnd, entry, mask);
    return il_binary(b, LLVMOr, il_binary(b, LLVMXor, flags, mode), mapped);
}

static void pass_argument(IlTranslator *t, const IlArgument *argument, LLVMValueRef parameter,
                          LLVMValueRef slots, LLVMValueRef lds_start) {
    const IlBuilder *b = t->b;
    const AmdilArg *abi = &argument->abi;
    if (abi->kind == AMDIL_ARG_IMAGE) {
        bind_image(t, argument, parameter, slots);
    } else if (abi->kind == AMDIL_ARG_VALUE && argument->scalar) {
        il_store(b, parameter, slots, CATALYST_SLOT_BYTES);
    } else if (abi->kind == AMDIL_ARG_VALUE) {
        LLVMBuildMemCpy(b->code, slots, CATALYST_SLOT_BYTES, parameter, abi->alignment,
                        il_int(b, abi->size));
    } else if (argument->has_own_constant_buffer) {
        if (abi->resource_id < CATALYST_CB_DATA)
            il_fail(t->program, argument->at, "cb0 and cb1 belong to the runtime");
        il_add_resource(t, IL_MEMORY_CONSTANTS, abi->resource_id, argument->at)->value = parameter;
    } else {
        LLVMValueRef bits = LLVMBuildPtrToInt(b->code, parameter, b->i32, "");
        if (abi->kind == AMDIL_ARG_LOCAL)
            bits = il_binary(b, LLVMSub, bits, lds_start);
        if (abi->kind == AMDIL_ARG_SAMPLER) {
            il_add_resource(t, IL_MEMORY_SAMPLER, abi->resource_id, argument->at)->value =
                parameter;
            bits = catalyst_sampler_word(b, bits);
        }
        set_dword(b, slots, 0, bits);
    }
}

static void fill_arguments(IlTranslator *t, LLVMValueRef lds_start) {
    uint32_t bytes = 0, index = 0;
    FOR_EACH_ITEM(argument, t->kernel->arguments)
        if (bytes < argument->abi.offset + argument->abi.size)
            bytes = argument->abi.offset + argument->abi.size;
    LLVMValueRef buffer = bind_private_buffer(t, CATALYST_CB_ARGUMENTS, bytes);
    FOR_EACH_ITEM(argument, t->kernel->arguments)
        pass_argument(t, argument, LLVMGetParam(t->function, index++),
                      il_offset(t->b, buffer, il_int(t->b, argument->abi.offset)), lds_start);
}

static void bind_data(IlTranslator *t, IlResource *buffer) {
    IlData *data = map_find_number(&t->program->data, buffer->id);
    if (!data)
        return;
    if (!data->variable) {
        LLVMValueRef bytes =
            LLVMConstStringInContext2(t->b->context, (const char *)data->bytes, data->size, true);
        data->variable = LLVMAddGlobalInAddressSpace(t->b->module, LLVMTypeOf(bytes), "data.",
                                                     IL_SPACE_CONSTANT);
        LLVMSetInitializer(data->variable, bytes);
        LLVMSetLinkage(data->variable, LLVMInternalLinkage);
        LLVMSetGlobalConstant(data->variable, true);
        LLVMSetAlignment(data->variable, CATALYST_SLOT_BYTES);
    }
    buffer->value = data->variable;
    buffer->bytes = data->size;
}

void il_bind_opencl_kernel(IlTranslator *t) {
    const IlBuilder *b = t->b;
    il_begin_kernel(t, t->kernel);
    LLVMValueRef lds_start = il_int(b, 0);
    if (t->kernel->local_bytes)
        lds_start = LLVMConstPtrToInt(il_local_bytes(b, t->kernel->local_bytes), b->i32);
    fill_grid(t);
    fill_arguments(t, lds_start);
    FOR_EACH_ITEM(sampler, t->kernel->constant_samplers)
        il_add_resource(t, IL_MEMORY_SAMPLER, sampler->id, sampler->at)->value =
            il_constant_sampler(t, sampler->flags);

    /* All buffers are one memory, in which pointers are offsets, and so is all of LDS. */
    FOR_EACH_ITEM(item, t->resources) {
        IlResource *resource = *item;
        if (resource->value || !resource->is_declared || resource->image_type)
            continue;
        resource->is_flat = resource->memory == IL_MEMORY_UAV || resource->memory == IL_MEMORY_LDS;
        if (resource->is_flat)
            resource->value = resource->memory == IL_MEMORY_LDS ? lds_start : il_int(b, 0);
        else if (resource->memory == IL_MEMORY_CONSTANTS)
            bind_data(t, resource);
    }
}
