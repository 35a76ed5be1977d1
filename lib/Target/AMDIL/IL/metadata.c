/* What stands around a kernel's body: the wrapper's declarations, and the ;ARGSTART block. */
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/IL/printer.h"
#include "Target/AMDIL/IR/queries.h"

#include <string.h>

static uint32_t slot_count(uint32_t bytes) {
    return round_up(bytes, CATALYST_SLOT_BYTES) / CATALYST_SLOT_BYTES;
}

static uint32_t checked_slot_count(IlPrinter *p, uint32_t bytes, const char *what) {
    if (bytes > CATALYST_MAX_SLOTS * CATALYST_SLOT_BYTES)
        fail(p->function, NULL, "AMD IL has room for %d bytes of %s, and this needs %u",
             CATALYST_MAX_SLOTS * CATALYST_SLOT_BYTES, what, bytes);
    return slot_count(bytes);
}

/*===--- Declarations ---===*/

static void declare_group_size(const AmdilKernel *abi, IlText *text) {
    const uint32_t *size = abi->required_group_size;
    if (size[0])
        il_print(text, "%s %u, %u, %u\n", il_mnemonic(IL_DCL_NUM_THREAD_PER_GROUP), size[0],
                 size[1], size[2]);
    else
        il_print(text, "%s %u\n", il_mnemonic(IL_DCL_MAX_THREAD_PER_GROUP), abi->max_group_size);
}

static void declare_image(const AmdilArg *arg, IlText *text) {
    bool is_read = arg->access == AMDIL_ACCESS_READ;
    il_print(text, "%s_id(%u)_type(%s)%s\n", il_mnemonic(is_read ? IL_DCL_RESOURCE : IL_DCL_UAV),
             arg->resource_id, catalyst_images[arg->image_type].declaration,
             is_read ? "_fmtx(unknown)_fmty(unknown)_fmtz(unknown)_fmtw(unknown)" : "_fmtx(uint)");
}

/* Local arguments follow the variables, and may take all the rest. */
static uint32_t lds_bytes(const IlPrinter *p) {
    for (uint32_t i = 0; i < p->abi.arg_count; i++)
        if (p->abi.args[i].kind == AMDIL_ARG_LOCAL)
            return p->function->chip->lds_bytes;
    return p->abi.local_bytes;
}

static void declare_data(IlPrinter *p, IlText *text) {
    const ModuleLayout *layout = module_layout(p->function);
    p->output->data = layout->data;
    p->output->data_bytes = layout->size;
    il_print(text, "%s cb%d[%u]\n", il_mnemonic(IL_DCL_CB), CATALYST_CB_DATA,
             checked_slot_count(p, layout->size, "constant tables"));
}

static void declare_literals(IlPrinter *p, IlText *text) {
    while (p->literals.count % IL_LANES)
        VECTOR_PUSH(&p->function->arena, p->literals, 0);
    for (uint32_t i = 0; i < p->literals.count; i += IL_LANES) {
        const uint32_t *bits = &p->literals.items[i];
        il_print(text, "%s l%u, 0x%08X, 0x%08X, 0x%08X, 0x%08X\n", il_mnemonic(IL_DCL_LITERAL),
                 p->output->literal_count++, bits[0], bits[1], bits[2], bits[3]);
    }
}

