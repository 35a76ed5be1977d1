// Each kind of output, and where it goes.
// RUN: rm -rf %t && mkdir %t && cd %t && cp %s Fill.CL
// RUN: amdil-cc Fill.CL && llvm-readelf -h -s Fill.o | FileCheck %s --check-prefix=OBJECT
// RUN: amdil-cc -S Fill.CL && FileCheck %s --check-prefix=ASSEMBLY < Fill.s
// RUN: amdil-cc -mattr=+il Fill.CL && FileCheck %s --check-prefix=IL < Fill.il
// RUN: amdil-cc -S -emit-llvm Fill.CL && FileCheck %s --check-prefix=IR < Fill.ll
// RUN: amdil-cc -emit-llvm Fill.CL && llvm-dis < Fill.bc | FileCheck %s --check-prefix=IR
// RUN: amdil-cc -S - < Fill.CL | FileCheck %s --check-prefix=ASSEMBLY

// Each is also an input.
// RUN: amdil-cc Fill.s -o assembled.o && cmp assembled.o Fill.o
// RUN: amdil-cc -S Fill.o | FileCheck %s --check-prefix=ASSEMBLY
// RUN: amdil-cc -S Fill.il -o - | FileCheck %s --check-prefix=ASSEMBLY
// RUN: amdil-cc -S Fill.ll -o - | FileCheck %s --check-prefix=ASSEMBLY
// RUN: amdil-cc -S -x ir - < Fill.bc | FileCheck %s --check-prefix=ASSEMBLY

// Bitcode for upstream has libclc's work-item functions in place of ours.
// RUN: amdil-cc -emit-r600 Fill.CL -o - | %upstream-llc -march=r600 -mcpu=cypress \
// RUN:   | FileCheck %s --check-prefix=ASSEMBLY

// A byte-order mark and CRLF change nothing, and nor does running again.
// RUN: (printf '\357\273\277'; sed 's/$/\r/' Fill.CL) > saved.cl
// RUN: (printf '\357\273\277'; sed 's/$/\r/' Fill.ll) > saved.ll
// RUN: amdil-cc saved.cl && cmp saved.o Fill.o
// RUN: amdil-cc saved.ll && amdil-cc Fill.ll -o clean.o && cmp saved.o clean.o

// RUN: amdil-cc -Rpass-analysis Fill.CL 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: amdil-cc Fill.CL 2>&1 | count 0

// OBJECT: Machine: {{.*}}AMDGPU
// OBJECT: GLOBAL {{.*}} fill
// ASSEMBLY: fill:
// ASSEMBLY: STORE_RAW
// IL: il_cs_2_0
// IR: define {{.*}}amdgpu_kernel void @fill(
// IR-NOT: define
// REMARK: remark: {{.*}}fill: {{.*}}gprs={{[0-9]+}}

kernel void fill(global uint *out) { out[get_global_id(0)] = get_global_id(0); }
