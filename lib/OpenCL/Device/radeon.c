/* The machine's cards, through libdrm and Linux's radeon driver. Like Mesa, it uses no virtual
 * memory, so Linux checks each stream and puts in the blocks' addresses. */
#include "OpenCL/Device/gpu.h"

#include <errno.h>
#include <fcntl.h>
#include <radeon_drm.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>
#include <xf86drm.h>

enum {
    LEAST_VERSION_MINOR = 50, /* Mesa's too. Linux 4.12 has it. */
    MAX_DRM_DEVICES = 64,
    DEFAULT_SUBMISSION_US = 20000,
    MAX_SUBMISSION_US = 5000000,
};

static int request(int file, unsigned long number, void *argument) {
    return drmIoctl(file, number, argument) ? errno : 0;
}

/* `value` has 32 bits, but for the time stamp. */
static int ask(int file, uint32_t question, void *value) {
    struct drm_radeon_info info = {.request = question, .value = (uintptr_t)value};
    return request(file, DRM_IOCTL_RADEON_INFO, &info);
}

/* ---- Finding cards ---- */

static const AmdilChip *chip_of(uint32_t pci_id) {
    for (const PciRange *range = amdil_pci_ranges; range->chip; range++)
        if (pci_id >= range->first && pci_id <= range->last)
            return amdil_find_chip(range->chip);
    return NULL;
}

static cl_int check_driver(int file, DeviceMessage *reason) {
    char name[16] = "";
    struct drm_version version = {.name = name, .name_len = sizeof name - 1};
    if (request(file, DRM_IOCTL_VERSION, &version) || strcmp(name, "radeon") != 0 ||
        version.version_major != 2 || version.version_minor < LEAST_VERSION_MINOR)
        return device_fail(reason, CL_DEVICE_NOT_FOUND,
                           "its kernel driver is '%s' %d.%d, and radeon 2.%d is needed", name,
                           version.version_major, version.version_minor, LEAST_VERSION_MINOR);
    uint32_t works = 0;
    if (ask(file, RADEON_INFO_ACCEL_WORKING2, &works) || !works)
        return device_fail(reason, CL_DEVICE_NOT_FOUND,
                           "Linux has turned off its acceleration; is its firmware installed?");
    return CL_SUCCESS;
}

/* Linux moves a block through the GART, so none can be larger, and keeps there what does not fit on
 * the card. An APU has little memory of its own. */
static cl_int read_limits(DeviceLimits *card, DeviceMessage *reason) {
    struct drm_radeon_gem_info memory = {0};
    uint32_t shader_khz = 0;
    if (request(card->file, DRM_IOCTL_RADEON_GEM_INFO, &memory) ||
        ask(card->file, RADEON_INFO_ACTIVE_CU_COUNT, &card->compute_units) ||
        ask(card->file, RADEON_INFO_MAX_SE, &card->shader_engines) ||
        ask(card->file, RADEON_INFO_MAX_SCLK, &shader_khz) ||
        ask(card->file, RADEON_INFO_CLOCK_CRYSTAL_FREQ, &card->timer_khz) || !card->compute_units ||
        !card->shader_engines || card->shader_engines > MAX_SHADER_ENGINES || !card->timer_khz)
        return device_fail(reason, CL_DEVICE_NOT_FOUND, "Linux does not give its sizes and clocks");
    uint64_t gart = MIN(memory.gart_size, INT32_MAX), unit = 1 << 20;
    card->global_bytes = MIN(MAX(memory.vram_size, gart / 2), gart / 4 * 3) / unit * unit;
    card->max_allocation_bytes = card->global_bytes / 2;
    card->clock_mhz = shader_khz / 1000;
    return CL_SUCCESS;
}

