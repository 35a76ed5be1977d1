/* Under AddressSanitizer: 1,000 compiles on 4 threads, a tenth of them of broken source, give the
 * same results as on one thread and leave no more memory allocated than before. */
#include "amdil/amdil.h"
#include "expect.h"

#include <pthread.h>
#include <sanitizer/allocator_interface.h>
#include <stdbool.h>
#include <string.h>

enum { THREADS = 4, COMPILES = 1000, TOLERATED_GROWTH = 4096 };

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

static const AmdilResult *compile(bool is_broken, unsigned index) {
    const char *source = is_broken ? broken[index] : working[index];
    AmdilFile file = {"k.cl", source, strlen(source), AMDIL_LANGUAGE_OPENCL_C};
    const AmdilResult *result = amdil_compile(&(AmdilJob){.inputs = &file, .input_count = 1});
    EXPECT(result->status == (is_broken ? AMDIL_ERROR_INPUT : AMDIL_OK));
    return result;
}

static void *compile_many(void *count) {
    for (unsigned i = 0; i < *(unsigned *)count; i++) {
        bool is_broken = i % 10 == 0;
        unsigned index = (i + i / 10) % SOURCES;
        const AmdilResult *result = compile(is_broken, index), *same = expected[is_broken][index];
        EXPECT(result->size == same->size && strcmp(result->log, same->log) == 0);
        EXPECT(is_broken || memcmp(result->data, same->data, same->size) == 0);
        amdil_free_result(result);
    }
    return NULL;
}

static size_t allocated_after(unsigned compiles) {
    pthread_t threads[THREADS];
    unsigned each = compiles / THREADS;
    for (unsigned i = 0; i < THREADS; i++)
        EXPECT(pthread_create(&threads[i], NULL, compile_many, &each) == 0);
    for (unsigned i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return __sanitizer_get_current_allocated_bytes();
}

int main(void) {
    for (unsigned i = 0; i < 2 * SOURCES; i++)
        expected[i % 2][i / 2] = compile(i % 2, i / 2);
    size_t before = allocated_after(THREADS);
    size_t after = allocated_after(COMPILES);
    if (after > before + TOLERATED_GROWTH)
        errx(1, "memory grew from %zu to %zu bytes", before, after);
    return 0;
}
