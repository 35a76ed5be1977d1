/* Buffers and sub-buffers, and what images have in common with them. */
#include "memory_object.h"

#include <stdlib.h>
#include <string.h>

static const cl_mem_flags KERNEL_FLAGS = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
static const cl_mem_flags HOST_FLAGS =
    CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
static const cl_mem_flags POINTER_FLAGS =
    CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;
/* CL_MEM_USE_PERSISTENT_MEM_AMD, which only says where the program would like the bytes. */
static const cl_mem_flags PERSISTENT_FLAG = 1 << 6;

bool is_buffer(cl_mem memory) {
    return is_object(memory, OBJECT_MEMORY) && memory->type == CL_MEM_OBJECT_BUFFER;
}

bool is_image(cl_mem memory) {
    return is_object(memory, OBJECT_MEMORY) && memory->type != CL_MEM_OBJECT_BUFFER;
}

cl_mem storage_of(cl_mem memory) {
    while (memory->parent)
        memory = memory->parent;
    return memory;
}

static bool several(cl_mem_flags flags) {
    return flags & (flags - 1);
}

cl_int check_memory_flags(cl_mem_flags flags) {
    bool unknown = flags & ~(KERNEL_FLAGS | HOST_FLAGS | POINTER_FLAGS | PERSISTENT_FLAG);
    bool conflict = several(flags & KERNEL_FLAGS) || several(flags & HOST_FLAGS) ||
                    ((flags & CL_MEM_USE_HOST_PTR) && several(flags & POINTER_FLAGS));
    return unknown || conflict ? CL_INVALID_VALUE : CL_SUCCESS;
}

cl_int check_host_pointer(cl_mem_flags flags, const void *pointer) {
    bool needed = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
    return needed == (pointer != NULL) ? CL_SUCCESS : CL_INVALID_HOST_PTR;
}

cl_int inherit_flags(cl_mem parent, cl_mem_flags *flags) {
    cl_mem_flags kernel = *flags & KERNEL_FLAGS, parent_kernel = parent->flags & KERNEL_FLAGS;
    cl_mem_flags host = *flags & HOST_FLAGS, parent_host = parent->flags & HOST_FLAGS;
    bool widens_kernel = kernel && (parent_kernel & ~CL_MEM_READ_WRITE) && kernel != parent_kernel;
    bool widens_host = host && parent_host && host != parent_host && host != CL_MEM_HOST_NO_ACCESS;
    if (widens_kernel || widens_host || (*flags & POINTER_FLAGS))
        return CL_INVALID_VALUE;
    *flags = (kernel ? kernel : parent_kernel) | (host ? host : parent_host) |
             (parent->flags & POINTER_FLAGS);
    return CL_SUCCESS;
}

static void finalize_memory(void *self) {
    cl_mem memory = self;
    device_free_memory(memory->on_device);
    if (!memory->parent)
        memory->context->device->object_bytes -= memory->size;
    CALL_DESTRUCTORS(memory)
    forget_mappings(memory);
    free(memory->allocation);
}

cl_mem new_memory(cl_context context, cl_mem parent, cl_mem_object_type type, cl_mem_flags flags) {
    void *owner = parent ? (void *)parent : context;
    cl_mem memory = new_object(sizeof *memory, OBJECT_MEMORY, owner, finalize_memory);
    if (!memory)
        return NULL;
    memory->context = context;
    memory->parent = parent;
    memory->type = type;
    memory->flags = flags ? flags : CL_MEM_READ_WRITE;
    return memory;
}

