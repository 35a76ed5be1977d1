; A kernel as Catalyst lays it out: ids through cb0, a constant pointer with a buffer of its own,
; a table, and a sampler word in AMD's numbering (2 is "repeat").
; RUN: amdil-cc %s -o %t.o
; RUN: amdil-run %t.o -k gather -g 4 -l 2 --offset 1 out:int:20 in:int:10..29 short2:7,-9 \
; RUN:   image:2x1:r:signed_int32:50,60 | FileCheck %s
; CHECK: arg0: 0 0 0 0 14 2 -9 60 18 3 -9 50 22 5 -9 60 26 7 -9 50{{$}}
il_cs_2_0
dcl_cb cb0[15]
dcl_literal l0, 4, 16, 0.5, 0.25
call 1024;$
endmain
func 1024 ; __OpenCL_gather_kernel
dcl_max_thread_per_group 256
dcl_raw_uav_id(11)
dcl_resource_id(0)_type(2d)_fmtx(unknown)_fmty(unknown)_fmtz(unknown)_fmtw(unknown)
imad r1021.xyz0, vThreadGrpId.xyzz, cb0[1].xyzz, vTidInGrp.xyzz
iadd r1021.xyz0, r1021.xyz0, cb0[6].xyz0
dcl_cb cb1[5]
dcl_cb cb2[5]
dcl_cb cb3[4096]
call 1027
ret
endfunc
;ARGSTART:__OpenCL_gather_kernel
;version:3:1:104
;device:cypress
;uniqueid:1024
;memory:hwlocal:0
;pointer:out:i32:1:1:0:uav:11:16:RW:0:0
;pointer:in:i32:1:1:16:hc:3:16:RO:0:0
;value:pair:i16:2:1:32
;image:picture:2D:RO:0:1:48
;function:1:1027
;sampler:unknown_19:0:1:19
;ARGEND:__OpenCL_gather_kernel
func 1027 ; gather
  mov r1.x___, cb3[r1021.x].x
  mov r1._y__, cb2[r1021.x].x
  ishr r1.__z_, cb1[2].x, l0.y
  itof r2.x___, r1021.x
  mad r2.x0__, r2.x, cb1[4].x, l0.w
  sample_resource(0)_sampler(0)_coordtype(normalized) r3, r2
  mov r1.___w, r3.x
  imad r1010.x___, r1021.x, l0.y, cb1[0].x
  uav_raw_store_id(11) mem0, r1010.x, r1
  ret
endfunc
;#DATASTART:2:80
;#i32:16:1:2
;#v4i8:32:4:3:0:0:0
;#i64:48:3:5:0:7
;#DATAEND:2
end
