/*!
[config]
name: rounded-divide
clc_version_min: 11
build_options: -cl-fp32-correctly-rounded-divide-sqrt
kernel_name: quotient
dimensions: 1
global_size: 8 0 0
local_size: 8 0 0

[test]
name: exact results
arg_out: 0 buffer uint[8] \
	1042097856 1039058648 1070192380 1065619836 1058134218 1069296015 1059729679 1070324637
arg_in: 1 buffer uint[8] \
	1097844542 1091760338 1113228324 1106981948 1105569531 1119257542 1110302401 1109927712
arg_in: 2 buffer uint[8] \
	1120095420 1117620779 1107989339 1106474817 1112116456 1115181304 1115866174 1104357782
!*/

/* The option makes each quotient the nearest float, so results are compared as bits. */

kernel void quotient(global float *out, global const float *a, global const float *b)
{
	out[get_global_id(0)] = a[get_global_id(0)] / b[get_global_id(0)];
}