static cl_int tell_device(cl_mem memory, size_t padding) {
    Gpu *gpu = memory->context->gpu;
    if (is_image(memory)) {
        AmdilImage image = describe_image(memory);
        memory->on_device = device_new_image(gpu, &image);
    } else {
        memory->on_device = device_new_buffer(gpu, memory->data, memory->size, padding);
    }
    return memory->on_device ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

cl_int provide_bytes(cl_mem memory, size_t size, void *host_pointer) {
    memory->size = size;
    memory->context->device->object_bytes += size;
    if (memory->flags & CL_MEM_USE_HOST_PTR) {
        memory->data = host_pointer;
        return tell_device(memory, 0);
    }
    /* Like any driver, allocate whole units. Real programs overrun a buffer's last one unnoticed.
     */
    size_t padding = -size & (DEVICE_BUFFER_ALIGNMENT - 1);
    /* calloc, unlike an aligned allocation, leaves the pages of a large object untouched. */
    char *bytes = memory->allocation = calloc(size + padding + DEVICE_BUFFER_ALIGNMENT, 1);
    if (!bytes)
        return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    memory->data = bytes + (-(uintptr_t)bytes & (DEVICE_BUFFER_ALIGNMENT - 1));
    return tell_device(memory, padding);
}

static cl_int check_use(const Request *request, bool valid, cl_mem memory, HostAccess access) {
    TRY(check_request(request));
    if (!valid)
        return CL_INVALID_MEM_OBJECT;
    if (memory->context != request->queue->context)
        return CL_INVALID_CONTEXT;
    cl_mem_flags forbidding = (access ? CL_MEM_HOST_NO_ACCESS : 0) |
                              (access & HOST_READS ? CL_MEM_HOST_WRITE_ONLY : 0) |
                              (access & HOST_WRITES ? CL_MEM_HOST_READ_ONLY : 0);
    return memory->flags & forbidding ? CL_INVALID_OPERATION : CL_SUCCESS;
}

cl_int check_buffer_use(const Request *request, cl_mem buffer, HostAccess access) {
    return check_use(request, is_buffer(buffer), buffer, access);
}

cl_int check_image_use(const Request *request, cl_mem image, HostAccess access) {
    return check_use(request, is_image(image), image, access);
}

cl_int check_range(cl_mem buffer, size_t offset, size_t size) {
    bool inside = size && size <= buffer->size && offset <= buffer->size - size;
    return inside ? CL_SUCCESS : CL_INVALID_VALUE;
}

static cl_int create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                            cl_mem *result) {
    if (!is_object(context, OBJECT_CONTEXT))
        return CL_INVALID_CONTEXT;
    TRY(check_memory_flags(flags));
    if (!size || size > context->device->limits.max_allocation_bytes)
        return CL_INVALID_BUFFER_SIZE;
    TRY(check_host_pointer(flags, host_ptr));
    cl_mem buffer = *result = new_memory(context, NULL, CL_MEM_OBJECT_BUFFER, flags);
    if (!buffer)
        return CL_OUT_OF_HOST_MEMORY;
    TRY(provide_bytes(buffer, size, host_ptr));
    if (flags & CL_MEM_COPY_HOST_PTR)
        memcpy(buffer->data, host_ptr, size);
    return CL_SUCCESS;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                      cl_int *errcode) {
    cl_mem buffer = NULL;
    cl_int status = create_buffer(context, flags, size, host_ptr, &buffer);
    return created(buffer, status, errcode);
}

/* OpenCL itself defines no property of a memory object. */
static cl_mem with_properties(cl_mem memory, const cl_mem_properties *properties, cl_int *errcode) {
    if (memory && properties && *properties)
        return created(memory, CL_INVALID_PROPERTY, errcode);
    if (memory)
        memory->has_property_list = properties;
    return memory;
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties *properties,
                                    cl_mem_flags flags, size_t size, void *host_ptr,
                                    cl_int *errcode) {
    return with_properties(clCreateBuffer(context, flags, size, host_ptr, errcode), properties,
                           errcode);
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties *properties,
                                   cl_mem_flags flags, const cl_image_format *format,
                                   const cl_image_desc *desc, void *host_ptr, cl_int *errcode) {
    return with_properties(clCreateImage(context, flags, format, desc, host_ptr, errcode),
                           properties, errcode);
}

