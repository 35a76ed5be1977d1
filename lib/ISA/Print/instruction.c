/* Prints one instruction. Each function copies what it spells into `shown`, and every field that
 * still differs at the end becomes an attribute. */
#include "ISA/Print/printer.h"
#include "ISA/fields.h"
#include "ISA/syntax.h"

static void print_attribute(Printer *p, const AmdilField *field, int64_t value) {
    put_char(p, ' ');
    put(p, field->name);
    if (strcmp(field->name, "DATA_FORMAT") == 0 && amdil_data_format_names[value]) {
        put(p, ":" DATA_FORMAT_PREFIX);
        put(p, amdil_data_format_names[value]);
    } else if (strncmp(field->name, "RESERVED", strlen("RESERVED")) == 0) {
        amdil_put_hex(p, ":", value, 1);
    } else {
        amdil_put_number(p, ":", value);
    }
}

static void print_attributes(Printer *p, const AmdilOpInfo *info, const void *instruction,
                             const void *shown) {
    AmdilFieldList fields = amdil_fields[info->format][p->chip->family];
    for (const AmdilField *field = fields.items; field < fields.items + fields.count; field++) {
        int64_t value = amdil_get_field(field, instruction);
        if (value != amdil_get_field(field, shown))
            print_attribute(p, field, value);
    }
}

static void print_channel(Printer *p, unsigned channel) {
    put_char(p, '.');
    put_char(p, SWIZZLE_LETTERS[channel]);
}

static void print_swizzle(Printer *p, const uint8_t *swizzle, unsigned count, uint8_t *shown) {
    put_char(p, '.');
    for (unsigned i = 0; i < count; i++)
        put_char(p, SWIZZLE_LETTERS[swizzle[i]]);
    memcpy(shown, swizzle, count);
}

/*===--- ALU ---===*/

static void print_index(Printer *p, const AmdilAlu *alu, AmdilAlu *shown) {
    if (alu->index_mode <= AMDIL_INDEX_LOOP)
        shown->index_mode = alu->index_mode;
    put(p, " + ");
    put(p, amdil_index_names[shown->index_mode]);
}

static void print_gpr(Printer *p, unsigned gpr, bool relative, const AmdilAlu *alu,
                      AmdilAlu *shown) {
    amdil_put_number(p, relative ? "T(" : "T", gpr);
    if (relative) {
        print_index(p, alu, shown);
        put_char(p, ')');
    }
}

/* Prints the name of the array that a select is in, and returns the select of its first element. */
static unsigned print_array_name(Printer *p, unsigned select) {
    int lock = amdil_kcache_lock(p->chip->family, select);
    if (lock >= 0) {
        amdil_put_number(p, "KC", lock);
        return amdil_kcache_select(lock);
    }
    if (p->chip->family < AMDIL_FAMILY_EVERGREEN && select >= AMDIL_SRC_CONSTANT_FILE) {
        put(p, "C");
        return AMDIL_SRC_CONSTANT_FILE;
    }
    bool is_parameter = select - AMDIL_SRC_PARAMETER < AMDIL_PARAMETER_COUNT;
    put(p, is_parameter ? "Param" : "SEL");
    return is_parameter ? AMDIL_SRC_PARAMETER : 0;
}

static void print_named_source(Printer *p, const AmdilAluSource *source, AmdilAluSource *shown,
                               unsigned options) {
    shown->relative = false;
    if (source->select == AMDIL_SRC_LITERAL && options & PRINT_LITERAL_VALUES) {
        amdil_put_hex(p, "", source->literal, 8);
        return;
    }
    put(p, amdil_sources[source->select].spelling);
    if (source->select == AMDIL_SRC_LITERAL) {
        put_char(p, '.');
        put_char(p, "xyzw"[source->channel]);
    } else if (source->select == AMDIL_SRC_PV) {
        print_channel(p, source->channel);
    } else {
        shown->channel = 0;
    }
}

static void print_source(Printer *p, const AmdilAlu *alu, unsigned index, AmdilAlu *shown,
                         unsigned options) {
    const AmdilAluSource *source = &alu->src[index];
    unsigned select = source->select;
    shown->src[index] = *source;
    /* A minus before an integer would make it another integer. */
    if (!source->absolute && (select == AMDIL_SRC_ONE_INT || select == AMDIL_SRC_MINUS_ONE_INT))
        shown->src[index].negate = false;
    if (shown->src[index].negate)
        put_char(p, '-');
    if (source->absolute)
        put_char(p, '|');
    if (select < AMDIL_GPR_COUNT) {
        print_gpr(p, select, source->relative, alu, shown);
        print_channel(p, source->channel);
    } else if (select <= AMDIL_SRC_PS && amdil_sources[select].spelling) {
        print_named_source(p, source, &shown->src[index], options);
    } else {
        amdil_put_number(p, "[", select - print_array_name(p, select));
        if (source->relative)
            print_index(p, alu, shown);
        put_char(p, ']');
        print_channel(p, source->channel);
    }
    if (source->absolute)
        put_char(p, '|');
}

