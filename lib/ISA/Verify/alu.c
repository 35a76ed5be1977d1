/* Checks the state that flows from group to group of an ALU clause: PV and PS, the temporaries, the
 * address register, the predicate and the LDS queues. All of it dies with the clause. */
#include "ISA/Verify/verifier.h"
#include "ISA/fields.h"
#include "ISA/group.h"

/* The two LDS queues move together: each result takes a place in both. */
typedef struct {
    bool fills_b[AMDIL_MAX_ALU_CLAUSE_SLOTS];
    uint32_t pushed, popped;
    bool has_dropped; /* A group popped a pair of results, and read only one. */
} Queues;

/* What one group does with local memory. */
typedef struct {
    const AmdilAlu *operation;
    unsigned queues_read; /* A bit for each. */
    bool pops, peeks;
} LdsUse;

typedef struct {
    Verifier *v;
    const AmdilAlu *previous[AMDIL_SLOT_COUNT]; /* The last group, by slot. */
    const AmdilAlu *mova;                       /* What last loaded the address register. */
    Queues queues;
    uint16_t temporaries; /* One bit for each channel written. */
    bool holds_at_barrier;
    const AmdilAlu *kill;
    bool has_predicate, has_update, has_barrier, uses_address;

    /* Of the group being checked. */
    const AmdilAlu *relative;
    LdsUse lds;
} Clause;

static unsigned temporary_bit(unsigned gpr, unsigned channel) {
    return 1U << (((gpr - AMDIL_FIRST_CLAUSE_TEMPORARY) * 4) + channel);
}

static void check_relative(Clause *c, unsigned select) {
    Verifier *v = c->v;
    unsigned mode = v->alu->index_mode;
    bool is_gpr = select < AMDIL_GPR_COUNT;
    if (is_gpr && select >= AMDIL_FIRST_CLAUSE_TEMPORARY)
        amdil_report(v, RULE_OPERAND_FORM, "a clause temporary is indexed");
    if (mode != AMDIL_INDEX_LOOP && v->chip->family != AMDIL_FAMILY_CAYMAN &&
        amdil_kcache_lock(v->chip->family, select) >= 0)
        amdil_report(v, RULE_OPERAND_FORM, "a locked constant is indexed by AR");
    if (mode == AMDIL_INDEX_LOOP || mode == AMDIL_INDEX_GLOBAL)
        return;
    c->relative = v->alu;
    c->uses_address = true;
    if (mode > AMDIL_INDEX_GLOBAL_AR_X || (mode != AMDIL_INDEX_AR_X && mode < AMDIL_INDEX_LOOP &&
                                           v->chip->family >= AMDIL_FAMILY_EVERGREEN))
        amdil_report(v, RULE_RESERVED_VALUE, "index mode %u is undefined", mode);
    else if (!c->mova)
        amdil_report(v, RULE_ADDRESS_REGISTER, "no earlier group of the clause loads AR");
    else if (is_gpr && v->chip->errata & AMDIL_ERRATUM_RELATIVE_GPR &&
             c->mova->op != AMDIL_ALU_MOVA_GPR_INT)
        amdil_report(v, RULE_RELATIVE_ERRATUM, "%s indexes GPRs only through MOVA_GPR_INT",
                     v->chip->name);
}

/* A relative operand can reach any GPR from its base up. */
static void check_relative_errata(Clause *c, const AmdilAluSource *source) {
    for (unsigned slot = 0; slot < AMDIL_SLOT_COUNT; slot++) {
        const AmdilAlu *writer = c->previous[slot];
        if (!writer || !amdil_writes_gpr(writer) || writer->dst_channel != source->channel)
            continue;
        bool after_relative_write =
            writer->dst_relative && (source->relative || source->select >= writer->dst_gpr);
        bool is_relative_read = c->v->chip->errata & AMDIL_ERRATUM_RELATIVE_GPR &&
                                source->relative && writer->dst_gpr >= source->select;
        if (after_relative_write || is_relative_read)
            amdil_report(c->v, RULE_RELATIVE_ERRATUM,
                         "%s needs a NOP group between a write and a read, if either is relative",
                         c->v->chip->name);
    }
}

static void check_gpr_source(Clause *c, const AmdilAluSource *source) {
    Verifier *v = c->v;
    if (source->select < AMDIL_FIRST_CLAUSE_TEMPORARY)
        amdil_check_gpr(v, source->select);
    else if (!(c->temporaries & temporary_bit(source->select, source->channel)))
        amdil_report(v, RULE_CLAUSE_TEMPORARY, "no earlier group of the clause writes T%u.%c",
                     source->select, "XYZW"[source->channel]);
    if (v->chip->errata & (AMDIL_ERRATUM_RELATIVE_GPR | AMDIL_ERRATUM_READ_AFTER_RELATIVE_WRITE))
        check_relative_errata(c, source);
}

