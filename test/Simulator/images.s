; Addressing, filtering and formats. Each kernel reads at the coordinates that it is given.

; RUN: amdil-run %s -k texels out:float:4 float4:1.5,0.5 image:2x2:r:float:1,2,4,8 sampler:none 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TEXELS-1
; TEXELS-1: arg0: 2 0 0 1
; RUN: amdil-run %s -k texels out:float:4 float4:9,-3 image:2x2:r:float:1,2,4,8 sampler:clamp-to-edge 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TEXELS-2
; TEXELS-2: arg0: 2 0 0 1
; RUN: amdil-run %s -k texels out:float:4 float4:2,0 image:2x2:r:float:1,2,4,8 sampler:clamp 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TEXELS-3
; TEXELS-3: arg0: 0 0 0 1
; RUN: amdil-run %s -k texels out:float:4 float4:2,0 image:2x1:ra:float:1..4 sampler:clamp 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TEXELS-4
; TEXELS-4: arg0: 0 0 0 0
; RUN: amdil-run %s -k texels out:float:4 float4:1,1 image:2x2:r:float:1,2,4,8 sampler:linear 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TEXELS-5
; TEXELS-5: arg0: 3.75 0 0 1
; RUN: amdil-run %s -k texels out:float:4 float4:0.25,0.5 image:2x2:r:float:1,2,4,8 sampler:linear,clamp 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TEXELS-6
; TEXELS-6: arg0: 0.75 0 0 1
; RUN: amdil-run %s -k texels out:float:4 float4:1,1,1 image:2x2x2:r:float:1..8 sampler:linear 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TEXELS-7
; TEXELS-7: arg0: 4.5 0 0 1
; RUN: amdil-run %s -k texels out:float:4 float4:1,1,1 image2d_array:2x2x2:r:float:1..8 sampler:linear 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TEXELS-8
; TEXELS-8: arg0: 6.5 0 0 1
; RUN: amdil-run %s -k texels out:float:4 float4:0,9,1 image1d_array:2x2:r:float:1..4 sampler:none 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TEXELS-9
; TEXELS-9: arg0: 3 0 0 1
; RUN: not amdil-run %s -k texels out:float:4 float4:0,0,2 image1d_array:2x2:r:float:1..4 sampler:none 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TEXELS-10
; TEXELS-10: error: layer:
; RUN: not amdil-run %s -k texels out:float:4 float4:0,0 image:2x2:r:float:1,2,4,8 sampler:repeat 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TEXELS-11
; TEXELS-11: error: coordinate-type:
; RUN: not amdil-run %s -k texels out:float:4 float4:0,0 image:2x2:r:float:1,2,4,8 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TEXELS-12
; TEXELS-12: error: unbound: there is no sampler 0
; RUN: not amdil-run %s -k texels out:float:4 float4:0,0 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TEXELS-13
; TEXELS-13: error: unbound: fetch resource 18
	.kernel texels
	.gprs 4
texels:
	ALU @index, KC0[CB0:0-32]
	TEX @fetch
	MEM_RAT_CACHELESS STORE_RAW T3, T2.X
	CF_END
ALU clause index:
	LSHR * T2.X, KC0[2].Y, 2
	MOV T3.X, KC0[3].Y
	MOV T3.Y, KC0[3].Z
	MOV * T3.Z, KC0[3].W
	MOV * T3.W, 0
Fetch clause fetch:
	TEX_SAMPLE_LZ T3.XYZW, T3.XYZW RID:18 SID:0 CT:UUUU

; RUN: amdil-run %s -k fractions out:float:4 float4:-0.25,1.75 image:2x2:r:float:1,2,4,8 sampler:repeat 2>&1 \
; RUN:   | FileCheck %s --check-prefix=FRACTIONS-1
; FRACTIONS-1: arg0: 8 0 0 1
; RUN: amdil-run %s -k fractions out:float:4 float4:-0.25,1.25 image:2x2:r:float:1,2,4,8 sampler:mirrored-repeat 2>&1 \
; RUN:   | FileCheck %s --check-prefix=FRACTIONS-2
; FRACTIONS-2: arg0: 4 0 0 1
; RUN: amdil-run %s -k fractions out:float:4 float4:0,0.25 image:2x2:r:float:1,2,4,8 sampler:repeat,linear 2>&1 \
; RUN:   | FileCheck %s --check-prefix=FRACTIONS-3
; FRACTIONS-3: arg0: 1.5 0 0 1
	.kernel fractions
	.gprs 4
fractions:
	ALU @index, KC0[CB0:0-32]
	TEX @fetch
	MEM_RAT_CACHELESS STORE_RAW T3, T2.X
	CF_END
