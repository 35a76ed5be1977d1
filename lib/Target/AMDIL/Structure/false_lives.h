/* A guard makes paths that no lane takes, along which values would seem live. */
#ifndef AMDIL_STRUCTURE_FALSE_LIVES_H
#define AMDIL_STRUCTURE_FALSE_LIVES_H

#include "Target/AMDIL/MIR/liveness.h"

/* The function as it was before it had guards. */
typedef struct {
    Listing listing;
    Liveness live;
} TrueLives;

/* A new block, and an old one whose body it was given. They are listed in that order. */
typedef struct {
    MirBlock *block;
    uint32_t original;
} Ending;
typedef VECTOR(Ending) Endings;

TrueLives find_true_lives(Function *function);

/* Ends each such life with an IMPLICIT_DEF. */
void cut_false_lives(Function *function, const TrueLives *lives, Endings endings);

#endif
