/* The functions that the target implements: OpenCL's work-item, barrier and image functions, LLVM's
 * r600 intrinsics, and __amdil_<instruction>. docs/ir.md lists them. Selection, the costs and the
 * attributes that the optimiser sees all come from this one table. */
#ifndef AMDIL_ABI_FUNCTIONS_H
#define AMDIL_ABI_FUNCTIONS_H

#include <llvm-c/Types.h>
#include <stdint.h>

/* What selection makes of a call. */
typedef enum {
    CALL_QUERY,
    CALL_WORK_DIM,
    CALL_BARRIER,
    CALL_FENCE,
    CALL_PRINTF,
    CALL_GRID_WORD,
    CALL_CONSTANT,
    CALL_IMAGE_READ,
    CALL_IMAGE_WRITE,
    CALL_IMAGE_PARAM,
    CALL_IMAGE_SHAPE,
    CALL_SAMPLER,
    CALL_RAW_IMAGE_READ,
    CALL_SAMPLER_ID,
    CALL_GRID_POINTER,
    CALL_TYPED_STORE,
    CALL_TEXTURE,
    CALL_INTERPOLATE,
    CALL_FLAT_INPUT,
    CALL_CUBE,
    CALL_DOT,
    CALL_KILL,
    CALL_EXPORT,
    CALL_STREAM_OUT,
    CALL_ALU,
    CALL_IL_FUNCTION,
    CALL_KIND_COUNT,
} CallKind;

/* The detail of a CALL_QUERY. Its dimension is the operand, or the last letter of the name. */
typedef enum {
    QUERY_LOCAL_ID,
    QUERY_GROUP_IN_PART,
    QUERY_GROUP_ID,
    QUERY_GLOBAL_ID,
    QUERY_GLOBAL_OFFSET,
    QUERY_LOCAL_SIZE,
    QUERY_GLOBAL_SIZE,
    QUERY_GROUP_COUNT,
} Query;

/* The detail of a CALL_IMAGE_SHAPE. */
typedef enum { SHAPE_DIMENSIONS, SHAPE_LAYERS, SHAPE_SIZE, SHAPE_FORMAT } ImageShape;

typedef enum {
    AS_DECLARED,  /* By LLVM for an intrinsic, and otherwise by the front end. */
    COMPUTES,     /* It touches no memory, and may run where the program would not have run it. */
    READS_IMAGE,  /* No write can change the result, as a kernel cannot write what it reads. */
    WRITES_IMAGE, /* No pointer can see that. */
    SYNCHRONIZES, /* Other work-items' writes may appear. */
} Effects;

/* Whether work-items that give it the same operands are sure to get the same result. */
typedef enum { UNIFORM, VARYING } Uniformity;

/* For each word of the result, but for the fetch. A call is as much as a library function. */
typedef enum { COSTS_NOTHING, COSTS_A_SLOT, COSTS_A_FETCH, COSTS_A_CALL } CallCost;

typedef struct {
    const char
        *name; /* As in the source, or without an intrinsic's types. A final * is any ending. */
    CallKind kind;
    uint32_t detail; /* Which query, parameter, fetch operation or opcode. */
    Effects effects;
    Uniformity uniformity;
    CallCost cost;
} TargetFunction;

/* `callee` may be null. The name is null unless it is the declaration of such a function. */
TargetFunction find_target_function(LLVMValueRef callee);

#endif
