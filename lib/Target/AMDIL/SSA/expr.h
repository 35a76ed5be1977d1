/* One ALU operation as a C value: what the simplifier takes and gives. */
#ifndef AMDIL_SSA_EXPR_H
#define AMDIL_SSA_EXPR_H

#include "Target/AMDIL/MIR/function.h"
#include "Target/AMDIL/MIR/words.h"

/* A plain ALU operation. */
typedef struct {
    Opcode op;
    uint32_t flags; /* ALU_* */
    union {
        Operand sources[3];
        struct {
            Operand a, b, c;
        };
    };
} Expr;

static inline Expr unary(Opcode op, Operand a) {
    return (Expr){op, .a = a};
}
static inline Expr binary(Opcode op, Operand a, Operand b) {
    return (Expr){op, .a = a, .b = b};
}
static inline Expr ternary(Opcode op, Operand a, Operand b, Operand c) {
    return (Expr){op, .a = a, .b = b, .c = c};
}
static inline Expr with_imm(Opcode op, Operand a, uint32_t b) {
    return binary(op, a, imm_operand(b));
}
static inline Expr copy_of(Operand a) {
    return unary(OP_MOV, a);
}
static inline Expr constant(uint32_t bits) {
    return copy_of(imm_operand(bits));
}

/* What a rule returns when it does not apply, and the expression of an opaque value. */
#define NO_EXPR ((Expr){.op = OPCODE_COUNT})

static inline bool is_expr(Expr expr) {
    return expr.op != OPCODE_COUNT;
}

enum { OUTPUT_MODIFIERS = ALU_SCALE_MASK | ALU_CLAMP };

static inline float output_scale(uint32_t flags) {
    static const float scales[] = {1, 2, 4, 0.5F};
    return scales[flags & ALU_SCALE_MASK];
}

static inline Expr commuted(Expr e) {
    return (Expr){e.op, e.flags, .a = e.b, .b = e.a, .c = e.c};
}

static inline bool is_plain_copy(Expr e) {
    return e.op == OP_MOV && !has_modifiers(e.a) && !(e.flags & OUTPUT_MODIFIERS);
}

/* Puts it into the MIR as it is, for a later pass to simplify. Returns its result. */
static inline Operand insert_expr(Function *function, MirInstr *before, Expr expr) {
    Operand result = new_value(function);
    mir_insert(before, &(Instr){expr.op, {result}, .uses = {expr.a, expr.b, expr.c}});
    return result;
}

#endif
