/* Answers the ioctls of Linux's radeon driver, version 2.50, without virtual memory. Submissions
 * run at once, so no buffer is ever busy. */
#include "Card/node.h"
#include "ISA/product.h"

#include "Support/arena.h"

#include <errno.h>
#include <fcntl.h>
#include <radeon_drm.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    VERSION_MAJOR = 2,
    VERSION_MINOR = 50,
    GART_BYTES = 1 << 30,
    VRAM_BYTES = 1 << 30,
    VISIBLE_VRAM_BYTES = 256 << 20,
    LANES_PER_PIPE = 16,
    EIGHT_BANKS = 1 << 4, /* These two are fields of the tiling configuration. */
    ROWS_OF_2_KIB = 1 << 12,
};

typedef struct {
    void *data; /* Null if the handle is free. */
    uint64_t offset, size;
    uint32_t domain, tiling, pitch;
} BufferObject;

struct CardNode {
    Card *card;
    const Board *board;
    CardOptions options;
    int file;
    uint64_t file_bytes, used_bytes;
    BufferObject *objects; /* By handle, less 1. */
    uint32_t object_count;
};

CardNode *amdil_open_node(const Board *board, CardOptions options) {
    CardNode *node = malloc(sizeof *node);
    if (!node)
        return NULL;
    *node = (CardNode){.card = amdil_new_card(board),
                       .board = board,
                       .options = options,
                       .file = memfd_create("amdil-card", MFD_CLOEXEC)};
    if (node->card && node->file >= 0)
        return node;
    int error = node->card ? errno : ENOMEM;
    amdil_close_node(node);
    errno = error;
    return NULL;
}

void amdil_close_node(CardNode *node) {
    for (uint32_t i = 0; i < node->object_count; i++)
        if (node->objects[i].data)
            munmap(node->objects[i].data, node->objects[i].size);
    if (node->file >= 0)
        close(node->file);
    amdil_free_card(node->card);
    free(node->objects);
    free(node);
}

int amdil_node_file(const CardNode *node) {
    return node->file;
}

