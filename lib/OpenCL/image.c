/* Images: their shapes and formats, and where their texels lie. */
#include "memory_object.h"

/* Which of a cl_image_desc's sizes a type uses. */
typedef struct {
    AmdilImageType type;
    bool has_height, has_depth, has_layers;
} Shape;

/* The type is AMDIL_IMAGE_NONE for what is not an image. */
static Shape shape_of(cl_mem_object_type type) {
    switch (type) {
    case CL_MEM_OBJECT_IMAGE1D: return (Shape){.type = AMDIL_IMAGE_1D};
    case CL_MEM_OBJECT_IMAGE1D_BUFFER: return (Shape){.type = AMDIL_IMAGE_1D_BUFFER};
    case CL_MEM_OBJECT_IMAGE1D_ARRAY: return (Shape){AMDIL_IMAGE_1D_ARRAY, false, false, true};
    case CL_MEM_OBJECT_IMAGE2D: return (Shape){AMDIL_IMAGE_2D, true, false, false};
    case CL_MEM_OBJECT_IMAGE2D_ARRAY: return (Shape){AMDIL_IMAGE_2D_ARRAY, true, false, true};
    case CL_MEM_OBJECT_IMAGE3D: return (Shape){AMDIL_IMAGE_3D, true, true, false};
    default: return (Shape){.type = AMDIL_IMAGE_NONE};
    }
}

static bool has_slices(Shape shape) {
    return shape.has_depth || shape.has_layers;
}

AmdilImage describe_image(cl_mem image) {
    Shape shape = shape_of(image->type);
    return (AmdilImage){
        .data = image->data,
        .type = shape.type,
        .format = {image->format.image_channel_order, image->format.image_channel_data_type},
        .width = image->extent[0],
        .height = shape.has_height ? image->extent[1] : 1,
        .depth = image->extent[shape.has_height ? 2 : 1],
        .row_pitch = image->row_pitch,
        .slice_pitch = image->slice_pitch,
    };
}

cl_int locate_in_image(cl_mem image, const size_t *origin, const size_t *region, Rows *rows,
                       size_t size[3]) {
    if (!origin || !region)
        return CL_INVALID_VALUE;
    *rows = (Rows){image->data, image->stride[1], image->stride[2]};
    for (int i = 0; i < 3; i++) {
        if (!region[i] || region[i] > image->extent[i] || origin[i] > image->extent[i] - region[i])
            return CL_INVALID_VALUE;
        rows->start += origin[i] * image->stride[i];
        size[i] = region[i];
    }
    size[0] *= image->stride[0];
    return CL_SUCCESS;
}

bool locate_host_texels(cl_mem image, const void *pointer, const size_t size[3], size_t row_pitch,
                        size_t slice_pitch, Rows *rows) {
    Shape shape = shape_of(image->type);
    size_t slice_bytes, span;
    if (!row_pitch)
        row_pitch = size[0];
    if (row_pitch < size[0] ||
        __builtin_mul_overflow(row_pitch, shape.has_height ? size[1] : 1, &slice_bytes))
        return false;
    if (!slice_pitch || !has_slices(shape))
        slice_pitch = slice_bytes;
    *rows = (Rows){(char *)pointer, shape.has_height ? row_pitch : slice_pitch, slice_pitch};
    return slice_pitch >= slice_bytes &&
           !__builtin_mul_overflow(slice_pitch, size[shape.has_height ? 2 : 1], &span);
}

static cl_int check_descriptor(const cl_image_desc *desc) {
    if (!desc || shape_of(desc->image_type).type == AMDIL_IMAGE_NONE || desc->num_mip_levels ||
        desc->num_samples)
        return CL_INVALID_IMAGE_DESCRIPTOR;
    if (desc->image_type == CL_MEM_OBJECT_IMAGE2D && is_buffer(desc->buffer))
        return CL_INVALID_OPERATION; /* An optional feature. */
    bool on_buffer = desc->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
    return (on_buffer ? is_buffer(desc->buffer) : !desc->buffer) ? CL_SUCCESS
                                                                 : CL_INVALID_IMAGE_DESCRIPTOR;
}

