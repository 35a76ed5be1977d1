// Single results that libclc or a quick division gets wrong.
// RUN: amdil-cc %s -o %t.o
// RUN: amdil-cc -cl-fp32-correctly-rounded-divide-sqrt -emit-unit %s -o %t.bc
// RUN: amdil-cc %t.bc -o %t.rounded.o

// RUN: amdil-run %t.o -k saturated -g 2 inout:long:-5,0,7,-9000000000000000000,1,-9000000000000000000 \
// RUN:   | FileCheck %s --check-prefix=SATURATED
// SATURATED: arg0: 7 0 7 -9223372036854775808 1
kernel void saturated(global long *p) {
    p += 3 * get_global_id(0);
    p[0] = mad_sat(p[0], p[1], p[2]);
}

// RUN: amdil-run %t.o -k tiny_gamma -g 6 inout:float:-1e-19,-1e-20,-1e-21,-0x1p-70,-0x1p-71,-1e-30 \
// RUN:   | FileCheck %s --check-prefix=GAMMA
// GAMMA: arg0: 43.749{{[0-9]*}} 46.051{{[0-9]*}} 48.354{{[0-9]*}} 48.520{{[0-9]*}} 49.213{{[0-9]*}} 69.077
kernel void tiny_gamma(global float *p) { p[get_global_id(0)] = lgamma(p[get_global_id(0)]); }

// RUN: amdil-run %t.o -k smallest_normal -x out:float:2 double:0x1.fffffc0000001p-127 \
// RUN:   | FileCheck %s --check-prefix=SMALLEST
// SMALLEST: arg0: {{(0x)?}}00800000 {{(0x)?}}80800000
kernel void smallest_normal(global float *p, double x) {
    p[0] = convert_float_rtp(x);
    p[1] = convert_float_rtn(-x);
}

// A unit remembers that it asked for correct rounding.
// RUN: amdil-run %t.rounded.o -k rounded --rough -g 4 out:uint:4 out:uint:4 \
// RUN:   in:uint:1097844542,1091760338,1113228324,1106981948 \
// RUN:   in:uint:1120095420,1117620779,1107989339,1106474817 in:float:2,3,5,49 \
// RUN:   | FileCheck %s --check-prefix=ROUNDED
// ROUNDED: arg0: 1042097856 1039058648 1070192380 1065619836
// ROUNDED: arg1: 1068827891 1071494103 1074731965 1088421888
kernel void rounded(global float *quotients, global float *roots, global const float *a,
                    global const float *b, global const float *squares) {
    size_t i = get_global_id(0);
    quotients[i] = a[i] / b[i];
    roots[i] = sqrt(squares[i]);
}
