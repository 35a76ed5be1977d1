// What AMD's compiler took and standard OpenCL C does not.
// DEFINE: %{run} = amdil-run %t.o inout:int:5,2,3,4
// DEFINE: %{warned} = 2>&1 | grep "catalyst-dialect.cl:[0-9:]* warning: as in AMD's dialect"

// RUN: amdil-cc -Werror -DMACROS -fno-bin-source -fno-bin-amdil -fbin-exe -save-temps=x -O5 %s -o %t.o
// RUN: %{run} | grep -x 'arg0: 1 1 1 3'
// RUN: amdil-cc -mcpu=juniper -DMACROS %s -o %t.o && %{run} | grep -x 'arg0: 1 2 3 3'
#ifdef MACROS
kernel void k(global int *p) {
    p[0] = __GPU__ & __AMD__ & cl_amd_media_ops & cl_amd_media_ops2 & cl_amd_popcnt & cl_amd_printf;
#ifdef __Cypress__
    p[1] = 1;
#endif
#ifdef cl_amd_fp64
#pragma OPENCL EXTENSION cl_amd_fp64 : enable
    p[2] = (double)p[2] / 2;
#endif
    p[3] = 3;
}
#endif

// RUN: amdil-cc -Werror -cl-std=CL1.1 -DEXTENSIONS %s -o %t.o
// RUN: %{run} inout:uint:7 | FileCheck %s --check-prefix=EXTENSIONS
// EXTENSIONS-DAG: got 5 2.5
// EXTENSIONS-DAG: arg0: 8 2 7 4
// EXTENSIONS-DAG: arg1: 8
#ifdef EXTENSIONS
#pragma OPENCL EXTENSION cl_amd_printf : enable
#pragma OPENCL EXTENSION cl_amd_popcnt : enable
#pragma OPENCL EXTENSION cl_amd_media_ops : enable
#pragma OPENCL EXTENSION cl_amd_media_ops2 : enable
#pragma OPENCL EXTENSION cl_ext_atomic_counters_32 : enable
kernel void k(global int *p, counter32_t counter) {
    printf("got %d %.1f\n", p[0], p[0] / 2.0f);
    p[0] = popcnt((char)(p[0] - 6));
    p[1] = popcnt((int2)(p[1], p[2])).y;
    p[2] = atomic_inc(counter);
}
#endif

// The allowances add up.
// RUN: amdil-cc -DLOOSE %s -o %t.o %{warned} | count 4
// RUN: %{run} | grep -x 'arg0: 40 16 6 8'
// RUN: amdil-cc -w -DLOOSE %s -o %t.o 2>&1 | count 0
// RUN: not amdil-cc -Werror -DLOOSE %s -o %t.o
// RUN: not amdil-cc -cl-std=CL3.0 -DLOOSE %s -o %t.o
#ifdef LOOSE
const uint scale = 4;
kernel void k(__write_only global int *p) {
    p[0] *= scale;
    asm("" ::: "memory");
    p[1] = pow(p[1], 3) + 0.5f;
    vstore4(convert_int4(convert_float4(vload4(0, p)) * 2.0), 0, p);
}
#endif

// RUN: amdil-cc -DVOLATILE %s -o %t.o %{warned}
#ifdef VOLATILE
kernel void k(global int *p) { asm volatile("" ::: "memory"); }
#endif

// An allowance never changes what a source means.
// RUN: not amdil-cc -DDOUBLES %s -o %t.o 2>&1 | FileCheck %s --check-prefix=DOUBLES --implicit-check-not=poison
// DOUBLES: error: scalar operand type has greater rank
#ifdef DOUBLES
#ifdef cl_khr_fp64
typedef double real;
#else
typedef float real;
#endif
kernel void k(global float4 *p, real x) { *p *= x; }
#endif

// RUN: not amdil-cc -DIMAGE %s -o %t.o 2>&1 | grep 'error: access qualifier'
#ifdef IMAGE
kernel void k(write_only image2d_t image, read_only global int *p) { *p = get_image_width(image); }
#endif

// RUN: amdil-cc -DVARIABLE=+ %s -o %t.o && %{run} | grep -x 'arg0: 6 2 3 4'
// RUN: not amdil-cc -DVARIABLE=+= %s -o %t.o 2>&1 | grep "error: .*'total' is neither constant"
#ifdef VARIABLE
int total = 1;
kernel void k(global int *p) { *p = total VARIABLE *p; }
#endif

// The names stay free for a standard source.
// RUN: amdil-cc -Werror -DNAMES %s -o %t.o && %{run} | grep -x 'arg0: 16 2 3 4'
#ifdef NAMES
typedef int counter32_t;
int popcnt(int asm) { return asm + 1; }
uint amd_bitalign(uint a, uint b, uint c) { return a + b + c; }
kernel void k(global counter32_t *p) { *p = amd_bitalign(popcnt(*p), 5, 5); }
#endif
