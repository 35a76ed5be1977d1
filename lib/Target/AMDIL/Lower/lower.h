/* What the steps of amdil-lower share: a list of the function's accesses to memory. */
#ifndef AMDIL_LOWER_LOWER_H
#define AMDIL_LOWER_LOWER_H

#include "Target/AMDIL/Lower/sums.h"
#include "Target/AMDIL/MIR/pseudos.h"

/* base + offset, which wraps. The base is the immediate 0 when all is constant. */
typedef struct {
    Operand base;
    uint32_t offset;
} Address;

/* The end of a block before a loop, where reads that miss the loop's own writes wait for others.
 * These are masks of alias classes. */
typedef struct {
    uint32_t read, waits_for, dirty;
    bool leads_into_loop;
} LoopEntry;

/* A load, store, atomic, fence or barrier. A fence counts as reading and writing. */
typedef struct Access {
    Node *node;  /* Its pseudo. */
    Node *place; /* What its instructions go before. */
    AddressSpace space;
    Origin origin;
    Address address;
    uint32_t bytes, align;
    bool reads, writes, is_volatile, is_as_given;
    uint32_t stream; /* Its MEMORY_STREAM flag, if it has one. */
    bool has_result; /* Of an atomic: it returns the old value. */
    Operand data[4]; /* What it stores, or has loaded. */

    /* From merging. A load that was merged takes its part of the other's data. */
    struct Access *merged_into;
    const Node *lowest;  /* The pseudo that has the first byte. */
    bool is_span;        /* It is of narrow loads, and need not be aligned. */
    uint32_t own_offset; /* Of the pseudo's first byte. */

    struct Region *region; /* Of private memory. */

    /* Of a read of the pool: no write before it can meet it, or none since a loop's entry. */
    bool is_always_clear;
    LoopEntry *clear_since;

    /* From ordering. These are masks of alias classes. */
    uint32_t classes;
    uint32_t waits_for;
    bool is_acknowledged;
    bool is_uncached;  /* Of a read: it goes past the fetch cache. */
    bool is_cacheless; /* Of a write to the pool: it goes past the RAT cache. */

    bool is_for_quad;  /* Of a store: see quads.h. */
    const Node *write; /* What such a store became. */
} Access;

typedef struct {
    Graph graph;
    VECTOR(Access *) accesses; /* In order. */
    uint32_t *first_access;    /* By rank, and one more for the end. */
    LoopEntry *loop_entries;   /* By rank. */
    uint32_t first_hazard;     /* No write, fence or signal comes before a block of lower rank. */
    Sums sums;
    Operand return_slot;  /* Of this lane, for the results of atomics. */
    Node *lone_local;     /* The block's last LDS instruction, if it could take a second dword. */
    Address lone_address; /* Where that writes, if it does. */
} Lowering;

/* Alias classes. Arguments without `restrict` share the first. */
enum {
    GLOBAL_CLASS_COUNT = 10,
    SCRATCH_CLASS_COUNT = 3,
    CLASS_ATOMIC_RESULTS = 1 << (GLOBAL_CLASS_COUNT + SCRATCH_CLASS_COUNT),
    CLASS_IMAGES = CLASS_ATOMIC_RESULTS << 1,
};

static inline bool is_fence(const Access *access) {
    return access->node->instr.op == OP_FENCE || access->node->instr.op == OP_BARRIER;
}

/* Of a load and a store, until their loop ends. */
static inline bool are_tested_apart(const Access *a, const Access *b) {
    return a->stream && b->stream && a->stream != b->stream && a->writes != b->writes &&
           a->node->rank == b->node->rank;
}

/* Whether it can bring word of what other work-items have written. */
static inline bool takes_signal(const Access *access) {
    return access->has_result || (access->is_volatile && access->reads);
}

/* Whether the instruction should extend the sign. One that has grown is taken apart later. */
static inline bool loads_signed(const Access *access) {
    const Instr *pseudo = &access->node->instr;
    return access->bytes == pseudo->memory.bytes && (pseudo->memory.flags & MEMORY_SIGNED);
}

/* address.c. The first two put new instructions beside those that they are derived from. */
Address split_address(Graph *graph, Operand address);
/* address / 2^shift, for an address that is valid and so below 2^31. */
Address scale_address(Graph *graph, Operand address, uint32_t shift);
Operand emit_address(Graph *graph, Address address);
bool are_disjoint_accesses(const Access *a, const Access *b);
/* The narrow value that lies `bit` bits up in a dword. */
Operand emit_extract(Graph *graph, Operand dword, Operand bit, uint32_t bytes, bool is_signed);
Operand emit_insert(Graph *graph, Operand dword, Operand bit, uint32_t bytes, Operand value);
/* Where the addressed byte lies in its dword. */
Operand emit_bit_offset(Graph *graph, Operand address);
/* The one of `dwords` that the low bits of a byte address name. */
Operand emit_pick(Graph *graph, const Operand *dwords, uint32_t count, Operand address);

/* merge.c: joins neighbouring accesses of a block, and sinks stores below loads that miss them. */
void merge_accesses(Lowering *lowering, Access **first, Access **end);

/* trips.c. The second needs the alias classes, and sets is_always_clear and clear_since. */
bool misses_in_same_trip(Lowering *lowering, const Access *read, const Access *write);
void tell_trips_apart(Lowering *lowering);

/* order.c: decides the waits and acknowledgements, and which caches each access uses. */
void order_accesses(Lowering *lowering);
void emit_wait(Graph *graph, uint32_t classes);

/* private.c. The objects are found before simplification turns them into numbers. */
typedef struct PrivateMemory PrivateMemory;
PrivateMemory *find_private_objects(Graph *graph);
void place_private_objects(Lowering *lowering, PrivateMemory *memory);

/* These emit the instructions of one access at the cursor, and leave what it loads in its data. */
void lower_private_access(Graph *graph, Access *access);
void lower_local_access(Lowering *lowering, Access *access);
void lower_fetch(Graph *graph, Access *access, uint32_t lowest_offset);
void lower_global_write(Lowering *lowering, Access *access);

/* scatter.c. It needs the accesses to have been ordered. */
bool uses_scatter_buffer(const Graph *graph, const Access *access);
void lower_scattered_access(Graph *graph, Access *access);

/* spans.c. Joining needs the alias classes. */
void join_spans(Lowering *lowering);
void lower_span(Graph *graph, Access *span);

/* assume.c. It needs the other wishes to have been made. */
void wish_for_preamble(Lowering *lowering);

/* image.c */
void lower_image_access(Graph *graph, Node *node);

#endif
