/* How large the input may be. docs/limits.md states these. */
#ifndef AMDIL_IR_LIMITS_H
#define AMDIL_IR_LIMITS_H

enum {
    MAX_CALL_DEPTH = 256,
    MAX_INLINED_INSTRUCTIONS = 1 << 20, /* Copies made by inlining, in a module. */
    MAX_NESTING = 256,                  /* Of types and of constants. */
    MAX_INTEGER_BITS = 4096,
    MAX_VALUE_WORDS = 1 << 14,      /* Of one vector or aggregate. */
    MAX_FUNCTION_RESULTS = 1 << 20, /* Of the instructions selected for a function. */
    MAX_FUNCTION_WORDS = 1 << 24,   /* Of all the values of a function, and their intermediates. */
    MAX_PADDED_ARGUMENT_BYTES = 1 << 15, /* Only an alignment beyond any type's comes near. */
    MAX_CONSTANT_BYTES = 1 << 24,
    MAX_PRIVATE_BYTES = 1 << 24,
};

#endif
