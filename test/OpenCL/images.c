/* Images of every type, from the host and from kernels, and every required format. */
#include "harness.h"

enum { WIDTH = 4, ROWS = 3, SLICES = 2, ROW_PITCH = 5, SLICE_PITCH = 20 }; /* In texels. */

static const cl_image_format INTEGERS = {CL_R, CL_SIGNED_INT32};

typedef struct {
    cl_mem_object_type type;
    const char *name, *coordinate;
    size_t extent[3];
    size_t second_pitch; /* Of the second coordinate, which is a 1D array's layer. */
} ImageType;

static const ImageType TYPES[] = {
    {CL_MEM_OBJECT_IMAGE1D, "image1d_t", "x", {WIDTH, 1, 1}, 0},
    {CL_MEM_OBJECT_IMAGE1D_BUFFER, "image1d_buffer_t", "x", {WIDTH, 1, 1}, 0},
    {CL_MEM_OBJECT_IMAGE1D_ARRAY, "image1d_array_t", "xy", {WIDTH, SLICES, 1}, SLICE_PITCH},
    {CL_MEM_OBJECT_IMAGE2D, "image2d_t", "xy", {WIDTH, ROWS, 1}, ROW_PITCH},
    {CL_MEM_OBJECT_IMAGE2D_ARRAY, "image2d_array_t", "xyzw", {WIDTH, ROWS, SLICES}, ROW_PITCH},
    {CL_MEM_OBJECT_IMAGE3D, "image3d_t", "xyzw", {WIDTH, ROWS, SLICES}, ROW_PITCH},
};

/* `texels` has the pitches above. */
static cl_mem new_image(const ImageType *type, cl_mem_flags flags, cl_int *texels) {
    cl_image_desc desc = {type->type, WIDTH, ROWS, SLICES, SLICES, 0, 0, 0, 0, {NULL}};
    desc.image_row_pitch = ROW_PITCH * sizeof *texels;
    desc.image_slice_pitch = SLICE_PITCH * sizeof *texels;
    if (type->type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
        desc.buffer = MAKE(clCreateBuffer, context, flags, WIDTH * sizeof *texels, texels);
        cl_mem image = MAKE(clCreateImage, context, 0, &INTEGERS, &desc, NULL);
        OK(clReleaseMemObject(desc.buffer));
        return image;
    }
    cl_mem image = MAKE(clCreateImage, context, flags, &INTEGERS, &desc, texels);
    bool has_slices = type->extent[2] > 1 || type->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    EQUAL(INFO(size_t, clGetImageInfo, image, CL_IMAGE_ROW_PITCH), desc.image_row_pitch);
    EQUAL(INFO(size_t, clGetImageInfo, image, CL_IMAGE_SLICE_PITCH),
          has_slices ? desc.image_slice_pitch : 0);
    return image;
}

static void expect_texels(const ImageType *type, cl_mem image, cl_int factor) {
    const size_t *extent = type->extent;
    cl_int tight[WIDTH * ROWS * SLICES], *texel = tight;
    OK(clEnqueueReadImage(queue, image, CL_TRUE, XYZ(0), extent, 0, 0, tight, PLAIN));
    for (size_t z = 0; z < extent[2]; z++)
        for (size_t y = 0; y < extent[1]; y++)
            for (size_t x = 0; x < extent[0]; x++)
                EQUAL(*texel++, factor * (x + y * type->second_pitch + z * SLICE_PITCH));
}

static void triple_in_a_kernel(const ImageType *type, cl_mem from, cl_mem to) {
    char source[512];
    snprintf(source, sizeof source,
             "#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable\n"
             "kernel void k(read_only %1$s from, write_only %1$s to) {"
             "    int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);"
             "    write_imagei(to, at.%2$s, 3 * read_imagei(from, at.%2$s)); }",
             type->name, type->coordinate);
    cl_kernel kernel = build_kernel(source);
    SET_ARG(kernel, 0, from);
    SET_ARG(kernel, 1, to);
    OK(clEnqueueNDRangeKernel(queue, kernel, 3, NULL, type->extent, NULL, PLAIN));
    OK(clReleaseKernel(kernel));
}

