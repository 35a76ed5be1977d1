/* Finds what a call of a function without a body stands for. */
#include "Target/AMDIL/Select/calls.h"
#include "Target/AMDIL/Select/lanes.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void fail_on_signature(Selector *s, LLVMValueRef call) {
    FAIL(s->b, "'%s' is called with the wrong type: %s", name_of(callee_of(call)),
         type_text(s->function, LLVMGetCalledFunctionType(call)));
}

const Operand *call_operand(Selector *s, LLVMValueRef call, uint32_t index, uint32_t words) {
    Words operand =
        index < LLVMGetNumArgOperands(call) ? words_of(s, LLVMGetOperand(call, index)) : NO_WORDS;
    if (operand.count < words)
        fail_on_signature(s, call);
    return operand.items;
}

uint32_t constant_call_operand(Selector *s, LLVMValueRef call, uint32_t index, uint32_t limit) {
    Operand word = *call_operand(s, call, index, 1);
    if (is_value(word) || word.value > limit)
        FAIL(s->b, "operand %u of '%s' must be a constant from 0 to %u", index + 1,
             name_of(callee_of(call)), limit);
    return word.value;
}

static Words select_elementwise(Selector *s, LLVMValueRef call, uint32_t op) {
    return select_lanes(s, call, op);
}

/* Integers and extremes are combined as a tree. A sum or product of reals keeps its order. */
static Words select_reduction(Selector *s, LLVMValueRef call, uint32_t op) {
    bool is_ordered = op == LANE_FADD || op == LANE_FMUL;
    LLVMValueRef vector = LLVMGetOperand(call, is_ordered);
    Number first = lane_of(s, vector, 0);
    uint32_t count = lane_count(LLVMTypeOf(vector)), size = limbs_for(first.bits);
    Number *items = ARENA_NEW(&s->function->arena, Number, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = (Number){first.limbs + i * size, first.bits};
    if (is_ordered) {
        Number total = lane_of(s, LLVMGetOperand(call, 0), 0);
        for (uint32_t i = 0; i < count; i++)
            total = combine_scalars(s, op, total, items[i]);
        return (Words){total.limbs, size};
    }
    for (uint32_t step = 1; step < count; step *= 2)
        for (uint32_t i = 0; i + step < count; i += 2 * step)
            items[i] = combine_scalars(s, op, items[i], items[i + step]);
    return (Words){items[0].limbs, size};
}

static Words select_first_operand(Selector *s, LLVMValueRef call, uint32_t unused) {
    (void)unused;
    return words_of(s, LLVMGetOperand(call, 0));
}

static Words select_constant(Selector *s, LLVMValueRef call, uint32_t word) {
    uint32_t count = word_count(s, LLVMTypeOf(call));
    return (Words){int_filled(s->b, 32 * count, IMM(word)).limbs, count};
}

/* Unknown, which is zero as a least size and all ones as a greatest. */
static Words select_object_size(Selector *s, LLVMValueRef call, uint32_t unused) {
    (void)unused;
    return select_constant(s, call, ~call_operand(s, call, 1, 1)->value);
}

static Words select_alu(Selector *s, LLVMValueRef call, uint32_t op) {
    const OpcodeInfo *info = &opcode_info[op];
    Operand sources[MAX_USES] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < LLVMGetNumArgOperands(call); i++) {
        Words operand = words_of(s, LLVMGetOperand(call, i));
        if (count + operand.count > info->use_count)
            fail_on_signature(s, call);
        memcpy(sources + count, operand.items, operand.count * sizeof *sources);
        count += operand.count;
    }
    if (count != info->use_count)
        fail_on_signature(s, call);
    if (info->part_count == 1)
        return one_word(s, build_alu(s->b, op, sources));
    return (Words){build_exactly(s->b, op, sources), info->def_count};
}

typedef struct {
    const char *name; /* A final * stands for any ending. */
    CallSelector *select;
    uint32_t detail;
} Builtin;

