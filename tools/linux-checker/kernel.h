/* Stands in for the kernel's headers: what Linux's evergreen_cs.c needs to compile in user space.
 * The names are Linux's. */
#ifndef AMDIL_LINUX_CHECKER_KERNEL_H
#define AMDIL_LINUX_CHECKER_KERNEL_H

#include <errno.h>
#include <radeon_drm.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

typedef uint8_t u8;
typedef uint32_t u32;
typedef uint64_t u64;

#define ARRAY_SIZE(array) (sizeof(array) / sizeof *(array))
#define ALIGN(value, unit) roundup(value, unit)
#define BUILD_BUG_ON(condition) _Static_assert(!(condition), #condition)
#define DIV_ROUND_UP howmany
#define unlikely(condition) (condition)
#define max MAX
#define round_up roundup
#define roundup_pow_of_two(value) ((value) > 1 ? 2U << (31 - __builtin_clz((value) - 1)) : 1)
#define upper_32_bits(value) ((u32)((u64)(value) >> 32))
#define kzalloc(size, flags) calloc(1, size)
#define kfree free

#define DRM_ERROR(...) fprintf(stderr, "linux: " __VA_ARGS__)
#define pr_err DRM_ERROR
#define dev_err(device, ...) DRM_ERROR(__VA_ARGS__)
#define dev_warn dev_err
/* Linux says this when it has mended a stream, which ours should never need. */
#define dev_warn_ratelimited(device, ...) (p->was_mended = true, DRM_ERROR(__VA_ARGS__))
#define printk(...) (void)0
#define radeon_cs_dump_packet(parser, packet) (void)0

struct drm_encoder;

struct radeon_bo {
    unsigned long size;
};

struct radeon_bo_list {
    struct radeon_bo *robj;
    u64 gpu_offset;
    u32 tiling_flags;
};

struct radeon_device {
    int family;
    struct {
        struct {
            u32 tile_config;
        } evergreen, cayman;
    } config;
};

struct radeon_cs_chunk {
    u32 length_dw;
    const u32 *kdata;
};

struct radeon_ib {
    u32 *ptr;
    u32 length_dw;
};

struct radeon_cs_packet {
    unsigned idx, type, reg, opcode, one_reg_wr;
    int count;
};

struct radeon_cs_parser {
    struct radeon_device *rdev;
    struct radeon_cs_chunk *chunk_ib, *chunk_relocs;
    struct radeon_bo_list *relocs;
    struct radeon_ib ib;
    void *track;
    unsigned idx, cs_flags;
    int family;
    bool was_mended;
};

#define radeon_bo_size(object) ((object)->size)
#define radeon_get_ib_value(parser, at) ((parser)->ib.ptr[at])
/* These are for the display's packets and the DMA ring, which we never use. */
#define r600_cs_common_vline_parse(...) (-EINVAL)
#define r600_dma_cs_next_reloc(...) (-EINVAL)
#define evergreen_tiling_fields(...) abort()

extern const int evergreen_family, cayman_family;
int evergreen_cs_parse(struct radeon_cs_parser *parser);

#endif
