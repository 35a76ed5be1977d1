/* Makes a CAL pixel program the pixel shader `main`, whose outputs are exports. */
#include "IL/Translate/translator.h"

/* Fetch resources below the first texture's are the constant buffers. */
enum { FIRST_CONSTANT_SPACE = 8, FIRST_TEXTURE = 16 };

/* One that has no outputs, and only writes memory, stays a kernel. */
bool il_makes_shader(const IlTranslator *t) {
    if (t->kernel || !t->program->is_pixel_shader ||
        t->program->chip->family >= AMDIL_FAMILY_EVERGREEN)
        return false;
    bool has_buffer = false;
    FOR_EACH_ITEM(resource, t->resources) {
        if ((*resource)->memory == IL_MEMORY_OUTPUT)
            return true;
        has_buffer |=
            (*resource)->memory == IL_MEMORY_GLOBAL || (*resource)->memory == IL_MEMORY_UAV;
    }
    return !has_buffer;
}

void il_refuse_in_shader(const IlTranslator *t, IlPosition at, const char *what) {
    il_fail(t->program, at, "before Evergreen, a pixel shader cannot use %s", what);
}

static LLVMValueRef bind(IlTranslator *t, const IlResource *resource) {
    AmdilImageType type = resource->image_type;
    switch (resource->memory) {
    case IL_MEMORY_CONSTANTS:
        return LLVMConstNull(il_pointer_type(t->b, FIRST_CONSTANT_SPACE + resource->id));
    case IL_MEMORY_ARRAY: return il_private_bytes(t->b, resource->bytes);
    case IL_MEMORY_OUTPUT: return il_int(t->b, resource->id);
    case IL_MEMORY_RESOURCE:
        if ((type == AMDIL_IMAGE_1D || type == AMDIL_IMAGE_2D || type == AMDIL_IMAGE_3D) &&
            FIRST_TEXTURE + resource->id < AMDIL_RESOURCE_COUNT)
            return il_int(t->b, FIRST_TEXTURE + resource->id);
        break;
    default: break;
    }
    il_refuse_in_shader(t, resource->at, il_resource_name(t, resource->memory, resource->id));
}

void il_bind_shader(IlTranslator *t) {
    const IlBuilder *b = t->b;
    LLVMTypeRef position = LLVMVectorType(b->f32, IL_LANES);
    t->function =
        LLVMAddFunction(b->module, "main", LLVMFunctionType(b->none, &position, 1, false));
    LLVMSetFunctionCallConv(t->function, LLVMAMDGPUPSCallConv);
    t->position = LLVMGetParam(t->function, 0);
    il_begin_body(b, t->function);
    FOR_EACH_ITEM(resource, t->resources)
        (*resource)->value = bind(t, *resource);
}

static LLVMValueRef call_intrinsic(const IlBuilder *b, const char *name, LLVMTypeRef result,
                                   LLVMValueRef *arguments, unsigned count) {
    return il_call(b, name, result == b->none ? IL_WRITES : IL_PURE, result, arguments, count);
}

LLVMValueRef il_sample_in_shader(IlTranslator *t, const IlResource *image, LLVMValueRef sampler,
                                 bool is_normalized, LLVMValueRef coordinates) {
    LLVMValueRef zero = il_int(t->b, 0), type = il_int(t->b, is_normalized);
    LLVMValueRef arguments[IL_MAX_CALL_ARGUMENTS] = {coordinates, zero, zero, zero, image->value,
                                                     sampler,     type, type, type, type};
    return call_intrinsic(t->b, "llvm.r600.txl", LLVMTypeOf(coordinates), arguments,
                          COUNT_OF(arguments));
}

static void export(const IlBuilder *b, LLVMValueRef colour, LLVMValueRef target) {
    call_intrinsic(b, "llvm.r600.store.swizzle", b->none,
                   (LLVMValueRef[]){colour, target, il_int(b, AMDIL_EXPORT_PIXEL)}, 3);
}

/* Every pixel must export, so a discarded one joins the others once it is killed. */
void il_export_outputs(IlTranslator *t) {
    const IlBuilder *b = t->b;
    LLVMBasicBlockRef exports = il_new_block(t);
    LLVMBuildBr(b->code, exports);
    il_enter_block(t, t->exit);
    call_intrinsic(b, "llvm.r600.kill", b->none, (LLVMValueRef[]){il_float(b, -1)}, 1);
    il_enter_block(t, exports);
    t->exit = il_new_block(t);

    bool has_output = false;
    FOR_EACH_ITEM(output, t->resources) {
        if ((*output)->memory != IL_MEMORY_OUTPUT)
            continue;
        LLVMValueRef colour[IL_LANES];
        for (unsigned lane = 0; lane < IL_LANES; lane++)
            colour[lane] = il_as_real(b, il_read_variable(t, IL_OUTPUT, (*output)->id, lane));
        export(b, il_vector(b, colour, IL_LANES), (*output)->value);
        has_output = true;
    }
    if (!has_output)
        export(b, LLVMGetPoison(LLVMVectorType(b->f32, IL_LANES)), il_int(b, 0));
}
