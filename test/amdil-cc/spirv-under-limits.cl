// The translator runs within limits of its own. The user's may be lower, and cannot be raised.
// RUN: clang --target=spirv32 -cl-std=CL1.2 -c %s -o %t.spv
// RUN: sh -c 'ulimit -t 14 && ulimit -f 10000 && amdil-cc -S %t.spv -o -' | FileCheck %s
// CHECK: MEM_RAT
kernel void k(global int *out) { *out = 1; }