static void exercise(const ImageType *type) {
    cl_int numbers[SLICES * SLICE_PITCH], in_place[SLICES * SLICE_PITCH] = {0};
    for (int i = 0; i < SLICES * SLICE_PITCH; i++)
        numbers[i] = i;
    const size_t *extent = type->extent, last[3] = {WIDTH - 1, extent[1] - 1, extent[2] - 1};
    cl_mem copy = new_image(type, CL_MEM_COPY_HOST_PTR, numbers);
    cl_mem pitched = new_image(type, CL_MEM_USE_HOST_PTR, in_place);
    cl_mem buffer = new_buffer(sizeof numbers, NULL);
    OK(clEnqueueCopyImage(queue, copy, pitched, XYZ(0), XYZ(0), extent, PLAIN));
    expect_texels(type, pitched, 1);

    size_t row_pitch, slice_pitch;
    cl_int *mapped = MAKE(clEnqueueMapImage, queue, pitched, CL_TRUE, CL_MAP_READ, last,
                          XYZ(1, 1, 1), &row_pitch, &slice_pitch, PLAIN);
    TRUE(mapped == &in_place[*mapped] && *mapped >= WIDTH - 1);
    OK(clEnqueueUnmapMemObject(queue, pitched, mapped, PLAIN));
    EQUAL(clEnqueueReadImage(queue, copy, CL_TRUE, last, XYZ(1, 2, 1), 0, 0, numbers, PLAIN),
          CL_INVALID_VALUE);

    triple_in_a_kernel(type, copy, pitched);
    OK(clEnqueueCopyImageToBuffer(queue, pitched, buffer, XYZ(0), extent, 4, PLAIN));
    OK(clEnqueueFillImage(queue, copy, (cl_int[4]){0}, XYZ(0), extent, PLAIN));
    expect_texels(type, copy, 0);
    OK(clEnqueueCopyBufferToImage(queue, buffer, copy, 4, XYZ(0), extent, PLAIN));
    expect_texels(type, copy, 3);
    OK(clEnqueueWriteImage(queue, copy, CL_TRUE, XYZ(0), extent, ROW_PITCH * sizeof *numbers,
                           SLICE_PITCH * sizeof *numbers, numbers, PLAIN));
    expect_texels(type, copy, 1);
    OK(clReleaseMemObject(copy));
    OK(clReleaseMemObject(pitched));
    OK(clReleaseMemObject(buffer));
}

static cl_mem new_row(cl_image_format format, size_t width, cl_int *error) {
    cl_image_desc desc = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = width, .image_height = 1};
    return clCreateImage(context, 0, &format, &desc, NULL, error);
}

static bool is_listed(cl_image_format format, cl_mem_object_type type) {
    cl_image_format listed[256];
    cl_uint count;
    OK(clGetSupportedImageFormats(context, CL_MEM_READ_WRITE, type, COUNT_OF(listed), listed,
                                  &count));
    for (cl_uint i = 0; i < count; i++)
        if (memcmp(&listed[i], &format, sizeof format) == 0)
            return true;
    return false;
}

static void required_formats_convert_a_fill(void) {
    static const cl_float4 reals = {{1, 0.5f, 0, 2}};
    static const cl_int4 integers = {{1, 70000, 0, 2}};
    static const struct {
        cl_image_format format;
        const void *color;
        cl_uint first_word;
    } cases[] = {
        {{CL_RGBA, CL_UNORM_INT8}, &reals, 0xff0080ff},
        {{CL_BGRA, CL_UNORM_INT8}, &reals, 0xffff8000},
        {{CL_RGBA, CL_UNORM_INT16}, &reals, 0x8000ffff},
        {{CL_RGBA, CL_HALF_FLOAT}, &reals, 0x38003c00},
        {{CL_RGBA, CL_FLOAT}, &reals, 0x3f800000},
        {{CL_RGBA, CL_SIGNED_INT8}, &integers, 0x02007f01},
        {{CL_RGBA, CL_SIGNED_INT16}, &integers, 0x7fff0001},
        {{CL_RGBA, CL_SIGNED_INT32}, &integers, 1},
        {{CL_RGBA, CL_UNSIGNED_INT8}, &integers, 0x0200ff01},
        {{CL_RGBA, CL_UNSIGNED_INT16}, &integers, 0xffff0001},
        {{CL_RGBA, CL_UNSIGNED_INT32}, &integers, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t type = 0; type < COUNT_OF(TYPES); type++)
            TRUE(is_listed(cases[i].format, TYPES[type].type));
        cl_mem image = MAKE(new_row, cases[i].format, 3);
        cl_uint words[4];
        OK(clEnqueueFillImage(queue, image, cases[i].color, XYZ(0), XYZ(3, 1, 1), PLAIN));
        OK(clEnqueueReadImage(queue, image, CL_TRUE, XYZ(2), XYZ(1, 1, 1), 0, 0, words, PLAIN));
        EQUAL(words[0], cases[i].first_word);
        OK(clReleaseMemObject(image));
    }
}

