/* A range with more groups than one dispatch takes: every work-item function sees the whole. */
#include "harness.h"

enum { PRIME = 20000003, PART = 1 << 24, OFFSET = 1000, VALUES = 8 };

/* Four work-items report. The products would be wrong if they had only 24 bits. */
static const char SOURCE[] =
    "kernel void k(global uint *out, uint4 ids) {"
    "    int4 is = ids == (uint)get_global_id(D);"
    "    if (!any(is)) return;"
    "    out += 8 * (is.y ? 1 : is.z ? 2 : is.w ? 3 : 0);"
    "    atomic_inc(out);"
    "    out[1] = get_work_dim(); out[2] = get_global_offset(D); out[3] = get_global_size(D);"
    "    out[4] = get_local_size(D); out[5] = get_num_groups(D) * 11;"
    "    out[6] = get_group_id(D) * 11; out[7] = get_local_id(D); }";

static void check_range(cl_uint dimension, cl_uint groups, cl_uint local, bool gives_local) {
    char source[sizeof SOURCE + 16];
    sprintf(source, "#define D %u\n%s", dimension, SOURCE);
    cl_kernel kernel = build_kernel(source);
    size_t offset[3] = {0}, global[3] = {1, 1, 1}, group[3] = {1, 1, 1};
    offset[dimension] = OFFSET;
    global[dimension] = (size_t)groups * local;
    group[dimension] = local;
    const cl_uint items[4] = {0, PART * local - 1, PART * local, groups * local - 1};
    cl_uint4 ids;
    for (int i = 0; i < 4; i++)
        ids.s[i] = OFFSET + items[i];
    cl_uint got[4][VALUES] = {0};
    cl_mem out = new_buffer(sizeof got, got);
    SET_ARG(kernel, 0, out);
    SET_ARG(kernel, 1, ids);
    OK(clEnqueueNDRangeKernel(queue, kernel, dimension + 1, offset, global,
                              gives_local ? group : NULL, PLAIN));
    OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof got, got, PLAIN));
    for (int i = 0; i < 4; i++) {
        const cl_uint wanted[VALUES] = {
            1,           dimension + 1,         OFFSET,          groups * local, local,
            groups * 11, items[i] / local * 11, items[i] % local};
        for (int value = 0; value < VALUES; value++)
            EQUAL(got[i][value], wanted[value]);
    }
    OK(clReleaseMemObject(out));
    OK(clReleaseKernel(kernel));
}

void run_tests(void) {
    check_range(0, PRIME, 1, false);
    check_range(2, PART + 1, 3, true);
}