/* Linux passes pointers as numbers. */
static void *pointer(uint64_t address) {
    return (void *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
}

__attribute__((format(printf, 2, 3))) static int refuse(CardResult *result, const char *format,
                                                        ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(result->run.error.message, sizeof result->run.error.message, format, args);
    va_end(args);
    result->run.error.status = SIM_INVALID;
    return EINVAL;
}

/* ---- Questions ---- */

static void give_string(const char *text, char *to, __kernel_size_t *length) {
    for (size_t i = 0; to && i < *length && text[i]; i++) /* With no zero after it, as in Linux. */
        to[i] = text[i];
    *length = strlen(text);
}

static int give_version(struct drm_version *version) {
    version->version_major = VERSION_MAJOR;
    version->version_minor = VERSION_MINOR;
    version->version_patchlevel = 0;
    give_string("radeon", version->name, &version->name_len);
    give_string("20080528", version->date, &version->date_len);
    give_string(CARD_NODE_DESCRIPTION, version->desc, &version->desc_len);
    return 0;
}

/* Drivers ask about much that only other chips have, and expect EINVAL for it. */
static int give_information(const CardNode *node, const struct drm_radeon_info *info) {
    const Board *board = node->board;
    const AmdilChip *chip = amdil_find_chip(board->chip);
    uint64_t value = 0, size = sizeof(uint32_t);
    switch (info->request) {
    case RADEON_INFO_DEVICE_ID: value = board->pci_id; break;
    case RADEON_INFO_ACCEL_WORKING2:
    case RADEON_INFO_MAX_SH_PER_SE: value = 1; break;
    case RADEON_INFO_NUM_BACKENDS: value = board->backends; break;
    case RADEON_INFO_NUM_TILE_PIPES: value = board->tile_pipes; break;
    case RADEON_INFO_TILING_CONFIG:
        value = __builtin_ctz(board->tile_pipes) | EIGHT_BANKS | ROWS_OF_2_KIB;
        break;
    case RADEON_INFO_CLOCK_CRYSTAL_FREQ: value = CARD_CRYSTAL_KHZ; break;
    case RADEON_INFO_MAX_SCLK: value = 1000 * amdil_product(chip)->clock_mhz; break;
    case RADEON_INFO_MAX_PIPES: value = chip->wave_size / LANES_PER_PIPE; break;
    case RADEON_INFO_MAX_SE: value = board->shader_engines; break;
    case RADEON_INFO_ACTIVE_CU_COUNT: value = chip->simd_count; break;
    case RADEON_INFO_GPU_RESET_COUNTER: break;
    case RADEON_INFO_RING_WORKING:
        memcpy(&value, pointer(info->value), size);
        value = value == RADEON_CS_RING_GFX || value == RADEON_CS_RING_COMPUTE ||
                value == RADEON_CS_RING_DMA;
        break;
    case RADEON_INFO_TIMESTAMP:
        value = amdil_card_clock(node->card);
        size = sizeof value;
        break;
    default: return EINVAL;
    }
    memcpy(pointer(info->value), &value, size);
    return 0;
}

/* ---- Buffers ---- */

static BufferObject *find_object(const CardNode *node, uint32_t handle) {
    return handle - 1 < node->object_count && node->objects[handle - 1].data
               ? &node->objects[handle - 1]
               : NULL;
}

static BufferObject *free_object(CardNode *node) {
    for (uint32_t i = 0; i < node->object_count; i++)
        if (!node->objects[i].data)
            return &node->objects[i];
    BufferObject *objects = reallocarray(node->objects, node->object_count + 1, sizeof *objects);
    if (!objects)
        return NULL;
    node->objects = objects;
    objects[node->object_count] = (BufferObject){0};
    return &objects[node->object_count++];
}

/* Offsets are never used twice, so a mapping that outlives its buffer reaches no other. */
static int create_object(CardNode *node, struct drm_radeon_gem_create *request) {
    if (!request->size)
        return EINVAL;
    uint64_t size = roundup(request->size, (uint64_t)getpagesize());
    BufferObject *object = free_object(node);
    if (request->size >= GART_BYTES ||
        node->used_bytes + size > (uint64_t)GART_BYTES + VRAM_BYTES || !object ||
        ftruncate(node->file, (off_t)(node->file_bytes + size)))
        return ENOMEM;
    void *data =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, node->file, (off_t)node->file_bytes);
    if (data == MAP_FAILED)
        return ENOMEM;
    *object = (BufferObject){data, node->file_bytes, size, request->initial_domain, 0, 0};
    node->file_bytes += size;
    node->used_bytes += size;
    request->size = size;
    request->handle = (uint32_t)(object - node->objects) + 1;
    return 0;
}

static void destroy_object(CardNode *node, BufferObject *object) {
    munmap(object->data, object->size);
    fallocate(node->file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)object->offset,
              (off_t)object->size);
    node->used_bytes -= object->size;
    object->data = NULL;
}

/* The argument of each of these starts with the buffer's handle. */
static int use_object(CardNode *node, unsigned number, void *argument) {
    BufferObject *object = find_object(node, *(uint32_t *)argument);
    struct drm_radeon_gem_set_tiling *tiling = argument;
    if (!object)
        return ENOENT;
    switch (number) {
    case _IOC_NR(DRM_IOCTL_GEM_CLOSE): destroy_object(node, object); break;
    case _IOC_NR(DRM_IOCTL_RADEON_GEM_MMAP):
        ((struct drm_radeon_gem_mmap *)argument)->addr_ptr = object->offset;
        break;
    case _IOC_NR(DRM_IOCTL_RADEON_GEM_BUSY):
        ((struct drm_radeon_gem_busy *)argument)->domain = object->domain;
        break;
    case _IOC_NR(DRM_IOCTL_RADEON_GEM_SET_TILING):
        object->tiling = tiling->tiling_flags;
        object->pitch = tiling->pitch;
        break;
    case _IOC_NR(DRM_IOCTL_RADEON_GEM_GET_TILING):
        tiling->tiling_flags = object->tiling;
        tiling->pitch = object->pitch;
        break;
    default: break;
    }
    return 0;
}

/* ---- Submissions ---- */

static struct drm_radeon_cs_chunk find_chunk(const struct drm_radeon_cs *request, uint32_t id) {
    const uint64_t *chunks = pointer(request->chunks);
    for (uint32_t i = 0; i < request->num_chunks; i++) {
        const struct drm_radeon_cs_chunk *chunk = pointer(chunks[i]);
        if (chunk->chunk_id == id)
            return *chunk;
    }
    return (struct drm_radeon_cs_chunk){0};
}