/* What each of red, green, blue and alpha reads as, after a write. */
static const char *const READ_AS[] = {"r001", "000a", "rg01", "r00a", "rgb1",
                                      "rgba", "rgba", "rgba", "rrrr", "rrr1"}; /* From CL_R. */

static const char EVERY_FORMAT[] =
    "#define COLOR(T) (T##4)(1, 2, 3, 4)\n"
    "kernel void k(write_only %1$s to, read_only %1$s from, int kind, global float4 *out) {"
    "    int2 at = (int2)(1, 0);"
    "    if (kind == 0) { write_imagef(to, at.%2$s, COLOR(float) / 5);"
    "                     *out = read_imagef(from, at.%2$s); }"
    "    if (kind == 1) { write_imagei(to, at.%2$s, -COLOR(int));"
    "                     *out = convert_float4(read_imagei(from, at.%2$s)); }"
    "    if (kind == 2) { write_imageui(to, at.%2$s, COLOR(uint));"
    "                     *out = convert_float4(read_imageui(from, at.%2$s)); } }";

/* The host's conversion of a fill is the witness for the card's descriptors. */
static void check_format(cl_kernel kernel, cl_mem_object_type type, cl_image_format format) {
    cl_channel_type channel = format.image_channel_data_type;
    cl_int kind = channel < CL_SIGNED_INT8 || channel > CL_UNSIGNED_INT32 ? 0
                  : channel < CL_UNSIGNED_INT8                            ? 1
                                                                          : 2;
    const void *colors[] = {(cl_float[]){0.2f, 0.4f, 0.6f, 0.8f}, (cl_int[]){-1, -2, -3, -4},
                            (cl_uint[]){1, 2, 3, 4}};
    cl_mem images[2], out = new_buffer(16, NULL);
    for (int i = 0; i < 2; i++) {
        cl_image_desc desc = {.image_type = type, .image_width = 2, .image_height = 1};
        desc.buffer = type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? new_buffer(32, NULL) : NULL;
        images[i] = MAKE(clCreateImage, context, 0, &format, &desc, NULL);
        SET_ARG(kernel, i, images[i]);
        if (desc.buffer)
            OK(clReleaseMemObject(desc.buffer));
    }
    SET_ARG(kernel, 2, kind);
    SET_ARG(kernel, 3, out);
    OK(clEnqueueFillImage(queue, images[1], colors[kind], XYZ(1), XYZ(1, 1, 1), PLAIN));
    launch(kernel, 1);
    cl_uint texels[2][4] = {0};
    for (int i = 0; i < 2; i++) {
        OK(clEnqueueReadImage(queue, images[i], CL_TRUE, XYZ(1), XYZ(1, 1, 1), 0, 0, texels[i],
                              PLAIN));
        /* The top bits of these two types are undefined. */
        texels[i][0] &= channel == CL_UNORM_SHORT_555    ? 0x7fff
                        : channel == CL_UNORM_INT_101010 ? 0x3fffffff
                                                         : ~0U;
        OK(clReleaseMemObject(images[i]));
    }
    EQUAL(memcmp(texels[0], texels[1], sizeof *texels), 0);
    cl_float got[4], unit = (cl_float[]){0.2f, -1, 1}[kind];
    OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof got, got, PLAIN));
    for (int i = 0; i < 4; i++) {
        char from = READ_AS[format.image_channel_order - CL_R][i];
        cl_float wanted = from <= '1' ? (cl_float)(from - '0')
                                      : unit * (cl_float)(strcspn("rgba", (char[]){from, 0}) + 1);
        TRUE(got[i] > wanted - 0.02f && got[i] < wanted + 0.02f);
    }
    OK(clReleaseMemObject(out));
}