/* The name of a destination that is not a GPR, or null. */
static const char *special_destination(const Printer *p, const AmdilAlu *alu) {
    unsigned flags = amdil_alu_ops[alu->op].flags;
    unsigned last_mova =
        p->chip->family == AMDIL_FAMILY_CAYMAN ? AMDIL_MOVA_CF_INDEX1 : AMDIL_MOVA_AR_X;
    if (!alu->masked || alu->dst_channel || alu->dst_relative)
        return NULL;
    if (flags & AMDIL_ALU_IS_MOVA && alu->dst_gpr <= last_mova)
        return amdil_mova_destination_names[alu->dst_gpr];
    return flags & AMDIL_ALU_IS_PREDICATE_SET && !alu->dst_gpr ? "PredicateBit" : NULL;
}

static void print_destination(Printer *p, const AmdilAlu *alu, AmdilAlu *shown) {
    if (alu->update_exec_mask)
        put(p, "ExecMask,");
    if (alu->update_predicate)
        put(p, "Pred,");
    const char *special = special_destination(p, alu);
    if (special) {
        put(p, special);
    } else {
        print_gpr(p, alu->dst_gpr, alu->dst_relative, alu, shown);
        print_channel(p, alu->dst_channel);
    }
    if (alu->masked)
        put(p, " (MASKED)");
    if (alu->output_modifier) {
        put_char(p, ' ');
        put(p, amdil_output_modifier_names[alu->output_modifier]);
    }
    shown->update_exec_mask = alu->update_exec_mask;
    shown->update_predicate = alu->update_predicate;
    shown->dst_gpr = alu->dst_gpr;
    shown->dst_channel = alu->dst_channel;
    shown->dst_relative = alu->dst_relative;
    shown->masked = alu->masked;
    shown->output_modifier = alu->output_modifier;
}

static void print_alu_options(Printer *p, const AmdilAlu *alu, AmdilAlu *shown, unsigned options) {
    if (alu->predicate_select >= AMDIL_PREDICATE_IF_FALSE) {
        shown->predicate_select = alu->predicate_select;
        put(p,
            alu->predicate_select == AMDIL_PREDICATE_IF_TRUE ? " Pred_sel_one" : " Pred_sel_zero");
    }
    if ((alu->bank_swizzle || options & PRINT_BANK_SWIZZLE) && alu->bank_swizzle <= AMDIL_VEC_210) {
        shown->bank_swizzle = alu->bank_swizzle;
        put(p, " BS:");
        put(p, amdil_vector_swizzle_names[alu->bank_swizzle]);
        if (alu->bank_swizzle <= AMDIL_SCL_221) {
            put_char(p, '/');
            put(p, amdil_trans_swizzle_names[alu->bank_swizzle]);
        }
    }
}

void amdil_print_alu(Printer *p, const AmdilAlu *alu, unsigned options) {
    const AmdilOpInfo *info = &amdil_alu_ops[alu->op];
    AmdilAlu shown = amdil_implied_alu(alu->op);
    shown.clamp = alu->clamp;
    shown.last = alu->last;
    put(p, info->spelling);
    if (alu->clamp)
        put(p, "_SAT");
    if (alu->last)
        put(p, " *");

    const char *separator = ", ";
    if (amdil_alu_has_destination(alu->op)) {
        put_char(p, ' ');
        print_destination(p, alu, &shown);
    } else if (info->flags & AMDIL_ALU_FILLS_QUEUE_A) {
        put(p, " OQAP");
    } else {
        separator = " ";
    }
    for (unsigned i = 0; i < info->source_count; i++, separator = ", ") {
        put(p, separator);
        print_source(p, alu, i, &shown, options);
    }
    print_alu_options(p, alu, &shown, options);

    /* A shortcut past the field table. Unequal padding could only forgo it. */
    shown.slot = alu->slot;
    if (memcmp((const char *)alu, (const char *)&shown, sizeof shown) != 0)
        print_attributes(p, info, alu, &shown);
}

/*===--- Fetch ---===*/