static cl_int set_extent(cl_mem image, const cl_image_desc *desc) {
    Shape shape = shape_of(image->type);
    size_t height = shape.has_height ? desc->image_height : 1;
    size_t slices = shape.has_layers ? desc->image_array_size : 1;
    if (shape.has_depth)
        slices = desc->image_depth;
    size_t widest = image->parent ? DEVICE_MAX_IMAGE_BUFFER_TEXELS : DEVICE_MAX_IMAGE_SIDE;
    if (!desc->image_width || !height || !slices)
        return CL_INVALID_IMAGE_DESCRIPTOR;
    if (desc->image_width > widest || height > DEVICE_MAX_IMAGE_SIDE ||
        slices > DEVICE_MAX_IMAGE_DEPTH)
        return CL_INVALID_IMAGE_SIZE;
    image->extent[0] = desc->image_width;
    image->extent[1] = shape.has_height ? height : slices;
    image->extent[2] = shape.has_height ? slices : 1;
    return CL_SUCCESS;
}

/* Gives the image its bytes: the parent's, the program's or its own. A copy keeps the program's
 * pitches, since programs expect a query to give them back. */
static cl_int provide_texels(cl_mem image, const cl_image_desc *desc, void *host_ptr) {
    const size_t texel = image->stride[0];
    const size_t size[3] = {image->extent[0] * texel, image->extent[1], image->extent[2]};
    const size_t tight_bytes = size[0] * size[1] * size[2];
    /* An image on a buffer is one row, so its pitches say nothing. */
    size_t row_pitch = image->parent ? 0 : desc->image_row_pitch;
    size_t slice_pitch = image->parent ? 0 : desc->image_slice_pitch;
    Rows host;
    if ((!host_ptr && (row_pitch || slice_pitch)) || row_pitch % texel ||
        !locate_host_texels(image, host_ptr, size, row_pitch, slice_pitch, &host))
        return CL_INVALID_IMAGE_DESCRIPTOR;
    image->row_pitch = row_pitch ? row_pitch : size[0];
    if (host.slice_pitch % image->row_pitch)
        return CL_INVALID_IMAGE_DESCRIPTOR;
    if (image->parent && tight_bytes > image->parent->size)
        return CL_INVALID_IMAGE_SIZE;
    if (tight_bytes > image->context->device->limits.max_allocation_bytes)
        return CL_MEM_OBJECT_ALLOCATION_FAILURE;

    image->stride[1] = host.row_pitch;
    image->stride[2] = host.slice_pitch;
    image->slice_pitch = has_slices(shape_of(image->type)) ? host.slice_pitch : 0;
    if (image->parent) {
        image->data = image->parent->data;
        image->size = tight_bytes;
        return CL_SUCCESS;
    }
    TRY(provide_bytes(image, host.slice_pitch * describe_image(image).depth, host_ptr));
    if (image->flags & CL_MEM_COPY_HOST_PTR)
        copy_rows((Rows){image->data, host.row_pitch, host.slice_pitch}, host, size);
    return CL_SUCCESS;
}

static cl_int create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *desc, void *host_ptr, cl_mem *result) {
    if (!is_object(context, OBJECT_CONTEXT))
        return CL_INVALID_CONTEXT;
    TRY(check_memory_flags(flags));
    if (!format || !device_texel_bytes(*format))
        return CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
    TRY(check_descriptor(desc));
    TRY(check_host_pointer(flags, host_ptr));
    if (desc->buffer)
        TRY(inherit_flags(desc->buffer, &flags));
    if (!device_supports_format(*format))
        return CL_IMAGE_FORMAT_NOT_SUPPORTED;
    cl_mem image = *result = new_memory(context, desc->buffer, desc->image_type, flags);
    if (!image)
        return CL_OUT_OF_HOST_MEMORY;
    image->format = *format;
    image->stride[0] = device_texel_bytes(*format);
    TRY(set_extent(image, desc));
    return provide_texels(image, desc, host_ptr);
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                     const cl_image_desc *desc, void *host_ptr, cl_int *errcode) {
    cl_mem image = NULL;
    cl_int status = create_image(context, flags, format, desc, host_ptr, &image);
    return created(image, status, errcode);
}

