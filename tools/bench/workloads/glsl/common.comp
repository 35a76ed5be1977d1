#version 450
// This precedes each twin. An argument has the number that it has in the OpenCL kernel.
#define INPUT(number, type, name)                                                                  \
    layout(std430, binding = number) restrict readonly buffer Buffer##number { type name[]; }
#define OUTPUT(number, type, name)                                                                 \
    layout(std430, binding = number) restrict buffer Buffer##number { type name[]; }
#define VALUE(number) layout(location = 256 * number) uniform

#define ID ivec3(gl_GlobalInvocationID)
#define LANE ivec3(gl_LocalInvocationID)
#define GROUP ivec3(gl_WorkGroupID)
#define GRID ivec3(gl_NumWorkGroups * gl_WorkGroupSize)

uint rotate(uint value, uint count) {
    return value << count | value >> 32 - count;
}

uvec4 bytes_of(uint word) {
    return uvec4(word & 255, word >> 8 & 255, word >> 16 & 255, word >> 24);
}
