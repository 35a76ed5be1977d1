/* What only a caller of the library can see: stopping, the host's floating-point state and the
 * texel conversions. */
#include "ISA/object.h"
#include "Simulator/simulator.h"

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
    static const AmdilDispatch dispatch = {
        .group_count = {1, 1, 1},
        .local_size = {1, 1, 1},
        .binding_count = 1,
        .bindings = {{.unit = AMDIL_UNIT_RAT, .what = AMDIL_BOUND_POOL, .stride = 4}}};
    SimResult result;
    SimProgram *program = amdil_sim_load(object.items, object.count, name, false, &result.error);
    if (program)
        amdil_sim_launch(program,
                         &(SimLaunch){&dispatch, &(SimBuffer){dword, 4, 4, false}, 1, options},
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
    round_trip_texels();
    arena_free(&arena);
    return EXIT_SUCCESS;
}
