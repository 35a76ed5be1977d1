/* Mapping buffers and images. The pointer is into the object itself, so the commands only bring
 * its bytes to the host, or say that they have changed. */
#include "memory_object.h"

#include <stdlib.h>

/* The origin and the size are bytes, rows and slices of the object that has the storage. */
struct Mapping {
    Mapping *next;
    cl_mem memory;
    void *pointer;
    size_t origin[3], size[3];
    bool for_writing;
    bool may_change; /* A map with no flags is taken to be for reading and writing. */
};

static HostAccess access_of(cl_map_flags flags) {
    return (flags & CL_MAP_READ ? HOST_READS : 0) |
           (flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION) ? HOST_WRITES : 0);
}

static bool conflict(const Mapping *a, const Mapping *b) {
    for (int i = 0; i < 3; i++)
        if (a->origin[i] >= b->origin[i] + b->size[i] || b->origin[i] >= a->origin[i] + a->size[i])
            return false;
    return a->for_writing && b->for_writing;
}

/* False if it and one that it overlaps are both for writing. */
static bool add_mapping(Mapping *mapping) {
    cl_mem storage = storage_of(mapping->memory);
    pthread_mutex_lock(&storage->context->lock);
    const Mapping *other = storage->mappings;
    while (other && !conflict(mapping, other))
        other = other->next;
    if (!other) {
        mapping->next = storage->mappings;
        storage->mappings = mapping;
        mapping->memory->map_count++;
    }
    pthread_mutex_unlock(&storage->context->lock);
    return !other;
}

/* The object's latest mapping at this pointer, or anywhere for a null one. Null if it has none. */
static Mapping *take_mapping(cl_mem memory, const void *pointer) {
    pthread_mutex_lock(&memory->context->lock);
    Mapping **link = &storage_of(memory)->mappings;
    while (*link && ((*link)->memory != memory || (pointer && (*link)->pointer != pointer)))
        link = &(*link)->next;
    Mapping *mapping = *link;
    if (mapping) {
        *link = mapping->next;
        memory->map_count--;
    }
    pthread_mutex_unlock(&memory->context->lock);
    return mapping;
}

void forget_mappings(cl_mem memory) {
    while (memory->map_count)
        free(take_mapping(memory, NULL));
}

static cl_int enqueue_use(const Request *request, const Mapping *mapping, HostUse use) {
    cl_mem memory = mapping->memory;
    return enqueue_handover(request, memory,
                            (Rows){mapping->pointer, memory->stride[1], memory->stride[2]},
                            mapping->size, use);
}

static cl_int enqueue_map(const Request *request, cl_map_flags flags, Mapping wanted) {
    if (flags != CL_MAP_WRITE_INVALIDATE_REGION &&
        (flags & ~(cl_map_flags)(CL_MAP_READ | CL_MAP_WRITE)))
        return CL_INVALID_VALUE;
    cl_mem memory = wanted.memory;
    wanted.origin[0] += memory->data - storage_of(memory)->data;
    wanted.for_writing = access_of(flags) & HOST_WRITES;
    wanted.may_change = flags != CL_MAP_READ;
    Mapping *mapping = duplicate(&wanted, sizeof wanted);
    if (!mapping)
        return CL_OUT_OF_HOST_MEMORY;
    if (!add_mapping(mapping)) {
        free(mapping);
        return CL_INVALID_OPERATION;
    }
    cl_int status =
        enqueue_use(request, &wanted,
                    flags == CL_MAP_WRITE_INVALIDATE_REGION ? HOST_WILL_REPLACE : HOST_WILL_READ);
    if (status != CL_SUCCESS)
        free(take_mapping(memory, wanted.pointer));
    return status;
}

static void *mapped(void *pointer, cl_int status, cl_int *errcode) {
    if (errcode)
        *errcode = status;
    return status == CL_SUCCESS ? pointer : NULL;
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                         cl_map_flags flags, size_t offset, size_t size, cl_uint num_events,
                         const cl_event *wait_list, cl_event *event, cl_int *errcode) {
    Request request = {queue, CL_COMMAND_MAP_BUFFER, num_events, wait_list, event, blocking};
    cl_int status = check_buffer_use(&request, buffer, access_of(flags));
    if (status == CL_SUCCESS)
        status = check_range(buffer, offset, size);
    if (status != CL_SUCCESS)
        return mapped(NULL, status, errcode);
    Mapping mapping = {.memory = buffer,
                       .pointer = buffer->data + offset,
                       .origin = {offset},
                       .size = {size, 1, 1}};
    return mapped(mapping.pointer, enqueue_map(&request, flags, mapping), errcode);
}

void *clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                        const size_t *origin, const size_t *region, size_t *row_pitch,
                        size_t *slice_pitch, cl_uint num_events, const cl_event *wait_list,
                        cl_event *event, cl_int *errcode) {
    Request request = {queue, CL_COMMAND_MAP_IMAGE, num_events, wait_list, event, blocking};
    Rows rows;
    size_t size[3];
    cl_int status = check_image_use(&request, image, access_of(flags));
    if (status == CL_SUCCESS)
        status = locate_in_image(image, origin, region, &rows, size);
    if (status != CL_SUCCESS)
        return mapped(NULL, status, errcode);
    if (!row_pitch || (image->slice_pitch && !slice_pitch))
        return mapped(NULL, CL_INVALID_VALUE, errcode);
    *row_pitch = image->row_pitch;
    if (slice_pitch)
        *slice_pitch = image->slice_pitch;
    Mapping mapping = {.memory = image,
                       .pointer = rows.start,
                       .origin = {origin[0] * image->stride[0], origin[1], origin[2]},
                       .size = {size[0], size[1], size[2]}};
    return mapped(mapping.pointer, enqueue_map(&request, flags, mapping), errcode);
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem mem, void *ptr, cl_uint num_events,
                               const cl_event *wait_list, cl_event *event) {
    Request request = {queue, CL_COMMAND_UNMAP_MEM_OBJECT, num_events, wait_list, event, false};
    TRY(is_image(mem) ? check_image_use(&request, mem, 0) : check_buffer_use(&request, mem, 0));
    Mapping *mapping = ptr ? take_mapping(mem, ptr) : NULL;
    if (!mapping)
        return CL_INVALID_VALUE;
    cl_int status = mapping->may_change
                        ? enqueue_use(&request, mapping, HOST_WILL_CHANGE)
                        : enqueue(&request, (Work){.used = (void *[]){mem}, .used_count = 1});
    if (status == CL_SUCCESS || !add_mapping(mapping))
        free(mapping);
    return status;
}
