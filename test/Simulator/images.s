; Addressing, filtering and formats. Each kernel reads at the coordinates that it is given.
; RUN: %python %S/Inputs/try.py %s

; TRY: out:float:4 float4:1.5,0.5 image:2x2:r:float:1,2,4,8 sampler:none => arg0: 2 0 0 1
; TRY: out:float:4 float4:9,-3 image:2x2:r:float:1,2,4,8 sampler:clamp-to-edge => arg0: 2 0 0 1
; TRY: out:float:4 float4:2,0 image:2x2:r:float:1,2,4,8 sampler:clamp => arg0: 0 0 0 1
; TRY: out:float:4 float4:2,0 image:2x1:ra:float:1..4 sampler:clamp => arg0: 0 0 0 0
; TRY: out:float:4 float4:1,1 image:2x2:r:float:1,2,4,8 sampler:linear => arg0: 3.75 0 0 1
; TRY: out:float:4 float4:0.25,0.5 image:2x2:r:float:1,2,4,8 sampler:linear,clamp
;   => arg0: 0.75 0 0 1
; TRY: out:float:4 float4:1,1,1 image:2x2x2:r:float:1..8 sampler:linear => arg0: 4.5 0 0 1
; TRY: out:float:4 float4:1,1,1 image2d_array:2x2x2:r:float:1..8 sampler:linear => arg0: 6.5 0 0 1
; TRY: out:float:4 float4:0,9,1 image1d_array:2x2:r:float:1..4 sampler:none => arg0: 3 0 0 1
; TRY: out:float:4 float4:0,0,2 image1d_array:2x2:r:float:1..4 sampler:none => error: layer: ...
; TRY: out:float:4 float4:0,0 image:2x2:r:float:1,2,4,8 sampler:repeat
;   => error: coordinate-type: ...
; TRY: out:float:4 float4:0,0 image:2x2:r:float:1,2,4,8 => error: unbound: there is no sampler 0...
; TRY: out:float:4 float4:0,0 => error: unbound: fetch resource 18...
.kernel texels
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

; TRY: out:float:4 float4:-0.25,1.75 image:2x2:r:float:1,2,4,8 sampler:repeat => arg0: 8 0 0 1
; TRY: out:float:4 float4:-0.25,1.25 image:2x2:r:float:1,2,4,8 sampler:mirrored-repeat
;   => arg0: 4 0 0 1
; TRY: out:float:4 float4:0,0.25 image:2x2:r:float:1,2,4,8 sampler:repeat,linear => arg0: 1.5 0 0 1
.kernel fractions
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

; TRY: out:float:4 int4:0 image:1:bgra:unorm_int8:0,51,255,102 => arg0: 1 0.2 0 0.4
; TRY: out:float:4 int4:0 image:1:argb:snorm_int8:-128,127,0,-127 => arg0: 1 0 -1 -1
; TRY: out:float:4 int4:0 image:1:rgb:unorm_short_565:0x07e0 => arg0: 0 1 0 1
; TRY: out:float:4 int4:0 image:1:luminance:half_float:0.25 => arg0: 0.25 0.25 0.25 1
; TRY: out:int:4 int4:0 image:1:rg:signed_int16:-5,6 => arg0: -5 6 0 1
; TRY: out:float:4 int4:2,0 image:2x2:r:float:1,2,4,8
;   => error: image-bounds: texel (2, 0, 0) is outside 2x2x1...
.kernel load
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

; TRY: int4:0 float4:-1,0.5,2,nan image:1:rgba:unorm_int8 => arg2: 0 128 255 0
; TRY: int4:0 int4:-200,200,5,-5 image:1:rgba:signed_int8 => arg2: -128 127 5 -5
; TRY: -x int4:0 float4:1,65520,1e-7,0.3 image:1:rgba:half_float
;   => arg2: 0x3c00 0x7c00 0x0002 0x34cd
; TRY: int4:1 int4:0 image:1 => error: image-bounds: ...
; TRY: int4:0,1 int4:0 image:1 => error: unused-channel: ...
.kernel store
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
; TRY: --shader --gpr 0=float:1*4,3*4,10*4,99*4 => item 0 pixel 0: 2 9 _ _ | item 3 pixel 0: 2 9 _ _
.kernel gradients
    TEX @fetch
    EXPORT_DONE T1.XY__
    CF_END
  Fetch clause fetch:
    GET_GRADIENTS_H T1.X, T0.XYZW
    GET_GRADIENTS_V T1._X, T0.XYZW

; The pool is bound with one channel, so a typed store to it writes one dword.
; TRY: inout:int:7,7,7,7 => arg0: 0 7 7 7
.kernel store_to_pool
    ALU @index, KC0[CB0:0-32]
    MEM_RAT STORE_TYPED T0, T2, 1
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2

; A comparison has its reference in w and a layer in z. With a level, they are in z and y.
; TRY: out:float:4 float4:0,0,1,2 image1d_array:1x3:r:float:1,3,0 sampler:none => arg0: 1 1 1 3
; TRY: out:float:4 float4:0,2,1,4 image1d_array:1x3:r:float:1,3,0 sampler:none => arg0: 0 0 1 3
; TRY: out:float:4 float4:0,1,2,9 image1d_array:1x3:r:float:1,3,0 sampler:none => arg0: 0 1 1 3
.kernel compare_and_size
    ALU @index, KC0[CB0:0-32]
    TEX @fetch
    ALU @convert
    MEM_RAT_CACHELESS STORE_RAW T1, T2.X, 1
  ALU clause index:
    LSHR * T2.X, KC0[2].Y, 2
    MOV T3.X, KC0[3].Y
    MOV T3.Y, KC0[3].Z
    MOV * T3.Z, KC0[3].W
    MOV * T3.W, KC0[4].X
  Fetch clause fetch:
    TEX_SAMPLE_C_LZ T1.X, T3.XYZW RID:18 SID:0 CT:UUUU
    TEX_SAMPLE_C_L T1._X, T3.XYZW RID:18 SID:0 CT:UUUU
    TEX_GET_TEXTURE_RESINFO T1.__XY, T3.0000 RID:18
  ALU clause convert:
    INT_TO_FLT * T1.Z, T1.Z
    INT_TO_FLT * T1.W, T1.W
