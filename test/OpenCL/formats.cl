// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: clang-15 -target spir -cl-std=CL1.2 -O0 -DSPECIAL -emit-llvm -c %s -o special.bc
// RUN: llvm-spirv-15 special.bc -o k.spv
// RUN: clang --target=spirv64 -c %s -o wide.spv
// RUN: clang -target spir -cl-std=CL1.2 -emit-llvm -c %s -o k.bc
// RUN: amdil-cc %s -o k.o && amdil-cc -mcpu=cayman %s -o cayman.o
// RUN: test-opencl-formats
// RUN: env AMDIL_SPIRV_TRANSLATOR=/absent test-opencl-formats

#ifdef SPECIAL
__attribute__((overloadable)) int __spirv_SpecConstant(int id, int otherwise);
__attribute__((overloadable)) bool __spirv_SpecConstant(int id, bool otherwise);
#else
#define __spirv_SpecConstant(id, otherwise) otherwise
#endif

kernel void k(global int *p) {
    *p *= __spirv_SpecConstant(1, 7) * (__spirv_SpecConstant(2, (bool)false) ? -1 : 1);
}