void il_print_declarations(IlPrinter *p, IlText *text) {
    declare_group_size(&p->abi, text);
    for (uint32_t i = 0; i < p->abi.arg_count; i++)
        if (p->abi.args[i].kind == AMDIL_ARG_IMAGE)
            declare_image(&p->abi.args[i], text);
    if (p->uses_raw_uav)
        il_print(text, "%s_id(%d)\n", il_mnemonic(IL_DCL_RAW_UAV), CATALYST_RAW_UAV);
    if (p->uses_arena_uav)
        il_print(text, "%s_id(%d)\n", il_mnemonic(IL_DCL_ARENA_UAV), CATALYST_ARENA_UAV);
    if (p->uses_lds)
        il_print(text, "%s_id(%d) %u\n", il_mnemonic(IL_DCL_LDS), CATALYST_LDS, lds_bytes(p));
    if (p->private_bytes)
        il_print(text, "%s x%d[%u]\n", il_mnemonic(IL_DCL_INDEXED_TEMP_ARRAY),
                 CATALYST_PRIVATE_ARRAY, checked_slot_count(p, p->private_bytes, "private memory"));
    if (p->abi.arg_count)
        il_print(text, "%s cb%d[%u]\n", il_mnemonic(IL_DCL_CB), CATALYST_CB_ARGUMENTS,
                 slot_count(p->abi.grid_offset - AMDIL_CB_ARGUMENTS));
    if (p->uses_data)
        declare_data(p, text);
    declare_literals(p, text);
}

/*===--- Metadata ---===*/

const char *il_field(Arena *arena, const char *text) {
    IlText field = {.arena = arena};
    for (const char *next = text; *next; next++) {
        unsigned char c = *next;
        if (c < ' ' || c > '~' || c == ':' || c == ';' || c == '\\' || (c == ' ' && !next[1]))
            il_print(&field, "\\%02X", c);
        else
            il_append(&field, next, 1);
    }
    il_append(&field, "", 1);
    return field.chars.items;
}

/* Null for what the metadata can only call a struct. */
static const char *element_type_name(LLVMTypeRef type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMHalfTypeKind: return "half";
    case LLVMFloatTypeKind: return "float";
    case LLVMDoubleTypeKind: return "double";
    case LLVMIntegerTypeKind: break;
    default: return NULL;
    }
    switch (LLVMGetIntTypeWidth(type)) {
    case 8: return "i8";
    case 16: return "i16";
    case 32: return "i32";
    case 64: return "i64";
    default: return NULL;
    }
}

/* The IR does not say what a pointer points to, so this goes by the name of its OpenCL type. */
static const char *pointee_name(const AmdilArg *arg) {
    static const char *const names[][2] = {
        {"char", "i8"},  {"short", "i16"},   {"int", "i32"},      {"long", "i64"},
        {"half", "i16"}, {"float", "float"}, {"double", "double"}};
    const char *name = arg->type_name + (*arg->type_name == 'u');
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!strncmp(name, names[i][0], strlen(names[i][0])) &&
            strchr("*12348", name[strlen(names[i][0])]))
            return names[i][1];
    return "opaque";
}

static LLVMTypeRef argument_type(const IlPrinter *p, uint32_t index) {
    return LLVMTypeOf(LLVMGetParam(p->function->ir, index));
}

static bool is_struct(const IlPrinter *p, uint32_t index) {
    return p->abi.args[index].kind == AMDIL_ARG_VALUE &&
           !element_type_name(scalar_type(argument_type(p, index)));
}

static void print_pointer(const AmdilArg *arg, const char *name, uint32_t offset, IlText *text) {
    bool is_local = arg->kind == AMDIL_ARG_LOCAL, is_constant = arg->kind == AMDIL_ARG_CONSTANT;
    il_print(text, ";pointer:%s:%s:1:1:%u:%s:%d:%u:%s:%d:%d\n", name, pointee_name(arg), offset,
             is_local      ? "hl"
             : is_constant ? "c"
                           : "uav",
             is_local ? CATALYST_LDS : CATALYST_RAW_UAV, arg->alignment, is_constant ? "RO" : "RW",
             (arg->flags & AMDIL_ARG_IS_VOLATILE) != 0, (arg->flags & AMDIL_ARG_IS_RESTRICT) != 0);
}

