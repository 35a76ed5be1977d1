/* Work-groups beyond the AMDIL_MAX_GROUP_SIZE that OpenCL is given. A kernel has one only by
 * requiring that size. */
#ifndef AMDIL_ISA_LARGE_GROUPS_H
#define AMDIL_ISA_LARGE_GROUPS_H

/* From Evergreen on. Mesa gives OpenGL's compute shaders as many. */
enum { AMDIL_LARGE_GROUP_SIZE = 1024 };

/* The named metadata of a module whose kernels may require one. */
#define AMDIL_LARGE_GROUPS_METADATA "amdil.large_groups"

#endif
