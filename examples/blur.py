"""Blurs a picture on the first OpenCL device with pyopencl, and checks the result with NumPy."""

import numpy as np
import pyopencl as cl

SOURCE = """
constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE
                          | CLK_FILTER_NEAREST;

kernel void blur(read_only image2d_t source, write_only image2d_t target)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 sum = 0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            sum += read_imagef(source, edge, at + (int2)(x, y)) * ((2 - abs(x)) * (2 - abs(y)));
    write_imagef(target, at, sum / 16);
}
"""
WIDTH, HEIGHT = 40, 24

device = cl.get_platforms()[0].get_devices()[0]
context = cl.Context([device])
queue = cl.CommandQueue(context)
picture = np.random.default_rng(1).integers(0, 256, (HEIGHT, WIDTH, 4)).astype(np.float32)
source = cl.image_from_array(context, picture, 4)
target = cl.Image(context, cl.mem_flags.WRITE_ONLY, source.format, shape=(WIDTH, HEIGHT))

cl.Program(context, SOURCE).build().blur(queue, (WIDTH, HEIGHT), None, source, target)
blurred = np.empty_like(picture)
cl.enqueue_copy(queue, blurred, target, origin=(0, 0), region=(WIDTH, HEIGHT))

padded = np.pad(picture, ((1, 1), (1, 1), (0, 0)), mode="edge")
rows = padded[:-2] + 2 * padded[1:-1] + padded[2:]
np.testing.assert_array_equal(blurred, (rows[:, :-2] + 2 * rows[:, 1:-1] + rows[:, 2:]) / 16)
print(f"{device.name} blurred {WIDTH}x{HEIGHT} pixels exactly")