static AmdilFetch print_fetch_mnemonic(Printer *p, const AmdilFetch *fetch) {
    for (const AmdilBufferRead *read = amdil_buffer_reads; read->spelling; read++) {
        if (fetch->op == AMDIL_FETCH_OP_VFETCH && fetch->data_format == read->data_format) {
            put(p, read->spelling);
            return amdil_implied_buffer_read(p->chip->family, read);
        }
    }
    put(p, amdil_fetch_ops[fetch->op].spelling);
    return (AmdilFetch){.op = fetch->op};
}

static void print_fetch_registers(Printer *p, const AmdilFetch *fetch, AmdilFetch *shown) {
    if (fetch->op == AMDIL_FETCH_OP_SEMFETCH)
        amdil_put_number(p, " SEM", shown->semantic_id = fetch->semantic_id);
    else
        amdil_put_number(p, " T", shown->dst_gpr = fetch->dst_gpr);
    unsigned channels = 4;
    while (channels > 1 && fetch->dst_swizzle[channels - 1] == AMDIL_SWIZZLE_MASKED)
        shown->dst_swizzle[--channels] = AMDIL_SWIZZLE_MASKED;
    print_swizzle(p, fetch->dst_swizzle, channels, shown->dst_swizzle);
    amdil_put_number(p, ", T", shown->src_gpr = fetch->src_gpr);
    print_swizzle(p, fetch->src_swizzle, amdil_source_swizzle_count(fetch->op), shown->src_swizzle);
}

void amdil_print_fetch(Printer *p, const AmdilFetch *fetch) {
    const AmdilOpInfo *info = &amdil_fetch_ops[fetch->op];
    AmdilFetch shown = print_fetch_mnemonic(p, fetch);
    print_fetch_registers(p, fetch, &shown);
    if (info->format == AMDIL_FORMAT_FETCH_TEXTURE) {
        amdil_put_number(p, " RID:", shown.resource_id = fetch->resource_id);
        amdil_put_number(p, " SID:", shown.sampler_id = fetch->sampler_id);
        put(p, " CT:");
        for (unsigned i = 0; i < 4; i++)
            put_char(p, fetch->normalized[i] ? 'N' : 'U');
        memcpy(shown.normalized, fetch->normalized, sizeof shown.normalized);
    } else if (info->format == AMDIL_FORMAT_FETCH_VERTEX ||
               info->format == AMDIL_FORMAT_FETCH_SEMANTIC) {
        amdil_put_number(p, ", ", shown.offset = fetch->offset);
        amdil_put_number(p, ", #", shown.resource_id = fetch->resource_id);
    }
    print_attributes(p, info, fetch, &shown);
}

/*===--- Control flow ---===*/

AmdilKcacheLock amdil_print_locked_range(Printer *p, const AmdilKcacheLock *lock, bool names_last) {
    int64_t lines = lock->mode == AMDIL_KCACHE_ONE_LINE ? 1 : 2;
    amdil_put_number(p, "CB", lock->bank);
    amdil_put_number(p, ":", (int64_t)lock->line * AMDIL_KCACHE_LINE_SIZE);
    amdil_put_number(p, "-", ((lock->line + lines) * AMDIL_KCACHE_LINE_SIZE) - names_last);
    return (AmdilKcacheLock){.mode = lines, .bank = lock->bank, .line = lock->line};
}

static void print_lock(Printer *p, const AmdilCf *cf, unsigned index, AmdilCf *shown) {
    const AmdilKcacheLock *lock = &cf->kcache[index];
    amdil_put_number(p, "KC", index);
    put_char(p, '[');
    if (lock->mode != AMDIL_KCACHE_UNUSED)
        shown->kcache[index] = amdil_print_locked_range(p, lock, false);
    put_char(p, ']');
}

static void print_lock_pair(Printer *p, const AmdilCf *cf, unsigned first, AmdilCf *shown) {
    put_char(p, ' ');
    print_lock(p, cf, first, shown);
    put(p, ", ");
    print_lock(p, cf, first + 1, shown);
}

static void print_clause(Printer *p, const AmdilCf *cf, AmdilCf *shown, unsigned options) {
    bool is_alu = amdil_cf_ops[cf->op].flags & AMDIL_CF_HAS_ALU_CLAUSE;
    if (!(options & PRINT_CLAUSE_AS_FIELDS)) {
        amdil_put_number(p, " ", shown->count = cf->count);
        amdil_put_number(p, is_alu ? ", @" : " @", shown->address = cf->address);
        put(p, is_alu ? "," : "");
    }
    if (is_alu)
        print_lock_pair(p, cf, 0, shown);
}

