// OpenCL C 2.0's generic pointers are in space 4 for SPIR and in space 0 for r600. They work wherever
// the memory can be told, whatever clang's optimiser or ours has done.
// DEFINE: %{clang} = clang -cl-std=CL2.0 -emit-llvm -S %s -o %t.ll
// DEFINE: %{run} = amdil-run %t.o -k each_memory -g 4 out:int:4 int:3 | grep -x 'arg0: 963 966 969 972' && \
// DEFINE:   amdil-run %t.o -k comparisons out:int:1 int:0 | grep -x 'arg0: 26' && \
// DEFINE:   amdil-run %t.o -k copies inout:int:1..40 int:1 | grep '^arg0: 21 22 .* 39 40 21 22 .* 40$' && \
// DEFINE:   amdil-run %t.o -k from_memory inout:int:1,2,3 int:1 | grep -x 'arg0: 1 2 7'
// DEFINE: %{overloads} = amdil-run %t.o -k overloads inout:float:1.5,2.25,0,0 | grep -x 'arg0: 0.5 0.25 1 2'
// RUN: for target in spir r600; do for clang in 0 2; do for ours in 0 1 2; do \
// RUN:   %{clang} -target $target -O$clang && amdil-cc -O$ours %t.ll -o %t.o && \
// RUN:   %{run} || exit 1; done; done; done
// RUN: for ours in 0 2; do %{clang} -target spir -O0 -DLIBRARY && amdil-cc -O$ours %t.ll -o %t.o && \
// RUN:   %{overloads} || exit 1; done
// RUN: for target in spir r600; do for clang in 0 2; do %{clang} -target $target -O$clang && \
// RUN:   llc -march=amdil -filetype=obj %t.ll -o %t.o && %{run} || exit 1; done; done
// RUN: for target in spir r600; do %{clang} -target $target -O0 && export AMDIL_SHARE_ALL=1 && \
// RUN:   llc -march=amdil -filetype=obj %t.ll -o %t.o && %{run} && \
// RUN:   amdil-cc %t.ll -o %t.o && %{run} || exit 1; done; unset AMDIL_SHARE_ALL

// Otherwise there is an error.
// RUN: for target in spir r600; do for use in '*p = 1' '*out = p == out'; do \
// RUN:   %{clang} -target $target -O0 -DUNTRACED="$use" && \
// RUN:   not amdil-cc %t.ll -o %t.o 2>&1 | grep 'untraced.*cannot tell which memory' && \
// RUN:   not llc -march=amdil %t.ll -o %t.s 2>&1 | grep 'untraced.*cannot tell which memory' \
// RUN:   || exit 1; done; done
// RUN: %{clang} -target spir -O0 -DUNTRACED='vstore2((int2)1, 0, p)'
// RUN: not amdil-cc %t.ll -o %t.o 2>&1 | grep 'untraced.*cannot tell which memory'

// Without its triple, SPIR's generic space would be constant memory.
// RUN: %{clang} -target spir -O2 && sed '/^target triple/d' %t.ll > %t.bare.ll
// RUN: not amdil-cc %t.bare.ll -o %t.o 2>&1 | grep 'generic only under a spir triple'
// RUN: not llc -mtriple=amdil %t.ll -o %t.s 2>&1 | grep 'generic only under a spir triple'
// RUN: %{clang} -target spir64 && not llc -march=amdil %t.ll -o %t.s 2>&1 | grep "is for 'spir64'"

#define CALLED __attribute__((noinline))

CALLED void fill(int *p, int count, int value) {
    for (int *end = p + count; p != end; p++)
        *p = value;
}

CALLED int sum_down(const int *p, int count) {
    int sum = 0;
    for (const int *at = p + count - 1; at >= p; at--)
        sum += *at;
    return sum;
}

kernel void each_memory(global int *out, int count) {
    local int shared[16];
    int own[4], id = get_local_id(0);
    fill(own, count, 300);
    fill(shared + 4 * id, count, 20);
    fill(out + id, 1, id + 1);
    out[id] = sum_down(own, count) + sum_down(shared + 4 * id, count) + 3 * sum_down(out + id, 1);
}

CALLED int same(const int *p, const int *q) {
    return p == q;
}

// The first variable of each memory may have the same address, and none is null.
kernel void comparisons(global int *out, int zero) {
    local int shared[4];
    int own[4];
    int *in_local = shared + zero, *in_private = own + zero, *none = zero ? in_local : 0;
    *out = same(in_local, in_private) + 2 * same(in_local, shared) + 4 * same(in_local, 0) +
           8 * same(none, 0) + 16 * !same(in_private, 0);
}

typedef struct {
    int words[20];
} Record;

CALLED void copy(Record *to, const Record *from) {
    *to = *from;
}

kernel void copies(global Record *records, int index) {
    local Record shared;
    Record own[2];
    copy(own + index, records + 1);
    copy(&shared, own + index);
    copy(records, &shared);
}

// A pointer that cannot be followed is known too, if all of the kernel's are into one memory.
kernel void from_memory(global int *out, int index) {
    int *volatile private choices[2] = {out + 1, out + 2};
    *choices[index] = 7;
}

#ifdef LIBRARY
CALLED void split(float *p, float *whole) {
    vstore2(fract(vload2(0, p), (float2 *)whole), 0, p);
}

kernel void overloads(global float *values) {
    local float2 whole;
    split(values, (local float *)&whole);
    values[2] = whole.x, values[3] = whole.y;
}
#endif

#ifdef UNTRACED
kernel void untraced(global int *out, local int *shared, int which) {
    int *p = which ? (int *)out : (int *)shared;
    UNTRACED;
}
#endif
