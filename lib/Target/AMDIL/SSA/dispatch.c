/* Two cases are an if and an else. More are a row of ifs, so the hardware's stack stays shallow. */
#include "Target/AMDIL/SSA/dispatch.h"

static Instr with_new_results(Builder *b, Instr instr) {
    FOR_EACH_DEF(def, &instr)
        if (is_given(*def))
            *def = new_value(b->function);
    return instr;
}

/* Defines the results of `merged` as those of `taken` or of `other`, by the way that was taken. */
static void merge_results(Builder *b, const Conditional *conditional, MirBlock *last,
                          const Instr *merged, const Instr *taken, const Instr *other) {
    for (uint32_t i = 0; i < opcode_info[merged->op].def_count; i++) {
        if (!is_given(merged->defs[i]))
            continue;
        MirInstr *phi = mir_add_phi(b->block, merged->defs[i].value);
        mir_phi_add(phi, other->defs[i].value, conditional->other);
        mir_phi_add(phi, taken->defs[i].value, last);
    }
}

static Instr *expand_all(Builder *b, const Cases *cases, uint32_t index, const Instr *instrs,
                         uint32_t count) {
    Instr *copies = ARENA_NEW(&b->function->arena, Instr, count);
    for (uint32_t i = 0; i < count; i++) {
        copies[i] = with_new_results(b, instrs[i]);
        cases->expand(b, cases, index, copies[i]);
    }
    return copies;
}

void dispatch_together(Builder *b, const Cases *cases, const Instr *instrs, uint32_t count) {
    Conditional conditional = begin_if(b, cases->holds(b, cases, 0));
    const Instr *first = expand_all(b, cases, 0, instrs, count);
    begin_else(b, &conditional);
    const Instr *second = expand_all(b, cases, 1, instrs, count);
    MirBlock *last = end_if(b, &conditional);
    for (uint32_t i = 0; i < count; i++)
        merge_results(b, &conditional, last, &instrs[i], &second[i], &first[i]);
}

void dispatch_cases(Builder *b, const Cases *cases, Instr instr) {
    if (cases->count == 1) {
        cases->expand(b, cases, 0, instr);
        return;
    }
    if (cases->count == 2) {
        dispatch_together(b, cases, &instr, 1);
        return;
    }
    Instr so_far = with_new_results(b, instr);
    FOR_EACH_DEF(def, &so_far)
        if (is_given(*def))
            add_instr(b, &(Instr){.op = OP_IMPLICIT_DEF, .defs = {*def}});
    for (uint32_t i = 0; i < cases->count; i++) {
        Conditional conditional = begin_if(b, cases->holds(b, cases, i));
        Instr taken = with_new_results(b, instr);
        Instr merged = i + 1 < cases->count ? with_new_results(b, instr) : instr;
        cases->expand(b, cases, i, taken);
        merge_results(b, &conditional, end_if(b, &conditional), &merged, &taken, &so_far);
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
