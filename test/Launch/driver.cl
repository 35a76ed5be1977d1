// What a driver gets from amdil/launch.h. The expected dwords follow from docs/abi.md.
// RUN: amdil-cc %s -o %t.o

// RUN: test-launch-driver %t.o plain 128 32 0 | FileCheck --match-full-lines --check-prefix=PLAIN %s
// PLAIN:      plain at 0: 4 groups of 32, {{[1-9]}} GPRs, 0 bytes of LDS, 0 of scratch
// PLAIN-NEXT: constants: 4 1 1 80 1 1 20 1 1 1000 42410041 1 9 0 0 0 0 0 0 0
// PLAIN-NEXT: RAT 0: pool, stride 4
// PLAIN-NEXT: fetch 0: constants, stride 16
// PLAIN-NEXT: fetch 1: pool, stride 1
// PLAIN-NEXT: fetch 2: text, stride 1
// PLAIN-NEXT: fetch 3: constants, stride 1
// PLAIN-NOT:  {{.+}}
kernel void plain(global int *out, char c, short s) {
    out[get_global_id(0)] = c + s;
}

// RUN: test-launch-driver %t.o everything 64 64 10 | FileCheck --match-full-lines --check-prefix=ALL %s
// ALL:      everything.whenc at {{[1-9][0-9]+}}: 1 groups of 64, {{[0-9]+}} GPRs, 44 bytes of LDS, {{[1-9][0-9]+}} of scratch
// ALL-NEXT: constants: 1 1 1 40 1 1 40 1 1 0 7 6 1 10de 10b5 1 7 5 1 10de 10b5 0 7 6 5 10de 10b5 24 5000 0 1 9 0 0 f0000 0 0 0 {{.+}}
// ALL:      fetch 160: atomic results, stride 4, uncached
// ALL-NEXT: fetch 168: pool, stride 1, uncached
// ALL-NEXT: fetch 18: image 'flat'
// ALL-NEXT: fetch 19: image 'rows'
// ALL-NEXT: RAT 1: image 'volume'
// ALL-NEXT: sampler 0: 0x24
// ALL-NEXT: sampler 1: 0x12
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void everything(image2d_t flat, image1d_array_t rows, write_only image3d_t volume,
                       sampler_t given, global volatile int *count, local int *few) {
    local int own[8];
    int table[1024], id = get_local_id(0);
    own[id % 8] = few[id % 2] = table[atomic_inc(count)] = id;
    barrier(CLK_LOCAL_MEM_FENCE);
    printf("%d\n", table[*count] + own[7 - id % 8]);
    write_imagef(volume, (int4)id,
                 read_imagef(flat, given, (float2)id) + read_imagef(rows, edge, (float2)id));
}

// RUN: not test-launch-driver %s plain 1 1 0 > %t.errors
// RUN: not test-launch-driver %t.o absent 1 1 0 >> %t.errors
// RUN: not test-launch-driver %t.o plain 5 2 0 >> %t.errors
// RUN: not test-launch-driver %t.o plain 257 257 0 >> %t.errors
// RUN: test-launch-driver %t.o plain 16777216 1 0
// RUN: not test-launch-driver %t.o plain 16777217 1 0 >> %t.errors
// RUN: test-launch-driver %t.o everything 1 1 32736
// RUN: not test-launch-driver %t.o everything 1 1 32737 >> %t.errors
// RUN: FileCheck --check-prefix=BAD %s < %t.errors
// BAD:      error: {{.*}}ELF
// BAD-NEXT: error: the object has nothing called 'absent'
// BAD-NEXT: error: a global size of 5 is no multiple of a local size of 2
// BAD-NEXT: error: this kernel's work-groups hold at most 256 items
// BAD-NEXT: error: a dimension has at most 16777216 work-groups
// BAD-NEXT: error: lds-size: 32772 bytes are more than the chip's 32768

// Neither LLVM nor the simulator comes with it.
// RUN: ldd %build/bin/test-launch-driver | not grep -i llvm
// RUN: llvm-nm %build/bin/test-launch-driver | not grep sim_
