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

/* The functions of OpenCL C 3.0 that are clang's own built-ins, or 1.2's under another name. */
#if __OPENCL_C_VERSION__ >= 300 && !defined(__AMDIL_GLOBAL_CONSTANTS)
#define work_group_barrier(flags, ...) barrier(flags)
#define atomic_work_item_fence(flags, ...) mem_fence(flags)

#define atomic_init __opencl_atomic_init
#define atomic_load_explicit __opencl_atomic_load
#define atomic_store_explicit __opencl_atomic_store
#define atomic_exchange_explicit __opencl_atomic_exchange
#define atomic_compare_exchange_strong_explicit __opencl_atomic_compare_exchange_strong
#define atomic_compare_exchange_weak_explicit __opencl_atomic_compare_exchange_weak
#define atomic_fetch_add_explicit __opencl_atomic_fetch_add
#define atomic_fetch_sub_explicit __opencl_atomic_fetch_sub
#define atomic_fetch_and_explicit __opencl_atomic_fetch_and
#define atomic_fetch_or_explicit __opencl_atomic_fetch_or
#define atomic_fetch_xor_explicit __opencl_atomic_fetch_xor
#define atomic_fetch_min_explicit __opencl_atomic_fetch_min
#define atomic_fetch_max_explicit __opencl_atomic_fetch_max
#define atomic_flag_test_and_set_explicit(flag, ...)                                               \
    ((bool)__opencl_atomic_exchange(flag, 1, __VA_ARGS__))
#define atomic_flag_clear_explicit(flag, ...) __opencl_atomic_store(flag, 0, __VA_ARGS__)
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
