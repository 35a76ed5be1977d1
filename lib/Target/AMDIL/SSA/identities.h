/* The first stage of simplification, which needs only an operation and the bits of its sources.
 * The builder applies it to all that it emits. The graph goes on to Rules/, which also look at how
 * the sources are computed and who else uses them. */
#ifndef AMDIL_SSA_IDENTITIES_H
#define AMDIL_SSA_IDENTITIES_H

#include "Target/AMDIL/SSA/expr.h"
#include "Target/AMDIL/SSA/known_bits.h"

/* Gives a simpler expression of the same value, or NO_EXPR and the bits of the result. A
 * commutative operation on integers must have its immediate second. */
Expr apply_identities(const Function *function, const KnownBits *known, Expr e, Bits *bits);

#endif