#define ELEMENTWISE(name, op) {name, select_elementwise, LANE_##op}
#define REDUCTION(name, op) {"vector.reduce." name, select_reduction, LANE_##op}
#define IGNORED(name) {name, select_constant, 0}
#define TEXTURE(name, op) {"r600." name, select_texture, AMDIL_FETCH_OP_##op}

/* LLVM's intrinsics, without "llvm." and their types. */
static const Builtin intrinsics[] = {
    ELEMENTWISE("fmuladd", FMULADD),
    ELEMENTWISE("fma", FMA),
    ELEMENTWISE("fabs", FABS),
    ELEMENTWISE("copysign", COPYSIGN),
    ELEMENTWISE("sqrt", SQRT),
    ELEMENTWISE("is.fpclass", IS_CLASS),
    ELEMENTWISE("minnum", MINNUM),
    ELEMENTWISE("maxnum", MAXNUM),
    ELEMENTWISE("minimum", MINIMUM),
    ELEMENTWISE("maximum", MAXIMUM),
    ELEMENTWISE("minimumnum", MINIMUMNUM),
    ELEMENTWISE("maximumnum", MAXIMUMNUM),
    ELEMENTWISE("rint", RINT),
    ELEMENTWISE("nearbyint", RINT),
    ELEMENTWISE("roundeven", RINT),
    ELEMENTWISE("round", ROUND),
    ELEMENTWISE("trunc", TRUNC),
    ELEMENTWISE("floor", FLOOR),
    ELEMENTWISE("ceil", CEIL),
    ELEMENTWISE("lrint", LRINT),
    ELEMENTWISE("llrint", LRINT),
    ELEMENTWISE("lround", LROUND),
    ELEMENTWISE("llround", LROUND),
    ELEMENTWISE("fptosi.sat", FPTOSI_SAT),
    ELEMENTWISE("fptoui.sat", FPTOUI_SAT),
    ELEMENTWISE("convert.to.fp16", FPCAST),
    ELEMENTWISE("convert.from.fp16", FPCAST),
    ELEMENTWISE("canonicalize", CANONICALIZE),
    ELEMENTWISE("ldexp", LDEXP),
    ELEMENTWISE("frexp", FREXP),
    ELEMENTWISE("modf", MODF),
    ELEMENTWISE("powi", POWI),
    ELEMENTWISE("pow", POW),
    ELEMENTWISE("sin", SIN),
    ELEMENTWISE("cos", COS),
    ELEMENTWISE("sincos", SINCOS),
    ELEMENTWISE("tan", TAN),
    ELEMENTWISE("exp", EXP),
    ELEMENTWISE("exp2", EXP2),
    ELEMENTWISE("exp10", EXP10),
    ELEMENTWISE("log", LOG),
    ELEMENTWISE("log2", LOG2),
    ELEMENTWISE("log10", LOG10),
    ELEMENTWISE("amdgcn.exp2", EXP2),
    ELEMENTWISE("amdgcn.rsq", RSQ),
    ELEMENTWISE("r600.recipsqrt.ieee", RSQ),
    ELEMENTWISE("r600.recipsqrt.clamped", RSQ_CLAMPED),

    ELEMENTWISE("smin", SMIN),
    ELEMENTWISE("smax", SMAX),
    ELEMENTWISE("umin", UMIN),
    ELEMENTWISE("umax", UMAX),
    ELEMENTWISE("abs", ABS),
    ELEMENTWISE("scmp", SCMP),
    ELEMENTWISE("ucmp", UCMP),
    ELEMENTWISE("ctlz", CTLZ),
    ELEMENTWISE("cttz", CTTZ),
    ELEMENTWISE("ctpop", CTPOP),
    ELEMENTWISE("bswap", BSWAP),
    ELEMENTWISE("bitreverse", BITREVERSE),
    ELEMENTWISE("fshl", FSHL),
    ELEMENTWISE("fshr", FSHR),
    ELEMENTWISE("sadd.sat", SADD_SAT),
    ELEMENTWISE("uadd.sat", UADD_SAT),
    ELEMENTWISE("ssub.sat", SSUB_SAT),
    ELEMENTWISE("usub.sat", USUB_SAT),
    ELEMENTWISE("sshl.sat", SSHL_SAT),
    ELEMENTWISE("ushl.sat", USHL_SAT),
    ELEMENTWISE("sadd.with.overflow", SADD_OVERFLOW),
    ELEMENTWISE("uadd.with.overflow", UADD_OVERFLOW),
    ELEMENTWISE("ssub.with.overflow", SSUB_OVERFLOW),
    ELEMENTWISE("usub.with.overflow", USUB_OVERFLOW),
    ELEMENTWISE("smul.with.overflow", SMUL_OVERFLOW),
    ELEMENTWISE("umul.with.overflow", UMUL_OVERFLOW),
    ELEMENTWISE("ptrmask", PTRMASK),

    REDUCTION("add", ADD),
    REDUCTION("mul", MUL),
    REDUCTION("and", AND),
    REDUCTION("or", OR),
    REDUCTION("xor", XOR),
    REDUCTION("smin", SMIN),
    REDUCTION("smax", SMAX),
    REDUCTION("umin", UMIN),
    REDUCTION("umax", UMAX),
    REDUCTION("fadd", FADD),
    REDUCTION("fmul", FMUL),
    REDUCTION("fmin", MINNUM),
    REDUCTION("fmax", MAXNUM),
    REDUCTION("fminimum", MINIMUM),
    REDUCTION("fmaximum", MAXIMUM),

    {"memcpy", select_transfer, TRANSFER_COPY},
    {"memcpy.inline", select_transfer, TRANSFER_COPY},
    {"memmove", select_transfer, TRANSFER_MOVE},
    {"memset", select_transfer, TRANSFER_SET},
    {"memset.inline", select_transfer, TRANSFER_SET},

    IGNORED("lifetime.*"),
    IGNORED("invariant.*"),
    IGNORED("experimental.noalias.scope.decl"),
    IGNORED("assume"),
    IGNORED("dbg.*"),
    IGNORED("donothing"),
    IGNORED("sideeffect"),
    IGNORED("fake.use"),
    IGNORED("prefetch"),
    IGNORED("var.annotation"),
    IGNORED("is.constant"),
    IGNORED("stacksave"),
    IGNORED("stackrestore"),
    IGNORED("trap"),
    IGNORED("debugtrap"),
    IGNORED("ubsantrap"),
    {"objectsize", select_object_size, 0},
    {"expect*", select_first_operand, 0},
    {"annotation", select_first_operand, 0},
    {"ptr.annotation", select_first_operand, 0},
    {"arithmetic.fence", select_first_operand, 0},
    {"launder.invariant.group", select_first_operand, 0},
    {"strip.invariant.group", select_first_operand, 0},

    {"r600.read.tidig.*", select_query, QUERY_LOCAL_ID},
    {"r600.read.tgid.*", select_query, QUERY_GROUP_IN_PART},
    {"r600.read.local.size.*", select_query, QUERY_LOCAL_SIZE},
    {"r600.read.global.size.*", select_query, QUERY_GLOBAL_SIZE},
    {"r600.read.ngroups.*", select_query, QUERY_GROUP_COUNT},
    /* LLVM's R600 target takes these two as well. */
    {"amdgcn.workitem.id.*", select_query, QUERY_LOCAL_ID},
    {"amdgcn.workgroup.id.*", select_query, QUERY_GROUP_IN_PART},
    {"r600.implicitarg.ptr", select_grid_pointer, 0},
    {"r600.group.barrier", select_barrier, 0},
    {"r600.rat.store.typed", select_typed_store, 0},
    TEXTURE("tex", SAMPLE),
    TEXTURE("texc", SAMPLE_C),
    TEXTURE("txl", SAMPLE_L),
    TEXTURE("txlc", SAMPLE_C_L),
    TEXTURE("txb", SAMPLE_LB),
    TEXTURE("txbc", SAMPLE_C_LB),
    TEXTURE("txf", LD),
    TEXTURE("txq", GET_TEXTURE_RESINFO),
    TEXTURE("ddx", GET_GRADIENTS_H),
    TEXTURE("ddy", GET_GRADIENTS_V),
    {"r600.cube", select_cube, 0},
    {"r600.dot4", select_dot, 0},
    {"r600.kill", select_kill, 0},
    {"r600.store.swizzle", select_export, 0},
    {"r600.store.stream.output", select_stream_out, 0},
};

