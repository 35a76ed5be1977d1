/* ALU instructions, by their expansions in td/ILPrinting.td. */
#include "Target/AMDIL/IL/printer.h"

#include "IL/expansions.inc"

static void print_step(IlPrinter *p, const Instr *instr, const IlNode *step, const char *controls,
                       const char *destination);

static const char *in_temporary(IlPrinter *p, const char *source) {
    const char *name = il_temporary(p);
    il_line(p, IL_MOV, " %s.x___, %s", name, source);
    return arena_printf(&p->function->arena, "%s.x", name);
}

/* A machine instruction's modifiers are always a float's, but IL's follow the `type` of source. */
static const char *operand_text(IlPrinter *p, const Instr *instr, const IlNode *node, char type) {
    Arena *arena = &p->function->arena;
    if (node->kind == IL_NODE_CONSTANT)
        return il_literal(p, node->value);
    if (node->kind == IL_NODE_SOURCE) {
        const char *name = il_source_name(p, instr->uses[node->value]);
        return type == 'i' && has_modifiers(instr->uses[node->value]) ? in_temporary(p, name)
                                                                      : name;
    }
    if (node->kind == IL_NODE_NEGATE)
        return arena_printf(arena, "%s_neg(xyzw)",
                            operand_text(p, instr, &nodes[node->operands[0]], type));

    const char *name = il_temporary(p);
    if (node->kind == IL_NODE_GATHER) {
        Operand lanes[IL_LANES];
        for (uint32_t i = 0; i < node->count; i++)
            lanes[i] = instr->uses[nodes[node->operands[i]].value];
        il_gather(p, name, lanes, node->count);
        return arena_printf(arena, "%s.%s", name, node->count == 2 ? "xyxy" : "xyzw");
    }
    print_step(p, instr, node, "", arena_printf(arena, "%s.x___", name));
    return arena_printf(arena, "%s.x", name);
}

static void print_step(IlPrinter *p, const Instr *instr, const IlNode *step, const char *controls,
                       const char *destination) {
    const char *sources[IL_MAX_SOURCES];
    for (uint32_t i = 0; i < step->count; i++)
        sources[i] = operand_text(p, instr, &nodes[step->operands[i]], step->types[i]);
    il_indent(p);
    il_print(&p->body, "%s%s %s", step->name, controls, destination);
    for (uint32_t i = 0; i < step->count; i++) {
        il_append(&p->body, ", ", 2);
        il_append(&p->body, sources[i], __builtin_strlen(sources[i]));
    }
    il_append(&p->body, "\n", 1);
}

bool il_print_arithmetic(IlPrinter *p, const Instr *instr) {
    /* By ALU_SCALE_MASK and ALU_CLAMP. */
    static const char *const controls[] = {"",     "_x2",     "_x4",     "_d2",
                                           "_sat", "_x2_sat", "_x4_sat", "_d2_sat"};
    const IlNode *last = expansions[instr->op];
    if (!last)
        return false;
    bool is_double = opcode_info[instr->op].def_count > 1;
    print_step(p, instr, last, controls[instr->alu.flags & (ALU_SCALE_MASK | ALU_CLAMP)],
               is_double ? DATA ".xy__" : il_destination_name(p, instr->defs[0]));
    if (is_double)
        il_scatter(p, DATA, instr->defs, 2);
    return true;
}
