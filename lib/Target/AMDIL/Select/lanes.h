/* The operations that treat each lane of a vector alike: IR instructions and intrinsics. */
#ifndef AMDIL_SELECT_LANES_H
#define AMDIL_SELECT_LANES_H

#include "Target/AMDIL/Select/selector.h"

typedef enum {
    LANE_NONE,
    /* On integers. */
    LANE_ADD,
    LANE_SUB,
    LANE_MUL,
    LANE_UDIV,
    LANE_SDIV,
    LANE_UREM,
    LANE_SREM,
    LANE_PTRMASK,
    LANE_SHL,
    LANE_LSHR,
    LANE_ASHR,
    LANE_AND,
    LANE_OR,
    LANE_XOR,
    LANE_ICMP,
    LANE_ZEXT,
    LANE_SEXT,
    LANE_SMIN,
    LANE_SMAX,
    LANE_UMIN,
    LANE_UMAX,
    LANE_ABS,
    LANE_SCMP,
    LANE_UCMP,
    LANE_CTLZ,
    LANE_CTTZ,
    LANE_CTPOP,
    LANE_BSWAP,
    LANE_BITREVERSE,
    LANE_FSHL,
    LANE_FSHR,
    LANE_SADD_SAT,
    LANE_UADD_SAT,
    LANE_SSUB_SAT,
    LANE_USUB_SAT,
    LANE_SSHL_SAT,
    LANE_USHL_SAT,
    LANE_SADD_OVERFLOW,
    LANE_UADD_OVERFLOW,
    LANE_SSUB_OVERFLOW,
    LANE_USUB_OVERFLOW,
    LANE_SMUL_OVERFLOW,
    LANE_UMUL_OVERFLOW,
    /* On floating-point numbers as they are stored. */
    LANE_FNEG,
    LANE_FABS,
    LANE_COPYSIGN,
    LANE_IS_CLASS,
    LANE_FPCAST,
    LANE_SITOFP,
    LANE_UITOFP,
    LANE_FPTOSI,
    LANE_FPTOUI,
    LANE_FPTOSI_SAT,
    LANE_FPTOUI_SAT,
    /* With halves widened to floats. */
    LANE_FADD,
    LANE_FSUB,
    LANE_FMUL,
    LANE_FMULADD,
    LANE_FMA,
    LANE_FDIV,
    LANE_FREM,
    LANE_SQRT,
    LANE_FCMP,
    LANE_MINNUM,
    LANE_MAXNUM,
    LANE_MINIMUM,
    LANE_MAXIMUM,
    LANE_MINIMUMNUM,
    LANE_MAXIMUMNUM,
    LANE_RINT,
    LANE_ROUND,
    LANE_TRUNC,
    LANE_FLOOR,
    LANE_CEIL,
    LANE_LRINT,
    LANE_LROUND,
    LANE_CANONICALIZE,
    LANE_LDEXP,
    LANE_FREXP,
    LANE_MODF,
    LANE_POWI,
    LANE_RSQ,
    /* By the hardware's approximations, so not on doubles. */
    LANE_RSQ_CLAMPED,
    LANE_SIN,
    LANE_COS,
    LANE_SINCOS,
    LANE_TAN,
    LANE_EXP,
    LANE_EXP2,
    LANE_EXP10,
    LANE_LOG,
    LANE_LOG2,
    LANE_LOG10,
    LANE_POW,
} LaneOp;

typedef struct {
    LaneOp op;
    /* What gives the operands and flags, or null if nothing is known of them. */
    LLVMValueRef ir;
    Number x, y, z;
    uint32_t result_bits;
    Number second; /* Set by an operation that gives a pair. */
} Lane;

Number integer_lane(Selector *s, Lane *lane);
Number real_lane(Selector *s, Lane *lane);
/* A binary operation on scalars. */
Number combine_scalars(Selector *s, LaneOp op, Number x, Number y);

Words select_lanes(Selector *s, LLVMValueRef ir, LaneOp op);
/* Gives a result of another type than that of `ir`. */
Words select_lanes_as(Selector *s, LLVMValueRef ir, LaneOp op, LLVMTypeRef type);

#endif
