/* Operations that OpenCL wants exact stay exact when the reciprocals that they start from are not. */

// DEFINE: %{run} = amdil-run %t.o -x -g 512 out:ulong:1536 out:double:1024 out:float:512 \
// DEFINE:   in:ulong:random*1024
// RUN: for cpu in cypress cayman; do \
// RUN:   amdil-cc -mcpu=$cpu %s -o %t.o && %{run} > %t.nearest && %{run} --rough > %t.rough && \
// RUN:   diff <(head -n 2 %t.nearest) <(head -n 2 %t.rough) && \
// RUN:   not cmp -s %t.nearest %t.rough || exit 1; done

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void divide(global ulong *whole, global double *real, global float *approximate,
                   global const ulong *in) {
    uint id = get_global_id(0);
    ulong a = in[id], b = in[id + 512] >> id % 64 | 1;
    whole[3 * id] = a / b;
    whole[3 * id + 1] = (uint)a / (uint)b;
    whole[3 * id + 2] = (ushort)a / (uchar)b;
    real[2 * id] = (double)a / (double)b;
    real[2 * id + 1] = sqrt((double)b);
    approximate[id] = native_recip((float)b);
}
