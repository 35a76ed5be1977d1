; A description and awkward names survive the note and the text.
; RUN: test-isa-api assemble %s > %t.o
; RUN: test-isa-api disassemble %t.o | tee %t.s | FileCheck %s
; RUN: test-isa-api assemble %t.s | cmp - %t.o

; CHECK:      .kernel "blur \"x\";\303\251"
; CHECK:      .lds 3
; CHECK-NEXT: .description grid_offset:84 required_x:8 required_y:4 required_z:1 max_group_size:256 local_bytes:10 needs:0x45
; CHECK-NEXT: .attributes "reqd_work_group_size(8,4,1)"
; CHECK-NEXT: .arg "c", "char" offset:36 size:1
; CHECK-NEXT: .arg "v", "float2" offset:44 size:8 alignment:8
; CHECK-NEXT: .arg "in", "image3d_t" kind:image image:3d access:read flags:0x8 offset:52 size:24 resource:1
; CHECK-NEXT: .arg "s", "sampler_t" kind:sampler offset:76 size:4
; CHECK-NEXT: .arg "", "" kind:local offset:80 size:4
; CHECK-NEXT: .sampler 0x12
; CHECK-NEXT: .printf "%d\011\\ ; // \n.end"
; CHECK-NEXT: "blur \"x\";\303\251":

; Damaged objects are refused by cause.
; RUN: head -c 300 %t.o > %t.short
; RUN: %python -c 'import sys; d = open(sys.argv[1], "rb").read(); \
; RUN:   sys.stdout.buffer.write(d.replace(b"AMDIL\0\0\0\1", b"AMDIL\0\0\0\2"))' %t.o > %t.newer
; RUN: test-isa-api disassemble %s %t.short %t.newer %build/bin/test-isa-api \
; RUN:   | FileCheck %s --check-prefix=BAD
; BAD:      description.s: error: not an ELF object
; BAD-NEXT: short: error: the section table is damaged or cut short
; BAD-NEXT: newer: error: a kernel description has version 2; this library reads 1
; BAD-NEXT: error: not an object for a TeraScale GPU

.kernel "blur \"x\";é"
    .description required_x:8 required_y:4 required_z:1 local_bytes:10 needs:0x45
    .attributes "reqd_work_group_size(8,4,1)"
    .arg "c", "char" size:1
    .arg "v", "float2" size:8 alignment:8
    .arg "in", "image3d_t" kind:image image:3d access:read flags:8 resource:1
    .arg "s", "sampler_t" kind:sampler
    .arg "", "" kind:local
    .sampler 0x12
    .printf "%d\t\\ ; // \n.end"
    CF_END

; This name is also that of a label in the printed text.
.kernel "1"
    NOP
    JUMP @1
    CF_END