static void print_argument(const IlPrinter *p, uint32_t index, IlText *text) {
    const AmdilArg *arg = &p->abi.args[index];
    const char *name = il_field(&p->function->arena, arg->name);
    uint32_t offset = arg->offset - AMDIL_CB_ARGUMENTS;
    LLVMTypeRef type = argument_type(p, index);
    if (is_struct(p, index))
        il_print(text, ";value:%s:struct:%u:1:%u\n", name, arg->size, offset);
    else if (arg->kind == AMDIL_ARG_VALUE)
        il_print(text, ";value:%s:%s:%u:1:%u\n", name, element_type_name(scalar_type(type)),
                 lane_count(type), offset);
    else if (arg->kind == AMDIL_ARG_SAMPLER)
        il_print(text, ";value:%s:i32:1:1:%u\n;sampler:%s:%u:0:0\n", name, offset, name,
                 arg->resource_id);
    else if (arg->kind == AMDIL_ARG_IMAGE)
        il_print(text, ";image:%s:%s:%s:%u:1:%u\n", name, catalyst_images[arg->image_type].metadata,
                 arg->access == AMDIL_ACCESS_READ ? "RO" : "WO", arg->resource_id, offset);
    else
        print_pointer(arg, name, offset, text);
    if (arg->flags & AMDIL_ARG_IS_CONST)
        il_print(text, ";constarg:%u:%s\n", index, name);
}

static void print_constant_samplers(const IlPrinter *p, IlText *text) {
    uint32_t first = describe_kernel(p->function)->sampler_arg_count;
    for (uint32_t i = 0; i < p->abi.constant_sampler_count; i++) {
        uint32_t word = map_addressing(p->abi.constant_samplers[i], CATALYST_TO_ADDRESSING);
        il_print(text, ";sampler:unknown_%u:%u:1:%u\n", word, first + i, word);
    }
}

/* What AMD's lines cannot say follows the block, where it is only a comment. */
static void print_extensions(const IlPrinter *p, IlText *text) {
    Arena *arena = &p->function->arena;
    if (*p->abi.attributes)
        il_print(text, ";amdil:attributes:%s\n", il_field(arena, p->abi.attributes));
    for (uint32_t i = 0; i < p->abi.arg_count; i++)
        if (is_struct(p, i))
            il_print(text, ";amdil:align:%u:%u\n", i, p->abi.args[i].alignment);
    for (uint32_t i = 0; i < p->abi.printf_string_count; i++)
        il_print(text, ";amdil:printf:%s\n", il_field(arena, p->abi.printf_strings[i]));
}

void il_print_metadata(IlPrinter *p, IlText *text, uint32_t function_count) {
    Arena *arena = &p->function->arena;
    const AmdilKernel *abi = &p->abi;
    const uint32_t *size = abi->required_group_size;
    const char *name = il_field(arena, abi->name);
    il_print(text, ";ARGSTART:" CATALYST_NAME_PREFIX "%s" CATALYST_NAME_SUFFIX "\n", name);
    il_print(text, ";version:3:1:104\n;device:%s\n;uniqueid:%u\n", p->function->chip->name,
             p->first_label - 1);
    il_print(text, ";memory:hwprivate:%u\n;memory:hwregion:0\n;memory:hwlocal:%u\n",
             slot_count(p->private_bytes) * CATALYST_SLOT_BYTES, abi->local_bytes);
    if (size[0])
        il_print(text, ";cws:%u:%u:%u\n", size[0], size[1], size[2]);
    for (uint32_t i = 0; i < abi->arg_count; i++)
        print_argument(p, i, text);
    if (p->uses_data)
        il_print(text, ";memory:datareqd\n");
    il_print(text, ";function:%u", function_count);
    for (uint32_t i = 0; i < function_count; i++)
        il_print(text, ":%u", p->first_label + i);
    il_print(text, "\n");
    print_constant_samplers(p, text);
    il_print(text, ";uavid:%d\n;privateid:%d\n", CATALYST_RAW_UAV, CATALYST_PRIVATE_ARRAY);
    for (uint32_t i = 0; i < abi->arg_count; i++)
        if (*abi->args[i].type_name)
            il_print(text, ";reflection:%u:%s\n", i, il_field(arena, abi->args[i].type_name));
    il_print(text, ";ARGEND:" CATALYST_NAME_PREFIX "%s" CATALYST_NAME_SUFFIX "\n", name);
    print_extensions(p, text);
}
