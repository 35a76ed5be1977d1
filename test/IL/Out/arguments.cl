// Arguments, the grid and image parameters, in Catalyst's constant buffers.
// RUN: amdil-cc -mattr=+il %s -o - | FileCheck %s

// CHECK-LABEL: func {{.*}} ; values
// CHECK-DAG: cb1[0].x
// CHECK-DAG: cb1[1].x
// CHECK-DAG: cb1[2].x
// CHECK-DAG: cb1[4].y
kernel void values(global int *out, char a, char b, int8 v) { *out = a * b + v.s5; }

// CHECK-LABEL: func {{.*}} ; grid
// CHECK-DAG: r1022.y
// CHECK-DAG: r1023.z
// CHECK-DAG: cb0[0].x
// CHECK-DAG: cb0[1].y
// CHECK-DAG: cb0[2].z
// CHECK-DAG: cb0[0].w
// CHECK-DAG: cb0[9].y
kernel void grid(global uint8 *out) {
    *out = (uint8)(get_local_id(1), get_group_id(2), get_global_size(0), get_local_size(1),
                   get_num_groups(2), get_work_dim(), get_global_offset(1), 0);
}

// CHECK-LABEL: func {{.*}} ; parameters
// CHECK: mov {{.*}}, cb1[3].x
// CHECK: mov {{.*}}, cb1[3].y
// CHECK: mov {{.*}}, cb1[3].z
// CHECK: mov {{.*}}, cb1[3].w
// CHECK: mov {{.*}}, cb1[4].w
// CHECK: mov {{.*}}, cb1[1].y
kernel void parameters(volatile global int *out, write_only image1d_array_t a,
                       read_only image3d_t b) {
    *out = get_image_width(b);
    *out = get_image_height(b);
    *out = get_image_depth(b);
    *out = get_image_channel_data_type(b);
    *out = get_image_channel_order(b);
    *out = get_image_array_size(a);
}

// A struct that is indexed at run time is read in place.
// CHECK-LABEL: func {{.*}} ; indexed
// CHECK: ushr r1010._y__, r1010.x, l0.y
// CHECK: cb1[r1010.y]
typedef struct {
    int items[40];
} List;
kernel void indexed(global int *out, List list, int i) { *out = list.items[i]; }
