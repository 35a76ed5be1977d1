/* Runs a kernel that was compiled for the host: a group at a time, each work-item on its own stack
 * until its next barrier. */
#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

#define EXPORTED __attribute__((visibility("default")))

enum { MAX_ARGUMENTS = 16, MAX_GROUP_SIZE = 256, STACK_BYTES = 1 << 20 };

typedef int64_t Word;
typedef void Kernel(Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word,
                    Word, Word, Word);

/* host_builtins.cl declares the same. */
typedef struct {
    uint32_t work_dim, global_size[3], local_size[3], global_offset[3], group_id[3], local_id[3];
} Position;

typedef struct {
    ucontext_t context;
    bool finished;
    char stack[STACK_BYTES];
} WorkItem;

static Kernel *kernel;
static const Word *arguments;
static Position position;
static WorkItem items[MAX_GROUP_SIZE], *current;
static ucontext_t scheduler;

EXPORTED const Position *host_position(void) {
    return &position;
}

EXPORTED void host_barrier(void) {
    swapcontext(&current->context, &scheduler);
}

static void run_item(void) {
    const Word *a = arguments;
    kernel(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13],
           a[14], a[15]);
    current->finished = true;
}

static void split_index(uint32_t index, const uint32_t size[3], uint32_t id[3]) {
    id[0] = index % size[0];
    id[1] = index / size[0] % size[1];
    id[2] = index / size[0] / size[1];
}

static void run_group(void) {
    uint32_t count = position.local_size[0] * position.local_size[1] * position.local_size[2];
    for (WorkItem *item = items; item < items + count; item++) {
        getcontext(&item->context);
        item->context.uc_stack = (stack_t){.ss_sp = item->stack, .ss_size = STACK_BYTES};
        item->context.uc_link = &scheduler;
        item->finished = false;
        makecontext(&item->context, run_item, 0);
    }
    for (uint32_t left = count; left > 0;) {
        for (uint32_t index = 0; index < count; index++) {
            current = &items[index];
            if (current->finished)
                continue;
            split_index(index, position.local_size, position.local_id);
            swapcontext(&scheduler, &current->context);
            left -= current->finished;
        }
    }
}

EXPORTED void host_launch(Kernel *function, const Word words[MAX_ARGUMENTS], uint32_t work_dim,
                          const uint32_t global_size[3], const uint32_t local_size[3],
                          const uint32_t global_offset[3]) {
    uint32_t groups[3];
    kernel = function;
    arguments = words;
    position.work_dim = work_dim;
    for (uint32_t axis = 0; axis < 3; axis++) {
        position.global_size[axis] = axis < work_dim ? global_size[axis] : 1;
        position.local_size[axis] = axis < work_dim ? local_size[axis] : 1;
        position.global_offset[axis] = global_offset[axis];
        groups[axis] = position.global_size[axis] / position.local_size[axis];
    }
    for (uint32_t group = 0; group < groups[0] * groups[1] * groups[2]; group++) {
        split_index(group, groups, position.group_id);
        run_group();
    }
}