/* OpenCL 1.1's calls have no descriptor to blame for a bad size or pitch. */
static cl_mem create_image_1_1(cl_context context, cl_mem_flags flags,
                               const cl_image_format *format, cl_image_desc desc, void *host_ptr,
                               cl_int *errcode) {
    cl_int status;
    cl_mem image = clCreateImage(context, flags, format, &desc, host_ptr, &status);
    return created(image, status == CL_INVALID_IMAGE_DESCRIPTOR ? CL_INVALID_IMAGE_SIZE : status,
                   errcode);
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                       size_t width, size_t height, size_t row_pitch, void *host_ptr,
                       cl_int *errcode) {
    cl_image_desc desc = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                          .image_width = width,
                          .image_height = height,
                          .image_row_pitch = row_pitch};
    return create_image_1_1(context, flags, format, desc, host_ptr, errcode);
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                       size_t width, size_t height, size_t depth, size_t row_pitch,
                       size_t slice_pitch, void *host_ptr, cl_int *errcode) {
    cl_image_desc desc = {.image_type = CL_MEM_OBJECT_IMAGE3D,
                          .image_width = width,
                          .image_height = height,
                          .image_depth = depth > 1 ? depth : 0, /* 1.1 refuses a single slice. */
                          .image_row_pitch = row_pitch,
                          .image_slice_pitch = slice_pitch};
    return create_image_1_1(context, flags, format, desc, host_ptr, errcode);
}

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                  cl_uint num_entries, cl_image_format *formats,
                                  cl_uint *num_image_formats) {
    if (!is_object(context, OBJECT_CONTEXT))
        return CL_INVALID_CONTEXT;
    TRY(check_memory_flags(flags & ~CL_MEM_KERNEL_READ_AND_WRITE));
    if (shape_of(type).type == AMDIL_IMAGE_NONE || (formats && !num_entries))
        return CL_INVALID_VALUE;
    cl_uint count = 0;
    for (cl_channel_order order = CL_R; order <= CL_RGBx; order++) {
        for (cl_channel_type channel = CL_SNORM_INT8; channel <= CL_FLOAT; channel++) {
            cl_image_format format = {order, channel};
            if (!device_supports_format(format) || flags & CL_MEM_KERNEL_READ_AND_WRITE)
                continue;
            if (formats && count < num_entries)
                formats[count] = format;
            count++;
        }
    }
    if (num_image_formats)
        *num_image_formats = count;
    return CL_SUCCESS;
}

cl_int clGetImageInfo(cl_mem image, cl_image_info name, size_t size, void *value,
                      size_t *size_ret) {
    if (!is_image(image))
        return CL_INVALID_MEM_OBJECT;
    Query query = {size, value, size_ret};
    Shape shape = shape_of(image->type);
    AmdilImage sizes = describe_image(image);
    switch (name) {
    case CL_IMAGE_FORMAT: return answer(query, &image->format, sizeof image->format);
    case CL_IMAGE_ELEMENT_SIZE: return ANSWER(query, size_t, image->stride[0]);
    case CL_IMAGE_ROW_PITCH: return ANSWER(query, size_t, image->row_pitch);
    case CL_IMAGE_SLICE_PITCH: return ANSWER(query, size_t, image->slice_pitch);
    case CL_IMAGE_WIDTH: return ANSWER(query, size_t, sizes.width);
    case CL_IMAGE_HEIGHT: return ANSWER(query, size_t, shape.has_height ? sizes.height : 0);
    case CL_IMAGE_DEPTH: return ANSWER(query, size_t, shape.has_depth ? sizes.depth : 0);
    case CL_IMAGE_ARRAY_SIZE: return ANSWER(query, size_t, shape.has_layers ? sizes.depth : 0);
    case CL_IMAGE_BUFFER: return ANSWER(query, cl_mem, image->parent);
    case CL_IMAGE_NUM_MIP_LEVELS:
    case CL_IMAGE_NUM_SAMPLES: return ANSWER(query, cl_uint, 0);
    default: return CL_INVALID_VALUE;
    }
}
