/* Translates the CF program. What the simulator has no model of is refused during translation,
 * before anything runs. */
#include "Simulator/Load/translate.h"

#include "ISA/decode.h"
#include "ISA/evaluate.h"

static _Noreturn void refuse(Translator *translator, const char *rule, const char *cause) {
    char instruction[INSTRUCTION_BYTES];
    sim_describe(translator->program, translator->flow, translator->site, instruction);
    sim_error(translator->error, SIM_FAULT, "%s: %s, at %s", rule, cause, instruction);
    longjmp(translator->on_refusal, 1);
}

void sim_unsupported(Translator *translator, const char *what) {
    refuse(translator, "unsupported",
           arena_printf(&translator->program->arena, "%s is not simulated", what));
}

/* ---- Operands ---- */

RowId sim_gpr(Translator *translator, unsigned gpr, unsigned channel) {
    if (gpr >= AMDIL_GPR_COUNT ||
        (gpr >= translator->program->gprs && gpr < AMDIL_FIRST_CLAUSE_TEMPORARY))
        refuse(translator, "gpr-count", "the GPR is beyond the configured count");
    return gpr_row(gpr, channel);
}

RowId sim_uniform(Translator *translator, uint32_t buffer, uint32_t value) {
    SimProgram *program = translator->program;
    for (uint32_t hash = ((uint64_t)value + buffer) * 0x9e3779b97f4a7c15 >> 32;; hash++) {
        uint32_t *entry = &translator->uniform_table[hash & translator->uniform_mask];
        if (!*entry) {
            VECTOR_PUSH(&program->arena, program->uniforms, (Uniform){buffer, value});
            *entry = program->uniforms.count;
        }
        const Uniform *found = &program->uniforms.items[*entry - 1];
        if (found->buffer == buffer && found->value == value)
            return ROW_UNIFORM + *entry - 1;
    }
}

/* ---- Control flow ---- */

static FlowKind control_kind(Translator *translator, const AmdilCf *cf) {
    switch (cf->op) {
    case AMDIL_CF_NOP:
    case AMDIL_CF_END:
    case AMDIL_CF_CALL_FS: return FLOW_NOP;
    /* A count other than 0 lets that many writes stay unacknowledged. */
    case AMDIL_CF_WAIT_ACK: return cf->address ? FLOW_NOP : FLOW_WAIT_ACK;
    case AMDIL_CF_PUSH: return FLOW_PUSH;
    case AMDIL_CF_POP: return FLOW_POP;
    case AMDIL_CF_JUMP: return FLOW_JUMP;
    case AMDIL_CF_ELSE: return FLOW_ELSE;
    case AMDIL_CF_LOOP_START_DX10: translator->program->usage.loops = true; return FLOW_LOOP_START;
    case AMDIL_CF_LOOP_END: return FLOW_LOOP_END;
    case AMDIL_CF_LOOP_BREAK: return FLOW_BREAK;
    case AMDIL_CF_LOOP_CONTINUE: return FLOW_CONTINUE;
    default: sim_unsupported(translator, "this CF instruction");
    }
}

static void translate_alu_flow(Translator *translator, const AmdilCf *cf, Flow *flow) {
    flow->kind = FLOW_ALU;
    flow->pushes_before = cf->op == AMDIL_CF_ALU_PUSH_BEFORE;
    flow->pop_count = cf->op == AMDIL_CF_ALU_POP2_AFTER ? 2 : cf->op == AMDIL_CF_ALU_POP_AFTER;
    flow->after = cf->op == AMDIL_CF_ALU_BREAK        ? FLOW_BREAK
                  : cf->op == AMDIL_CF_ALU_CONTINUE   ? FLOW_CONTINUE
                  : cf->op == AMDIL_CF_ALU_ELSE_AFTER ? FLOW_ELSE
                                                      : FLOW_NOP;
    sim_translate_alu_clause(translator, cf, flow);
}

