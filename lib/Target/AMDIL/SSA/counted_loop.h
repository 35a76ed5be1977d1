/* An innermost loop whose trips can be counted before they run, and how its values move. */
#ifndef AMDIL_SSA_COUNTED_LOOP_H
#define AMDIL_SSA_COUNTED_LOOP_H

#include "Support/maybe_index.h"
#include "Target/AMDIL/MIR/cfg.h"
#include "Target/AMDIL/SSA/expr.h"

typedef enum { INVARIANT, LINEAR, IRREGULAR } Motion;

/* A value that the loop defines. */
typedef struct {
    uint32_t value;
    Motion motion;
    bool runs_every_trip;
    /* What a linear one gains with each trip. Until prepare_steps, only an immediate is given. */
    Operand step;
} LoopValue;

typedef struct {
    Function *function;
    const Cfg *cfg;
    VECTOR(MirBlock *) blocks; /* In reverse postorder, so from the header to the latch. */
    VECTOR(LoopValue) values;
    VECTOR(MaybeIndex) index; /* By value: its place in `values`. */
    MirBlock *header, *latch;
    MirBlock *entry, *exit; /* The blocks before and after it. */
    /* The latch's branch tests `condition`. Another trip follows while `test` holds, which compares
     * a linear value with an invariant one. */
    Operand condition;
    bool repeats_if_true;
    Expr test;
} CountedLoop;

/* Fills in the rest from the blocks. Returns false if the loop is of any other kind. */
bool describe_loop(CountedLoop *loop);

/* Null for what comes from outside the loop. */
LoopValue *loop_value(const CountedLoop *loop, Operand operand);
Motion motion_of(const CountedLoop *loop, Operand operand);
Operand step_of(const CountedLoop *loop, Operand operand);
Operand phi_source_from(MirInstr *phi, MirBlock *from);
bool is_in_loop(const CountedLoop *loop, MirBlock *block);

/* Moves the invariants to the end of the entry, and computes the steps there. */
void prepare_steps(CountedLoop *loop);

#endif
