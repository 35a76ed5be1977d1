// SPIR's private pointers are in address space 0, and a loop may end by stepping far below an array.
// RUN: clang -target spir -cl-std=CL1.2 -O0 -emit-llvm -c %s -o %t.bc
// DEFINE: %{run} = amdil-run %t.o out:int:1 int:37 | grep -x 'arg0: 88'
// RUN: amdil-cc -O0 %t.bc -o %t.o && %{run}
// RUN: amdil-cc %t.bc -o %t.o && %{run}

kernel void step_below(global int *out, int last) {
    int own[40], sum = 0;
    for (int i = 0; i < 40; i++)
        own[i] = i;
    for (int *volatile p = own + last; p >= own; p -= 10 + 90 * (p < own + 10))
        sum += *p;
    *out = sum;
}