static int submit_with(CardNode *node, const struct drm_radeon_cs *request,
                       const struct drm_radeon_cs_reloc *list, CardBuffer *buffers, uint32_t count,
                       CardResult *result) {
    struct drm_radeon_cs_chunk stream = find_chunk(request, RADEON_CHUNK_ID_IB);
    struct drm_radeon_cs_chunk flag_chunk = find_chunk(request, RADEON_CHUNK_ID_FLAGS);
    const uint32_t *flag_words = pointer(flag_chunk.chunk_data);
    uint32_t flags = flag_chunk.length_dw ? flag_words[0] : 0;
    uint32_t ring = flag_chunk.length_dw > 1 ? flag_words[1] : RADEON_CS_RING_GFX;
    bool is_dma = ring == RADEON_CS_RING_DMA;
    if (ring > RADEON_CS_RING_DMA || flags & RADEON_CS_USE_VM ||
        (!is_dma && !(flags & RADEON_CS_KEEP_TILING_FLAGS)))
        return refuse(result, "unsupported: ring %u with flags 0x%x is not modelled", ring, flags);
    for (uint32_t i = 0; i < count; i++) {
        const BufferObject *object = find_object(node, list[i].handle);
        if (!object) {
            refuse(result, "buffer-list: there is no buffer with handle %u", list[i].handle);
            return ENOENT;
        }
        buffers[i] = (CardBuffer){.data = object->data, .size = object->size};
    }
    CardSubmission submission = {is_dma ? CARD_RING_DMA : CARD_RING_GRAPHICS,
                                 pointer(stream.chunk_data), stream.length_dw, buffers, count};
    SimStatus status = amdil_card_submit(node->card, &submission, &node->options, result);
    return status == SIM_OK ? 0 : status == SIM_OUT_OF_MEMORY ? ENOMEM : EINVAL;
}

static int submit(CardNode *node, const struct drm_radeon_cs *request, CardResult *result) {
    struct drm_radeon_cs_chunk list = find_chunk(request, RADEON_CHUNK_ID_RELOCS);
    uint32_t count = list.length_dw / (sizeof(struct drm_radeon_cs_reloc) / sizeof(uint32_t));
    CardBuffer *buffers = calloc(count + 1, sizeof *buffers);
    int error = buffers
                    ? submit_with(node, request, pointer(list.chunk_data), buffers, count, result)
                    : ENOMEM;
    free(buffers);
    return error;
}

int amdil_node_ioctl(CardNode *node, unsigned long request, void *argument, CardResult *result) {
    *result = (CardResult){0};
    if (_IOC_TYPE(request) != DRM_IOCTL_BASE)
        return ENOTTY;
    switch (_IOC_NR(request)) {
    case _IOC_NR(DRM_IOCTL_VERSION): return give_version(argument);
    case _IOC_NR(DRM_IOCTL_GET_CAP): ((struct drm_get_cap *)argument)->value = 0; return 0;
    case _IOC_NR(DRM_IOCTL_RADEON_INFO): return give_information(node, argument);
    case _IOC_NR(DRM_IOCTL_RADEON_GEM_INFO):
        *(struct drm_radeon_gem_info *)argument =
            (struct drm_radeon_gem_info){GART_BYTES, VRAM_BYTES, VISIBLE_VRAM_BYTES};
        return 0;
    case _IOC_NR(DRM_IOCTL_RADEON_GEM_CREATE): return create_object(node, argument);
    case _IOC_NR(DRM_IOCTL_GEM_CLOSE):
    case _IOC_NR(DRM_IOCTL_RADEON_GEM_MMAP):
    case _IOC_NR(DRM_IOCTL_RADEON_GEM_BUSY):
    case _IOC_NR(DRM_IOCTL_RADEON_GEM_WAIT_IDLE):
    case _IOC_NR(DRM_IOCTL_RADEON_GEM_SET_TILING):
    case _IOC_NR(DRM_IOCTL_RADEON_GEM_GET_TILING):
        return use_object(node, _IOC_NR(request), argument);
    case _IOC_NR(DRM_IOCTL_RADEON_CS): return submit(node, argument, result);
    /* Drivers try this to learn whether the kernel has it. */
    case _IOC_NR(DRM_IOCTL_RADEON_GEM_USERPTR): return EINVAL;
    default:
        return refuse(result, "unsupported: DRM ioctl 0x%02x is not modelled",
                      (unsigned)_IOC_NR(request));
    }
}
