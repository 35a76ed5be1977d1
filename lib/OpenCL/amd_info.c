/* The device's answers for AMD's extensions (docs/amdil-cc.md). */
#include "platform.h"

#include "ISA/product.h"

#include <sys/param.h>
#include <time.h>
#include <xf86drm.h>

/* Khronos's headers lack these. */
enum { MAX_ATOMIC_COUNTERS = 0x4032, MAX_REAL_TIME_QUEUES = 0x404d, MAX_REAL_TIME_UNITS = 0x404e };
enum { TOPOLOGY_PCIE = 1 };
typedef struct {
    cl_uint type;
    cl_char unused[17];
    cl_char bus, device, function;
} Topology;

enum { CHANNEL_INTERLEAVE_BYTES = 256, CYCLES_PER_WAVEFRONT = 4 };

/* Both answers are zero for a device that is on no bus. */
static cl_int answer_bus(const DeviceLimits *limits, cl_device_info name, Query query) {
    Topology topology = {0};
    cl_uint id = 0;
    drmDevicePtr card;
    if (limits->is_card && drmGetDevice2(limits->file, 0, &card) == 0) {
        if (card->bustype == DRM_BUS_PCI) {
            const drmPciBusInfo *slot = card->businfo.pci;
            topology = (Topology){TOPOLOGY_PCIE, .bus = (cl_char)slot->bus,
                                  .device = (cl_char)slot->dev, .function = (cl_char)slot->func};
            id = card->deviceinfo.pci->device_id;
        }
        drmFreeDevice(&card);
    }
    return name == CL_DEVICE_PCIE_ID_AMD ? ANSWER(query, cl_uint, id)
                                         : answer(query, &topology, sizeof topology);
}

/* In KiB: all of it, and the most that one object can have. */
static cl_int answer_free_memory(cl_device_id device, Query query) {
    const DeviceLimits *limits = &device->limits;
    uint64_t used = device->object_bytes;
    uint64_t left = limits->global_bytes - MIN(used, limits->global_bytes);
    const size_t sizes[] = {left >> 10, MIN(left, limits->max_allocation_bytes) >> 10};
    /* Older programs leave room for the first alone. */
    return answer(query, sizes,
                  query.value && query.size < sizeof sizes ? sizeof *sizes : sizeof sizes);
}

static cl_ulong timer_offset(const DeviceLimits *limits) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return limits->is_card ? now.tv_sec * 1000000000ULL + now.tv_nsec - device_time(limits) : 0;
}

cl_int answer_amd_query(cl_device_id device, cl_device_info name, Query query) {
    const DeviceLimits *limits = &device->limits;
    const AmdilChip *chip = limits->chip;
    bool is_cayman = chip->family == AMDIL_FAMILY_CAYMAN;
    switch (name) {
    case MAX_ATOMIC_COUNTERS: return ANSWER(query, cl_uint, AMDIL_MAX_ARGUMENT_BYTES / 4);
    case CL_DEVICE_PROFILING_TIMER_OFFSET_AMD: return ANSWER(query, cl_ulong, timer_offset(limits));
    case CL_DEVICE_PCIE_ID_AMD:
    case CL_DEVICE_TOPOLOGY_AMD: return answer_bus(limits, name, query);
    case CL_DEVICE_BOARD_NAME_AMD: return answer_string(query, limits->name);
    case CL_DEVICE_GLOBAL_FREE_MEMORY_AMD: return answer_free_memory(device, query);
    case CL_DEVICE_SIMD_WIDTH_AMD:
        return ANSWER(query, cl_uint, chip->wave_size / CYCLES_PER_WAVEFRONT);
    case CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD: return ANSWER(query, cl_uint, is_cayman ? 4 : 5);
    case CL_DEVICE_WAVEFRONT_WIDTH_AMD: return ANSWER(query, cl_uint, chip->wave_size);
    case CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD:
        return ANSWER(query, cl_uint, amdil_product(chip)->channels);
    case CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD:
        return ANSWER(query, cl_uint, CHANNEL_INTERLEAVE_BYTES);
    case CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD:
        return ANSWER(query, cl_uint, chip->lds_bytes);
    case CL_DEVICE_LOCAL_MEM_BANKS_AMD:
        return ANSWER(query, cl_uint, amdil_product(chip)->lds_banks);
    case CL_DEVICE_GFXIP_MAJOR_AMD: return ANSWER(query, cl_uint, is_cayman ? 5 : 4);
    case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD:
    case CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD: return ANSWER(query, size_t, AMDIL_MAX_GROUP_SIZE);
    case CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD:
        return ANSWER(query, size_t, limits->max_allocation_bytes);
    case CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD:
    case CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD: return ANSWER(query, cl_uint, 1);
    case MAX_REAL_TIME_QUEUES:
    case MAX_REAL_TIME_UNITS:
    case CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD:
    case CL_DEVICE_GFXIP_MINOR_AMD:
    case CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD: return ANSWER(query, cl_uint, 0);
    default: return CL_INVALID_VALUE;
    }
}
