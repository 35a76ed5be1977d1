/* The comments that mean something: Catalyst's ;#DATASTART sections, whose fields are separated by
 * colons, and its metadata, which lib/ISA reads. */
#include "IL/Parse/scanner.h"
#include "ISA/catalyst.h"

#include <string.h>

static uint32_t number_field(IlScanner *s) {
    il_expect(s, ':');
    return il_scan_number(s);
}

/* #DATASTART:buffer:bytes */
static IlData *start_data(IlScanner *s) {
    IlPosition at = il_here(s);
    uint32_t buffer = number_field(s);
    if (il_at_line_end(s))
        il_fail(s->program, at, "constant data outside a constant buffer is not supported");
    uint32_t size = number_field(s);
    if (buffer < CATALYST_CB_DATA || buffer >= CATALYST_CB_COUNT ||
        size > CATALYST_MAX_SLOTS * CATALYST_SLOT_BYTES ||
        map_find_number(&s->program->data, buffer))
        il_fail(s->program, at, "cb%u cannot take these %u bytes", buffer, size);
    IlData *data = ARENA_NEW(&s->program->arena, IlData, 1);
    data->size = (size + CATALYST_SLOT_BYTES - 1) & -CATALYST_SLOT_BYTES;
    data->bytes = ARENA_NEW(&s->program->arena, uint8_t, data->size);
    map_set_number(&s->program->arena, &s->program->data, buffer, data);
    return data;
}

/* #type:offset:count:hex:hex..., where the type may be a vector such as v4i32. */
static void parse_data(IlScanner *s, IlData *data, const char *type_name) {
    uint32_t bytes = amdil_catalyst_type_bytes(type_name + strspn(type_name, "v0123456789"));
    bytes = bytes ? bytes : 1;
    uint64_t offset = number_field(s);
    for (uint32_t count = number_field(s); count; count--) {
        il_expect(s, ':');
        if (offset + bytes > data->size)
            il_fail(s->program, il_here(s), "this lies beyond the section's %u bytes", data->size);
        uint64_t value = il_scan_digits(s, 16, UINT64_MAX);
        for (uint32_t i = 0; i < bytes; i++)
            data->bytes[offset++] = value >> 8 * i;
    }
}

static void parse_data_line(IlScanner *s, IlMetadataState *state) {
    char key[IL_WORD_SIZE];
    il_scan_word(s, "_", key);
    if (strcmp(key, "dataend") == 0)
        state->data = NULL;
    else if (il_peek(s) == ':' && strcmp(key, "datastart") == 0)
        state->data = start_data(s);
    else if (il_peek(s) == ':' && state->data)
        parse_data(s, state->data, key);
}

void il_parse_metadata(IlScanner *s, IlMetadataState *state) {
    IlProgram *program = s->program;
    program->is_opencl |= il_accept_text(s, CATALYST_CALL_MARKER);
    if (il_accept_text(s, "#")) {
        parse_data_line(s, state);
        return;
    }
    CatalystMetadata *blocks = &state->blocks;
    const IlKernel *before = blocks->kernel;
    amdil_read_catalyst_line(&program->arena, blocks, s->next, s->end, il_here(s));
    if (blocks->error)
        il_fail(program, blocks->error_at, "%s", blocks->error);
    if (!blocks->kernel)
        return;
    il_check_lds_size(program, il_here(s), blocks->kernel->local_bytes);
    program->is_opencl = true;
    if (blocks->kernel != before)
        VECTOR_PUSH(&program->arena, program->kernels, blocks->kernel);
}
