/* What only a caller of the library can see: stopping, the host's floating-point state, printf's
 * text and the texel conversions. */
#include "ISA/object.h"
#include "Simulator/printf.h"

#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char source[] = ".kernel endless\n"
                             "endless:\n"
                             "  LOOP_START_DX10 @done\n"
                             "top:\n"
                             "  END_LOOP @top\n"
                             "done:\n"
                             "  CF_END\n"
                             ".kernel third\n"
                             "third:\n"
                             "  ALU @divide\n"
                             "  MEM_RAT_CACHELESS STORE_RAW T0.X, T1.X\n"
                             "  CF_END\n"
                             "ALU clause divide:\n"
                             "  MOV T1.X, 1\n"
                             "  RECIP_IEEE * T0.X, 3.0\n";

/* Runs one work-item, with a dword at pool offset 4. */
static SimStatus launch(AmdilBytes object, const char *name, SimOptions options, uint32_t *dword) {
    SimResult result;
    SimProgram *program = amdil_sim_load(object.items, object.count, name, false, &result.error);
    if (program)
        amdil_sim_launch(program,
                         &(SimLaunch){.kernel = &(AmdilKernel){.grid_offset = AMDIL_CB_ARGUMENTS},
                                      .buffers = &(SimBuffer){dword, 4, 4, false},
                                      .buffer_count = 1,
                                      .work_dim = 1,
                                      .global_size = {1},
                                      .local_size = {1},
                                      .options = options},
                         &result);
    printf("%s: '%s'\n", name, result.error.message);
    amdil_sim_unload(program);
    return result.error.status;
}

static void *set_flag(void *flag) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    atomic_store((atomic_bool *)flag, true);
    return NULL;
}

static void stop_from_another_thread(AmdilBytes object) {
    atomic_bool stop = false;
    pthread_t thread;
    pthread_create(&thread, NULL, set_flag, &stop);
    printf("stopped %d\n",
           launch(object, "endless", (SimOptions){.stop = &stop}, &(uint32_t){0}) == SIM_STOPPED);
    pthread_join(thread, NULL);
}

static void ignore_the_hosts_rounding(AmdilBytes object) {
    uint32_t third = 0;
    fesetround(FE_TOWARDZERO);
    launch(object, "third", (SimOptions){0}, &third);
    printf("0x%x, rounding kept %d\n", third, fegetround() == FE_TOWARDZERO);
    fesetround(FE_TONEAREST);
}

#define TAG(bytes, count, kind) ((bytes) | (count) << 8 | (kind) << 16)

static void format_records(void) {
    static const char *const strings[] = {"%+05d|%#v2hhx|%-6.2f|%5.2s|%ld|%c%%\n", "text",
                                          "%n %99999d %d %d\n"};
    static const uint32_t buffer[] = {1000,
                                      0, /* More was asked for than fits. */
                                      0,
                                      6,
                                      TAG(4, 1, 0),
                                      42,
                                      TAG(1, 2, 0),
                                      -1U,
                                      16,
                                      TAG(4, 1, 1),
                                      0x3fc00000,
                                      TAG(4, 1, 2),
                                      1,
                                      TAG(8, 1, 0),
                                      0,
                                      -1U,
                                      TAG(1, 1, 0),
                                      'x',
                                      2,
                                      1,
                                      TAG(4, 1, 0),
                                      7, /* Too few operands. */
                                      -1U,
                                      0,
                                      0,
                                      0};
    SimResult result = {0};
    sim_format_printf(&(AmdilKernel){.printf_strings = strings, .printf_string_count = 3}, buffer,
                      sizeof buffer, &result);
    printf("%s.\n", result.output);
    free(result.output);
}

/* The bytes avoid NaNs, the most negative normalized values, and the packed types' spare bits. */
static void round_trip_texels(void) {
    static const uint8_t texel[16] = {0x91, 0x32, 0xd3, 0x14, 5,  0xb6, 7,  0xc8,
                                      9,    10,   11,   12,   13, 14,   15, 16};
    unsigned formats = 0, kept = 0;
    for (SimChannelOrder order = SIM_ORDER_R; order <= SIM_ORDER_RGBX; order++) {
        for (SimChannelType type = SIM_TYPE_SNORM_INT8; type <= SIM_TYPE_FLOAT; type++) {
            SimFormat format = {order, type};
            uint32_t rgba[4], bytes = amdil_sim_texel_bytes(format);
            uint8_t again[16];
            amdil_sim_unpack_texel(format, texel, rgba);
            amdil_sim_pack_texel(format, rgba, again);
            formats += bytes != 0;
            kept += bytes && !memcmp(texel, again, bytes);
        }
    }
    printf("%u of %u formats\n", kept, formats);
}

int main(void) {
    static Arena arena;
    AmdilObject parsed = {0};
    if (setjmp(arena.on_failure))
        return EXIT_FAILURE;
    const char *problem = amdil_parse_object(
        &arena, source, strlen(source), (AmdilAssemblyOptions){.file_name = "source"}, &parsed);
    if (problem) {
        puts(problem);
        return EXIT_FAILURE;
    }
    AmdilBytes object = amdil_write_elf(&arena, &parsed);
    stop_from_another_thread(object);
    ignore_the_hosts_rounding(object);
    format_records();
    round_trip_texels();
    arena_free(&arena);
    return EXIT_SUCCESS;
}
