/* Buffers, sub-buffers and images. Their bytes are in host memory, which the device's copy is kept
 * in step with. */
#ifndef AMDIL_DRIVER_MEMORY_OBJECT_H
#define AMDIL_DRIVER_MEMORY_OBJECT_H

#include "command.h"

typedef struct Mapping Mapping;

struct _cl_mem {
    Object object;
    cl_context context;
    cl_mem_object_type type;
    cl_mem_flags flags;
    char *data;
    size_t size;
    void *allocation;        /* Null if the bytes are the program's or the parent's. */
    DeviceMemory *on_device; /* Only without a parent. */
    cl_mem parent;           /* Of a sub-buffer or a 1D buffer image. */
    size_t offset;           /* In the parent. */
    Mapping *mappings; /* Only without a parent: its own, and those of what was made from it. */
    atomic_uint map_count;
    Destructors destructors;
    bool has_property_list; /* It can only be an empty one. */

    /* Images only, by the API's three coordinates: a 1D array's second one is its layer. */
    cl_image_format format;
    size_t extent[3];
    size_t stride[3]; /* In bytes, so the first is the size of a texel. */
    size_t row_pitch, slice_pitch;
};

/* Where a block of rows and slices starts, and how far apart they are. */
typedef struct {
    char *start;
    size_t row_pitch, slice_pitch;
} Rows;

typedef enum { HOST_READS = 1 << 0, HOST_WRITES = 1 << 1 } HostAccess;

/* memory_object.c */

bool is_buffer(cl_mem memory);
bool is_image(cl_mem memory);
/* The object that has the bytes: itself, or the first that it was made from. */
cl_mem storage_of(cl_mem memory);
cl_int check_memory_flags(cl_mem_flags flags);
cl_int check_host_pointer(cl_mem_flags flags, const void *pointer);
/* Checks the flags of a sub-buffer or buffer image against its parent's, and adds the rest. */
cl_int inherit_flags(cl_mem parent, cl_mem_flags *flags);
/* An object without bytes yet. Null when memory runs out. */
cl_mem new_memory(cl_context context, cl_mem parent, cl_mem_object_type type, cl_mem_flags flags);
/* Gives it `size` bytes: the program's under CL_MEM_USE_HOST_PTR, and otherwise zeros. */
cl_int provide_bytes(cl_mem memory, size_t size, void *host_pointer);
/* Check a request, and that it may use this object in this way. */
cl_int check_buffer_use(const Request *request, cl_mem buffer, HostAccess access);
cl_int check_image_use(const Request *request, cl_mem image, HostAccess access);
cl_int check_range(cl_mem buffer, size_t offset, size_t size);

/* image.c */

/* The rows of an image's region, and its size with the width in bytes. */
cl_int locate_in_image(cl_mem image, const size_t *origin, const size_t *region, Rows *rows,
                       size_t size[3]);
/* The rows of a region in host memory; a pitch of 0 means tight. False for a pitch that is too
 * small, or so large that the region leaves the address space. */
bool locate_host_texels(cl_mem image, const void *pointer, const size_t size[3], size_t row_pitch,
                        size_t slice_pitch, Rows *rows);
AmdilImage describe_image(cl_mem image);

/* map.c */

/* For an object that is released while it is mapped. */
void forget_mappings(cl_mem memory);

/* transfer.c. Sizes are bytes, rows and slices. */

void copy_rows(Rows to, Rows from, const size_t size[3]);
/* `target` or `source` is null for host memory. Refuses blocks that overlap. */
cl_int enqueue_copy(const Request *request, cl_mem target, Rows to, cl_mem source, Rows from,
                    const size_t size[3]);
/* Only readies the host's bytes, for a map or an unmap. */
cl_int enqueue_handover(const Request *request, cl_mem memory, Rows rows, const size_t size[3],
                        HostUse use);
cl_int enqueue_fill(const Request *request, cl_mem target, Rows to, const size_t size[3],
                    const void *pattern, size_t pattern_size);

#endif
