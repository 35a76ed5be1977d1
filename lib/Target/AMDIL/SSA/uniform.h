/* Values that are the same throughout a launch. In an entry with a preamble they cost nothing. */
#ifndef AMDIL_SSA_UNIFORM_H
#define AMDIL_SSA_UNIFORM_H

#include "Target/AMDIL/MIR/preamble.h"
#include "Target/AMDIL/SSA/simplify.h"

/* Of a value, this is known once it has been simplified. */
static inline bool is_uniform(const Graph *graph, Operand operand) {
    return is_value(operand) ? value_of(graph, operand)->is_uniform
                             : is_imm(operand) || (operand.kind == OPERAND_CONSTANT &&
                                                   operand.value < constant_operand(1, 0).value);
}

/* Any arithmetic on such operands alone goes to the preamble. */
static inline bool is_free(const Graph *graph, Operand operand) {
    return has_preamble(graph->function) && is_uniform(graph, operand);
}

/* A place in constant buffer 0 for a step's result. */
static inline uint32_t new_step_dword(Function *function) {
    uint32_t first = (describe_kernel(function)->abi.grid_offset + AMDIL_GRID_BYTES) / 4;
    return first + function->info->step_dwords++;
}

bool computes_uniform(const Graph *graph, const Node *node);

/* varying + uniform, which wraps. */
typedef struct {
    Operand varying, uniform;
} Parted;

/* Gathers the free terms of a sum, through its factors too. Without a preamble there are none. */
Parted part_uniform(Graph *graph, Operand sum);

#endif
