/* What every OpenCL C source is compiled after. catalyst.c sets the __AMDIL_ macros. */
#pragma clang system_header
#include "opencl-c-base.h"

/* clang learns of an extension from the first such region, and then takes its pragma. */
#pragma OPENCL EXTENSION cl_amd_printf : begin
#pragma OPENCL EXTENSION cl_amd_printf : end
#pragma OPENCL EXTENSION cl_amd_popcnt : begin
#pragma OPENCL EXTENSION cl_amd_popcnt : end
#pragma OPENCL EXTENSION cl_ext_atomic_counters_32 : begin
#pragma OPENCL EXTENSION cl_ext_atomic_counters_32 : end
#ifdef cl_amd_media_ops
#pragma OPENCL EXTENSION cl_amd_media_ops : begin
#pragma OPENCL EXTENSION cl_amd_media_ops : end
#endif
#ifdef cl_amd_fp64
#pragma OPENCL EXTENSION cl_amd_fp64 : begin
#pragma OPENCL EXTENSION cl_amd_fp64 : end
#endif

#ifdef __AMDIL_PRINTF
int __amdil_printf(constant const char *, ...) __asm__("printf");
#define printf __amdil_printf
#endif

#ifdef __AMDIL_POPCNT
#define popcnt(x) __builtin_elementwise_popcount(x)
#endif

#ifdef __AMDIL_COUNTERS
typedef volatile global uint *counter32_t;
#endif

/* Each of the rest would change the meaning of a source that has one of the poisoned names. */

#ifdef __AMDIL_NO_DOUBLES
#pragma GCC poison cl_khr_fp64 cl_amd_fp64 __opencl_c_fp64
#pragma GCC poison double double2 double3 double4 double8 double16
#endif

#ifdef __AMDIL_NO_ACCESS_QUALIFIERS
#define __read_only
#define __write_only
#define __read_write
#define read_only
#define write_only
#define read_write
#pragma GCC poison image1d_t image1d_array_t image1d_buffer_t image2d_t image2d_array_t image3d_t
#endif

#ifdef __AMDIL_GLOBAL_CONSTANTS
#undef __OPENCL_C_VERSION__
#pragma GCC poison __OPENCL_C_VERSION__
#endif
