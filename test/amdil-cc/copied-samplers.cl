// A copy of a constant sampler, of any scope, gives the same code as its value does.
// RUN: amdil-cc -S %s -DSAMPLER=MODE -o %t.s
// RUN: for name in in_program only_const '(in_program)' in_kernel; do \
// RUN:   amdil-cc -S %s -DSAMPLER=$name -o - | diff %t.s - || exit 1; done

#define MODE (CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR)

constant sampler_t in_program = MODE;
const sampler_t only_const = MODE;

kernel void k(read_only image2d_t image, global float4 *p) {
    constant sampler_t in_kernel = MODE;
    const sampler_t copy = SAMPLER;
    *p = read_imagef(image, copy, p->xy);
}