ALU clause index:
	LSHR * T2.X, KC0[2].Y, 2
	MOV T3.X, KC0[3].Y
	MOV T3.Y, KC0[3].Z
	MOV * T3.Z, KC0[3].W
	MOV * T3.W, 0
Fetch clause fetch:
	TEX_SAMPLE_LZ T3.XYZW, T3.XYZW RID:18 SID:0 CT:NNNN

; RUN: amdil-run %s -k load out:float:4 int4:0 image:1:bgra:unorm_int8:0,51,255,102 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LOAD-1
; LOAD-1: arg0: 1 0.2 0 0.4
; RUN: amdil-run %s -k load out:float:4 int4:0 image:1:argb:snorm_int8:-128,127,0,-127 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LOAD-2
; LOAD-2: arg0: 1 0 -1 -1
; RUN: amdil-run %s -k load out:float:4 int4:0 image:1:rgb:unorm_short_565:0x07e0 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LOAD-3
; LOAD-3: arg0: 0 1 0 1
; RUN: amdil-run %s -k load out:float:4 int4:0 image:1:luminance:half_float:0.25 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LOAD-4
; LOAD-4: arg0: 0.25 0.25 0.25 1
; RUN: amdil-run %s -k load out:int:4 int4:0 image:1:rg:signed_int16:-5,6 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LOAD-5
; LOAD-5: arg0: -5 6 0 1
; RUN: not amdil-run %s -k load out:float:4 int4:2,0 image:2x2:r:float:1,2,4,8 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LOAD-6
; LOAD-6: error: image-bounds: texel (2, 0, 0) is outside 2x2x1
	.kernel load
	.gprs 4
load:
	ALU @index, KC0[CB0:0-32]
	TEX @fetch
	MEM_RAT_CACHELESS STORE_RAW T3, T2.X
	CF_END
ALU clause index:
	LSHR * T2.X, KC0[2].Y, 2
	MOV T3.X, KC0[3].Y
	MOV T3.Y, KC0[3].Z
	MOV * T3.Z, KC0[3].W
	MOV * T3.W, 0
Fetch clause fetch:
	TEX_LD T3.XYZW, T3.XYZW RID:18

; RUN: amdil-run %s -k store int4:0 float4:-1,0.5,2,nan image:1:rgba:unorm_int8 2>&1 \
; RUN:   | FileCheck %s --check-prefix=STORE-1
; STORE-1: arg2: 0 128 255 0
; RUN: amdil-run %s -k store int4:0 int4:-200,200,5,-5 image:1:rgba:signed_int8 2>&1 \
; RUN:   | FileCheck %s --check-prefix=STORE-2
; STORE-2: arg2: -128 127 5 -5
; RUN: amdil-run %s -k store -x int4:0 float4:1,65520,1e-7,0.3 image:1:rgba:half_float 2>&1 \
; RUN:   | FileCheck %s --check-prefix=STORE-3
; STORE-3: arg2: 0x3c00 0x7c00 0x0002 0x34cd
; RUN: not amdil-run %s -k store int4:1 int4:0 image:1 2>&1 | FileCheck %s --check-prefix=STORE-4
; STORE-4: error: image-bounds:
; RUN: not amdil-run %s -k store int4:0,1 int4:0 image:1 2>&1 | FileCheck %s --check-prefix=STORE-5
; STORE-5: error: unused-channel:
	.kernel store
	.gprs 4
store:
	ALU @data, KC0[CB0:0-32]
	MEM_RAT STORE_TYPED RAT(1) T3, T2
	CF_END
ALU clause data:
	MOV T2.X, KC0[2].Y
	MOV T2.Y, 0
	MOV T2.Z, 0
	MOV * T2.W, KC0[2].Z
	MOV T3.X, KC0[3].Y
	MOV T3.Y, KC0[3].Z
	MOV * T3.Z, KC0[3].W
	MOV * T3.W, KC0[4].X

; Four items in a row are a quad: top left, top right, bottom left, bottom right.
; RUN: amdil-run %s --shader -k gradients --gpr 0=float:1*4,3*4,10*4,99*4 \
; RUN:   | FileCheck %s --check-prefix=GRADIENTS
; GRADIENTS: item 0 pixel 0: 2 9 _ _
; GRADIENTS: item 3 pixel 0: 2 9 _ _
	.kernel gradients
gradients:
	TEX @fetch
	EXPORT_DONE T1.XY__
	CF_END
Fetch clause fetch:
	GET_GRADIENTS_H T1.X, T0.XYZW
	GET_GRADIENTS_V T1._X, T0.XYZW