static void kernels_convert_every_format(const ImageType *type) {
    char source[sizeof EVERY_FORMAT + 64];
    sprintf(source, EVERY_FORMAT, type->name, type->coordinate);
    cl_kernel kernel = build_kernel(source);
    cl_image_format formats[256];
    cl_uint count;
    OK(clGetSupportedImageFormats(context, 0, type->type, COUNT_OF(formats), formats, &count));
    for (cl_uint i = 0; i < count; i++)
        check_format(kernel, type->type, formats[i]);
    OK(clReleaseKernel(kernel));
}

static void limits(void) {
    size_t widest = INFO(size_t, clGetDeviceInfo, device, CL_DEVICE_IMAGE2D_MAX_WIDTH);
    OK(clReleaseMemObject(MAKE(new_row, INTEGERS, widest)));
    REFUSED(CL_INVALID_IMAGE_DESCRIPTOR, new_row, INTEGERS, 0);
    cl_image_desc uneven = {CL_MEM_OBJECT_IMAGE3D, 2, 1, 2, 0, 8, 12, 0, 0, {NULL}};
    REFUSED(CL_INVALID_IMAGE_DESCRIPTOR, clCreateImage, context, CL_MEM_COPY_HOST_PTR, &INTEGERS,
            &uneven, (cl_int[6]){0});
    REFUSED(CL_INVALID_IMAGE_SIZE, new_row, INTEGERS, widest + 1);
    REFUSED(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, new_row, (cl_image_format){CL_BGRA, CL_FLOAT}, 1);
    REFUSED(CL_IMAGE_FORMAT_NOT_SUPPORTED, new_row, (cl_image_format){CL_Rx, CL_FLOAT}, 1);
}

static void sampler_argument_reaches_the_kernel(void) {
    static const struct {
        cl_addressing_mode addressing;
        cl_filter_mode filter;
        cl_int wanted;
    } cases[] = {
        {CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, 40},
        {CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, 0},
        {CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, 20},
        {CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_NEAREST, 30},
        {CL_ADDRESS_REPEAT, CL_FILTER_LINEAR, 17},
    };
    cl_kernel kernel = build_kernel(
        "kernel void k(read_only image2d_t image, sampler_t sampler, global int *out) {"
        "    *out = read_imagef(image, sampler, (float2)(1.3125f, 0.5f)).x; }");
    cl_mem image = MAKE(new_row, (cl_image_format){CL_R, CL_FLOAT}, 4), out = new_buffer(4, NULL);
    OK(clEnqueueWriteImage(queue, image, CL_TRUE, XYZ(0), XYZ(4, 1, 1), 0, 0,
                           (float[]){10, 20, 30, 40}, PLAIN));
    EQUAL(clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&out), CL_INVALID_MEM_OBJECT);
    EQUAL(clSetKernelArg(kernel, 1, sizeof(cl_mem), (const void *)&out), CL_INVALID_SAMPLER);
    SET_ARG(kernel, 0, image);
    SET_ARG(kernel, 2, out);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cl_sampler sampler =
            MAKE(clCreateSampler, context, CL_TRUE, cases[i].addressing, cases[i].filter);
        SET_ARG(kernel, 1, sampler);
        launch(kernel, 1);
        EQUAL(read_int(out, 0), cases[i].wanted);
        OK(clReleaseSampler(sampler));
    }
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(image));
    OK(clReleaseMemObject(out));
}

void run_tests(void) {
    required_formats_convert_a_fill();
    kernels_convert_every_format(&TYPES[1]);
    kernels_convert_every_format(&TYPES[3]);
    limits();
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        exercise(&TYPES[i]);
    sampler_argument_reaches_the_kernel();
}
