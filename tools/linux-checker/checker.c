/* Preloaded under amdil-card, this puts each submission through Linux's own checker on its way to
 * the node, and refuses it as Linux would. It counts them on standard error at the end. */
#include "checker.h"

#include "kernel.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>
#include <xf86drm.h>

enum { MOST_BUFFERS = 1 << 16, RELOCATION_WORDS = 4 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint32_t sizes_by_handle[MOST_BUFFERS];
static unsigned accepted, rejected;

bool amdil_linux_accepts(const LinuxSubmission *given) {
    /* The tiling configuration stays 0, for the 256-byte groups that these chips all have. */
    struct radeon_device device = {.family = given->is_cayman ? cayman_family : evergreen_family};
    struct radeon_bo *objects = calloc(given->buffer_count + 1, sizeof *objects);
    struct radeon_cs_parser parser = {
        .rdev = &device,
        .chunk_ib = &(struct radeon_cs_chunk){.length_dw = given->word_count},
        .chunk_relocs =
            &(struct radeon_cs_chunk){.length_dw = RELOCATION_WORDS * given->buffer_count},
        .relocs = calloc(given->buffer_count + 1, sizeof *parser.relocs),
        .ib = {calloc(given->word_count + 1, sizeof *given->words), given->word_count},
        .cs_flags = given->flags,
        .family = device.family};
    if (!objects || !parser.relocs || !parser.ib.ptr)
        abort();
    memcpy(parser.ib.ptr, given->words, given->word_count * sizeof *given->words);
    for (uint32_t i = 0; i < given->buffer_count; i++) {
        objects[i].size = given->buffer_sizes[i];
        parser.relocs[i].robj = &objects[i];
    }
    bool accepts = evergreen_cs_parse(&parser) == 0 && !parser.was_mended;
    free(parser.ib.ptr);
    free(parser.relocs);
    free(objects);
    return accepts;
}

/* ---- Between a driver and its node ---- */

static int pass_on(int file, unsigned long request, void *argument) {
    return ((typeof(drmIoctl) *)dlsym(RTLD_NEXT, "drmIoctl"))(file, request, argument);
}

static bool is_cayman(int file) {
    enum { FIRST_ID = 0x6700, LAST_ID = 0x671f };
    uint32_t id = 0;
    pass_on(file, DRM_IOCTL_RADEON_INFO,
            &(struct drm_radeon_info){.request = RADEON_INFO_DEVICE_ID, .value = (uintptr_t)&id});
    return id >= FIRST_ID && id <= LAST_ID;
}

static const void *pointer(uint64_t address) {
    return (const void *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
}

static bool check(int file, const struct drm_radeon_cs *request) {
    static uint32_t sizes[MOST_BUFFERS];
    LinuxSubmission submission = {.is_cayman = is_cayman(file), .buffer_sizes = sizes};
    for (uint32_t i = 0; i < request->num_chunks; i++) {
        const struct drm_radeon_cs_chunk *chunk =
            pointer(((const uint64_t *)pointer(request->chunks))[i]);
        const uint32_t *words = pointer(chunk->chunk_data);
        if (chunk->chunk_id == RADEON_CHUNK_ID_IB) {
            submission.words = words;
            submission.word_count = chunk->length_dw;
        } else if (chunk->chunk_id == RADEON_CHUNK_ID_FLAGS) {
            submission.flags = *words;
        } else if (chunk->chunk_id == RADEON_CHUNK_ID_RELOCS) {
            for (uint32_t at = 0; at < chunk->length_dw; at += RELOCATION_WORDS)
                sizes[submission.buffer_count++] = sizes_by_handle[words[at]];
        }
    }
    bool accepts = submission.words && amdil_linux_accepts(&submission);
    ++*(accepts ? &accepted : &rejected);
    return accepts;
}

__attribute__((visibility("default"))) int drmIoctl(int fd, unsigned long request, void *arg) {
    if (request == DRM_IOCTL_RADEON_CS) {
        pthread_mutex_lock(&lock);
        bool accepts = check(fd, arg);
        pthread_mutex_unlock(&lock);
        if (!accepts) {
            errno = EINVAL;
            return -1;
        }
    }
    int status = pass_on(fd, request, arg);
    const struct drm_radeon_gem_create *created = arg;
    if (request == DRM_IOCTL_RADEON_GEM_CREATE && !status) {
        if (created->handle >= MOST_BUFFERS)
            abort();
        sizes_by_handle[created->handle] = created->size;
    }
    return status;
}

__attribute__((destructor)) static void print_counts(void) {
    if (accepted + rejected)
        fprintf(stderr, "linux: %u submissions accepted, %u rejected\n", accepted, rejected);
}