static Flow translate_flow(Translator *translator, const AmdilCf *cf) {
    const AmdilOpInfo *info = &amdil_cf_ops[cf->op];
    Flow flow = {.target = cf->target,
                 .pop_count = cf->pop_count,
                 .ends = cf->end_of_program || cf->op == AMDIL_CF_END};
    translator->site = SITE_FLOW;
    if (cf->condition || cf->alt_const)
        sim_unsupported(translator, "a CF condition or ALT_CONST");
    if (cf->op == AMDIL_CF_ALU_REACTIVATE_BEFORE)
        sim_unsupported(translator, "this CF instruction");
    if (info->flags & AMDIL_CF_HAS_ALU_CLAUSE) {
        translate_alu_flow(translator, cf, &flow);
    } else if (info->flags & AMDIL_CF_HAS_FETCH_CLAUSE) {
        flow.kind = FLOW_FETCH;
        flow.first = translator->program->fetches.count;
        flow.count = cf->length;
        for (translator->site = 0; translator->site < cf->length; translator->site++)
            sim_translate_fetch(translator, &cf->fetch[translator->site]);
    } else if (amdil_is_import(translator->program->chip->family, cf)) {
        flow.kind = FLOW_IMPORT;
        flow.first = translator->program->fetches.count;
        sim_translate_import(translator, cf);
    } else if (info->format == AMDIL_FORMAT_CF_EXPORT || info->format == AMDIL_FORMAT_CF_MEMORY ||
               info->format == AMDIL_FORMAT_CF_RAT) {
        sim_translate_writes(translator, cf, &flow);
    } else {
        flow.kind = control_kind(translator, cf);
    }
    return flow;
}

/* An instruction reads at most four values; the constants that the translation adds are few. */
static void size_uniform_table(Translator *translator) {
    SimProgram *program = translator->program;
    size_t most = 32, size = 1;
    for (uint32_t i = 0; i < program->code.count; i++)
        most += 4 * (size_t)program->code.items[i].length;
    while (size < most + most / 4)
        size *= 2;
    translator->uniform_table = ARENA_NEW(&program->arena, uint32_t, size);
    translator->uniform_mask = (uint32_t)size - 1;
}

/* Updates of one kind commute, unless they store; anything that reads them back sees the order. */
static bool shows_group_order(const Translator *translator) {
    uint32_t updates = translator->updates;
    uint32_t uncommuting = 1U << UPDATE_STORE | 1U << UPDATE_CMPXCHG | 1U << UPDATE_RSUB;
    return updates &&
           (translator->observes_pool || updates & (updates - 1) || updates & uncommuting);
}

/* Working backwards, `earliest` is how far back control can go from here. */
static void choose_logged_writes(const Translator *translator) {
    const SimProgram *program = translator->program;
    for (uint32_t i = program->flows.count, earliest = i; i--;) {
        const Flow *flow = &program->flows.items[i];
        bool jumps = amdil_cf_ops[program->code.items[i].op].flags & AMDIL_CF_HAS_TARGET;
        earliest = alu_min_uint(earliest, jumps ? alu_min_uint(flow->target, i) : i);
        if (flow->kind != FLOW_WRITE)
            continue;
        Write *write = &program->writes.items[flow->first];
        write->logged = translator->last_read > earliest || translator->uses_path[!write->cached];
    }
}

/* Addresses count slots of 8 bytes, and a fetch takes two. */
static uint32_t code_bytes(const AmdilProgram *code) {
    uint32_t slots = code->items[code->count - 1].position + 1;
    FOR_EACH_ITEM(cf, *code) {
        unsigned flags = amdil_cf_ops[cf->op].flags;
        if (flags & AMDIL_CF_HAS_ALU_CLAUSE)
            slots = alu_max_uint(slots, amdil_member_address(cf, cf->length));
        else if (flags & AMDIL_CF_HAS_FETCH_CLAUSE)
            slots = alu_max_uint(slots, cf->address + 2 * cf->length);
    }
    return 8 * slots;
}

SimStatus sim_translate(Translator *translator) {
    SimProgram *program = translator->program;
    if (setjmp(translator->on_refusal))
        return translator->error->status;
    program->row_count = program->gpr_rows_end =
        ROW_GPRS + 4 * alu_min_uint(program->gprs, AMDIL_FIRST_CLAUSE_TEMPORARY);
    size_uniform_table(translator);
    for (translator->flow = 0; translator->flow < program->code.count; translator->flow++)
        VECTOR_PUSH(&program->arena, program->flows,
                    translate_flow(translator, &program->code.items[translator->flow]));
    choose_logged_writes(translator);
    program->usage.code_bytes = code_bytes(&program->code);
    program->ordered |= shows_group_order(translator);
    return SIM_OK;
}