static cl_int open_node(const drmDevice *device, DeviceLimits *card, DeviceMessage *reason) {
    uint32_t pci_id = device->deviceinfo.pci->device_id;
    *card = (DeviceLimits){.chip = chip_of(pci_id), .is_card = true, .file = -1};
    if (!card->chip)
        return device_fail(reason, CL_DEVICE_NOT_FOUND,
                           "it is not an Evergreen, Northern Islands or Cayman chip");
    if (!(device->available_nodes & 1 << DRM_NODE_RENDER))
        return device_fail(reason, CL_DEVICE_NOT_FOUND, "it has no render node");
    const char *path = device->nodes[DRM_NODE_RENDER];
    card->file = open(path, O_RDWR | O_CLOEXEC);
    if (card->file < 0)
        return device_fail(reason, CL_DEVICE_NOT_FOUND, "cannot open %s: %s%s", path,
                           strerror(errno),
                           errno == EACCES ? "; is the user in the group 'render'?" : "");
    snprintf(card->name, sizeof card->name, "AMDIL %s (radeon)", card->chip->name);
    TRY(check_driver(card->file, reason));
    return read_limits(card, reason);
}

static bool open_card(const drmDevice *device, DeviceLimits *card, void (*refuse)(const char *)) {
    DeviceMessage reason, message;
    if (open_node(device, card, &reason) == CL_SUCCESS)
        return true;
    if (card->file >= 0)
        close(card->file);
    device_fail(&message, 0, "the card %04x:%04x is left out: %s", ATI_VENDOR_ID,
                device->deviceinfo.pci->device_id, reason.text);
    refuse(message.text);
    return false;
}

size_t device_find_cards(DeviceLimits cards[DEVICE_MAX_CARDS], void (*refuse)(const char *)) {
    uint64_t microseconds = DEFAULT_SUBMISSION_US;
    DeviceMessage reason;
    if (read_variable("AMDIL_SUBMISSION_US", MAX_SUBMISSION_US, &microseconds, &reason)) {
        refuse(reason.text);
        return 0;
    }
    drmDevicePtr devices[MAX_DRM_DEVICES];
    int listed = drmGetDevices2(0, devices, MAX_DRM_DEVICES);
    size_t count = 0, seen = 0;
    for (int i = 0; i < MIN(listed, MAX_DRM_DEVICES); i++) {
        if (devices[i]->bustype == DRM_BUS_PCI && count < DEVICE_MAX_CARDS &&
            devices[i]->deviceinfo.pci->vendor_id == ATI_VENDOR_ID) {
            seen++;
            if (open_card(devices[i], &cards[count], refuse))
                cards[count++].submission_ns = 1000 * microseconds;
        }
        drmFreeDevice(&devices[i]);
    }
    if (!seen)
        refuse("this machine has no AMD graphics card with a kernel driver");
    return count;
}

/* ---- The clock ---- */

/* It starts at 1, since programs take a time stamp of 0 for a missing one. */
uint64_t card_nanoseconds(const DeviceLimits *card, uint64_t ticks) {
    const uint64_t per_millisecond = 1000000;
    return 1 + ticks / card->timer_khz * per_millisecond +
           ticks % card->timer_khz * per_millisecond / card->timer_khz;
}

uint64_t device_time(const DeviceLimits *card) {
    uint64_t ticks = 0;
    ask(card->file, RADEON_INFO_TIMESTAMP, &ticks);
    return card_nanoseconds(card, ticks);
}

/* ---- Blocks ---- */

static uint32_t domain_of(const Gpu *gpu, const Block *block) {
    return block == &gpu->staging ? RADEON_GEM_DOMAIN_GTT : RADEON_GEM_DOMAIN_VRAM;
}

static void close_block(Gpu *gpu, Block *block) {
    if (block->data)
        munmap(block->data, block->size);
    request(gpu->limits->file, DRM_IOCTL_GEM_CLOSE,
            &(struct drm_gem_close){.handle = block->handle});
}

static int map_block(int file, Block *block, uint32_t size) {
    struct drm_radeon_gem_mmap place = {.handle = block->handle, .size = size};
    TRY(request(file, DRM_IOCTL_RADEON_GEM_MMAP, &place));
    void *data = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, (off_t)place.addr_ptr);
    if (data == MAP_FAILED)
        return errno;
    block->data = data;
    return 0;
}

