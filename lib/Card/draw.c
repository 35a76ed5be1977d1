/* Runs the one kind of draw that a compute program needs: the rectangle with which Mesa clears a
 * surface or copies one. There is no rasteriser and no shader is run. Each corner is a position and
 * either a colour or a texture coordinate, and the pixel shader is only inspected, to see that it
 * passes on that colour, the texel there, or its first constant. */
#include "Card/processor.h"

#include "ISA/evaluate.h"
#include "ISA/program.h"

#include <sys/param.h>

enum { CORNERS = 3, ROP_COPY = 0xcc, MAX_SIDE = 16384 };

typedef struct {
    float position[4];
    union {
        float coordinate[4];
        uint32_t color[4];
    };
} Corner;

typedef struct {
    Corner first, last;      /* Top left and bottom right. */
    int32_t from[2], to[2];  /* The pixels that it covers. */
    const AmdilFetch *fetch; /* Null for a clear. */
    bool has_constant_color;
    Image texture;
} Rectangle;

static void check_state(Processor *processor) {
    uint32_t control = card_value(processor, REG_CB_COLOR_CONTROL);
    uint32_t depth = card_value(processor, REG_DB_DEPTH_CONTROL);
    if (card_value(processor, REG_VGT_PRIMITIVE_TYPE) != PRIMITIVE_RECTLIST ||
        read_field(processor->packet->body, DRAW_INDEX_AUTO_COUNT) != CORNERS ||
        processor->instances != 1)
        card_unsupported(processor, "a draw of anything but one rectangle");
    if (field_of(control, CB_COLOR_CONTROL_MODE) != CB_MODE_NORMAL ||
        field_of(control, CB_COLOR_CONTROL_ROP3) != ROP_COPY ||
        field_of(depth, DB_DEPTH_CONTROL_Z_ENABLE) ||
        field_of(depth, DB_DEPTH_CONTROL_STENCIL_ENABLE))
        card_unsupported(processor, "a draw with depth, stencil, logic or decompression");
}

static void read_corners(Processor *processor, Rectangle *rectangle) {
    Corner corners[CORNERS];
    Bound vertices = card_resource(processor, FIRST_RESOURCE_VERTEX_INPUT);
    if (vertices.resource.window.stride != sizeof(Corner) || vertices.span.size < sizeof corners)
        card_unsupported(processor, "a rectangle with other corners than Mesa's");
    vertices.span.size = sizeof corners;
    memcpy(corners, card_bytes(processor, vertices.span, "the corners"), sizeof corners);
    rectangle->first = corners[0];
    rectangle->last = corners[2];
    rectangle->last.position[1] = corners[1].position[1];
    rectangle->last.coordinate[1] = corners[1].coordinate[1];
    uint32_t scissor[2];
    card_values(processor, REG_PA_SC_VPORT_SCISSOR, 2, scissor);
    for (unsigned axis = 0; axis < 2; axis++) {
        CommandField edge = axis ? PA_SC_VPORT_SCISSOR_Y : PA_SC_VPORT_SCISSOR_X;
        float from = rectangle->first.position[axis], to = rectangle->last.position[axis];
        if (!(from >= -MAX_SIDE && from <= to && to <= MAX_SIDE) || from != floorf(from) ||
            to != floorf(to))
            card_unsupported(processor, "a rectangle that is not whole pixels");
        rectangle->from[axis] = MAX((int32_t)from, (int32_t)field_of(scissor[0], edge));
        rectangle->to[axis] = MIN((int32_t)to, (int32_t)field_of(scissor[1], edge));
    }
}

/* Besides moves, a coordinate may be made an integer. */
static bool only_passes_on(AmdilAluOp op) {
    return op == AMDIL_ALU_INTERP_XY || op == AMDIL_ALU_INTERP_ZW || op == AMDIL_ALU_INTERP_X ||
           op == AMDIL_ALU_INTERP_Z || op == AMDIL_ALU_INTERP_LOAD_P0 || op == AMDIL_ALU_MOV ||
           op == AMDIL_ALU_NOP || op == AMDIL_ALU_TRUNC || op == AMDIL_ALU_FLOOR ||
           op == AMDIL_ALU_RNDNE || op == AMDIL_ALU_FLT_TO_INT;
}

static void inspect_shader(Processor *processor, Rectangle *rectangle) {
    Span start = card_base(card_register(processor, REG_SQ_PGM_START_PS), 0);
    start.size = card_room(processor, start);
    AmdilProgram program;
    bool understood = !amdil_decode_program(&processor->arena, processor->card->chip,
                                            card_bytes(processor, start, "the pixel shader"),
                                            start.size, &program);
    const AmdilFetch *fetch = NULL;
    FOR_EACH_ITEM(cf, program) {
        unsigned flags = amdil_cf_ops[cf->op].flags;
        understood &= !(flags & AMDIL_CF_HAS_TARGET);
        for (uint32_t i = 0; flags & AMDIL_CF_HAS_ALU_CLAUSE && i < cf->length; i++)
            understood &= only_passes_on(cf->alu[i].op);
        rectangle->has_constant_color |= cf->kcache[0].mode != 0;
        if (flags & AMDIL_CF_HAS_FETCH_CLAUSE) {
            understood &= !fetch && cf->length == 1;
            fetch = cf->fetch;
        }
    }
    if (!understood ||
        (fetch && fetch->op != AMDIL_FETCH_OP_LD && fetch->op != AMDIL_FETCH_OP_SAMPLE))
        card_unsupported(processor, "a pixel shader that does more than clear or copy");
    rectangle->fetch = fetch;
}

