/* amdil-print-il: prints a kernel as AMD IL, in the shape and the ABI of Catalyst's OpenCL.
 *
 * Needs structured code without phis, after IO expansion. Changes no instruction. Each kernel
 * becomes a wrapper function with the declarations, its metadata, a function for the body, and one
 * for each function that it shares. */
#include "Target/AMDIL/IL/print_il.h"

#include "Target/AMDIL/ABI/il_functions.h"
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/IL/printer.h"
#include "Target/AMDIL/MIR/branch.h"
#include "Target/AMDIL/MIR/words.h"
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
    case OP_JUMP: break;
    default: return false;
    }
    p->depth += op == OP_BRANCH || op == OP_ELSE || op == OP_LOOP;
    return true;
}

/*===--- The body, and shared functions ---===*/

static const char *function_name(const IlPrinter *p, uint32_t number) {
    size_t length = 0;
    const char *name =
        ir_node_string(ir_attached_node(p->function->ir, IL_FUNCTION_NAMES), number, &length);
    Arena *arena = &p->function->arena;
    return il_field(arena, !number ? p->abi.name : length ? arena_string(arena, name, length) : "");
}

static bool print_call_step(IlPrinter *p, const Instr *instr) {
    switch (instr->op) {
    case OP_IL_GIVE:
        il_line(p, IL_MOV, " %s, %s", il_passed_name(p, instr->il_word.index)->destination,
                il_source_name(p, instr->uses[0]));
        return true;
    case OP_IL_CALL:
        il_line(p, IL_CALL, " %u ; %s", p->first_label + instr->il_function.number,
                function_name(p, instr->il_function.number));
        return true;
    case OP_IL_TAKE:
        il_line(p, IL_MOV, " %s, %s", il_destination_name(p, instr->defs[0]),
                il_passed_name(p, instr->il_word.index)->source);
        return true;
    case OP_IMPLICIT_DEF:
        /* Or else a function would seem to keep the variable from one call to the next. */
        if (p->part)
            il_line(p, IL_MOV, " %s, " LANE_OFFSETS ".x", il_destination_name(p, instr->defs[0]));
        return true;
    default: return false;
    }
}

static void print_instr(IlPrinter *p, MirInstr *handle) {
    Instr instr;
    mir_read(handle, &instr);
    p->temporary_count = 0;
    if (!il_print_arithmetic(p, &instr) && !il_print_access(p, &instr) && !print_flow(p, &instr) &&
        !print_call_step(p, &instr))
        fail(p->function, handle, "AMD IL cannot express %s", opcode_info[instr.op].name);
}

/* Null after the function's last. */
static MirInstr *next_in_layout(MirInstr *at) {
    MirInstr *next = mir_next(at);
    for (MirBlock *block = mir_parent(at); !next && (block = mir_next_block(block));)
        next = mir_first(block);
    return next;
}

static bool ends_arm(const IlPrinter *p, MirInstr *at) {
    Opcode op = at ? mir_opcode(at) : OP_RETURN;
    return op == OP_RETURN || (!p->depth && (op == OP_ELSE || op == OP_ENDIF || op == OP_ENDLOOP));
}

static IlText take_body(IlPrinter *p) {
    IlText body = p->body;
    p->body = (IlText){.arena = body.arena};
    return body;
}

/* Prints from `at` to the end of the arm that it is in. */
static IlText print_arm(IlPrinter *p, MirInstr *at) {
    for (; !ends_arm(p, at); at = next_in_layout(at))
        print_instr(p, at);
    il_bare_line(p, IL_RET);
    return take_body(p);
}

static bool is_needed(const IlPrinter *p, MirInstr *handle, Instr *instr) {
    mir_read(handle, instr);
    for (uint32_t i = 0; i < opcode_info[instr->op].def_count; i++)
        if (il_is_named(p, instr->defs[i]))
            return true;
    return false;
}

/* The entry block has the arguments, ids and addresses. A part makes again those that it uses. */
static IlText print_entry_values(IlPrinter *p) {
    MirBlock *entry = mir_first_block(p->function->mir);
    Instr instr;
    for (MirInstr *at = mir_last(entry); at; at = mir_previous(at))
        if (is_needed(p, at, &instr))
            FOR_EACH_USE(use, &instr)
                if (is_value(*use))
                    il_source_name(p, *use);
    FOR_EACH_INSTR(at, entry)
        if (is_needed(p, at, &instr))
            print_instr(p, at);
    return take_body(p);
}

static IlText print_part(IlPrinter *p, MirInstr *start) {
    p->part++;
    IlText code = print_arm(p, next_in_layout(start)), text = print_entry_values(p);
    il_append(&text, code.chars.items, code.chars.count);
    return text;
}

/* By number. */
static IlText *print_bodies(IlPrinter *p, uint32_t count) {
    IlText *bodies = ARENA_NEW(&p->function->arena, IlText, count);
    if (count == 1) {
        *bodies = print_arm(p, mir_first(mir_first_block(p->function->mir)));
        return bodies;
    }
    FOR_EACH_BLOCK(block, p->function)
        FOR_EACH_INSTR(handle, block) {
            Instr start;
            mir_read(handle, &start);
            if (start.op == OP_IL_FUNC && start.il_function.number < count)
                bodies[start.il_function.number] = print_part(p, handle);
        }
    return bodies;
}

/*===--- The program ---===*/

static void print_wrapper(IlPrinter *p, IlText *text) {
    const char *name = function_name(p, 0);
    il_print(text, "%s %u ; " CATALYST_NAME_PREFIX "%s" CATALYST_NAME_SUFFIX "\n",
             il_mnemonic(IL_FUNC), p->first_label - 1, name);
    il_print_declarations(p, text);
    il_print(text, "%s " LOCAL_ID ".xyz0, vTidInGrp.xyzz\n", il_mnemonic(IL_MOV));
    il_print(text, "%s " GROUP_ID ".xyz0, vThreadGrpId.xyzz, cb0[%d].xyzz\n", il_mnemonic(IL_IADD),
             CATALYST_GROUP_OFFSET);
    il_print(text, "%s %u ; %s\n%s\n%s\n", il_mnemonic(IL_CALL), p->first_label, name,
             il_mnemonic(IL_RET), il_mnemonic(IL_ENDFUNC));
}

static void print_function(const IlPrinter *p, IlText *text, uint32_t number, IlText body) {
    const char *name = function_name(p, number);
    uint32_t label = p->first_label + number;
    il_print(text, "%s %u ; %s\n", il_mnemonic(IL_FUNC), label, name);
    il_append(text, body.chars.items, body.chars.count);
    il_print(text, "%s\n;ARGSTART:%s\n;uniqueid:%u\n;ARGEND:%s\n", il_mnemonic(IL_ENDFUNC), name,
             label, name);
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
    uint32_t count = larger(il_function_count(function->ir), 1);
    p.first_label = FIRST_LABEL + p.output->label_count + 1;
    p.output->label_count += 1 + count;
    p.output->kernel_count++;
    const IlText *bodies = print_bodies(&p, count);

    IlText *text = &p.output->functions;
    print_wrapper(&p, text);
    il_print_metadata(&p, text, count);
    for (uint32_t number = 0; number < count; number++)
        print_function(&p, text, number, bodies[number]);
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
