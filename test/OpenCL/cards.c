/* Lists the devices of a machine whose cards are made up, under amdil-card. Each argument is a
 * card's VENDOR:DEVICE, and all have the virtual card's node, unless ":denied" follows. */
#define CL_TARGET_OPENCL_VERSION 120
#include "virtual.h"

#include <CL/cl.h>
#include <errno.h>
#include <xf86drm.h>

#define REPLACES __attribute__((visibility("default")))

static char **cards;

typedef struct {
    drmDevice device;
    char *nodes[DRM_NODE_MAX];
    drmPciDeviceInfo identity;
} MadeUpCard;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-identifier-naming) */

REPLACES int drmGetDevices2(uint32_t flags, drmDevicePtr devices[], int room) {
    (void)flags;
    int count = 0;
    for (char *rest; count < room && cards[count]; count++) {
        MadeUpCard *card = calloc(1, sizeof *card);
        card->identity.vendor_id = strtoul(cards[count], &rest, 16);
        card->identity.device_id = strtoul(rest + 1, &rest, 16);
        card->nodes[DRM_NODE_RENDER] = *rest ? "denied" : VIRTUAL_NODE;
        card->device = (drmDevice){.nodes = card->nodes,
                                   .available_nodes = 1 << DRM_NODE_RENDER,
                                   .bustype = DRM_BUS_PCI,
                                   .deviceinfo.pci = &card->identity};
        devices[count] = &card->device;
    }
    return count;
}

/* A file's mode would not stop root. */
static int open_unless_denied(const char *path, int flags) {
    errno = EACCES;
    return strcmp(path, "denied") ? openat(AT_FDCWD, path, flags, 0600) : -1;
}

REPLACES int replaced_open(const char *, int) __asm__("open")
    __attribute__((alias("open_unless_denied")));

/* NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-identifier-naming) */

int main(int argc, char **argv) {
    (void)argc;
    cards = argv + 1;
    require_virtual_card();
    cl_platform_id platforms[8];
    cl_device_id devices[8];
    cl_uint count;
    if (clGetPlatformIDs(8, platforms, &count) != CL_SUCCESS)
        return EXIT_FAILURE;
    for (cl_uint i = 0; i < count; i++) {
        char name[64] = "no device";
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU, 1, &devices[i], NULL) == CL_SUCCESS)
            clGetDeviceInfo(devices[i], CL_DEVICE_NAME, sizeof name, name, NULL);
        puts(name);
    }
    cl_int status = CL_INVALID_DEVICE;
    if (count > 1) /* A context cannot span platforms. */
        clCreateContext(NULL, count, devices, NULL, NULL, &status);
    return status != CL_INVALID_DEVICE;
}
