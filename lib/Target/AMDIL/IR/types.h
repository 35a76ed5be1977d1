/* How large a value of an IR type is, within the limits of limits.h. */
#ifndef AMDIL_IR_TYPES_H
#define AMDIL_IR_TYPES_H

#include "Target/AMDIL/MIR/function.h"

typedef struct {
    uint32_t words;  /* Of 32 bits. */
    uint32_t leaves; /* The same with one for each empty member, which takes as long to visit. */
    uint32_t levels; /* Of vectors and aggregates within each other. */
} ValueSize;

/* Both fail, naming `at`, on a type that cannot be held. The first takes no vector or aggregate. */
uint32_t bits_in_scalar(Function *function, LLVMValueRef at, LLVMTypeRef type);
ValueSize size_of_value(Function *function, LLVMValueRef at, LLVMTypeRef type);

/* Applies the limits before the optimiser runs, which would split a larger value piece by piece. */
void check_type_limits(Function *function);

#endif
