/* The work-item functions of OpenCL C 3.0, from those that the target knows. */
#include "builtin.h"

/* A mangled name would ask the library for them. */
#define QUERY(name) __attribute__((const)) size_t name(uint) __asm__("get_" #name)
QUERY(global_id);
QUERY(global_offset);
QUERY(global_size);
QUERY(local_id);
QUERY(local_size);

/* All work-groups of a launch have one size. */
BUILTIN size_t get_enqueued_local_size(uint dimension) { return local_size(dimension); }

BUILTIN size_t get_local_linear_id(void) {
    return (local_id(2) * local_size(1) + local_id(1)) * local_size(0) + local_id(0);
}

static size_t position(uint dimension) { return global_id(dimension) - global_offset(dimension); }

BUILTIN size_t get_global_linear_id(void) {
    return (position(2) * global_size(1) + position(1)) * global_size(0) + position(0);
}