static cl_int create_sub_buffer(cl_mem parent, cl_mem_flags flags, const cl_buffer_region *region,
                                cl_mem *result) {
    if (!is_buffer(parent) || parent->parent)
        return CL_INVALID_MEM_OBJECT;
    TRY(check_memory_flags(flags));
    TRY(inherit_flags(parent, &flags));
    if (!region)
        return CL_INVALID_VALUE;
    if (!region->size)
        return CL_INVALID_BUFFER_SIZE;
    TRY(check_range(parent, region->origin, region->size));
    if (region->origin % DEVICE_BUFFER_ALIGNMENT)
        return CL_MISALIGNED_SUB_BUFFER_OFFSET;
    cl_mem buffer = *result = new_memory(parent->context, parent, CL_MEM_OBJECT_BUFFER, flags);
    if (!buffer)
        return CL_OUT_OF_HOST_MEMORY;
    buffer->data = parent->data + region->origin;
    buffer->size = region->size;
    buffer->offset = region->origin;
    return CL_SUCCESS;
}

cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
                         const void *info, cl_int *errcode) {
    cl_mem part = NULL;
    const cl_buffer_region *region = type == CL_BUFFER_CREATE_TYPE_REGION ? info : NULL;
    cl_int status = create_sub_buffer(buffer, flags, region, &part);
    return created(part, status, errcode);
}

cl_int clRetainMemObject(cl_mem mem) {
    return retain_checked(mem, OBJECT_MEMORY, CL_INVALID_MEM_OBJECT);
}

cl_int clReleaseMemObject(cl_mem mem) {
    return release_checked(mem, OBJECT_MEMORY, CL_INVALID_MEM_OBJECT);
}

cl_int clSetMemObjectDestructorCallback(cl_mem mem, void(CL_CALLBACK *notify)(cl_mem, void *),
                                        void *user_data) {
    if (!is_object(mem, OBJECT_MEMORY))
        return CL_INVALID_MEM_OBJECT;
    return add_destructor(&mem->destructors, (void (*)(void))notify, user_data);
}

cl_int clGetMemObjectInfo(cl_mem mem, cl_mem_info name, size_t size, void *value,
                          size_t *size_ret) {
    if (!is_object(mem, OBJECT_MEMORY))
        return CL_INVALID_MEM_OBJECT;
    Query query = {size, value, size_ret};
    switch (name) {
    case CL_MEM_TYPE: return ANSWER(query, cl_mem_object_type, mem->type);
    case CL_MEM_FLAGS: return ANSWER(query, cl_mem_flags, mem->flags);
    case CL_MEM_SIZE: return ANSWER(query, size_t, mem->size);
    case CL_MEM_HOST_PTR:
        return ANSWER(query, void *, mem->flags &CL_MEM_USE_HOST_PTR ? mem->data : NULL);
    case CL_MEM_MAP_COUNT: return ANSWER(query, cl_uint, mem->map_count);
    case CL_MEM_REFERENCE_COUNT: return ANSWER(query, cl_uint, mem->object.references);
    case CL_MEM_CONTEXT: return ANSWER(query, cl_context, mem->context);
    case CL_MEM_ASSOCIATED_MEMOBJECT: return ANSWER(query, cl_mem, mem->parent);
    case CL_MEM_USES_SVM_POINTER: return ANSWER(query, cl_bool, CL_FALSE);
    case CL_MEM_PROPERTIES:
        return mem->has_property_list ? ANSWER(query, cl_mem_properties, 0)
                                      : answer(query, NULL, 0);
    case CL_MEM_OFFSET: return ANSWER(query, size_t, mem->offset);
    default: return CL_INVALID_VALUE;
    }
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint num_mem_objects,
                                  const cl_mem *objects, cl_mem_migration_flags flags,
                                  cl_uint num_events, const cl_event *wait_list, cl_event *event) {
    Request request = {queue, CL_COMMAND_MIGRATE_MEM_OBJECTS, num_events, wait_list, event, false};
    TRY(check_request(&request));
    if (!num_mem_objects || !objects ||
        (flags &
         ~(cl_bitfield)(CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)))
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < num_mem_objects; i++)
        TRY(check_use(&request, is_object(objects[i], OBJECT_MEMORY), objects[i], 0));
    return enqueue(&request, (Work){0});
}
