/* A context's state on its device, and the few things that differ between the two kinds. */
#ifndef AMDIL_DRIVER_GPU_H
#define AMDIL_DRIVER_GPU_H

#include "Launch/stream.h"
#include "OpenCL/device.h"
#include "OpenCL/object.h"

#include <pthread.h>
#include <sys/queue.h>

enum { MAX_BATCH_BLOCKS = 512, MAX_BATCH_PARTS = 32, STAGING_BYTES = 4 << 20 };

/* What Linux calls a buffer object. It does not exist while its size is 0. */
typedef struct {
    uint32_t size;
    uint32_t handle; /* On a card. */
    void *data;      /* On a card, only the staging block is mapped. */
    uint64_t batch;  /* The last one that listed it, */
    uint32_t index;  /* and where. */
} Block;

/* It is tracked in rows: an image's own, or pieces of 256 bytes. */
struct DeviceMemory {
    Gpu *gpu;
    char *data;
    size_t bytes, padding;
    uint32_t row_count, rows_per_slice, row_bytes, card_pitch;
    size_t row_pitch, slice_pitch;
    uint8_t *rows; /* A RowState each. Null if the device uses the host's bytes themselves. */
    bool is_pooled;
    Block own;
    Block *block; /* Null while it has no place on the device. */
    uint32_t offset;
    uint64_t batch; /* The last one that wrote it on the device. */
    TAILQ_ENTRY(DeviceMemory) link;
};

typedef TAILQ_HEAD(, DeviceMemory) MemoryList;

/* How fast a kernel last ran on a card. */
typedef struct {
    uint32_t arguments;           /* A checksum of what may change a group's time. */
    uint64_t groups, nanoseconds; /* Of the last part; zeros before the first. */
    uint64_t budget;              /* The most groups for the next. */
} Pace;

struct DeviceCode {
    Gpu *gpu;
    const AmdilCode *code;
    DeviceMemory *text;
    bool upstream, has_warned;
    Pace pace;
};

/* One dispatch: a launch, or a box of its work-groups. */
typedef struct {
    const DeviceLaunch *launch;
    DeviceOutcome *outcome;
    DeviceMemory *printed; /* Its printf buffer, or null. */
    uint64_t groups;
    uint32_t entry_offset;
    uint32_t arguments; /* As in Pace. */
    uint64_t *stamps;   /* The card's clock before it and after it, in the staging block. */
} Part;

/* The submission that is being written. */
typedef struct {
    uint64_t number; /* From 1. */
    Stream stream;
    Block *blocks[MAX_BATCH_BLOCKS];
    Part parts[MAX_BATCH_PARTS];
    uint32_t block_count, part_count;
    uint32_t staged_bytes;
    uint64_t listed_bytes; /* Without the pool. */
    uint64_t expected_ns;
} Batch;

/* What a failed submission has cost: the memory that it was to write, or all of it. */
typedef enum { LOST_NOTHING, LOST_BATCH, LOST_ALL } Loss;

/* What fails leaves its reason in the Gpu's message. */
typedef struct {
    cl_int (*open)(Gpu *gpu);
    void (*close)(Gpu *gpu);
    cl_int (*create)(Gpu *gpu, Block *block, uint32_t size);
    void (*destroy)(Gpu *gpu, Block *block);
    cl_int (*read_settings)(Gpu *gpu);      /* Before each launch; may be null. */
    cl_int (*submit)(Gpu *gpu, Loss *loss); /* Returns once the batch has run. */
} Backend;

extern const Backend radeon_backend, simulated_backend;

struct Gpu {
    const DeviceLimits *limits;
    const Backend *backend;
    struct Simulation *simulation;
    uint32_t resets; /* The card's count of them, when it was last read. */

    /* The first is held through a command. The second, which is recursive, guards the lists and
     * their memories, so that a program can release one while a kernel runs. */
    pthread_mutex_t command_lock, memory_lock;
    MemoryList pooled, apart; /* Those that have a place; the first by offset. */
    Block pool, staging, results, scratch;
    DeviceMessage message;
    Batch batch;
};

/* ---- gpu.c ---- */

/* An unset or empty variable leaves `number` as it is. */
cl_int read_variable(const char *name, uint64_t largest, uint64_t *number, DeviceMessage *reason);
/* Replaces the block, after submitting the batch, which may name it. */
cl_int resize_block(Gpu *gpu, Block *block, uint32_t size);
void destroy_block(Gpu *gpu, Block *block);

/* ---- batch.c ---- */

/* Makes room for a copy or a dispatch that stages this much. It may submit the batch, so regions
 * are taken afterwards. */
cl_int make_room(Gpu *gpu, uint32_t staged_bytes);
Region list_block(Gpu *gpu, Block *block, uint32_t offset, uint32_t size);
/* Bytes that the host and the card both reach, until room is made after the batch has run. */
void *stage(Gpu *gpu, uint32_t size, Region *region);
/* Runs the batch, and fills in the outcomes of its parts. */
cl_int submit_batch(Gpu *gpu);

/* ---- memory.c and pool.c: all but the first two need the memory lock ---- */

DeviceMemory *new_text_memory(Gpu *gpu, const AmdilCode *code);
void lose_memory(Gpu *gpu, Loss loss);
/* Brings the device's copy of these bytes up to date. */
cl_int hand_to_device(DeviceMemory *memory, size_t offset, size_t bytes);
/* Says that the batch may write them. */
void note_write(DeviceMemory *memory, size_t offset, size_t bytes);
/* Takes back what only the device has, and gives up the place. */
cl_int evict(DeviceMemory *memory);
/* Gives each a place at the same time. Entries may be null, or repeat. */
cl_int place_memories(Gpu *gpu, DeviceMemory *const *memories, size_t count);

/* ---- pace.c ---- */

uint32_t sum_arguments(const DeviceLaunch *launch);
/* How many groups the launch's next part may have, and how long the part may take. */
uint64_t group_budget(const Part *part);
uint64_t expected_time(const Part *part);
void note_pace(const Part *part, uint64_t nanoseconds);

/* ---- radeon.c ---- */

uint64_t card_nanoseconds(const DeviceLimits *card, uint64_t ticks);

#endif
