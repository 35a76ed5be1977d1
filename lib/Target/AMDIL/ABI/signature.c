/* Lays out a kernel's arguments in constant buffer 0, numbers its images and samplers, and spells
 * its attributes. clang attaches the metadata to the function; SPIR lists it in !opencl.kernels. */
#include "Target/AMDIL/ABI/signature.h"
#include "Target/AMDIL/ABI/group_size.h"
#include "Target/AMDIL/ABI/spaces.h"
#include "Target/AMDIL/IR/limits.h"
#include "Target/AMDIL/IR/queries.h"

#include <string.h>

/* A list in metadata, whose items start at `first`. */
typedef struct {
    LLVMMetadataRef node;
    uint32_t first;
} List;

typedef struct {
    Function *function;
    Arena *arena;
    LLVMMetadataRef listing;
    List names, types, base_types, accesses, qualifiers;
    uint32_t read_images, write_images, samplers;
    uint64_t bytes;
    uint64_t slot_bytes; /* In AMD IL's ABI, where each argument starts a vec4. */
} Signature;

static List find_list(const Signature *signature, const char *name) {
    for (uint32_t i = 1; i < ir_node_size(signature->listing); i++) {
        LLVMMetadataRef node = ir_node_child(signature->listing, i);
        size_t length;
        const char *key = ir_node_string(node, 0, &length);
        if (length == strlen(name) && memcmp(key, name, length) == 0)
            return (List){node, 1};
    }
    return (List){ir_attached_node(signature->function->ir, name), 0};
}

static const char *list_string(const Signature *signature, List list, uint32_t index) {
    size_t length;
    const char *text = ir_node_string(list.node, list.first + index, &length);
    return length ? arena_string(signature->arena, text, length) : "";
}

static uint32_t list_number(List list, uint32_t index) {
    LLVMValueRef value = ir_node_value(list.node, list.first + index);
    return value && LLVMIsAConstantInt(value) ? ir_constant_word(value, 0) : 0;
}

