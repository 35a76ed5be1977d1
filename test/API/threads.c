/* Usage: test-libamdil-threads COUNT [OPTIONS]
 * Under AddressSanitizer: COUNT builds on 8 threads, a tenth of them of broken source, while
 * workers are killed at random. Each gives the same result as on one thread, or says that its
 * worker was lost. No memory, descriptor or worker is left over. */
#include "host.h"

#include <sanitizer/allocator_interface.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 8, BUILDS_PER_KILL = 20, TOLERATED_GROWTH = 4096 };

static const char *const working[] = {
    "kernel void k(global int *p) { p[get_global_id(0)] += 1; }",
    "kernel void k(global float *p) { *p = exp(*p); }",
    "kernel void k(global int *p) { while (*p & 1) p += *p; *p = 0; }",
    "kernel void k(image2d_t a, global float4 *p) { *p = read_imagef(a, (int2)1); }",
};

/* Each fails at a different stage. */
static const char *const broken[] = {
    "#include \"absent.h\"",
    "kernel void k(global int *p) { *p = ; }",
    "int f(int x) { return f(x); } kernel void k(global int *p) { *p = f(*p); }",
    "int f(int x); kernel void k(global int *p) { *p = f(abs(*p)); }",
};

enum { SOURCES = sizeof working / sizeof *working };

static const AmdilResult *expected[2][SOURCES];

static const char *options;
static unsigned build_count;
static atomic_uint started, lost;

static const AmdilResult *compile(bool is_broken, unsigned index) {
    return compile_source(is_broken ? broken[index] : working[index], options);
}

static void kill_a_worker(void) {
    Children workers = children_of(getpid());
    if (workers.count)
        kill(workers.items[random() % workers.count], SIGKILL);
}

static void *compile_many(void *unused) {
    for (unsigned i; (i = started++) < build_count;) {
        if (i % BUILDS_PER_KILL == BUILDS_PER_KILL / 2)
            kill_a_worker();
        bool is_broken = i % 10 == 0;
        unsigned index = (i + i / 10) % SOURCES;
        const AmdilResult *result = compile(is_broken, index), *same = expected[is_broken][index];
        if (strstr(result->log, "was killed") || strstr(result->log, "ended without a word")) {
            EXPECT(result->status != AMDIL_OK && !result->data);
            lost++;
        } else {
            EXPECT(result->status == same->status && strcmp(result->log, same->log) == 0);
            EXPECT(result->size == same->size);
            EXPECT(is_broken || memcmp(result->data, same->data, same->size) == 0);
        }
        amdil_free_result(result);
    }
    return unused;
}

static size_t allocated_after(unsigned builds) {
    pthread_t threads[THREADS];
    build_count = builds;
    started = lost = 0;
    for (unsigned i = 0; i < THREADS; i++)
        threads[i] = start_thread(compile_many, NULL);
    for (unsigned i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    EXPECT(lost <= builds / BUILDS_PER_KILL + 1 && children_of(getpid()).count <= THREADS);
    WAIT_UNTIL((kill_a_worker(), count_entries("/proc/%d/task", getpid()) == 1));
    return __sanitizer_get_current_allocated_bytes();
}

int main(int argc, char **argv) {
    EXPECT(argc > 1);
    unsigned builds = strtoul(argv[1], NULL, 10);
    options = argv[2];
    unsigned descriptors = count_entries("/proc/%d/fd", getpid());
    for (unsigned i = 0; i < 2 * SOURCES; i++) {
        expected[i % 2][i / 2] = compile(i % 2, i / 2);
        EXPECT(expected[i % 2][i / 2]->status == (i % 2 ? AMDIL_ERROR_INPUT : AMDIL_OK));
    }
    size_t before = allocated_after(THREADS);
    size_t after = allocated_after(builds);
    if (after > before + TOLERATED_GROWTH)
        errx(1, "memory grew from %zu to %zu bytes", before, after);
    EXPECT(count_entries("/proc/%d/fd", getpid()) == descriptors);
    printf("%u of %u builds lost their worker\n", lost, builds);
    return 0;
}