static void check_forwarded_source(Clause *c, unsigned slot) {
    Verifier *v = c->v;
    const AmdilAlu *producer = c->previous[slot];
    unsigned flags = producer ? amdil_alu_ops[producer->op].flags : AMDIL_ALU_HAS_NO_RESULT;
    if (flags & AMDIL_ALU_HAS_NO_RESULT || (flags & AMDIL_ALU_IS_REDUCTION && slot != AMDIL_SLOT_X))
        amdil_report(v, RULE_PREVIOUS_RESULT, "no previous group leaves a result in slot %c",
                     "xyzwt"[slot]);
    else if ((flags | amdil_alu_ops[v->alu->op].flags) & AMDIL_ALU_IS_64_BIT)
        amdil_report(v, RULE_FORWARDING, "a result is forwarded to or from a 64-bit operation");
    else if (producer->dst_relative)
        amdil_report(v, RULE_FORWARDING, "a result is forwarded from a relative write");
    else if (producer->predicate_select != v->alu->predicate_select)
        amdil_report(v, RULE_FORWARDING, "a result is forwarded between different predicates");
}

static void check_kcache_source(Verifier *v, unsigned lock, unsigned constant) {
    unsigned mode = v->cf->kcache[lock].mode;
    if (mode == AMDIL_KCACHE_UNUSED ||
        (mode == AMDIL_KCACHE_ONE_LINE && constant >= AMDIL_KCACHE_LINE_SIZE))
        amdil_report(v, RULE_KCACHE_LOCK, "the clause does not lock KC%u[%u]", lock, constant);
}

static void check_queue_source(Clause *c, unsigned select) {
    const Queues *queues = &c->queues;
    int queue = amdil_queue_of(select);
    c->lds.queues_read |= 1U << queue;
    *(amdil_pops_queues(select) ? &c->lds.pops : &c->lds.peeks) = true;
    if (queues->popped < queues->pushed &&
        (queue == AMDIL_QUEUE_A || queues->fills_b[queues->popped]))
        return;
    if (queues->has_dropped)
        amdil_report(c->v, RULE_LDS_POP, "LDS queue %c is empty, as every pop advances both queues",
                     "AB"[queue]);
    else
        amdil_report(c->v, RULE_LDS_QUEUE, "LDS queue %c is empty", "AB"[queue]);
}

static bool select_exists(AmdilFamily family, unsigned select) {
    if (select <= AMDIL_SRC_PS)
        return amdil_sources[select].families >> family & 1;
    return family < AMDIL_FAMILY_EVERGREEN || select - AMDIL_SRC_PARAMETER < AMDIL_PARAMETER_COUNT;
}

static void check_source(Clause *c, const AmdilAluSource *source) {
    unsigned select = source->select;
    if (source->relative)
        check_relative(c, select);
    if (select < AMDIL_GPR_COUNT) {
        check_gpr_source(c, source);
        return;
    }
    if (select == AMDIL_SRC_PV || select == AMDIL_SRC_PS) {
        check_forwarded_source(c, select == AMDIL_SRC_PS ? AMDIL_SLOT_T : source->channel);
        return;
    }
    int lock = amdil_kcache_lock(c->v->chip->family, select);
    if (lock >= 0)
        check_kcache_source(c->v, lock, select % AMDIL_KCACHE_LOCK_SIZE);
    else if (!select_exists(c->v->chip->family, select))
        amdil_report(c->v, RULE_RESERVED_VALUE, "%s has no source %u", c->v->chip->name, select);
    else if (amdil_queue_of(select) != AMDIL_NO_QUEUE)
        check_queue_source(c, select);
}

static void check_predication(Clause *c, const AmdilAlu *alu) {
    Verifier *v = c->v;
    if (alu->predicate_select && alu->predicate_select < AMDIL_PREDICATE_IF_FALSE)
        amdil_report(v, RULE_RESERVED_VALUE, "the predicate select is undefined");
    else if (alu->predicate_select && !c->has_predicate)
        amdil_report(v, RULE_PREDICATE, "no earlier group of the clause sets the predicate");

    bool updates = alu->update_predicate || alu->update_exec_mask;
    bool is_barrier = alu->op == AMDIL_ALU_GROUP_BARRIER;
    if (updates && !(amdil_alu_ops[alu->op].flags & AMDIL_ALU_IS_PREDICATE_SET))
        amdil_report(v, RULE_PREDICATE, "only PRED_SET* updates the predicate or the mask");
    if (is_barrier && c->has_update)
        amdil_report(v, RULE_BARRIER_CLAUSE,
                     "a barrier follows an update of the predicate or the mask in its clause");
    c->holds_at_barrier |= is_barrier && (c->temporaries || c->queues.popped < c->queues.pushed);
    c->has_update |= updates;
    c->has_barrier |= is_barrier;
}