static void read_constant_color(Processor *processor, uint32_t color[4]) {
    Span span = card_base(card_register(processor, REG_SQ_ALU_CONST_CACHE_PS), 4 * sizeof *color);
    memcpy(color, card_bytes(processor, span, "the colour"), span.size);
}

/* In texels, at the middle of a pixel. */
static float coordinate_at(Processor *processor, const Rectangle *rectangle, unsigned axis,
                           int32_t pixel) {
    const Image *texture = &rectangle->texture;
    bool is_layer = axis == 2 && texture->type != AMDIL_IMAGE_3D;
    unsigned given = is_layer && texture->type == AMDIL_IMAGE_1D_ARRAY ? 1 : axis;
    bool normalized = rectangle->fetch->op == AMDIL_FETCH_OP_SAMPLE && !is_layer &&
                      rectangle->fetch->normalized[axis];
    float scale = normalized ? (float)texture->size[axis] : 1;
    float first = rectangle->first.coordinate[given] * scale;
    if (axis == 2)
        return first;
    float start = rectangle->first.position[axis];
    float step = (rectangle->last.coordinate[axis] * scale - first) /
                 (rectangle->last.position[axis] - start);
    if (!(fabsf(fabsf(step) - 1) < 1.0F / 256))
        card_unsupported(processor, "a copy that scales");
    return first + step * ((float)pixel + 0.5F - start);
}

static void read_texel(Processor *processor, const Rectangle *rectangle, int32_t x, int32_t y,
                       uint32_t rgba[4]) {
    const Image *texture = &rectangle->texture;
    uint32_t at[3] = {0};
    for (unsigned axis = 0; axis < 3; axis++)
        if (texture->size[axis] > 1)
            at[axis] =
                alu_min_uint(alu_to_uint(coordinate_at(processor, rectangle, axis, axis ? y : x)),
                             texture->size[axis] - 1);
    sim_unpack(&texture->layout, texel_at(texture, at[0], at[1], at[2]), rgba);
}

static void fill_target(Processor *processor, const Rectangle *rectangle, unsigned number,
                        unsigned mask) {
    uint32_t info = card_value(processor, amdil_color_register(REG_CB_COLOR_INFO, number));
    if (!field_of(info, CB_COLOR_INFO_FORMAT) || field_of(info, CB_COLOR_INFO_RAT))
        return;
    if (field_of(card_value(processor, REG_CB_BLEND_CONTROL + 4 * number), CB_BLEND_CONTROL_ENABLE))
        card_unsupported(processor, "blending");
    Bound bound = card_color_buffer(processor, number);
    const Image *target = &bound.resource.image;
    card_note_write(processor, bound.span, BY_DRAW);
    for (int32_t y = rectangle->from[1]; y < MIN(rectangle->to[1], (int32_t)target->size[1]); y++) {
        for (int32_t x = rectangle->from[0]; x < MIN(rectangle->to[0], (int32_t)target->size[0]);
             x++) {
            uint32_t rgba[4], old[4];
            uint8_t *texel = texel_at(target, x, y, 0);
            if (rectangle->fetch)
                read_texel(processor, rectangle, x, y, rgba);
            else
                memcpy(rgba, rectangle->first.color, sizeof rgba);
            if (mask != 15) {
                sim_unpack(&target->layout, texel, old);
                for (unsigned i = 0; i < 4; i++)
                    rgba[i] = mask >> i & 1 ? rgba[i] : old[i];
            }
            sim_pack(&target->layout, rgba, texel);
        }
    }
}

void card_draw(Processor *processor) {
    check_state(processor);
    Rectangle rectangle = {0};
    inspect_shader(processor, &rectangle);
    read_corners(processor, &rectangle);
    if (rectangle.has_constant_color && !rectangle.fetch)
        read_constant_color(processor, rectangle.first.color);
    if (rectangle.fetch) {
        Bound source =
            card_resource(processor, FIRST_RESOURCE_PIXEL + rectangle.fetch->resource_id);
        if (source.resource.window.kind)
            card_unsupported(processor, "a draw from a buffer");
        rectangle.texture = source.resource.image;
        card_note_read(processor, source.span, BY_DRAW, CACHE_TEXTURE, true);
    }
    uint32_t masks = card_value(processor, REG_CB_TARGET_MASK);
    for (unsigned number = 0; number < MASKED_TARGETS; number++, masks >>= 4)
        if (masks & 15)
            fill_target(processor, &rectangle, number, masks & 15);
    processor->result->draws++;
}
