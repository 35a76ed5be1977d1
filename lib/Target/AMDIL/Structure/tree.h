/* A function's control flow as a tree of ifs and loops. */
#ifndef AMDIL_STRUCTURE_TREE_H
#define AMDIL_STRUCTURE_TREE_H

#include "Target/AMDIL/MIR/function.h"

typedef enum {
    STATEMENT_CODE,   /* The body of `block`. */
    STATEMENT_SELECT, /* Sets the lane's selector to `target`, if some guard needs that. */
    STATEMENT_IF,     /* On the branch of `block`; without one, a guard: selector == `target`. */
    STATEMENT_LOOP,   /* Repeats its first arm. */
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
} StatementKind;

typedef struct Statement Statement;

typedef struct {
    Statement *first, *last;
    bool falls_out; /* False if every lane leaves by a break or a continue. */
} Sequence;

struct Statement {
    StatementKind kind;
    MirBlock *block;
    uint32_t target;
    uint32_t further_targets; /* A guard also lets in this many that follow `target`. */
    bool needed;
    Sequence arms[2];
    Statement *next;
};

typedef VECTOR(MirBlock *) Blocks;

typedef struct {
    Sequence body;
    bool has_guards;
    Blocks awaited; /* Those that wait for their guards among many others. */
} Tree;

/* Each block appears once, so a barrier is never duplicated. Changes nothing in the function. */
Tree build_tree(Function *function);

#endif
