/* What only shaders call: the graphics intrinsics of upstream's R600 target, which name the
 * hardware's own operations, and our functions for a pixel shader's inputs. */
#include "ISA/exports.h"
#include "Target/AMDIL/Select/calls.h"

#include <string.h>

/* Exports and stream output keep their order. */
enum { OUTPUT_ORDER = 1 };

static void take_vector(Selector *s, LLVMValueRef call, uint32_t index, Operand *sources) {
    const Operand *words = call_operand(s, call, index, 4);
    for (uint32_t i = 0; i < 4; i++)
        sources[i] = words[i];
}

Words select_texture(Selector *s, LLVMValueRef call, uint32_t operation) {
    enum { OFFSETS = 1, RESOURCE = 4, SAMPLER, COORDINATE_TYPES };
    enum {
        OFFSET_BITS = 5,
        LAST_RESOURCE = AMDIL_RESOURCE_COUNT - 1,
        LAST_SAMPLER = AMDIL_SAMPLER_COUNT - 1
    };
    Instr fetch = {.op = OP_TEX, .tex.operation = operation};
    fetch.tex.resource = constant_call_operand(s, call, RESOURCE, LAST_RESOURCE);
    fetch.tex.sampler = constant_call_operand(s, call, SAMPLER, LAST_SAMPLER);
    for (uint32_t i = 0; i < 4; i++) {
        fetch.uses[i] = or_zero(call_operand(s, call, 0, 4)[i]);
        fetch.tex.normalized |= constant_call_operand(s, call, COORDINATE_TYPES + i, 1) << i;
    }
    for (uint32_t i = 0; i < 3; i++) {
        Operand offset = IMM(constant_call_operand(s, call, OFFSETS + i, ALL_ONES));
        int32_t half_texels = (int32_t)extend_word(s->b, offset, OFFSET_BITS, true).value;
        /* The offset fields do not work with LD. */
        if (operation != AMDIL_FETCH_OP_LD)
            fetch.tex.offsets |= (uint32_t)(uint8_t)half_texels << 8 * i;
        else if (half_texels >> 1)
            fetch.uses[i] = BUILD(s->b, ADD_INT, fetch.uses[i], IMM(half_texels >> 1));
    }
    return (Words){add_with_results(s->b, fetch, 4), 4};
}

static uint32_t parameter_operand(Selector *s, LLVMValueRef call, uint32_t index) {
    if (s->kernel->stage != STAGE_PIXEL)
        FAIL(s->b, "only a pixel shader can call '%s'", name_of(callee_of(call)));
    if (s->function->chip->family < AMDIL_FAMILY_EVERGREEN)
        FAIL(s->b, "%s interpolates before the shader starts: take the input as an argument",
             s->function->chip->name);
    return constant_call_operand(s, call, index, AMDIL_PARAMETER_COUNT - 1);
}

Words select_interpolate(Selector *s, LLVMValueRef call, uint32_t first) {
    Instr half = {.interpolation.parameter = parameter_operand(s, call, first)};
    half.uses[INTERP_XY_I] = or_zero(*call_operand(s, call, first + 1, 1));
    half.uses[INTERP_XY_J] = or_zero(*call_operand(s, call, first + 2, 1));
    Operand *channels = new_words(s->b, 4);
    for (uint32_t i = 0; i < 4; i += 2) {
        half.op = i ? OP_INTERP_ZW : OP_INTERP_XY;
        memcpy(channels + i, add_with_results(s->b, half, 2), 2 * sizeof *channels);
    }
    return (Words){channels, 4};
}

Words select_flat_input(Selector *s, LLVMValueRef call, uint32_t operand) {
    Instr load = {OP_INTERP_LOAD_P0,
                  .interpolation.parameter = parameter_operand(s, call, operand)};
    return (Words){add_with_results(s->b, load, 4), 4};
}

Words select_cube(Selector *s, LLVMValueRef call, uint32_t operand) {
    return (Words){build_exactly(s->b, OP_CUBE, call_operand(s, call, operand, 4)), 4};
}

Words select_dot(Selector *s, LLVMValueRef call, uint32_t first) {
    Operand sources[8];
    take_vector(s, call, first, sources);
    take_vector(s, call, first + 1, sources + 4);
    return (Words){build_exactly(s->b, OP_DOT4, sources), 1};
}

Words select_kill(Selector *s, LLVMValueRef call, uint32_t operand) {
    add_with_results(
        s->b,
        (Instr){.op = OP_KILLGT, .uses = {IMM(0), or_zero(*call_operand(s, call, operand, 1))}}, 0);
    return NO_WORDS;
}

Words select_export(Selector *s, LLVMValueRef call, uint32_t operand) {
    enum { LAST_BASE = 0x1fff, LAST_TYPE = 2 };
    Instr export = {.op = OP_EXPORT,
                    .output = {OUTPUT_ORDER, constant_call_operand(s, call, 2, LAST_TYPE),
                               constant_call_operand(s, call, 1, LAST_BASE)}};
    static const char *const names[] = {"pixel", "position", "parameter"};
    bool is_pixel = export.output.type == AMDIL_EXPORT_PIXEL;
    if (s->kernel->stage != (is_pixel ? STAGE_PIXEL : STAGE_VERTEX))
        FAIL(s->b, "only a %s shader can export a %s", is_pixel ? "pixel" : "vertex",
             names[export.output.type]);
    const char *fault =
        amdil_export_fault(s->function->chip->family, export.output.type, export.output.base);
    if (fault)
        FAIL(s->b, "cannot export to base %u: %s", export.output.base, fault);
    take_vector(s, call, operand, export.uses);
    add_instr(s->b, &export);
    return NO_WORDS;
}

Words select_stream_out(Selector *s, LLVMValueRef call, uint32_t operand) {
    enum { LAST_BASE = 0x1fff, LAST_BUFFER = 3, ALL_COMPONENTS = 15 };
    Instr write = {.op = OP_STREAM_OUT,
                   .stream = {OUTPUT_ORDER, constant_call_operand(s, call, 2, LAST_BUFFER),
                              constant_call_operand(s, call, 1, LAST_BASE),
                              constant_call_operand(s, call, 3, ALL_COMPONENTS)}};
    take_vector(s, call, operand, write.uses);
    for (uint32_t i = 0; i < 4; i++)
        write.uses[i] = write.stream.mask >> i & 1 ? or_zero(write.uses[i]) : NO_OPERAND;
    add_instr(s->b, &write);
    return NO_WORDS;
}
