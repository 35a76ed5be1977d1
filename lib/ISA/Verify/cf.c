/* Checks the CF program: the shape of its branches and loops, its stack, and its memory writes. */
#include "ISA/Verify/verifier.h"
#include "ISA/decode.h"
#include "ISA/exports.h"
#include "ISA/fields.h"
#include "ISA/stack.h"

enum { RAT_COUNT = 12, MASK_X = 0x1, MASK_XY = 0x3, MASK_XYZW = 0xf };

typedef struct {
    Verifier *v;
    const AmdilProgram *program;
    const AmdilStackState *states;
} Flow;

static bool ends_loop(const Flow *f, uint32_t index, int32_t start) {
    return f->program->items[index].op == AMDIL_CF_LOOP_END && f->states[index].loop == start;
}

static void check_loop_start(const Flow *f, uint32_t index) {
    const AmdilCf *cf = f->v->cf;
    if (cf->target == 0 || !ends_loop(f, cf->target - 1, (int32_t)index))
        amdil_report(f->v, RULE_LOOP_SHAPE, "the target is not just after the loop's end");
    if (cf->op != AMDIL_CF_LOOP_START_DX10)
        amdil_report(f->v, RULE_FLOW_FORM, "only LOOP_START_DX10 runs more than 4096 trips");
}

/* For the end of a loop, a break or a continue. */
static void check_inside_loop(const Flow *f, uint32_t index) {
    const AmdilCf *cf = f->v->cf;
    const AmdilStackState *state = &f->states[index];
    if (state->loop == AMDIL_NO_LOOP) {
        amdil_report(f->v, RULE_LOOP_SHAPE, "no loop is open");
    } else if (cf->op == AMDIL_CF_LOOP_END) {
        if (cf->target != (uint32_t)state->loop + 1)
            amdil_report(f->v, RULE_LOOP_SHAPE, "the target is not just after the loop's start");
        if (state->loop_pushes)
            amdil_report(f->v, RULE_STACK_BALANCE, "the loop ends with a push open");
    } else if (!cf->alu && !ends_loop(f, cf->target, state->loop)) {
        amdil_report(f->v, RULE_LOOP_SHAPE, "the target is not the loop's end");
    }
}

/* Jumping must leave the stack as falling through to the target would. */
static void check_jump(const Flow *f, uint32_t index) {
    const AmdilCf *cf = f->v->cf;
    const AmdilStackState *from = &f->states[index];
    const AmdilStackState *to = &f->states[cf->target];
    if (from->loop != to->loop)
        amdil_report(f->v, RULE_LOOP_SHAPE, "the jump crosses the edge of a loop");
    else if (from->loop_pushes != to->loop_pushes + cf->pop_count)
        amdil_report(f->v, RULE_STACK_BALANCE,
                     "it pops %u of %u open pushes, and %u are open at its target", cf->pop_count,
                     from->loop_pushes, to->loop_pushes);
}

static void check_branch(const Flow *f, uint32_t index) {
    const AmdilCf *cf = f->v->cf;
    switch (cf->op) {
    case AMDIL_CF_LOOP_START:
    case AMDIL_CF_LOOP_START_DX10:
    case AMDIL_CF_LOOP_START_NO_AL: check_loop_start(f, index); break;
    case AMDIL_CF_LOOP_END:
    case AMDIL_CF_LOOP_BREAK:
    case AMDIL_CF_LOOP_CONTINUE:
    case AMDIL_CF_ALU_BREAK:
    case AMDIL_CF_ALU_CONTINUE: check_inside_loop(f, index); break;
    case AMDIL_CF_JUMP:
    case AMDIL_CF_ELSE: check_jump(f, index); break;
    case AMDIL_CF_PUSH:
    case AMDIL_CF_POP:
        if (cf->target != index + 1)
            amdil_report(f->v, RULE_FLOW_FORM, "the target is not the next instruction");
        break;
    default: break;
    }
}

static void check_stack_use(const Flow *f, uint32_t index) {
    Verifier *v = f->v;
    const AmdilCf *cf = v->cf;
    uint32_t open = f->states[index].loop_pushes;
    if (amdil_levels_popped(cf) > open)
        amdil_report(v, RULE_STACK_BALANCE, "it pops %u of %u open pushes", amdil_levels_popped(cf),
                     open);
    if ((cf->op == AMDIL_CF_ELSE || cf->op == AMDIL_CF_ALU_ELSE_AFTER) && !open)
        amdil_report(v, RULE_STACK_BALANCE, "no push is open");
}

static void check_push_errata(Verifier *v, AmdilStackDepth depth) {
    AmdilCfOp op = v->cf->op;
    bool fails_at_edge = v->chip->errata & AMDIL_ERRATUM_PUSH_AT_ENTRY_EDGE;
    bool changes_stack =
        op == AMDIL_CF_ALU_ELSE_AFTER || op == AMDIL_CF_ALU_BREAK || op == AMDIL_CF_ALU_CONTINUE;
    if ((op != AMDIL_CF_ALU_PUSH_BEFORE && !(fails_at_edge && changes_stack)) ||
        !amdil_push_needs_split(v->chip, depth))
        return;
    /* Until the pushes alone fill an entry, only Mesa's margin reaches the edge: upstream goes on.
     */
    bool is_margin = fails_at_edge && depth.pushes < v->chip->stack_entry_size;
    amdil_report(v, is_margin ? RULE_STACK_MARGIN : RULE_PUSH_ERRATUM,
                 "on %s it %s with %u loops and %u pushes open", v->chip->name,
                 is_margin ? "may fail" : "fails", depth.loops, depth.pushes);
}

