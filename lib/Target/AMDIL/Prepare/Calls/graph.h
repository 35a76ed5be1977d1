/* The functions that the entry points reach, and the calls between them. */
#ifndef AMDIL_PREPARE_CALLS_GRAPH_H
#define AMDIL_PREPARE_CALLS_GRAPH_H

#include "Support/pointer_map.h"
#include "Target/AMDIL/MIR/function.h"

typedef VECTOR(LLVMValueRef) IrValues;
typedef struct Routine Routine;
typedef VECTOR(Routine *) Routines;

struct Routine {
    LLVMValueRef ir;
    Routines callees;   /* One for each call. */
    uint32_t index;     /* In the graph's order. */
    uint32_t own_size;  /* In instructions. */
    uint32_t flat_size; /* With every call inlined, up to UINT32_MAX. */
    uint32_t repeated;  /* How many of those come from a second or later call of one function. */
    uint32_t height;    /* The most calls that can be open below it. */
    bool is_entry;

    const Routine *last_caller;
    bool calls_pointer, is_measured;
};

typedef struct {
    Routines order; /* Callees come before their callers. */
    PointerMap routine_of;
} CallGraph;

/* Fails on recursion, and on a call that cannot be inlined. Moves allocas to the entry blocks. */
CallGraph build_call_graph(Function *function, IrValues entries);

/* The entry points of a module in which only those are external. */
IrValues external_functions(Function *function);

/* The function that an instruction calls, if that has a body. */
LLVMValueRef defined_callee(LLVMValueRef instruction);

/* `on_call` is given each call that is copied. */
void inline_call(Function *function, LLVMValueRef call,
                 void (*on_call)(void *context, LLVMValueRef call), void *context);

#endif
