/* For each kernel, release 0.2.0 emitted a form that AMD's manuals rule out. */

kernel void paired_read(global int4 *o, int n) {
    local int4 a[4];
    int l = get_local_id(0);
    a[l] = o[l];
    barrier(CLK_LOCAL_MEM_FENCE);
    o[l] = a[l ^ n];
}

kernel void narrow_stores(global uchar *bytes, global ushort *shorts) {
    size_t i = get_global_id(0);
    bytes[i] = 255 + i;
    shorts[i] = 65535 + i;
}

double __amdil_sqrt_64(double);
kernel void root(global double *p) { *p = __amdil_sqrt_64(*p); }

kernel void relative_write(global int *o) {
    int a[12];
    for (int j = 0; j < 12; j++)
        a[j] = o[j];
    a[o[12]] = o[13];
    o[0] = a[0];
}

kernel void relative_read(global int *o) {
    int a[12];
    for (int j = 0; j < 12; j++)
        a[j] = o[j];
    int *p = a + o[12];
    a[3] = *p + 1;
    o[0] = *p;
}

kernel void both_paths(global int *p, global int *q) {
    atomic_add(p, 5);
    *q = 10;
    atomic_add(p, 1);
}

kernel void both_reads(global int *p, int n) {
    size_t l = get_local_id(0);
    p[l] += 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    p[l + 2] = p[l ^ n];
}

constant int table[4] = {11, 22, 33, 44};
kernel void before_table(global int *o, int i) { *o = table[i + 1]; }

kernel void too_large(global int *o, float x) { *o = (int)x; }