static bool skip_prefix(const char **text, const char *prefix) {
    bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

AmdilImageType parse_image_type(const char *text) {
    AmdilImageType type = skip_prefix(&text, "1d")   ? AMDIL_IMAGE_1D
                          : skip_prefix(&text, "2d") ? AMDIL_IMAGE_2D
                          : skip_prefix(&text, "3d") ? AMDIL_IMAGE_3D
                                                     : AMDIL_IMAGE_NONE;
    if (strstr(text, "depth") || strstr(text, "msaa"))
        return AMDIL_IMAGE_NONE;
    skip_prefix(&text, "_");
    if (type == AMDIL_IMAGE_1D && skip_prefix(&text, "buffer"))
        return AMDIL_IMAGE_1D_BUFFER;
    if (type == AMDIL_IMAGE_1D && skip_prefix(&text, "array"))
        return AMDIL_IMAGE_1D_ARRAY;
    return type == AMDIL_IMAGE_2D && skip_prefix(&text, "array") ? AMDIL_IMAGE_2D_ARRAY : type;
}

/* A struct of the user's may be called anything, but only an image has an access qualifier. */
static bool describe_image(Signature *signature, uint32_t index, const char *type, AmdilArg *arg) {
    const char *access = list_string(signature, signature->accesses, index);
    const char *suffix = strrchr(type, '_');
    if (!skip_prefix(&type, "image") || !suffix || strcmp(suffix, "_t") != 0 ||
        strcmp(access, "none") == 0)
        return false;
    arg->image_type = parse_image_type(type);
    if (arg->image_type == AMDIL_IMAGE_NONE || strcmp(access, "read_write") == 0)
        fail_at_ir(signature->function, NULL, "argument %u: a %s image%s is not supported", index,
                   access, type);
    bool is_written = strcmp(access, "write_only") == 0;
    arg->kind = AMDIL_ARG_IMAGE;
    arg->access = is_written ? AMDIL_ACCESS_WRITE : AMDIL_ACCESS_READ;
    arg->resource_id = is_written ? signature->write_images++ : signature->read_images++;
    arg->size = IMAGE_PARAM_COUNT * 4;
    return true;
}

static void describe_pointer(LLVMValueRef ir, AmdilArg *arg) {
    IrParameter parameter = ir_parameter(ir);
    switch (space_of(ir)) {
    case SPACE_GENERIC:
    case SPACE_GLOBAL: arg->kind = AMDIL_ARG_GLOBAL; break;
    case SPACE_CONSTANT: arg->kind = AMDIL_ARG_CONSTANT; break;
    case SPACE_LOCAL: arg->kind = AMDIL_ARG_LOCAL; break;
    default: break;
    }
    /* Without an attribute it may point to the widest OpenCL type. */
    enum { WIDEST_ALIGNMENT = 128 };
    if (arg->kind != AMDIL_ARG_VALUE)
        arg->alignment = parameter.alignment ? parameter.alignment : WIDEST_ALIGNMENT;
}

/* Returns the alignment of the argument's own bytes. */
static uint32_t describe_type(Signature *signature, LLVMValueRef ir, AmdilArg *arg) {
    IrParameter parameter = ir_parameter(ir);
    const char *name = list_string(signature, signature->base_types, parameter.index);
    name = *name ? name : arg->type_name;
    LLVMTypeRef type = parameter.pointee ? parameter.pointee : LLVMTypeOf(ir);
    LLVMTargetDataRef layout = data_layout(signature->function);
    bool is_handle = size_in_memory(signature->function, NULL, type) == 4 && !parameter.pointee;

    arg->size = LLVMStoreSizeOfType(layout, type);
    arg->alignment = LLVMABIAlignmentOfType(layout, type);
    if (parameter.pointee)
        return arg->alignment = larger(arg->alignment, parameter.alignment);
    if (is_handle && describe_image(signature, parameter.index, name, arg))
        return 4;
    if (is_handle && strcmp(name, "sampler_t") == 0) {
        arg->kind = AMDIL_ARG_SAMPLER;
        arg->resource_id = signature->samplers++;
    } else if (kind_of(ir) == LLVMPointerTypeKind) {
        LLVMModuleRef module = signature->function->module->ir;
        if (is_spir(module) && is_generic_pointer(module, ir))
            fail_at_ir(signature->function, NULL, "argument %u is a generic pointer",
                       parameter.index);
        describe_pointer(ir, arg);
        return 4;
    }
    return arg->alignment;
}

static uint32_t next_offset(const Signature *signature) {
    return AMDIL_CB_ARGUMENTS +
           (signature->function->prints_il ? signature->slot_bytes : signature->bytes);
}

static AmdilArg describe_argument(Signature *signature, LLVMValueRef ir, uint32_t index) {
    const char *qualifiers = list_string(signature, signature->qualifiers, index);
    AmdilArg arg = {
        .name = list_string(signature, signature->names, index),
        .type_name = list_string(signature, signature->types, index),
        .flags = (strstr(qualifiers, "const") ? AMDIL_ARG_IS_CONST : 0) |
                 (strstr(qualifiers, "restrict") ? AMDIL_ARG_IS_RESTRICT : 0) |
                 (strstr(qualifiers, "volatile") ? AMDIL_ARG_IS_VOLATILE : 0),
    };
    if (!*arg.name)
        arg.name = arena_string(signature->arena, name_of(ir), strlen(name_of(ir)));
    signature->bytes = round_up(signature->bytes, describe_type(signature, ir, &arg));
    arg.offset = next_offset(signature);
    signature->bytes += arg.size;
    signature->slot_bytes += round_up(arg.size, 16);
    return arg;
}

static void check_limit(const Signature *signature, uint64_t count, uint32_t limit,
                        const char *what) {
    if (count > limit)
        fail_at_ir(signature->function, NULL, "the kernel takes %llu %s; the limit is %u",
                   (unsigned long long)count, what, limit);
}

static void describe_arguments(Signature *signature, Kernel *kernel) {
    LLVMValueRef ir = signature->function->ir;
    uint32_t count = LLVMCountParams(ir);
    AmdilArg *args = ARENA_NEW(signature->arena, AmdilArg, count);
    uint64_t given_bytes = 0; /* As OpenCL counts: no padding, and one dword for an image. */
    for (uint32_t i = 0; i < count; i++) {
        args[i] = describe_argument(signature, LLVMGetParam(ir, i), i);
        given_bytes += args[i].kind == AMDIL_ARG_IMAGE ? 4 : args[i].size;
    }
    check_limit(signature, given_bytes, AMDIL_MAX_ARGUMENT_BYTES, "bytes of arguments");
    check_limit(signature, signature->bytes, MAX_PADDED_ARGUMENT_BYTES,
                "bytes of arguments and padding");
    check_limit(signature, signature->read_images, AMDIL_MAX_READ_IMAGES, "read images");
    check_limit(signature, signature->write_images, AMDIL_MAX_WRITE_IMAGES, "write images");
    check_limit(signature, signature->samplers, AMDIL_MAX_SAMPLERS, "samplers");
    kernel->abi.args = args;
    kernel->abi.arg_count = count;
    kernel->abi.grid_offset = round_up(next_offset(signature), 4);
    kernel->sampler_arg_count = signature->samplers;
}

static const char *scalar_name(LLVMTypeRef type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMHalfTypeKind: return "half";
    case LLVMFloatTypeKind: return "float";
    case LLVMDoubleTypeKind: return "double";
    case LLVMIntegerTypeKind: break;
    default: return NULL;
    }
    uint32_t bits = LLVMGetIntTypeWidth(type);
    return bits <= 8 ? "char" : bits <= 16 ? "short" : bits <= 32 ? "int" : "long";
}

