/* amdil-print-il: prints a kernel as AMD IL, in the shape and the ABI of Catalyst's OpenCL.
 *
 * Needs structured code without phis, after IO expansion. Changes no instruction. Each kernel
 * becomes a wrapper function with the declarations, its metadata, and a function for the body. */
#include "Target/AMDIL/IL/print_il.h"

#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/IL/printer.h"
#include "Target/AMDIL/MIR/branch.h"
#include "Target/AMDIL/passes.h"

#include <string.h>

enum { FIRST_LABEL = 1024, DWORDS_IN_DATA_LINE = 8 };

static void print_if(IlPrinter *p, const Instr *branch) {
    Comparison comparison = branch->branch.comparison;
    Operand a = branch->uses[BRANCH_A], b = branch->uses[BRANCH_B];
    if (comparison <= COMPARE_E_INT && same_operand(b, imm_operand(0)) && !has_modifiers(a)) {
        il_line(p, comparison == COMPARE_E_INT ? IL_IF_LOGICALZ : IL_IF_LOGICALNZ, " %s",
                il_source_name(p, a));
        return;
    }
    il_print_arithmetic(p, &(Instr){comparisons[comparison].set, .uses = {a, b}});
    il_line(p, IL_IF_LOGICALNZ, " " DATA ".x");
}

static bool print_flow(IlPrinter *p, const Instr *instr) {
    Opcode op = instr->op;
    p->depth -= op == OP_ELSE || op == OP_ENDIF || op == OP_ENDLOOP;
    switch (op) {
    case OP_BRANCH: print_if(p, instr); break;
    case OP_ELSE: il_bare_line(p, IL_ELSE); break;
    case OP_ENDIF: il_bare_line(p, IL_ENDIF); break;
    case OP_LOOP: il_bare_line(p, IL_WHILELOOP); break;
    case OP_ENDLOOP: il_bare_line(p, IL_ENDLOOP); break;
    case OP_BREAK: il_bare_line(p, IL_BREAK); break;
    case OP_CONTINUE: il_bare_line(p, IL_CONTINUE); break;
    case OP_RETURN: il_bare_line(p, IL_RET); break;
    case OP_JUMP: break;
    default: return false;
    }
    p->depth += op == OP_BRANCH || op == OP_ELSE || op == OP_LOOP;
    return true;
}

static void print_body(IlPrinter *p) {
    FOR_EACH_BLOCK(block, p->function)
        FOR_EACH_INSTR(handle, block) {
            Instr instr;
            mir_read(handle, &instr);
            p->temporary_count = 0;
            if (instr.op != OP_IMPLICIT_DEF && !il_print_arithmetic(p, &instr) &&
                !il_print_access(p, &instr) && !print_flow(p, &instr))
                fail(p->function, handle, "AMD IL cannot express %s", opcode_info[instr.op].name);
        }
}

static void print_wrapper(IlPrinter *p, IlText *text, uint32_t label, const char *name) {
    il_print(text, "%s %u ; " CATALYST_NAME_PREFIX "%s" CATALYST_NAME_SUFFIX "\n",
             il_mnemonic(IL_FUNC), label, name);
    il_print_declarations(p, text);
    il_print(text, "%s " LOCAL_ID ".xyz0, vTidInGrp.xyzz\n", il_mnemonic(IL_MOV));
    il_print(text, "%s " GROUP_ID ".xyz0, vThreadGrpId.xyzz, cb0[%d].xyzz\n", il_mnemonic(IL_IADD),
             CATALYST_GROUP_OFFSET);
    il_print(text, "%s %u ; %s\n%s\n%s\n", il_mnemonic(IL_CALL), label + 1, name,
             il_mnemonic(IL_RET), il_mnemonic(IL_ENDFUNC));
    il_print_metadata(p, text, label, label + 1);
}

static IlOutput *output_of(Module *module) {
    if (!module->il) {
        module->il = ARENA_NEW(&module->arena, IlOutput, 1);
        *module->il = (IlOutput){.functions = {.arena = &module->arena}, .literal_count = 1};
    }
    return module->il;
}

void run_print_il(Function *function) {
    if (describe_kernel(function)->stage != STAGE_KERNEL)
        fail(function, NULL, "AMD IL is printed for kernels only, not for shaders");
    IlPrinter p = {function, finished_kernel(function), output_of(function->module),
                   .body = {.arena = &function->arena}};
    p.names = ARENA_NEW(&function->arena, IlName, mir_value_count(function->mir));
    print_body(&p);

    IlText *text = &p.output->functions;
    uint32_t wrapper = FIRST_LABEL + 2 * p.output->kernel_count++, body = wrapper + 1;
    const char *name = il_field(&function->arena, p.abi.name);
    print_wrapper(&p, text, wrapper, name);
    il_print(text, "%s %u ; %s\n", il_mnemonic(IL_FUNC), body, name);
    il_append(text, p.body.chars.items, p.body.chars.count);
    il_print(text, "%s\n;ARGSTART:%s\n;uniqueid:%u\n;ARGEND:%s\n", il_mnemonic(IL_ENDFUNC), name,
             body, name);
}

static void print_data(const IlOutput *output, IlText *text) {
    uint32_t size = (output->data_bytes + CATALYST_SLOT_BYTES - 1) & -CATALYST_SLOT_BYTES;
    uint32_t *dwords = ARENA_NEW(text->arena, uint32_t, size / 4);
    memcpy(dwords, output->data, output->data_bytes);
    il_print(text, ";#DATASTART:%d:%u\n", CATALYST_CB_DATA, size);
    for (uint32_t first = 0; first < size / 4; first += DWORDS_IN_DATA_LINE) {
        uint32_t count =
            size / 4 - first < DWORDS_IN_DATA_LINE ? size / 4 - first : DWORDS_IN_DATA_LINE;
        il_print(text, ";#i32:%u:%u", 4 * first, count);
        for (uint32_t i = 0; i < count; i++)
            il_print(text, ":%x", dwords[first + i]);
        il_print(text, "\n");
    }
    il_print(text, ";#DATAEND:%d\n", CATALYST_CB_DATA);
}

void finish_il(Module *module) {
    const IlOutput *output = output_of(module);
    IlText text = {.arena = &module->arena};
    il_print(&text, "il_cs_2_0\n%s cb%d[%d]\n%s " LANE_OFFSETS ", 0, 4, 8, 12\n",
             il_mnemonic(IL_DCL_CB), CATALYST_CB_GRID, CATALYST_GRID_SLOTS,
             il_mnemonic(IL_DCL_LITERAL));
    if (output->kernel_count == 1)
        il_print(&text, "%s %d;$\n", il_mnemonic(IL_CALL), FIRST_LABEL);
    else
        il_print(&text, ";" CATALYST_CALL_MARKER "\n");
    il_print(&text, "%s\n", il_mnemonic(IL_ENDMAIN));
    il_append(&text, output->functions.chars.items, output->functions.chars.count);
    if (output->data)
        print_data(output, &text);
    il_print(&text, "%s\n", il_mnemonic(IL_END));
    module->result = text.chars.items;
    module->result_size = text.chars.count;
}