/* With three sources there is no write mask, and a GPR that is not allocated serves as one. While
 * the allocation is being worked out, the usual two are taken to be meant so. */
static bool is_discarding(const Verifier *v, const AmdilAlu *alu) {
    return amdil_alu_ops[alu->op].source_count == 3 && !alu->dst_relative &&
           (alu->dst_gpr >= v->gpr_count || alu->dst_gpr >= AMDIL_DISCARDED_GPR - 1);
}

static void check_modifiers(Verifier *v, const AmdilAlu *alu) {
    const AmdilOpInfo *info = &amdil_alu_ops[alu->op];
    for (unsigned i = 0; i < info->source_count; i++)
        if ((alu->src[i].negate || alu->src[i].absolute) &&
            (!(info->flags & AMDIL_ALU_HAS_FLOAT_SOURCES) || (alu->op == AMDIL_ALU_LDEXP_64 && i)))
            amdil_report(v, RULE_OPERAND_FORM, "an integer source has a float's modifier");
    /* Cayman has another use for the output modifier's field. */
    bool scales = alu->output_modifier && !alu->update_exec_mask;
    if ((scales || alu->clamp) && !(info->flags & AMDIL_ALU_HAS_FLOAT_RESULT))
        amdil_report(v, RULE_OPERAND_FORM, "an integer result is scaled or clamped");
}

static void check_instruction(Clause *c, const AmdilAlu *alu) {
    const AmdilOpInfo *info = &amdil_alu_ops[alu->op];
    c->v->alu = alu;
    for (unsigned i = 0; i < info->source_count; i++)
        check_source(c, &alu->src[i]);
    if (amdil_writes_gpr(alu)) {
        if (alu->dst_gpr < AMDIL_FIRST_CLAUSE_TEMPORARY && !is_discarding(c->v, alu))
            amdil_check_gpr(c->v, alu->dst_gpr);
        if (alu->dst_relative)
            check_relative(c, alu->dst_gpr);
    }
    check_modifiers(c->v, alu);
    check_predication(c, alu);
    if (info->flags & AMDIL_ALU_IS_LDS)
        c->lds.operation = alu;
    if ((alu->op == AMDIL_ALU_SET_CF_IDX0 || alu->op == AMDIL_ALU_SET_CF_IDX1) && !c->mova)
        amdil_report(c->v, RULE_ADDRESS_REGISTER, "no earlier group of the clause loads AR");
}

static void check_r600_mova(Verifier *v, const AmdilAlu *alu) {
    v->alu = alu;
    if (alu->op == AMDIL_ALU_MOVA_GPR_INT && alu->index_mode != AMDIL_INDEX_LOOP)
        amdil_report(v, RULE_MOVA_FORM, "its INDEX_MODE is not %u", AMDIL_INDEX_LOOP);
    if (alu->op != AMDIL_ALU_MOVA_GPR_INT && !v->cf->uses_waterfall)
        amdil_report(v, RULE_MOVA_FORM, "its clause lacks USES_WATERFALL");
}

static void apply_mova(Clause *c, const AmdilAlu *alu) {
    Verifier *v = c->v;
    if (v->chip->family == AMDIL_FAMILY_R600)
        check_r600_mova(v, alu);
    unsigned loaded = v->chip->family == AMDIL_FAMILY_CAYMAN ? alu->dst_gpr : AMDIL_MOVA_AR_X;
    if (loaded == AMDIL_MOVA_CF_INDEX0)
        v->cf_indices |= 1U << AMDIL_CF_INDEX_0;
    if (loaded == AMDIL_MOVA_CF_INDEX1)
        v->cf_indices |= 1U << AMDIL_CF_INDEX_1;
    if (loaded != AMDIL_MOVA_AR_X)
        return;
    c->mova = alu;
    if (c->relative) {
        v->alu = c->relative;
        amdil_report(v, RULE_ADDRESS_REGISTER, "AR is used in the group that loads it");
    }
}