/* The others, by the name in the source if theirs is mangled. */
static const Builtin functions[] = {
    {"get_global_id", select_query, QUERY_GLOBAL_ID},
    {"get_local_id", select_query, QUERY_LOCAL_ID},
    {"get_group_id", select_query, QUERY_GROUP_ID},
    {"get_global_offset", select_query, QUERY_GLOBAL_OFFSET},
    {"get_local_size", select_query, QUERY_LOCAL_SIZE},
    {"get_global_size", select_query, QUERY_GLOBAL_SIZE},
    {"get_num_groups", select_query, QUERY_GROUP_COUNT},
    {"get_work_dim", select_work_dim, 0},
    {"barrier", select_barrier, 0},
    {"mem_fence", select_fence, 0},
    {"read_mem_fence", select_fence, 0},
    {"write_mem_fence", select_fence, 0},
    {"printf", select_printf, 0},
    {"__amdil_printf_buffer", select_grid_word, AMDIL_GRID_PRINTF_BUFFER},
    IGNORED("abort"),

    {"read_imagef", select_image_read, 0},
    {"read_imagei", select_image_read, 0},
    {"read_imageui", select_image_read, 0},
    {"write_imagef", select_image_write, 0},
    {"write_imagei", select_image_write, 0},
    {"write_imageui", select_image_write, 0},
    {"get_image_width", select_image_param, IMAGE_PARAM_WIDTH},
    {"get_image_height", select_image_param, IMAGE_PARAM_HEIGHT},
    {"get_image_depth", select_image_param, IMAGE_PARAM_DEPTH},
    {"get_image_channel_data_type", select_image_param, IMAGE_PARAM_CHANNEL_TYPE},
    {"get_image_channel_order", select_image_param, IMAGE_PARAM_CHANNEL_ORDER},
    {"get_image_dim", select_image_shape, SHAPE_DIMENSIONS},
    {"get_image_array_size", select_image_shape, SHAPE_LAYERS},
    {"__translate_sampler_initializer", select_sampler, 0},
    {"__amdil_image*", select_raw_image_read, 0},

    {"llvm.OpenCL.image.get.size.*", select_image_shape, SHAPE_SIZE},
    {"llvm.OpenCL.image.get.format.*", select_image_shape, SHAPE_FORMAT},
    {"llvm.OpenCL.image.get.resource.id*", select_image_param, IMAGE_PARAM_ID},
    {"llvm.OpenCL.sampler.get.resource.id*", select_sampler_id, 0},
    {"llvm.opencl.image.get.width*", select_image_param, IMAGE_PARAM_WIDTH},
    {"llvm.opencl.image.get.height*", select_image_param, IMAGE_PARAM_HEIGHT},
    {"llvm.opencl.image.get.depth*", select_image_param, IMAGE_PARAM_DEPTH},
    {"llvm.opencl.image.get.channel_data_type*", select_image_param, IMAGE_PARAM_CHANNEL_TYPE},
    {"llvm.opencl.image.get.channel_order*", select_image_param, IMAGE_PARAM_CHANNEL_ORDER},
};

