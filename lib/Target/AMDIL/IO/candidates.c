/* Implements candidates.h. A traced operand has one candidate. One that selects and phis choose has
 * those that they choose from, and one that comes out of memory has all of its kind. */
#include "Target/AMDIL/IO/candidates.h"

static void add_origin(Function *function, Origins *origins, Origin origin) {
    FOR_EACH_ITEM(known, *origins)
        if (*known == origin)
            return;
    VECTOR_PUSH(&function->arena, *origins, origin);
}

static bool is_sampler(const Instr *instr) {
    return instr->op == OP_SAMPLER || (instr->op == OP_MOV && is_imm(instr->uses[0]));
}

static Origin origin_of(const Instr *definition) {
    if (definition->op == OP_ARGUMENT)
        return make_origin(ORIGIN_ARGUMENT, definition->argument.index);
    if (!is_sampler(definition))
        return ORIGIN_UNKNOWN;
    return make_origin(ORIGIN_SAMPLER, definition->op == OP_MOV ? definition->uses[0].value
                                                                : definition->sampler.flags);
}

static Origins every_origin(Candidates *candidates) {
    if (candidates->all.count)
        return candidates->all;
    Function *function = candidates->function;
    Origins origins = {0};
    for (uint32_t i = 0; i < describe_kernel(function)->abi.arg_count; i++)
        VECTOR_PUSH(&function->arena, origins, make_origin(ORIGIN_ARGUMENT, i));
    FOR_EACH_BLOCK(block, function) {
        FOR_EACH_INSTR(handle, block) {
            Instr instr;
            if (mir_opcode(handle) != OP_SAMPLER)
                continue;
            mir_read(handle, &instr);
            add_origin(function, &origins, origin_of(&instr));
        }
    }
    return candidates->all = origins;
}

static Origins possible_origins(Candidates *candidates, Operand operand, Origin traced) {
    Function *function = candidates->function;
    Origins origins = {0};
    Definitions definitions = {0};
    if (traced != ORIGIN_UNKNOWN)
        add_origin(function, &origins, traced);
    else if (!find_definitions(function, operand, &definitions))
        return every_origin(candidates);
    FOR_EACH_ITEM(definition, definitions) {
        if (origin_of(definition) == ORIGIN_UNKNOWN)
            return every_origin(candidates);
        add_origin(function, &origins, origin_of(definition));
    }
    return origins;
}

static const AmdilArg *argument_of(Function *function, Origin origin) {
    const AmdilKernel *abi = &describe_kernel(function)->abi;
    bool is_argument =
        origin_kind(origin) == ORIGIN_ARGUMENT && origin_number(origin) < abi->arg_count;
    return is_argument ? &abi->args[origin_number(origin)] : NULL;
}

static bool suits_image(const AmdilArg *arg, const Instr *instr) {
    if (!arg || arg->kind != AMDIL_ARG_IMAGE)
        return false;
    AmdilAccess access = instr->op == OP_IMAGE_LOAD ? AMDIL_ACCESS_READ : AMDIL_ACCESS_WRITE;
    return instr->op == OP_IMAGE_PARAM ||
           (arg->access == access && arg->image_type == instr->image.type);
}

Origins image_candidates(Candidates *candidates, MirInstr *handle, const Instr *instr) {
    Function *function = candidates->function;
    Origin traced = instr->op == OP_IMAGE_PARAM ? instr->parameter.origin : instr->image.origin;
    Origins possible = possible_origins(candidates, instr->uses[image_use(instr)], traced);
    Origins images = {0};
    FOR_EACH_ITEM(origin, possible)
        if (suits_image(argument_of(function, *origin), instr))
            VECTOR_PUSH(&function->arena, images, *origin);
    if (!images.count)
        fail(function, handle,
             "an image is not a kernel argument whose metadata gives it that type and access");
    return images;
}

Origins sampler_candidates(Candidates *candidates, MirInstr *handle, const Instr *instr) {
    Function *function = candidates->function;
    Origin traced = instr->op == OP_IMAGE_LOAD ? instr->image.sampler_origin : instr->traced.origin;
    Origins possible = possible_origins(candidates, sampler_of(instr), traced);
    Origins samplers = {0};
    FOR_EACH_ITEM(origin, possible) {
        const AmdilArg *arg = argument_of(function, *origin);
        if (arg ? arg->kind == AMDIL_ARG_SAMPLER : origin_kind(*origin) == ORIGIN_SAMPLER)
            VECTOR_PUSH(&function->arena, samplers, *origin);
    }
    if (!samplers.count)
        fail(function, handle,
             "a sampler is neither a constant nor a kernel argument of type sampler_t");
    return samplers;
}
