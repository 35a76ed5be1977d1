/* Creates a kernel's function, with the parameters and the metadata that clang would give it. */
#include "IL/Translate/translator.h"
#include "ISA/large_groups.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static LLVMTypeRef scalar_type(const IlBuilder *b, bool is_real, uint32_t bytes) {
    if (!is_real)
        return LLVMIntTypeInContext(b->context, 8 * bytes);
    return bytes == 2 ? LLVMHalfTypeInContext(b->context) : bytes == 4 ? b->f32 : b->f64;
}

static LLVMTypeRef vector_type(LLVMTypeRef scalar, uint32_t count) {
    return count > 1 ? LLVMVectorType(scalar, count) : scalar;
}

static LLVMTypeRef parameter_type(const IlBuilder *b, const IlArgument *argument) {
    if (argument->abi.kind == AMDIL_ARG_VALUE && argument->scalar)
        return vector_type(
            scalar_type(b, argument->scalar == 'f', argument->abi.size / argument->elements),
            argument->elements);
    return il_pointer_type(b, argument->abi.kind == AMDIL_ARG_GLOBAL  ? IL_SPACE_GLOBAL
                              : argument->abi.kind == AMDIL_ARG_LOCAL ? IL_SPACE_LOCAL
                                                                      : IL_SPACE_CONSTANT);
}

static void add_parameter_attributes(const IlTranslator *t, uint32_t index,
                                     const IlArgument *argument) {
    const AmdilArg *abi = &argument->abi;
    if (abi->kind == AMDIL_ARG_VALUE && !argument->scalar) {
        unsigned byref = LLVMGetEnumAttributeKindForName("byref", strlen("byref"));
        LLVMAddAttributeAtIndex(
            t->function, 1 + index,
            LLVMCreateTypeAttribute(t->b->context, byref, LLVMArrayType2(t->b->i8, abi->size)));
    }
    if (abi->alignment && LLVMGetTypeKind(parameter_type(t->b, argument)) == LLVMPointerTypeKind)
        il_add_attribute(t->function, 1 + index, "align", abi->alignment);
}

static void attach(const IlTranslator *t, const char *name, LLVMMetadataRef *items, size_t count) {
    LLVMGlobalSetMetadata(t->function, LLVMGetMDKindIDInContext(t->b->context, name, strlen(name)),
                          LLVMMDNodeInContext2(t->b->context, items, count));
}

static LLVMMetadataRef string_item(const IlTranslator *t, const char *text) {
    return LLVMMDStringInContext2(t->b->context, text, strlen(text));
}

static const char *name_of(const IlTranslator *t, const AmdilArg *abi) {
    (void)t;
    return abi->name;
}

/* The target knows images and samplers by this. */
static const char *base_type_of(const IlTranslator *t, const AmdilArg *abi) {
    if (abi->kind == AMDIL_ARG_IMAGE)
        return arena_printf(t->arena, "%s_t", il_image_type_name(abi->image_type));
    return abi->kind == AMDIL_ARG_SAMPLER ? "sampler_t" : "";
}

static const char *type_of(const IlTranslator *t, const AmdilArg *abi) {
    return *abi->type_name ? abi->type_name : base_type_of(t, abi);
}

static const char *access_of(const IlTranslator *t, const AmdilArg *abi) {
    (void)t;
    return abi->access == AMDIL_ACCESS_READ ? "read_only" : abi->access ? "write_only" : "none";
}

static const char *qualifiers_of(const IlTranslator *t, const AmdilArg *abi) {
    const char *words =
        arena_printf(t->arena, "%s%s%s", abi->flags & AMDIL_ARG_IS_RESTRICT ? " restrict" : "",
                     abi->flags & AMDIL_ARG_IS_CONST ? " const" : "",
                     abi->flags & AMDIL_ARG_IS_VOLATILE ? " volatile" : "");
    return words + (*words == ' ');
}

static void describe_arguments(const IlTranslator *t, const IlKernel *kernel) {
    static const struct {
        const char *name;
        const char *(*item)(const IlTranslator *, const AmdilArg *);
    } lists[] = {{"kernel_arg_name", name_of},
                 {"kernel_arg_type", type_of},
                 {"kernel_arg_base_type", base_type_of},
                 {"kernel_arg_access_qual", access_of},
                 {"kernel_arg_type_qual", qualifiers_of}};
    LLVMMetadataRef *items = ARENA_NEW(t->arena, LLVMMetadataRef, kernel->arguments.count);
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (uint32_t i = 0; i < kernel->arguments.count; i++)
            items[i] = string_item(t, lists[list].item(t, &kernel->arguments.items[i].abi));
        attach(t, lists[list].name, items, kernel->arguments.count);
    }
}

static void attach_size(const IlTranslator *t, const char *name, const uint32_t *size) {
    LLVMMetadataRef items[3];
    for (int axis = 0; axis < 3; axis++)
        items[axis] = LLVMValueAsMetadata(il_int(t->b, size[axis]));
    attach(t, name, items, COUNT_OF(items));
}

