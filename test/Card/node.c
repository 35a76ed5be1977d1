/* Uses the render node as a driver would, through libdrm. It asks nothing else of a node that has
 * not said that it is virtual. With an argument, it also asks for what is not modelled. */
#include "Card/node.h"

#include <errno.h>
#include <fcntl.h>
#include <radeon_drm.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xf86drm.h>

static int open_virtual_card(void) {
    drmDevicePtr devices[4];
    int count = drmGetDevices2(0, devices, 4);
    if (count != 1)
        exit(EXIT_FAILURE);
    int file = open(devices[0]->nodes[DRM_NODE_RENDER], O_RDWR);
    drmVersionPtr version = drmGetVersion(file);
    if (!version || strcmp(version->desc, CARD_NODE_DESCRIPTION) != 0)
        exit(EXIT_FAILURE);
    printf("%s %d.%d on %04x:%04x\n", version->name, version->version_major, version->version_minor,
           devices[0]->deviceinfo.pci->vendor_id, devices[0]->deviceinfo.pci->device_id);
    drmFreeVersion(version);
    drmFreeDevices(devices, count);
    return file;
}

static uint32_t information(int file, uint32_t request) {
    uint32_t value = 0;
    drmIoctl(file, DRM_IOCTL_RADEON_INFO,
             &(struct drm_radeon_info){.request = request, .value = (uintptr_t)&value});
    return value;
}

static const char *outcome(int status) {
    return status ? strerrorname_np(errno) : "done";
}

static int write_seven(int file, uint32_t handle) {
    uint32_t words[] = {0xc0033d00, 8, 0, 7, 0, 0xc0001000, 0};
    uint32_t flags[] = {RADEON_CS_KEEP_TILING_FLAGS, RADEON_CS_RING_GFX};
    struct drm_radeon_cs_reloc buffer = {.handle = handle};
    struct drm_radeon_cs_chunk chunks[] = {{RADEON_CHUNK_ID_IB, 7, (uintptr_t)words},
                                           {RADEON_CHUNK_ID_RELOCS, 4, (uintptr_t)&buffer},
                                           {RADEON_CHUNK_ID_FLAGS, 2, (uintptr_t)flags}};
    uint64_t list[] = {(uintptr_t)&chunks[0], (uintptr_t)&chunks[1], (uintptr_t)&chunks[2]};
    return drmIoctl(file, DRM_IOCTL_RADEON_CS,
                    &(struct drm_radeon_cs){.num_chunks = 3, .chunks = (uintptr_t)list});
}

static void use_a_buffer(int file) {
    struct drm_radeon_gem_create create = {.size = 100, .initial_domain = RADEON_GEM_DOMAIN_GTT};
    drmIoctl(file, DRM_IOCTL_RADEON_GEM_CREATE, &create);
    struct drm_radeon_gem_mmap map = {.handle = create.handle};
    drmIoctl(file, DRM_IOCTL_RADEON_GEM_MMAP, &map);
    const uint32_t *data = mmap(NULL, 100, PROT_READ, MAP_SHARED, file, (off_t)map.addr_ptr);
    const char *written = outcome(write_seven(file, create.handle));
    printf("write: %s, %u\n", written, data[2]);
    drmIoctl(file, DRM_IOCTL_GEM_CLOSE, &(struct drm_gem_close){.handle = create.handle});
    printf("closed: %s\n", outcome(drmIoctl(file, DRM_IOCTL_RADEON_GEM_MMAP, &map)));
    create.size = 1 << 30;
    printf("1 GiB: %s\n", outcome(drmIoctl(file, DRM_IOCTL_RADEON_GEM_CREATE, &create)));
}

int main(int argc, char **argv) {
    (void)argv;
    setlinebuf(stdout);
    int file = open_virtual_card();
    printf("%u engines, %u SIMDs\n", information(file, RADEON_INFO_MAX_SE),
           information(file, RADEON_INFO_ACTIVE_CU_COUNT));
    use_a_buffer(dup(file));
    if (fork() == 0) {
        printf("child: %u engines\n", information(file, RADEON_INFO_MAX_SE));
        use_a_buffer(open_virtual_card());
        return EXIT_SUCCESS;
    }
    wait(NULL);
    if (argc > 1)
        printf("flink: %s\n",
               outcome(drmIoctl(file, DRM_IOCTL_GEM_FLINK, &(struct drm_gem_flink){0})));
    return EXIT_SUCCESS;
}