static void print_branch(Printer *p, const AmdilCf *cf, AmdilCf *shown) {
    amdil_put_number(p, " @", shown->address = cf->address);
    if (cf->pop_count || cf->op == AMDIL_CF_JUMP || cf->op == AMDIL_CF_ELSE)
        amdil_put_number(p, " POP:", shown->pop_count = cf->pop_count);
}

static void print_stored_register(Printer *p, const AmdilCf *cf, AmdilCf *shown) {
    amdil_put_number(p, " T", shown->gpr = cf->gpr);
    put(p, cf->component_mask ? "." : "._");
    for (unsigned channel = 0; channel < 4; channel++)
        if (cf->component_mask >> channel & 1)
            put_char(p, SWIZZLE_LETTERS[channel]);
    shown->component_mask = cf->component_mask;
}

static void print_rat(Printer *p, const AmdilCf *cf, AmdilCf *shown) {
    bool is_typed = cf->rat_op == AMDIL_RAT_OP_STORE_TYPED;
    if (amdil_rat_op_names[cf->rat_op])
        shown->rat_op = cf->rat_op;
    put_char(p, ' ');
    put(p, amdil_rat_op_names[shown->rat_op]);
    if (cf->rat_id || is_typed) {
        amdil_put_number(p, " RAT(", shown->rat_id = cf->rat_id);
        put_char(p, ')');
    }
    print_stored_register(p, cf, shown);
    amdil_put_number(p, ", T", shown->index_gpr = cf->index_gpr);
    put(p, is_typed ? "" : ".X");
    bool is_store = is_typed || cf->rat_op == AMDIL_RAT_OP_STORE_RAW;
    if (cf->end_of_program || (is_store && p->chip->family != AMDIL_FAMILY_CAYMAN))
        amdil_put_number(p, ", ", shown->end_of_program = cf->end_of_program);
}

static void print_cf_operands(Printer *p, const AmdilCf *cf, AmdilCf *shown, unsigned options) {
    const AmdilOpInfo *info = &amdil_cf_ops[cf->op];
    if (info->flags & (AMDIL_CF_HAS_ALU_CLAUSE | AMDIL_CF_HAS_FETCH_CLAUSE)) {
        print_clause(p, cf, shown, options);
    } else if (info->flags & AMDIL_CF_HAS_TARGET) {
        print_branch(p, cf, shown);
    } else if (info->format == AMDIL_FORMAT_CF_ALU_EXTENDED) {
        print_lock_pair(p, cf, 2, shown);
    } else if (info->format == AMDIL_FORMAT_CF_RAT) {
        print_rat(p, cf, shown);
    } else if (info->format == AMDIL_FORMAT_CF_EXPORT) {
        amdil_put_number(p, " T", shown->gpr = cf->gpr);
        print_swizzle(p, cf->swizzle, 4, shown->swizzle);
    } else if (info->format == AMDIL_FORMAT_CF_MEMORY) {
        print_stored_register(p, cf, shown);
        if (cf->type & AMDIL_WRITE_INDEXED) {
            shown->type = AMDIL_WRITE_INDEXED;
            amdil_put_number(p, ", T", shown->index_gpr = cf->index_gpr);
            put(p, ".X");
        }
    }
}

void amdil_print_cf(Printer *p, const AmdilCf *cf, unsigned options) {
    AmdilCf shown = amdil_implied_cf(cf->op);
    if (cf->op == AMDIL_CF_NOP && cf->end_of_program) {
        put(p, amdil_cf_ops[AMDIL_CF_END].spelling);
        shown.end_of_program = true;
    } else if (cf->op == AMDIL_CF_NOP && cf->no_barrier) {
        put(p, "PAD");
        shown.no_barrier = true;
    } else {
        put(p, amdil_cf_ops[cf->op].spelling);
        print_cf_operands(p, cf, &shown, options);
    }
    print_attributes(p, &amdil_cf_ops[cf->op], cf, &shown);
}

const char *amdil_alu_text(Arena *arena, const AmdilChip *chip, const AmdilAlu *alu) {
    Printer p = {.arena = arena, .chip = chip};
    amdil_print_alu(&p, alu, PRINT_LITERAL_VALUES);
    return (const char *)p.text.items;
}

const char *amdil_fetch_text(Arena *arena, const AmdilChip *chip, const AmdilFetch *fetch) {
    Printer p = {.arena = arena, .chip = chip};
    amdil_print_fetch(&p, fetch);
    return (const char *)p.text.items;
}

const char *amdil_cf_text(Arena *arena, const AmdilChip *chip, const AmdilCf *cf) {
    Printer p = {.arena = arena, .chip = chip};
    amdil_print_cf(&p, cf, 0);
    return (const char *)p.text.items;
}