static void describe_size_hint(const IlTranslator *t, const char *attributes) {
    static const char name[] = "work_group_size_hint";
    char *next = strstr(attributes, name);
    if (!next)
        return;
    next += strlen(name);
    uint32_t size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = strtoul(next + (*next != 0), &next, 10);
    attach_size(t, name, size);
}

static void describe_type_hint(const IlTranslator *t, const char *attributes) {
    static const struct {
        const char *name;
        bool is_real;
        uint8_t bytes;
    } types[] = {{"char", false, 1}, {"short", false, 2}, {"int", false, 4},  {"long", false, 8},
                 {"half", true, 2},  {"float", true, 4},  {"double", true, 8}};
    enum { WIDEST_VECTOR = 16 };
    const char *hint = strstr(attributes, "vec_type_hint(");
    if (!hint)
        return;
    hint = strchr(hint, '(') + 1;
    bool is_unsigned = *hint == 'u';
    hint += is_unsigned;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strncmp(hint, types[i].name, strlen(types[i].name)))
            continue;
        unsigned long count = strtoul(hint + strlen(types[i].name), NULL, 10);
        LLVMTypeRef type = vector_type(scalar_type(t->b, types[i].is_real, types[i].bytes),
                                       count < WIDEST_VECTOR ? count : WIDEST_VECTOR);
        LLVMValueRef is_signed = il_int(t->b, !is_unsigned && !types[i].is_real);
        attach(t, "vec_type_hint",
               (LLVMMetadataRef[]){LLVMValueAsMetadata(LLVMGetPoison(type)),
                                   LLVMValueAsMetadata(is_signed)},
               2);
    }
}

static void describe_printf_strings(const IlTranslator *t, const IlKernel *kernel) {
    LLVMMetadataRef *items = ARENA_NEW(t->arena, LLVMMetadataRef, kernel->printf_strings.count);
    for (uint32_t i = 0; i < kernel->printf_strings.count; i++)
        items[i] = string_item(t, kernel->printf_strings.items[i]);
    attach(t, "amdil.printf_strings", items, kernel->printf_strings.count);
}

static void describe_group_size(IlTranslator *t, const IlKernel *kernel) {
    if (!t->group_size_at.line && kernel->group_size[0]) {
        memcpy(t->group_size, kernel->group_size, sizeof t->group_size);
        t->group_size_at = kernel->at;
    }
    if (!t->group_size_at.line)
        return;
    double items = (double)t->group_size[0] * t->group_size[1] * t->group_size[2];
    if (items < 1 || items > AMDIL_LARGE_GROUP_SIZE)
        il_fail(t->program, t->group_size_at, "a work-group has 1 to %d work-items",
                AMDIL_LARGE_GROUP_SIZE);
    if (items > AMDIL_MAX_GROUP_SIZE)
        LLVMGetOrInsertNamedMetadata(t->b->module, AMDIL_LARGE_GROUPS_METADATA,
                                     strlen(AMDIL_LARGE_GROUPS_METADATA));
    attach_size(t, "reqd_work_group_size", t->group_size);
}

/* The functions that kernels call start with these. */
static void check_name(const IlTranslator *t, const IlKernel *kernel) {
    static const char *const reserved[] = {"llvm.", "_Z", "__amdil_", "__translate_sampler_"};
    bool is_taken = !*kernel->name || LLVMGetNamedFunction(t->b->module, kernel->name) ||
                    LLVMGetNamedGlobal(t->b->module, kernel->name);
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        is_taken |= !strncmp(kernel->name, reserved[i], strlen(reserved[i]));
    if (is_taken)
        il_fail(t->program, kernel->at, "the name '%s' is taken or reserved", kernel->name);
}

void il_begin_kernel(IlTranslator *t, const IlKernel *kernel) {
    const IlBuilder *b = t->b;
    check_name(t, kernel);
    uint32_t count = kernel->arguments.count;
    LLVMTypeRef *types = ARENA_NEW(t->arena, LLVMTypeRef, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = parameter_type(b, &kernel->arguments.items[i]);
    t->function =
        LLVMAddFunction(b->module, kernel->name, LLVMFunctionType(b->none, types, count, false));
    LLVMSetFunctionCallConv(t->function, LLVMAMDGPUKERNELCallConv);
    il_add_attribute(t->function, LLVMAttributeFunctionIndex, "convergent", 0);
    for (uint32_t i = 0; i < count; i++)
        add_parameter_attributes(t, i, &kernel->arguments.items[i]);

    describe_arguments(t, kernel);
    describe_group_size(t, kernel);
    describe_size_hint(t, kernel->attributes);
    describe_type_hint(t, kernel->attributes);
    if (kernel->printf_strings.count)
        describe_printf_strings(t, kernel);

    il_begin_body(b, t->function);
    FOR_EACH_ITEM(resource, t->resources)
        if ((*resource)->memory == IL_MEMORY_ARRAY)
            (*resource)->value = il_private_bytes(b, (*resource)->bytes);
}
