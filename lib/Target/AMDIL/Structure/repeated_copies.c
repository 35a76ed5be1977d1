/* A variable is often given the same value before each of several branches in a row, as on the way
 * into a loop that may be skipped. Along blocks with one predecessor, only the first is kept. */
#include "Target/AMDIL/Structure/repeated_copies.h"

#include "Target/AMDIL/MIR/cfg.h"

/* A value's latest definition, in reverse postorder. */
typedef struct {
    uint32_t time, rank;
    Operand source; /* If it is a plain copy. */
} Definition;

typedef struct {
    Cfg cfg;
    uint32_t *chain; /* By rank: the nearest block above with several predecessors. */
    Definition *definitions;
} Copies;

static bool repeats(const Copies *c, const Instr *copy, uint32_t rank) {
    const Definition *last = &c->definitions[copy->defs[0].value];
    Operand source = copy->uses[0];
    return same_operand(last->source, source) && c->chain[last->rank] == c->chain[rank] &&
           dominates(&c->cfg, last->rank, rank) &&
           (!is_value(source) || c->definitions[source.value].time < last->time);
}

void drop_repeated_copies(Function *function) {
    Copies c = {.cfg = analyse_cfg(function)};
    c.chain = ARENA_NEW(&function->arena, uint32_t, c.cfg.count);
    c.definitions = ARENA_NEW(&function->arena, Definition, mir_value_count(function->mir));
    uint32_t time = 0;
    for (uint32_t rank = 0; rank < c.cfg.count; rank++) {
        MirBlock *block = c.cfg.blocks[rank];
        c.chain[rank] = mir_predecessor_count(block) == 1 ? c.chain[c.cfg.dominator[rank]] : rank;
        FOR_EACH_INSTR(handle, block) {
            Instr instr;
            mir_read(handle, &instr);
            bool is_copy = instr.op == OP_MOV && is_value(instr.defs[0]) && !instr.alu.flags;
            if (is_copy && repeats(&c, &instr, rank)) {
                mir_erase(handle);
                continue;
            }
            FOR_EACH_DEF(def, &instr)
                if (is_value(*def))
                    c.definitions[def->value] =
                        (Definition){++time, rank, is_copy ? instr.uses[0] : NO_OPERAND};
        }
    }
}
