"""Stores to an image of each type, then fetches, samples and loads it and asks its size. A texel
holds its own coordinates. It calls OpenGL itself, since piglit's runner binds only one layer."""

from ctypes import CDLL, CFUNCTYPE, byref, c_char_p, c_int, c_ssize_t, c_void_p

SHADER = b"""#version 430
layout(local_size_x = 5, local_size_y = 3, local_size_z = 2) in;
layout(rgba32f, binding = 0) uniform image1D line;
layout(rgba32f, binding = 1) uniform image2D plane;
layout(rgba32f, binding = 2) uniform image3D volume;
layout(rgba32f, binding = 3) uniform image1DArray lines;
layout(rgba32f, binding = 4) uniform image2DArray planes;
layout(rgba32f, binding = 5) uniform imageBuffer row;
layout(binding = 0) uniform sampler1D line_texture;
layout(binding = 1) uniform sampler2D plane_texture;
layout(binding = 2) uniform sampler3D volume_texture;
layout(binding = 3) uniform sampler1DArray lines_texture;
layout(binding = 4) uniform sampler2DArray planes_texture;
layout(binding = 5) uniform samplerBuffer row_texture;
layout(std430, binding = 0) buffer Out { uvec4 right[30]; };
layout(location = 0) uniform bool reads;

void main() {
    ivec3 at = ivec3(gl_LocalInvocationID);
    vec4 x = vec4(at.x, 0, 0, 1), xy = vec4(at.xy, 0, 2), xyz = vec4(at, 3);
    if (!reads) {
        imageStore(line, at.x, x);
        imageStore(plane, at.xy, xy);
        imageStore(volume, at, xyz);
        imageStore(lines, at.xy, -xy);
        imageStore(planes, at, -xyz);
        imageStore(row, at.x, -x);
        return;
    }
    bvec4 holds;
    vec3 middle = (vec3(at) + 0.5) / vec3(5, 3, 2);
    holds.x = (texelFetch(line_texture, at.x, 0) == x &&
               texelFetch(plane_texture, at.xy, 0) == xy &&
               texelFetch(volume_texture, at, 0) == xyz &&
               texelFetch(lines_texture, at.xy, 0) == -xy &&
               texelFetch(planes_texture, at, 0) == -xyz &&
               texelFetch(row_texture, at.x) == -x);
    holds.y = (textureLod(line_texture, middle.x, 0.0) == x &&
               textureLod(line_texture, 2.0 - middle.x, 0.0) == x &&
               textureLod(plane_texture, middle.xy, 0.0) == xy &&
               textureLod(volume_texture, middle, 0.0) == xyz &&
               textureLod(lines_texture, vec2(middle.x, at.y), 0.0) == -xy &&
               textureLod(planes_texture, vec3(middle.xy, at.z), 0.0) == -xyz);
    holds.z = (imageLoad(line, at.x) == x && imageLoad(plane, at.xy) == xy &&
               imageLoad(volume, at) == xyz && imageLoad(lines, at.xy) == -xy &&
               imageLoad(planes, at) == -xyz && imageLoad(row, at.x) == -x);
    holds.w = (textureSize(line_texture, 0) == 5 && textureSize(plane_texture, 0) == ivec2(5, 3) &&
               textureSize(volume_texture, 0) == ivec3(5, 3, 2) &&
               textureSize(lines_texture, 0) == ivec2(5, 3) &&
               textureSize(planes_texture, 0) == ivec3(5, 3, 2) && textureSize(row_texture) == 5);
    right[gl_LocalInvocationIndex] = uvec4(holds);
}
"""

SURFACELESS, OPENGL_API, MAJOR, MINOR, NONE = 0x31DD, 0x30A2, 0x3098, 0x30FB, 0x3038
COMPUTE_SHADER, STORAGE_BUFFER, DYNAMIC_COPY, READ_WRITE = 0x91B9, 0x90D2, 0x88EA, 0x88BA
RGBA32F, MAG_FILTER, MIN_FILTER, NEAREST = 0x8814, 0x2800, 0x2801, 0x2600
WRAP_S, MIRRORED_REPEAT, TEXTURE0, TEXTURE_BUFFER = 0x2802, 0x8370, 0x84C0, 0x8C2A
# 1D, 2D, 3D, a 1D array, a 2D array and a buffer, with their sizes.
TEXTURES = [(0xDE0, [5]), (0xDE1, [5, 3]), (0x806F, [5, 3, 2]), (0x8C18, [5, 3]),
            (0x8C1A, [5, 3, 2]), (TEXTURE_BUFFER, [])]

egl = CDLL("libEGL.so.1")
egl.eglGetProcAddress.restype = egl.eglGetPlatformDisplay.restype = c_void_p
egl.eglCreateContext.restype = c_void_p
display = c_void_p(egl.eglGetPlatformDisplay(SURFACELESS, None, None))
assert egl.eglInitialize(display, None, None) and egl.eglBindAPI(OPENGL_API)
context = egl.eglCreateContext(display, None, None, (c_int * 5)(MAJOR, 4, MINOR, 3, NONE))
assert egl.eglMakeCurrent(display, None, None, c_void_p(context))


def gl(name, *arguments):
    return CFUNCTYPE(c_int)(egl.eglGetProcAddress(b"gl" + name.encode()))(*arguments)


def bind_new(kind, target):
    name = c_int()
    gl(f"Gen{kind}s", 1, byref(name))
    gl(f"Bind{kind}", target, name)
    return name


def new_buffer(target, size):
    name = bind_new("Buffer", target)
    gl("BufferData", target, c_ssize_t(size), bytes(size), DYNAMIC_COPY)
    return name


gl("UseProgram", gl("CreateShaderProgramv", COMPUTE_SHADER, 1, byref(c_char_p(SHADER))))
for unit, (target, size) in enumerate(TEXTURES):
    gl("ActiveTexture", TEXTURE0 + unit)
    texture = bind_new("Texture", target)
    if size:
        gl(f"TexStorage{len(size)}D", target, 1, RGBA32F, *size)
        for setting in (MAG_FILTER, NEAREST), (MIN_FILTER, NEAREST), (WRAP_S, MIRRORED_REPEAT):
            gl("TexParameteri", target, *setting)
    else:
        gl("TexBuffer", target, RGBA32F, new_buffer(target, 5 * 16))
    gl("BindImageTexture", unit, texture, 0, True, 0, READ_WRITE, RGBA32F)
right = (c_int * 120)()
gl("BindBufferBase", STORAGE_BUFFER, 0, new_buffer(STORAGE_BUFFER, 4 * len(right)))
for reads in 0, 1:
    gl("Uniform1i", 0, reads)
    gl("DispatchCompute", 1, 1, 1)
    gl("MemoryBarrier", -1)
gl("GetBufferSubData", STORAGE_BUFFER, c_ssize_t(0), c_ssize_t(4 * len(right)), right)
counts = [sum(right[check::4]) for check in range(4)]
print("Of 30 work-items, right in fetches, samples, loads and sizes:", counts)
print('PIGLIT: {"result": "%s" }' % ("pass" if counts == [30] * 4 else "fail"))
