/* A dispatch loop reaches one copy of each callee through ordinary control flow:
 *
 *     loop {
 *         if (next is a point of the owner) { go there, and run to a stop or out of the loop }
 *         if (next is a point of f)         { go there, and run to a stop or to f's return }
 *         if (next is a point of g)         { ... }
 *     }
 *
 * A *part* is the code of the owner or of one callee. A *point* is where a lane can enter a part:
 * its start, or the place after a *stop*. At a stop, a lane sets `next` and leaves the part. A call
 * is one, and as callers come first, only its return takes a trip.
 *
 * The values that are needed after a stop wait in *slots*. There is no recursion, so these are
 * ordinary variables, which calls that cannot be open at once have in common. Those of the outer
 * calls of a long chain are words of a private array, the *frame*.
 *
 * Lanes do not stay together here. So a barrier is a stop too, at which a lane leaves the loop. The
 * barrier itself follows the loop, within a second one that brings the lanes back. */
#ifndef AMDIL_PREPARE_CALLS_DISPATCH_H
#define AMDIL_PREPARE_CALLS_DISPATCH_H

#include "Target/AMDIL/IR/queries.h"
#include "Target/AMDIL/Prepare/Calls/graph.h"

typedef struct Part Part;
typedef VECTOR(bool) SlotSet; /* By slot; false beyond its capacity. */

typedef struct {
    LLVMTypeRef type;
    LLVMValueRef address; /* An alloca, or an address in the frame. */
    bool is_in_frame;
} Slot;

/* A parameter, a result, or a value that is live at some point. */
typedef struct {
    LLVMValueRef address; /* An alloca. */
    uint32_t *slots;      /* One for each lane of its type. */
} Carried;

typedef struct {
    LLVMBasicBlockRef ir;
    uint32_t number; /* What `next` holds to go there. */
    VECTOR(Carried *) carried;
    SlotSet taken;
} Point;

/* A block that only jumps on to its point, until the loop is built. */
typedef struct {
    LLVMBasicBlockRef ir;
    Point after;
    Part *callee;         /* Of a call. */
    LLVMValueRef barrier; /* If there is neither, the stop is on the back edge of a loop. */
} Stop;

typedef struct Block {
    LLVMBasicBlockRef ir;
    Part *part;
    struct Block *dominator;
    uint32_t depth; /* In the tree of dominators. */
    VECTOR(struct Block *) predecessors;
    Point *point;     /* If it follows a stop. */
    const void *mark; /* For the walk in hand. */
} Block;

struct Part {
    Point start;
    Point end; /* The block in which a callee returns, and its result. */
    Carried *return_point;
    VECTOR(Stop *) stops;
    VECTOR(Block *) blocks; /* Dominators first. */
    SlotSet reserved;       /* What its callers may have waiting. */
    SlotSet touched;        /* That, and what it reads or writes. */
    uint32_t height;        /* The most calls that can be open below it. */
};

typedef struct {
    Function *function;
    Arena *arena;
    VECTOR(Part *) parts; /* The owner's is the first. */
    VECTOR(Stop *) calls;
    PointerMap parameters; /* From the load of one at a part's start, to its Carried. */
    PointerMap block_of;
    LLVMBasicBlockRef before_loop;
    LLVMValueRef next; /* An alloca. */
    VECTOR(Slot) slots;
} Dispatch;

/* Makes `function->ir` the owner of all that it calls. `members` has those, callers first.
 * Returns false if it took no loop, as none is called twice. */
bool build_dispatch_loop(Function *function, Routines members);

/* Its first steps, in order. During these the entry block branches to the start of every part, and
 * each part has its own control flow, so that LLVM's analyses serve. */

/* Copies the members in, and turns each call into a stop with stores of its arguments. */
void add_parts(Dispatch *d, Routines members);

/* Finds where the loop begins, and every stop in it. Returns false if no call can be reached. */
bool place_stops(Dispatch *d);

/* Moves each value that is live at a point into a variable, and gives every variable its slots. */
void assign_slots(Dispatch *d);

/* An alloca, in the entry block. */
LLVMValueRef add_variable(Dispatch *d, LLVMTypeRef type);

void add_slots(Dispatch *d, SlotSet *set, const SlotSet *added);

static inline bool has_slot(const SlotSet *set, uint32_t slot) {
    return slot < set->capacity && set->items[slot];
}

static inline LLVMTypeRef word_type(const Dispatch *d) {
    return LLVMInt32TypeInContext(LLVMGetModuleContext(d->function->module->ir));
}

static inline LLVMBasicBlockRef add_block(const Dispatch *d) {
    return LLVMAppendBasicBlockInContext(LLVMGetValueContext(d->function->ir), d->function->ir, "");
}

static inline LLVMValueRef read_variable(LLVMBuilderRef builder, LLVMValueRef address) {
    return LLVMBuildLoad2(builder, LLVMGetAllocatedType(address), address, "");
}

#endif