/* What an instruction leaves for later groups. */
static void apply_results(Clause *c, const AmdilAlu *alu) {
    unsigned flags = amdil_alu_ops[alu->op].flags;
    c->previous[alu->slot] = alu;
    c->has_predicate |= alu->update_predicate;
    if (flags & AMDIL_ALU_IS_KILL && !c->kill)
        c->kill = alu;
    if (alu->dst_gpr >= AMDIL_FIRST_CLAUSE_TEMPORARY && amdil_writes_gpr(alu))
        c->temporaries |= temporary_bit(alu->dst_gpr, alu->dst_channel);
    if (!(flags & AMDIL_ALU_HAS_NO_RESULT))
        return;
    if (flags & AMDIL_ALU_FILLS_QUEUE_A)
        c->queues.fills_b[c->queues.pushed++] = flags & AMDIL_ALU_FILLS_QUEUE_B;
    if (flags & AMDIL_ALU_IS_MOVA)
        apply_mova(c, alu);
    if (alu->op == AMDIL_ALU_SET_CF_IDX0)
        c->v->cf_indices |= 1U << AMDIL_CF_INDEX_0;
    if (alu->op == AMDIL_ALU_SET_CF_IDX1)
        c->v->cf_indices |= 1U << AMDIL_CF_INDEX_1;
}

static void finish_lds_use(Clause *c, bool fills_trans) {
    LdsUse use = c->lds;
    if (use.pops && use.peeks)
        amdil_report(c->v, RULE_LDS_POP, "the group reads the queues both with and without a pop");
    if (use.pops && use.operation)
        amdil_report(c->v, RULE_LDS_GROUP, "the group has both an LDS operation and a pop");
    else if (fills_trans && use.pops)
        amdil_report(c->v, RULE_LDS_GROUP, "slot t is used beside a pop");
    else if (fills_trans && use.operation &&
             !(amdil_alu_ops[use.operation->op].flags & AMDIL_ALU_ONLY_READS_LDS))
        amdil_report(c->v, RULE_LDS_GROUP, "slot t is used beside a write to local memory");

    Queues *queues = &c->queues;
    if (use.pops && queues->popped < queues->pushed)
        queues->has_dropped |= queues->fills_b[queues->popped++] && use.queues_read != 3;
}

static void check_group(Clause *c, const AmdilAlu *group, uint32_t length) {
    amdil_check_group_shape(c->v, group, length);
    amdil_check_read_ports(c->v, group, length);

    c->relative = NULL;
    c->lds = (LdsUse){0};
    for (uint32_t i = 0; i < length; i++)
        check_instruction(c, &group[i]);
    finish_lds_use(c, group[length - 1].slot == AMDIL_SLOT_T);

    for (unsigned slot = 0; slot < AMDIL_SLOT_COUNT; slot++)
        c->previous[slot] = NULL;
    for (uint32_t i = 0; i < length; i++)
        apply_results(c, &group[i]);
}

static void check_clause_end(Clause *c) {
    Verifier *v = c->v;
    if (c->mova && c->previous[c->mova->slot] == c->mova) {
        v->alu = c->mova;
        amdil_report(v, RULE_MOVA_LAST, "the clause ends on a load of AR");
    }
    if (c->kill && c->previous[c->kill->slot] != c->kill) {
        v->alu = c->kill;
        amdil_report(v, RULE_KILL_LAST, "the clause goes on after a kill");
    }
    v->alu = NULL;
    const AmdilAlu *last_in_x = c->previous[AMDIL_SLOT_X];
    if (c->holds_at_barrier && !(last_in_x && last_in_x->op == AMDIL_ALU_GROUP_BARRIER))
        amdil_report(v, RULE_LONE_BARRIER,
                     "the clause keeps a temporary or a queue over a barrier");
    if (c->has_barrier && (c->kill || c->uses_address))
        amdil_report(v, RULE_LONE_BARRIER, "a barrier shares its clause with %s",
                     c->kill ? "a kill" : "a relative operand");
    if (c->queues.popped < c->queues.pushed)
        amdil_report(v, RULE_LDS_QUEUE, "the clause leaves results in the LDS queues");
}

void amdil_check_alu_clause(Verifier *v) {
    for (unsigned lock = 0; lock < AMDIL_KCACHE_LOCKS; lock++)
        amdil_check_cf_index(v, v->cf->kcache[lock].index_mode);

    Clause c = {.v = v};
    const AmdilAlu *end = v->cf->alu + v->cf->length;
    const AmdilAlu *group = v->cf->alu;
    for (const AmdilAlu *alu = group; alu < end; alu++) {
        if (alu->last) {
            check_group(&c, group, alu + 1 - group);
            group = alu + 1;
        }
    }
    check_clause_end(&c);
}
