/*!
[config]
global_size: 160
local_size: 80
arg_out: 0 buffer uint[160] host
arg_in: 1 buffer uint[320] random

[test]
kernel_name: first_entries

[test]
kernel_name: zeroed_pointers

[test]
kernel_name: search_tree

[test]
kernel_name: step_below
!*/

/* Null differs from every object in every address space, and zeroed memory holds it. A pointer just
 * below the first object of a space is less than that object's. */

#define ID get_global_id(0)

constant uint table[] = {3, 5, 7};

kernel void first_entries(global uint *out, global const uint *in) {
    local uint shared[2];
    uint own[2], changes = 0;
    constant uint *last_constant = 0;
    local uint *last_local = 0;
    uint *last_private = 0;
    for (uint i = 0; i <= ID % 5; i++) {
        uint index = in[ID + i] % 2;
        changes = changes * 8 + (table + index != last_constant) +
                  2 * (shared + index != last_local) + 4 * (own + index != last_private);
        last_constant = table + index;
        last_local = shared + index;
        last_private = own + index;
    }
    out[ID] = changes;
}

typedef struct Node {
    struct Node *smaller, *larger;
    local uint *shared;
    constant uint *entry;
    short key;
} Node;

kernel void zeroed_pointers(global uint *out, global const uint *in) {
    local uint shared[2];
    Node nodes[3] = {0};
    nodes[in[ID] % 3] = (Node){nodes, 0, shared, table};
    Node *node = &nodes[ID % 3];
    out[ID] = !node->smaller + 2 * !node->larger + 4 * !node->shared + 8 * !node->entry;
}

kernel void search_tree(global uint *out, global const uint *in) {
    Node pool[6], *root = 0;
    for (int i = 0; i < 6; i++) {
        Node **link = &root;
        short key = in[ID + i];
        while (*link)
            link = key < (*link)->key ? &(*link)->smaller : &(*link)->larger;
        pool[i] = (Node){.key = key};
        *link = &pool[i];
    }
    for (Node *node = root; node; node = node->key & 1 ? node->smaller : node->larger)
        out[ID] = out[ID] * 8 + (node - pool);
}

kernel void step_below(global uint *out, global const uint *in) {
    local uint shared[80];
    uint own[4] = {in[ID], 1, 2, ID}, sum = 0;
    shared[get_local_id(0)] = in[ID];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (constant uint *p = table + ID % 3; p >= table; p--)
        sum = sum * 3 + *p;
    for (local uint *p = shared + ID % 80; p >= shared; p -= 7)
        sum = sum * 3 + *p;
    for (uint *p = own + ID % 4; p >= own; p--)
        sum = sum * 3 + *p;
    out[ID] = sum;
}
