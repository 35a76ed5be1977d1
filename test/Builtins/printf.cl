// Each flag, length and conversion of OpenCL 1.2's printf, with and without doubles.
// RUN: amdil-cc -w %s -o %t.o && amdil-run %t.o -g 1 in:int:1 > %t.out
// RUN: FileCheck --strict-whitespace --check-prefixes=CHECK,DOUBLE %s < %t.out
// RUN: amdil-cc -w -mcpu=cedar -O0 %s -o %t.o && amdil-run %t.o -g 1 in:int:1 > %t.out
// RUN: FileCheck --strict-whitespace %s < %t.out

kernel void formats(global int *in) {
    int one = *in;
    // CHECK: <|   ab|ab   |ab||%d>
    printf("<%s|%5s|%-5s|%.2s|%.0s|%s>\n", "", "ab", "ab", "abc", "abc", "%d");
    // CHECK-NEXT: <A|  b|c  |%|%d>
    printf("<%c|%3c|%-3c|%%|%%d>\n", 64 + one, 'b', 256 + 'c');
    // CHECK-NEXT: <+1| 1|-0001|1    |001||    -001>
    printf("<%+d|% d|%05d|%-5d|%.3d|%.0d|%8.3i>\n", one, one, -one, one, one, one - 1, -one);
    // CHECK-NEXT: <4294967295|10|010|0xff|0XFF|0>
    printf("<%u|%o|%#o|%#x|%#X|%#x>\n", -one, 8, 8, 255, 255, 0);
    // CHECK-NEXT: <-1|255|-1|65535|-9223372036854775808|ffffffffffffffff>
    printf("<%hhd|%hhu|%hd|%hu|%ld|%lx>\n", 255, -one, 65535, -one, LONG_MIN * one, ULONG_MAX);
    // CHECK-NEXT: <1.500000|2|1.|1.024000e+03|1E+10|1.00000|0x1.8p+0>
    printf("<%f|%.0f|%#.0f|%e|%G|%#g|%a>\n", 1.5f * one, 2.5f, 1.0f, 1024.0f, 1e10f, 1.0f, 1.5f);
    // CHECK-NEXT: <-INF|  inf|-0.000000|-0.0|NAN>
    printf("<%F|%05f|%f|%.1f|%F>\n", -INFINITY, INFINITY, -0.0f, -0.01f, NAN);
    // CHECK-NEXT: <1.00,2.00,3.00,4.00|0xfa,0xfb|-1,2,3>
    printf("<%2.2v4hlf|%#v2hhx|%v3hd>\n", (float4)(1, 2, 3, 4), (uchar2)(0xfa, 0xfb),
           (short3)(-1, 2, 3));
    // CHECK-NEXT: <  1, -2,  3|-1,1099511627776|9,9,9,9,9,9,9,9>
    printf("<%3v3hld|%v2ld|%v8hhu>\n", (int3)(1, -2, 3), (long2)(-1, 1L << 40), (uchar8)9);
    // CHECK-NEXT: <1|0x{{[0-9a-f]+}}>
    printf("");
    printf("<%d|%p>\n", one, in, "an excess operand");
#ifdef cl_khr_fp64
    // DOUBLE-NEXT: <0.500000,-3.000000|0.10000000000000001>
    printf("<%v2lf|%.17g>\n", (double2)(0.5, -3), 0.1);
#endif
}