static const Builtin *find_in(const Builtin *table, size_t count, const char *name, size_t length) {
    for (const Builtin *row = table; row != table + count; row++) {
        size_t same = 0;
        while (same < length && row->name[same] && row->name[same] == name[same])
            same++;
        if (row->name[same] == '*' || (same == length && !row->name[same]))
            return row;
    }
    return NULL;
}

/* Only an instruction that does no more than compute a value can be called. */
static const Builtin *find_alu(Selector *s, const char *mnemonic) {
    const uint32_t impure = AMDIL_ALU_HAS_NO_RESULT | AMDIL_ALU_IS_LDS;
    for (uint32_t op = 0; op < OPCODE_COUNT; op++) {
        const OpcodeInfo *info = &opcode_info[op];
        if (!(info->flags & OPCODE_ALU) || has_effects(op))
            continue;
        const AmdilOpInfo *alu = &amdil_alu_ops[info->parts[0].alu];
        AmdilSlots slots = alu->slots[AMDIL_FAMILY_EVERGREEN];
        bool is_whole =
            info->part_count > 1 || (!(alu->flags & AMDIL_ALU_IS_64_BIT) &&
                                     slots <= AMDIL_SLOTS_TRANS && !strstr(alu->name, "PREV"));
        if (is_whole && !(alu->flags & impure) &&
            (!strcasecmp(mnemonic, alu->name) || !strcasecmp(mnemonic, info->name)))
            return arena_copy(&s->function->arena, &(Builtin){"", select_alu, op}, sizeof(Builtin));
    }
    return NULL;
}

