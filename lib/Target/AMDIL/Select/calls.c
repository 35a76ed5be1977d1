/* Finds what a call of a function without a body stands for. */
#include "Target/AMDIL/Select/calls.h"
#include "Target/AMDIL/Select/lanes.h"

#include <string.h>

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

/* LLVM's intrinsics whose meaning is LLVM's to give, without "llvm." and their types. */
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
};

static CallSelector *const selectors[CALL_KIND_COUNT] = {
    [CALL_QUERY] = select_query,
    [CALL_WORK_DIM] = select_work_dim,
    [CALL_BARRIER] = select_barrier,
    [CALL_FENCE] = select_fence,
    [CALL_PRINTF] = select_printf,
    [CALL_GRID_WORD] = select_grid_word,
    [CALL_CONSTANT] = select_constant,
    [CALL_IMAGE_READ] = select_image_read,
    [CALL_IMAGE_WRITE] = select_image_write,
    [CALL_IMAGE_PARAM] = select_image_param,
    [CALL_IMAGE_SHAPE] = select_image_shape,
    [CALL_SAMPLER] = select_sampler,
    [CALL_RAW_IMAGE_READ] = select_raw_image_read,
    [CALL_SAMPLER_ID] = select_sampler_id,
    [CALL_GRID_POINTER] = select_grid_pointer,
    [CALL_TYPED_STORE] = select_typed_store,
    [CALL_TEXTURE] = select_texture,
    [CALL_INTERPOLATE] = select_interpolate,
    [CALL_FLAT_INPUT] = select_flat_input,
    [CALL_CUBE] = select_cube,
    [CALL_DOT] = select_dot,
    [CALL_KILL] = select_kill,
    [CALL_EXPORT] = select_export,
    [CALL_STREAM_OUT] = select_stream_out,
    [CALL_ALU] = select_alu,
    [CALL_IL_FUNCTION] = select_il_function,
};

static const Builtin *find_builtin(Selector *s, LLVMValueRef callee) {
    TargetFunction own = find_target_function(callee);
    if (own.name)
        return arena_copy(&s->function->arena,
                          &(Builtin){own.name, selectors[own.kind], own.detail}, sizeof(Builtin));
    size_t length;
    const char *name = ir_intrinsic_name(callee, &length);
    for (size_t i = 0; name && i < COUNT_OF(intrinsics); i++)
        if (name_matches(intrinsics[i].name, name + strlen("llvm."), length - strlen("llvm.")))
            return &intrinsics[i];
    return NULL;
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
