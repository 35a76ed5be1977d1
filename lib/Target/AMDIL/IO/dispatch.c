/* Two cases are an if and an else. More are a row of ifs, so the hardware's stack stays shallow. */
#include "Target/AMDIL/IO/dispatch.h"

static Instr with_new_results(Builder *b, Instr instr) {
    FOR_EACH_DEF(def, &instr)
        if (is_given(*def))
            *def = new_value(b->function);
    return instr;
}

/* Defines the results of `merged` as those of `taken` or of `other`, by the way that was taken. */
static void end_case(Builder *b, const Conditional *conditional, const Instr *merged,
                     const Instr *taken, const Instr *other) {
    MirBlock *last = end_if(b, conditional);
    for (uint32_t i = 0; i < opcode_info[merged->op].def_count; i++) {
        if (!is_given(merged->defs[i]))
            continue;
        MirInstr *phi = mir_add_phi(b->block, merged->defs[i].value);
        mir_phi_add(phi, other->defs[i].value, conditional->other);
        mir_phi_add(phi, taken->defs[i].value, last);
    }
}

void dispatch_cases(Builder *b, const Cases *cases, Instr instr) {
    if (cases->count == 1) {
        cases->expand(b, cases, 0, instr);
        return;
    }
    Instr so_far = with_new_results(b, instr);
    if (cases->count == 2) {
        Conditional conditional = begin_if(b, cases->holds(b, cases, 0));
        cases->expand(b, cases, 0, so_far);
        begin_else(b, &conditional);
        Instr second = with_new_results(b, instr);
        cases->expand(b, cases, 1, second);
        end_case(b, &conditional, &instr, &second, &so_far);
        return;
    }
    FOR_EACH_DEF(def, &so_far)
        if (is_given(*def))
            add_instr(b, &(Instr){.op = OP_IMPLICIT_DEF, .defs = {*def}});
    for (uint32_t i = 0; i < cases->count; i++) {
        Conditional conditional = begin_if(b, cases->holds(b, cases, i));
        Instr taken = with_new_results(b, instr);
        Instr merged = i + 1 < cases->count ? with_new_results(b, instr) : instr;
        cases->expand(b, cases, i, taken);
        end_case(b, &conditional, &merged, &taken, &so_far);
        so_far = merged;
    }
}

void begin_replacement(Builder *b, MirInstr *old) {
    b->before = old;
    b->rest = NULL;
}

void end_replacement(Builder *b, MirInstr *old) {
    if (b->rest)
        build_jump(b, b->rest);
    mir_erase(old);
}
