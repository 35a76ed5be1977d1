/* Runs a graphics shader and prints its exports, in an order that does not depend on the code's. */
#include "run.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    Arena *arena;
    VECTOR(SimExport) list;
} Exports;

/* Reads the "N=" of a binding. */
static uint32_t parse_slot(const char **text, uint32_t count) {
    uint32_t slot = parse_count(text, count - 1);
    if (!skip(text, "="))
        fail("expected '=' at '%s'", *text);
    return slot;
}

static void bind_inputs(Run *run, SimShaderRun *shader) {
    for (uint32_t i = 0; i < run->gprs.count; i++) {
        const char *text = run->gprs.items[i];
        uint32_t gpr = parse_slot(&text, SIM_GPRS);
        AmdilBytes bytes = parse_typed_data(&run->arena, text).bytes;
        if (!i && !run->global_dimensions)
            shader->item_count = bytes.count / 16;
        if (bytes.count != 16ULL * shader->item_count)
            fail("GPR %u needs four dwords for each of %u items", gpr, shader->item_count);
        shader->inputs[gpr] = (const void *)bytes.items;
    }
    for (uint32_t i = 0; i < run->parameters.count; i++) {
        const char *text = run->parameters.items[i];
        uint32_t parameter = parse_slot(&text, AMDIL_PARAMETER_COUNT);
        AmdilBytes bytes = parse_typed_data(&run->arena, text).bytes;
        if (bytes.count != sizeof(uint32_t[3][4]))
            fail("parameter %u needs four dwords for each of 3 vertices", parameter);
        shader->parameters[parameter] = (const void *)bytes.items;
    }
    for (uint32_t i = 0; i < run->constants.count; i++) {
        const char *text = run->constants.items[i];
        uint32_t buffer = parse_slot(&text, SIM_CONSTANT_BUFFERS);
        AmdilBytes bytes = parse_typed_data(&run->arena, text).bytes;
        shader->constants[buffer].data = bytes.items;
        shader->constants[buffer].size = bytes.count;
    }
}

static void bind_textures(Run *run, SimShaderRun *shader) {
    for (uint32_t i = 0; i < run->textures.count; i++) {
        const char *text = run->textures.items[i];
        uint32_t resource = parse_slot(&text, SIM_TEXTURES);
        Argument *texture = ARENA_NEW(&run->arena, Argument, 1);
        AmdilImageType type;
        if (!parse_image_type(&text, &type))
            type = AMDIL_IMAGE_NONE;
        parse_image(&run->arena, text, type, NULL, texture);
        shader->textures[resource] = &texture->given.image;
    }
    for (uint32_t i = 0; i < run->samplers.count; i++) {
        const char *text = run->samplers.items[i];
        uint32_t sampler = parse_slot(&text, SIM_SAMPLERS);
        shader->samplers[sampler] = parse_sampler(text);
    }
}

static void receive(void *context, const SimExport *exported) {
    Exports *exports = context;
    VECTOR_PUSH(exports->arena, exports->list, *exported);
}

/* A kill comes first among its item's. Otherwise equal exports keep the order of their addresses.
 */
static int compare_exports(const void *first, const void *second) {
    const SimExport *a = *(const SimExport *const *)first, *b = *(const SimExport *const *)second;
    if (a->item != b->item)
        return a->item < b->item ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind == SIM_EXPORT_KILL || (a->kind < b->kind && b->kind != SIM_EXPORT_KILL) ? -1
                                                                                               : 1;
    if (a->base != b->base)
        return a->base < b->base ? -1 : 1;
    return (a > b) - (a < b);
}

static void print_export(const SimExport *exported, bool hex) {
    static const char *const kinds[] = {"pixel",   "position", "parameter", "stream0",
                                        "stream1", "stream2",  "stream3"};
    printf("item %u %s %u:", exported->item, kinds[exported->kind], exported->base);
    for (unsigned i = 0; i < 4; i++) {
        if (!(exported->mask >> i & 1) || exported->undefined >> i & 1)
            printf(" _");
        else
            print_number((Type){NUMBER_FLOAT, 4, 1}, &exported->values[i], hex);
    }
    putchar('\n');
}

void run_shader(Run *run, SimResult *result) {
    Exports exports = {.arena = &run->arena};
    SimShaderRun shader = {.item_count = run->global[0],
                           .receive = receive,
                           .context = &exports,
                           .options = run->options};
    if (run->arguments.count || run->output_files.count)
        fail("a shader takes no arguments, and its exports are only printed");
    bind_inputs(run, &shader);
    bind_textures(run, &shader);
    SimProgram *program = load_entry(run, run->entry->name);
    amdil_sim_run_shader(program, &shader, result);
    amdil_sim_unload(program);
    if (result->error.status)
        return;
    const SimExport **sorted = ARENA_NEW(&run->arena, const SimExport *, exports.list.count);
    for (uint32_t i = 0; i < exports.list.count; i++)
        sorted[i] = &exports.list.items[i];
    qsort((void *)sorted, exports.list.count, sizeof *sorted, compare_exports);
    for (uint32_t i = 0, killed = UINT32_MAX; i < exports.list.count; i++) {
        if (sorted[i]->kind == SIM_EXPORT_KILL)
            printf("item %u killed\n", killed = sorted[i]->item);
        else if (sorted[i]->item != killed && sorted[i]->mask & ~sorted[i]->undefined)
            print_export(sorted[i], run->hex);
    }
}