static const Builtin *find_builtin(Selector *s, LLVMValueRef callee) {
    size_t length;
    const char *name = ir_intrinsic_name(callee, &length);
    if (name)
        return find_in(intrinsics, COUNT_OF(intrinsics), name + strlen("llvm."),
                       length - strlen("llvm."));

    name = LLVMGetValueName2(callee, &length);
    if (strncmp(name, "_Z", 2) == 0 && isdigit((unsigned char)name[2])) {
        char *identifier;
        length = strtoul(name + 2, &identifier, 10);
        name = identifier;
        length = strnlen(name, length);
    }
    const Builtin *builtin = find_in(functions, COUNT_OF(functions), name, length);
    if (!builtin && strncmp(name, "__amdil_", strlen("__amdil_")) == 0)
        return find_alu(s, name + strlen("__amdil_"));
    return builtin;
}

/* It only kept the optimiser from moving things. */
static bool is_empty_assembly(LLVMValueRef call) {
    size_t length = 1;
    if (LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
        LLVMGetInlineAsmAsmString(LLVMGetCalledValue(call), &length);
    return length == 0 && kind_of(call) == LLVMVoidTypeKind;
}

Words select_call(Selector *s, LLVMValueRef call) {
    LLVMValueRef callee = callee_of(call);
    if (!callee && is_empty_assembly(call))
        return NO_WORDS;
    if (!callee)
        FAIL(s->b, "%s is not supported",
             LLVMIsAInlineAsm(LLVMGetCalledValue(call)) ? "inline assembly"
                                                        : "a call through a pointer");
    const Builtin *builtin = map_find(&s->callees, callee);
    if (!builtin) {
        builtin = find_builtin(s, callee);
        if (!builtin && LLVMGetIntrinsicID(callee))
            FAIL(s->b, "the intrinsic '%s' is not supported", name_of(callee));
        if (!builtin)
            FAIL(s->b, "the function '%s' is not defined", name_of(callee));
        map_set(&s->function->arena, &s->callees, callee, (void *)builtin);
    }
    Words result = builtin->select(s, call, builtin->detail);
    /* A size_t of 64 bits is the only result that may be wider than the hardware's. */
    LLVMTypeRef type = LLVMTypeOf(call);
    if (result.count == 1 && LLVMGetTypeKind(type) == LLVMIntegerTypeKind &&
        LLVMGetIntTypeWidth(type) == 64)
        return (Words){int_from_word(s->b, 64, result.items[0]).limbs, 2};
    if (result.count != word_count(s, type))
        fail_on_signature(s, call);
    return result;
}
