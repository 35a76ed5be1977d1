/* Reads of images by texture fetch, and writes by typed RAT store. */
#include "Target/AMDIL/Lower/lower.h"

#include <string.h>

static Instr image_read(const Instr *pseudo) {
    const Operand *coordinates = &pseudo->uses[IMAGE_LOAD_CX],
                  sampler = pseudo->uses[IMAGE_LOAD_SAMPLER];
    uint32_t resource = AMDIL_FETCH_FIRST_IMAGE + pseudo->uses[IMAGE_LOAD_IMAGE].value;
    if (pseudo->image.type == AMDIL_IMAGE_1D_BUFFER)
        return (Instr){OP_VFETCH, .uses = {coordinates[0]}, .vfetch.resource = resource};

    bool is_array =
        pseudo->image.type == AMDIL_IMAGE_1D_ARRAY || pseudo->image.type == AMDIL_IMAGE_2D_ARRAY;
    uint32_t normalized = is_array ? 0x3 : 0x7; /* A layer, in z, is never normalised. */
    return (Instr){
        OP_TEX,
        .uses = {coordinates[0], or_zero(coordinates[1]), or_zero(coordinates[2]), imm_operand(0)},
        .tex = {.operation = is_given(sampler) ? AMDIL_FETCH_OP_SAMPLE_LZ : AMDIL_FETCH_OP_LD,
                .resource = resource,
                .sampler = sampler.value,
                .normalized = pseudo->image.flags & IMAGE_NORMALIZED ? normalized : 0,
                .offsets = pseudo->image.flags >> IMAGE_OFFSETS_SHIFT}};
}

static Instr image_write(const Instr *pseudo) {
    const Operand *coordinates = &pseudo->uses[IMAGE_STORE_CX],
                  *texel = &pseudo->uses[IMAGE_STORE_X];
    return (Instr){OP_RAT,
                   .uses = {texel[0], texel[1], texel[2], texel[3], coordinates[0],
                            or_zero(coordinates[1]), or_zero(coordinates[2]), imm_operand(0)},
                   .rat = {.order = CLASS_IMAGES,
                           .operation = AMDIL_RAT_OP_STORE_TYPED,
                           .id = AMDIL_RAT_FIRST_IMAGE + pseudo->uses[IMAGE_STORE_IMAGE].value,
                           .mask = 0xf}};
}

void lower_image_access(Graph *graph, Node *node) {
    const Instr *pseudo = &node->instr;

    Instr instr = pseudo->op == OP_IMAGE_LOAD ? image_read(pseudo) : image_write(pseudo);
    memcpy(instr.defs, pseudo->defs, sizeof instr.defs);
    set_instr(graph, node, &instr);
}
