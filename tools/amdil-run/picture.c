/* PNG files, to and from images. */
#include "run.h"

#include "Support/file.h"

#include <png.h>

static const SimFormat png_format = {SIM_ORDER_RGBA, SIM_TYPE_UNORM_INT8};

Data read_png(Arena *arena, const char *path, SimImage *image) {
    const void *bytes;
    size_t size;
    const char *problem = read_file(arena, path, DATA_LIMIT, &bytes, &size);
    if (problem)
        fail("%s", problem);
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, bytes, size))
        fail("%s: %s", path, png.message);
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    Data data = zeroed_data(arena, (Type){NUMBER_UNSIGNED, 1, 1}, 4ULL * png.width * png.height);
    if (!png_image_finish_read(&png, NULL, data.bytes.items, 0, NULL))
        fail("%s: %s", path, png.message);
    *image = (SimImage){.format = png_format, .width = png.width, .height = png.height, .depth = 1};
    return data;
}

/* Slices and layers are stacked from top to bottom. Integers are clamped to a byte. */
AmdilBytes encode_png(Arena *arena, const SimImage *image) {
    SimChannelType type = image->format.type;
    bool is_integer = type >= SIM_TYPE_SIGNED_INT8 && type <= SIM_TYPE_UNSIGNED_INT32;
    SimFormat stored = {SIM_ORDER_RGBA, is_integer ? SIM_TYPE_UNSIGNED_INT8 : png_format.type};
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = image->width,
                     .height = image->height * image->depth,
                     .format = PNG_FORMAT_RGBA};
    size_t texels = (size_t)png.width * png.height, bytes = amdil_sim_texel_bytes(image->format);
    uint32_t *pixels = ARENA_NEW(arena, uint32_t, texels);
    for (size_t i = 0; i < texels; i++) {
        uint32_t rgba[4];
        amdil_sim_unpack_texel(image->format, (const uint8_t *)image->data + i * bytes, rgba);
        amdil_sim_pack_texel(stored, rgba, &pixels[i]);
    }
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *file = ARENA_NEW(arena, uint8_t, size);
    if (!png_image_write_to_memory(&png, file, &size, 0, pixels, 0, NULL))
        fail("cannot make a PNG: %s", png.message);
    return (AmdilBytes){file, size, size};
}