static void check_end(const Flow *f, uint32_t index) {
    const AmdilCf *cf = f->v->cf;
    AmdilStackDepth depth = f->states[index + 1].depth;
    if (cf->end_of_program &&
        (cf->op == AMDIL_CF_LOOP_END || cf->op == AMDIL_CF_POP || cf->op == AMDIL_CF_CALL_FS))
        amdil_report(f->v, RULE_PROGRAM_END, "it cannot end the program: a NOP must follow it");
    if (cf->op == AMDIL_CF_EXPORT_DONE_END)
        amdil_report(f->v, RULE_PROGRAM_END, "no chip implements it: use EXPORT_DONE and CF_END");
    if (depth.loops || depth.pushes)
        amdil_report(f->v, RULE_STACK_BALANCE, "the program ends with a loop or a push open");
}

static void check_rat_store(Verifier *v) {
    const AmdilCf *cf = v->cf;
    unsigned mask = cf->component_mask;
    if (cf->rat_op == AMDIL_RAT_OP_STORE_TYPED && mask != MASK_XYZW && mask != MASK_X)
        amdil_report(v, RULE_STORE_FORM, "the channels of a typed store are not X or XYZW");
    if (cf->rat_op != AMDIL_RAT_OP_STORE_RAW && cf->rat_op != AMDIL_RAT_OP_STORE_DWORD)
        return;
    if (mask != MASK_X && mask != MASK_XY && mask != MASK_XYZW)
        amdil_report(v, RULE_STORE_FORM, "the channels stored are not X, XY or XYZW");
    else if (cf->op == AMDIL_CF_MEM_RAT && mask != MASK_X)
        amdil_report(v, RULE_STORE_FORM, "a store of several dwords is not cacheless");
}

static void check_rat(Verifier *v) {
    const AmdilCf *cf = v->cf;
    unsigned families = amdil_rat_op_families[cf->rat_op];
    if (!(families >> v->chip->family & 1))
        amdil_report(
            v, families >> AMDIL_FAMILY_EVERGREEN & 1 ? RULE_RAT_RESERVED : RULE_RAT_OPERATION,
            "%s has no RAT operation %u", v->chip->name, cf->rat_op);
    if (cf->rat_id >= RAT_COUNT)
        amdil_report(v, RULE_RAT_OPERATION, "there are only %u RATs", RAT_COUNT);
    if (!(cf->type & AMDIL_WRITE_INDEXED))
        amdil_report(v, RULE_RAT_OPERATION, "the type of a RAT write must be an indexed one");
    amdil_check_cf_index(v, cf->rat_index_mode);
    check_rat_store(v);
}

static void check_output(Verifier *v) {
    const AmdilCf *cf = v->cf;
    AmdilFormat format = amdil_cf_ops[cf->op].format;
    if (format == AMDIL_FORMAT_CF_EXPORT) {
        for (unsigned burst = 0; burst <= cf->burst_count; burst++) {
            const char *fault =
                amdil_export_fault(v->chip->family, cf->type, cf->array_base + burst);
            if (fault)
                amdil_report(v, RULE_EXPORT_BASE, "%s", fault);
        }
        for (unsigned channel = 0; channel < 4; channel++)
            if (cf->swizzle[channel] <= AMDIL_SWIZZLE_W)
                amdil_check_gpr(v, cf->gpr + cf->burst_count);
    } else if (format == AMDIL_FORMAT_CF_MEMORY || format == AMDIL_FORMAT_CF_RAT) {
        amdil_check_gpr(v, cf->gpr + cf->burst_count);
        if (cf->type & AMDIL_WRITE_INDEXED)
            amdil_check_gpr(v, cf->index_gpr);
        if (format == AMDIL_FORMAT_CF_RAT)
            check_rat(v);
        if (cf->op == AMDIL_CF_MEM_EXPORT && !v->chip->has_scatter)
            amdil_report(v, RULE_CHIP_FEATURE, "%s has no MEM_EXPORT", v->chip->name);
        if (amdil_is_import(v->chip->family, cf) && !cf->component_mask)
            amdil_report(v, RULE_STORE_FORM, "a read has no channel in its mask");
    }
}

static void check_stack_size(const Flow *f, uint32_t allocated) {
    AmdilStackSizes sizes = amdil_stack_sizes(f->v->chip, f->program, f->states);
    if (allocated < sizes.safe)
        amdil_report(f->v, allocated < sizes.bare ? RULE_STACK_SIZE : RULE_STACK_MARGIN,
                     "the stack size is %u, and the program needs %u", allocated, sizes.safe);
}

void amdil_check_control_flow(Verifier *v, const AmdilProgram *program, uint32_t stack_size) {
    Flow f = {.v = v, .program = program, .states = amdil_trace_stack(v->arena, program)};
    check_stack_size(&f, stack_size);
    for (uint32_t i = 0; i < program->count; i++) {
        const AmdilCf *cf = v->cf = &program->items[i];
        check_branch(&f, i);
        check_stack_use(&f, i);
        check_push_errata(v, f.states[i + 1].depth);
        check_output(v);
        if (cf->op == AMDIL_CF_EXPORT_DONE && (f.states[i].depth.loops || f.states[i].depth.pushes))
            amdil_report(v, RULE_EXPORT_DONE, "a branch or a loop may skip or repeat it");
        if (amdil_ends_program(cf))
            check_end(&f, i);
        if (cf->reserved[0] | cf->reserved[1])
            amdil_report(v, RULE_RESERVED_BITS, "reserved bits are set");
        /* An ALU write to the address of a fetch still in flight is suspected of hanging. */
        if (cf->no_barrier && (cf->alu || cf->fetch))
            amdil_report(v, RULE_CF_BARRIER, "the clause does not wait for those before it");
        if (cf->alu)
            amdil_check_alu_clause(v);
        if (cf->fetch)
            amdil_check_fetch_clause(v);
    }
}
