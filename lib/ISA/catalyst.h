/* The ABI of AMD's Catalyst OpenCL, which its binaries and our AMD IL follow. */
#ifndef AMDIL_ISA_CATALYST_H
#define AMDIL_ISA_CATALYST_H

#include "amdil/kernel.h"

#include <stdbool.h>

#define CATALYST_NAME_PREFIX "__OpenCL_"
#define CATALYST_NAME_SUFFIX "_kernel"
/* A comment that AMD's runtime replaces with a call of the kernel that it is asked for. */
#define CATALYST_CALL_MARKER "$$$$$$$$$$"

enum {
    CATALYST_SLOT_BYTES = 16,
    CATALYST_MAX_SLOTS = 4096, /* Of a constant buffer or an indexed array. */
    CATALYST_CB_GRID = 0,
    CATALYST_CB_ARGUMENTS = 1,
    CATALYST_CB_DATA = 2,
    CATALYST_CB_COUNT = 15,
    CATALYST_ARENA_UAV = 8,
    CATALYST_RAW_UAV = 11,
    CATALYST_LDS = 1,
    CATALYST_PRIVATE_ARRAY = 1,
};

/* Among the AMDIL_NEEDS_* of code that AMD's compiler made. */
enum {
    /* The description of an OpenCL kernel has cb1 at an offset in our constant buffer 0. */
    CATALYST_NEEDS_ITS_ABI = 1 << 16,
    /* With that, for a CAL program: each argument is the constant buffer or the UAV of its
     * `resource_id`, and nothing else is bound. */
    CATALYST_NEEDS_CAL_BINDINGS = 1 << 17,
};

enum { CATALYST_ARGUMENTS_OFFSET = 256 };

/* A raw UAV is written through the RAT of its number, and read through these fetch resources. Every
 * CAL image lists them among its registers. */
static const struct {
    uint8_t uav, resource, stride;
    bool uncached;
} catalyst_uav_fetches[] = {
    {0, 144, 4, false},  {0, 154, 4, true},  {1, 145, 4, false},  {1, 155, 4, true},
    {2, 146, 4, false},  {2, 156, 4, true},  {3, 148, 4, false},  {3, 157, 4, true},
    {4, 149, 4, false},  {4, 158, 4, true},  {5, 150, 4, false},  {5, 159, 4, true},
    {6, 151, 4, false},  {6, 160, 4, true},  {7, 152, 4, false},  {7, 161, 4, true},
    {11, 153, 4, false}, {11, 173, 4, true}, {11, 174, 8, false}, {11, 175, 16, false},
};

/* The slots of cb0. */
enum {
    CATALYST_GLOBAL_SIZE = 0, /* Lane w is the number of dimensions. */
    CATALYST_LOCAL_SIZE = 1,
    CATALYST_GROUP_COUNT = 2,
    CATALYST_FLOATS = 5,
    CATALYST_LAUNCH_OFFSET = 6,
    CATALYST_GROUP_OFFSET = 7,
    CATALYST_BUFFERS = 8, /* Lane y is the printf buffer. */
    CATALYST_GLOBAL_OFFSET = 9,
    CATALYST_REGION_SIZE = 10,
    CATALYST_GRID_SLOTS = 15,
};

/* The dwords of an image's two slots in cb1. */
enum {
    CATALYST_IMAGE_SIZES = 0,
    CATALYST_IMAGE_CHANNEL_TYPE = 3,
    CATALYST_IMAGE_RECIPROCALS = 4,
    CATALYST_IMAGE_CHANNEL_ORDER = 7,
};

/* Catalyst's sampler word numbers the addressing modes in another order. Each of these tables has
 * a nibble for each mode, and takes it from Catalyst's number or to it. */
enum { CATALYST_FROM_ADDRESSING = 0x84260, CATALYST_TO_ADDRESSING = 0x82640 };

static inline uint32_t map_addressing(uint32_t sampler, uint32_t table) {
    uint32_t mode = sampler & AMDIL_SAMPLER_ADDRESS_MASK;
    return (sampler ^ mode) | (table >> mode * 2 & AMDIL_SAMPLER_ADDRESS_MASK);
}

/* How the metadata and how a declaration name each type of image. */
static const struct {
    const char *metadata, *declaration;
} catalyst_images[] = {
    [AMDIL_IMAGE_1D] = {"1D", "1d"},
    [AMDIL_IMAGE_1D_BUFFER] = {"1DB", "buffer"},
    [AMDIL_IMAGE_1D_ARRAY] = {"1DA", "1darray"},
    [AMDIL_IMAGE_2D] = {"2D", "2d"},
    [AMDIL_IMAGE_2D_ARRAY] = {"2DA", "2darray"},
    [AMDIL_IMAGE_3D] = {"3D", "3d"},
};

#endif