static void append_attribute(Signature *signature, AmdilKernel *abi, const char *attribute) {
    abi->attributes = arena_printf(signature->arena, "%s%s%s", abi->attributes,
                                   *abi->attributes ? " " : "", attribute);
}

static void describe_type_hint(Signature *signature, AmdilKernel *abi) {
    List hint = find_list(signature, "vec_type_hint");
    LLVMValueRef example = ir_node_value(hint.node, hint.first);
    LLVMTypeRef type = example ? LLVMTypeOf(example) : NULL;
    const char *name = type ? scalar_name(scalar_type(type)) : NULL;
    if (!name)
        return;
    Arena *arena = signature->arena;
    bool is_unsigned =
        LLVMGetTypeKind(scalar_type(type)) == LLVMIntegerTypeKind && !list_number(hint, 1);
    const char *width =
        type != scalar_type(type) ? arena_printf(arena, "%u", lane_count(type)) : "";
    append_attribute(
        signature, abi,
        arena_printf(arena, "vec_type_hint(%s%s%s)", is_unsigned ? "u" : "", name, width));
}

static bool describe_size(Signature *signature, AmdilKernel *abi, const char *name,
                          uint32_t size[3]) {
    List list = find_list(signature, name);
    if (!list.node)
        return false;
    for (uint32_t i = 0; i < 3; i++)
        size[i] = list_number(list, i);
    append_attribute(
        signature, abi,
        arena_printf(signature->arena, "%s(%u,%u,%u)", name, size[0], size[1], size[2]));
    return true;
}

static void describe_attributes(Signature *signature, AmdilKernel *abi) {
    uint32_t *size = abi->required_group_size;
    if (describe_size(signature, abi, "reqd_work_group_size", size)) {
        double items = (double)size[0] * size[1] * size[2];
        const Function *function = signature->function;
        uint32_t limit = function->chip->family >= AMDIL_FAMILY_EVERGREEN
                             ? group_size_limit(function->module->ir)
                             : AMDIL_MAX_GROUP_SIZE;
        if (items < 1 || items > limit)
            fail_at_ir(signature->function, NULL, "%s: a work-group has 1 to %u work-items",
                       abi->attributes, limit);
        abi->max_group_size = (uint32_t)items;
    }
    describe_size(signature, abi, "work_group_size_hint", (uint32_t[3]){0});
    describe_type_hint(signature, abi);
}

void describe_signature(Function *function, LLVMMetadataRef listing, Kernel *kernel) {
    Signature signature = {
        .function = function, .arena = &function->module->arena, .listing = listing};
    signature.names = find_list(&signature, "kernel_arg_name");
    signature.types = find_list(&signature, "kernel_arg_type");
    signature.base_types = find_list(&signature, "kernel_arg_base_type");
    signature.accesses = find_list(&signature, "kernel_arg_access_qual");
    signature.qualifiers = find_list(&signature, "kernel_arg_type_qual");
    describe_arguments(&signature, kernel);
    describe_attributes(&signature, &kernel->abi);
}