static cl_int create_block(Gpu *gpu, Block *block, uint32_t size) {
    struct drm_radeon_gem_create wanted = {
        .size = size, .alignment = STREAM_ALIGNMENT, .initial_domain = domain_of(gpu, block)};
    int error = request(gpu->limits->file, DRM_IOCTL_RADEON_GEM_CREATE, &wanted);
    block->handle = wanted.handle;
    if (!error && block == &gpu->staging) {
        error = map_block(gpu->limits->file, block, size);
        if (error)
            close_block(gpu, block);
    }
    return error ? device_fail(&gpu->message, CL_MEM_OBJECT_ALLOCATION_FAILURE,
                               "cannot allocate %u KiB for the card: %s", howmany(size, 1024),
                               strerror(error))
                 : CL_SUCCESS;
}

/* ---- Submissions ---- */

static int send_batch(const Gpu *gpu) {
    const Batch *batch = &gpu->batch;
    struct drm_radeon_cs_reloc list[MAX_BATCH_BLOCKS];
    for (uint32_t i = 0; i < batch->block_count; i++) {
        uint32_t domain = domain_of(gpu, batch->blocks[i]);
        list[i] = (struct drm_radeon_cs_reloc){batch->blocks[i]->handle, domain, domain, 0};
    }
    const uint32_t flags[] = {RADEON_CS_KEEP_TILING_FLAGS, RADEON_CS_RING_GFX};
    const struct drm_radeon_cs_chunk chunks[] = {
        {RADEON_CHUNK_ID_IB, batch->stream.count, (uintptr_t)batch->stream.words},
        {RADEON_CHUNK_ID_RELOCS, batch->block_count * sizeof *list / 4, (uintptr_t)list},
        {RADEON_CHUNK_ID_FLAGS, 2, (uintptr_t)flags},
    };
    const uint64_t addresses[] = {(uintptr_t)chunks, (uintptr_t)(chunks + 1),
                                  (uintptr_t)(chunks + 2)};
    return request(gpu->limits->file, DRM_IOCTL_RADEON_CS,
                   &(struct drm_radeon_cs){.num_chunks = 3, .chunks = (uintptr_t)addresses});
}

/* Every batch names the staging block. Linux gives up waiting after 30 seconds. */
static int wait_for_batch(const Gpu *gpu) {
    struct drm_radeon_gem_wait_idle wait = {.handle = gpu->staging.handle};
    int error;
    do
        error = request(gpu->limits->file, DRM_IOCTL_RADEON_GEM_WAIT_IDLE, &wait);
    while (error == EBUSY);
    return error;
}

/* After a reset, a wait succeeds though the work was cut short or has run twice. */
static bool was_reset(Gpu *gpu) {
    uint32_t before = gpu->resets;
    return ask(gpu->limits->file, RADEON_INFO_GPU_RESET_COUNTER, &gpu->resets) ||
           gpu->resets != before;
}

static cl_int start_counting_resets(Gpu *gpu) {
    was_reset(gpu);
    return CL_SUCCESS;
}

static cl_int submit(Gpu *gpu, Loss *loss) {
    const Batch *batch = &gpu->batch;
    int refusal = send_batch(gpu), error = refusal ? 0 : wait_for_batch(gpu);
    DeviceMessage *message = &gpu->message;
    *loss = LOST_ALL;
    if (was_reset(gpu))
        return device_fail(message, CL_OUT_OF_RESOURCES,
                           "the GPU was reset, and what kernels wrote there is lost");
    if (error)
        return device_fail(message, CL_OUT_OF_RESOURCES, "cannot wait for the card: %s",
                           strerror(error));
    *loss = LOST_BATCH;
    if (refusal == ENOMEM)
        return device_fail(message, CL_MEM_OBJECT_ALLOCATION_FAILURE,
                           "the card has no room for all of a submission's memory");
    if (refusal)
        return device_fail(message, CL_OUT_OF_RESOURCES,
                           "Linux rejected a submission: %s; dmesg may say why", strerror(refusal));
    if (batch->part_count && batch->parts[batch->part_count - 1].stamps[1] == UINT64_MAX)
        return device_fail(message, CL_OUT_OF_RESOURCES, "the card did not finish a submission");
    *loss = LOST_NOTHING;
    return CL_SUCCESS;
}

const Backend radeon_backend = {.open = start_counting_resets,
                                .create = create_block,
                                .destroy = close_block,
                                .submit = submit};
