/*!
[config]
kernel_name: position
arg_out: 0 buffer uint[5760] host

[test]
name: one dimension
global_size: 160
local_size: 80

[test]
name: two dimensions
dimensions: 2
global_size: 10 14
local_size: 5 7
global_offset: 3 1000

[test]
name: three dimensions
dimensions: 3
global_size: 6 4 6
local_size: 3 2 3
global_offset: 7 8 9
!*/

/* Every work-item function, with constant and per-lane dimensions, including those out of range. */

#define ALL(d)                                                                                 \
    (*out++ = get_global_id(d), *out++ = get_local_id(d), *out++ = get_group_id(d),            \
     *out++ = get_global_size(d), *out++ = get_local_size(d), *out++ = get_num_groups(d),      \
     *out++ = get_global_offset(d))
#define INDEX(d) (get_global_id(d) - get_global_offset(d))

kernel void position(global uint *out) {
    uint id = (INDEX(2) * get_global_size(1) + INDEX(1)) * get_global_size(0) + INDEX(0);
    out += id * 36;
    *out++ = get_work_dim();
    ALL(0), ALL(1), ALL(2), ALL(3), ALL(id % 5);
}
