/* Prints one instruction in AMD's syntax. Each function copies what it spells into `shown`, and
 * every field that still differs at the end becomes a property. */
#include "ISA/Print/printer.h"
#include "ISA/amd_syntax.h"
#include "ISA/exports.h"
#include "ISA/group.h"
#include "ISA/syntax.h"

#include <stdlib.h>

static bool is_write(const AmdilOpInfo *info) {
    return info->format == AMDIL_FORMAT_CF_RAT || info->format == AMDIL_FORMAT_CF_MEMORY;
}

static const char *mnemonic(Printer *p, const AmdilOpInfo *info) {
    bool is_short = amdil_has_short_names(p->chip) || info->format == AMDIL_FORMAT_CF_EXPORT;
    return is_short ? amdil_amd_mnemonic(p->arena, info->name) : info->name;
}

static AmdProperty choose_property(const AmdilOpInfo *info, const AmdilField *field,
                                   int64_t value) {
    for (const AmdProperty *known = amdil_amd_properties; known->name; known++)
        if (known->use != AMD_ONLY_READ && (known->use == AMD_PRINTED || is_write(info)) &&
            strcmp(known->field, field->name) == 0 &&
            (known->form != AMD_FLAG || known->value == value))
            return *known;
    return (AmdProperty){.name = field->name,
                         .form = field->mask == 1 && value ? AMD_FLAG : AMD_NUMBER};
}

static void print_property(Printer *p, const AmdilOpInfo *info, const AmdilField *field,
                           int64_t value) {
    AmdProperty property = choose_property(info, field, value);
    put_char(p, ' ');
    put(p, property.name);
    if (property.form == AMD_FLAG)
        return;
    const char *const *choice = property.choices;
    for (int64_t i = 0; choice && *choice && i < value; i++)
        choice++;
    put_char(p, '(');
    if (choice && *choice) {
        put(p, *choice);
    } else if (property.form == AMD_FRACTION) {
        amdil_put_number(p, value < 0 ? "-" : "", llabs(value) / property.value);
        amdil_put_number(p, ".", llabs(value) % property.value * 10 / property.value);
    } else if (strncmp(field->name, "RESERVED", strlen("RESERVED")) == 0) {
        amdil_put_hex(p, "", value, 1);
    } else {
        amdil_put_number(p, "", value + property.value);
    }
    put_char(p, ')');
}

static void print_properties(Printer *p, const AmdilOpInfo *info, const void *instruction,
                             const void *shown) {
    AmdilFieldList fields = amdil_fields[info->format][p->chip->family];
    for (const AmdilField *field = fields.items; field < fields.items + fields.count; field++)
        if (amdil_get_field(field, instruction) != amdil_get_field(field, shown))
            print_property(p, info, field, amdil_get_field(field, instruction));
}

static void print_swizzle(Printer *p, const uint8_t *swizzle, unsigned count, uint8_t *shown) {
    memcpy(shown, swizzle, count);
    if (count == 4 && memcmp(swizzle, (uint8_t[]){0, 1, 2, 3}, count) == 0)
        return;
    put_char(p, '.');
    for (unsigned i = 0; i < count; i++)
        put_char(p, "xyzw01?_"[swizzle[i]]);
}

/*===--- ALU ---===*/

static void print_gpr(Printer *p, unsigned gpr) {
    if (gpr >= AMDIL_FIRST_CLAUSE_TEMPORARY && p->chip->family >= AMDIL_FAMILY_EVERGREEN)
        amdil_put_number(p, "T", AMDIL_GPR_COUNT - 1 - gpr);
    else
        amdil_put_number(p, "R", gpr);
}

static void print_index(Printer *p, const AmdilAlu *alu, AmdilAlu *shown) {
    if (alu->index_mode <= AMDIL_INDEX_LOOP)
        shown->index_mode = alu->index_mode;
    put_char(p, '[');
    put(p, (amdil_has_short_names(p->chip) ? amdil_amd_index_names
                                           : amdil_index_names)[shown->index_mode]);
    put_char(p, ']');
}

/* Says whether the source is one whose channel matters. */
static bool print_select(Printer *p, AmdilAluOp op, const AmdilAluSource *source, uint32_t group) {
    unsigned select = source->select;
    int lock = amdil_kcache_lock(p->chip->family, select);
    bool is_integer = select == AMDIL_SRC_ONE_INT || select == AMDIL_SRC_MINUS_ONE_INT;
    /* Such an integer would be read as a float, or with another sign. */
    bool is_misread =
        is_integer && (source->negate || !amdil_amd_reads_integers(p->chip->family, op));
    if (select < AMDIL_GPR_COUNT) {
        print_gpr(p, select);
    } else if (lock >= 0) {
        amdil_put_number(p, "KC", lock);
        amdil_put_number(p, "[", select - amdil_kcache_select(lock));
        put_char(p, ']');
    } else if (select == AMDIL_SRC_LITERAL) {
        amdil_put_amd_literal(p, source->literal);
    } else if (amdil_queue_of(select) != AMDIL_NO_QUEUE) {
        put(p, amdil_amd_queue_names[select - AMDIL_SRC_LDS_OQ_A]);
        return false;
    } else if (select == AMDIL_SRC_PV || select == AMDIL_SRC_PS) {
        amdil_put_number(p, amdil_sources[select].spelling, group ? group - 1 : 0);
        return select == AMDIL_SRC_PV;
    } else if (select < AMDIL_SRC_PS && amdil_sources[select].spelling && !is_misread) {
        put(p, amdil_sources[select].spelling);
        put(p, select == AMDIL_SRC_ZERO || select == AMDIL_SRC_ONE ? "f" : "");
        return false;
    } else if (p->chip->family < AMDIL_FAMILY_EVERGREEN && select >= AMDIL_SRC_CONSTANT_FILE) {
        amdil_put_number(p, "C", select - AMDIL_SRC_CONSTANT_FILE);
    } else if (select - AMDIL_SRC_PARAMETER < AMDIL_PARAMETER_COUNT) {
        amdil_put_number(p, "Param", select - AMDIL_SRC_PARAMETER);
    } else {
        amdil_put_number(p, "SEL", select);
    }
    return true;
}

static void print_source(Printer *p, const AmdilAlu *alu, unsigned index, uint32_t group,
                         AmdilAlu *shown) {
    const AmdilAluSource *source = &alu->src[index];
    shown->src[index] = *source;
    put(p, source->negate ? "-" : "");
    put(p, source->absolute ? "|" : "");
    bool has_channel = print_select(p, alu->op, source, group);
    if (source->relative)
        print_index(p, alu, shown);
    if (has_channel)
        print_swizzle(p, &source->channel, 1, &shown->src[index].channel);
    else
        shown->src[index].channel = 0;
    put(p, source->absolute ? "|" : "");
}

/* Says whether it has printed one. */
static bool print_destination(Printer *p, const AmdilAlu *alu, AmdilAlu *shown) {
    if (amdil_alu_ops[alu->op].format == AMDIL_FORMAT_ALU_LDS)
        return false;
    shown->masked = alu->masked;
    if (alu->masked) {
        put(p, AMD_NO_DESTINATION);
        return true;
    }
    print_gpr(p, shown->dst_gpr = alu->dst_gpr);
    shown->dst_relative = alu->dst_relative;
    if (alu->dst_relative)
        print_index(p, alu, shown);
    print_swizzle(p, &alu->dst_channel, 1, &shown->dst_channel);
    return true;
}

static void print_alu_options(Printer *p, const AmdilAlu *alu, AmdilAlu *shown, unsigned options) {
    if ((alu->bank_swizzle || options & PRINT_BANK_SWIZZLE) && alu->bank_swizzle <= AMDIL_VEC_210) {
        bool is_scalar = alu->slot == AMDIL_SLOT_T && alu->bank_swizzle <= AMDIL_SCL_221;
        shown->bank_swizzle = alu->bank_swizzle;
        put_char(p, ' ');
        put(p, (is_scalar ? amdil_trans_swizzle_names
                          : amdil_vector_swizzle_names)[alu->bank_swizzle]);
    }
    if (alu->predicate_select >= AMDIL_PREDICATE_IF_FALSE && amdil_has_short_names(p->chip)) {
        shown->predicate_select = alu->predicate_select;
        put(p, alu->predicate_select == AMDIL_PREDICATE_IF_TRUE ? " (p)" : " (!p)");
    }
    if (shown->output_modifier != alu->output_modifier) {
        shown->update_exec_mask = true;
        put(p, " UPDATE_EXEC_MASK(");
        put(p, amdil_amd_mask_operations[shown->output_modifier = alu->output_modifier]);
        put_char(p, ')');
    }
}

void amdil_print_amd_alu(Printer *p, const AmdilAlu *group, uint32_t index, uint32_t number,
                         unsigned options) {
    enum { OPERAND_COLUMN = 15 };
    AmdilFamily family = p->chip->family;
    const AmdilAlu *alu = &group[index];
    const AmdilOpInfo *info = &amdil_alu_ops[alu->op];
    AmdilAlu shown = {.op = alu->op, .last = alu->last};
    shown.dst_channel = amdil_amd_masked_channel(family, alu->op, alu->slot, index ? group : NULL);
    /* On Cayman, an update of the mask keeps its operation in that field. */
    if (family != AMDIL_FAMILY_CAYMAN || !alu->update_exec_mask)
        shown.output_modifier = alu->output_modifier;
    uint32_t start = p->text.count;
    put_char(p, AMD_SLOT_LETTERS[alu->slot]);
    put(p, ": ");
    put(p, mnemonic(p, info));
    put(p, shown.output_modifier ? amdil_amd_output_modifiers[shown.output_modifier] : "");
    do
        put_char(p, ' ');
    while (p->text.count - start < OPERAND_COLUMN);
    bool has_destination = print_destination(p, alu, &shown);
    for (unsigned i = 0; i < info->source_count; i++) {
        put(p, i || has_destination ? ", " : "");
        print_source(p, alu, i, number, &shown);
    }
    print_alu_options(p, alu, &shown, options);
    print_properties(p, info, alu, &shown);
}

/*===--- Fetch ---===*/

static void print_texture_operands(Printer *p, const AmdilFetch *fetch, AmdilFetch *shown) {
    amdil_put_number(p, ", t", shown->resource_id = fetch->resource_id);
    amdil_put_number(p, ", s", shown->sampler_id = fetch->sampler_id);
    if (memcmp(shown->normalized, fetch->normalized, sizeof fetch->normalized) == 0)
        return;
    put(p, p->chip->family >= AMDIL_FAMILY_EVERGREEN ? " UNNORM(" : " DENORM(");
    for (unsigned i = 0; i < 4; i++)
        if (!fetch->normalized[i])
            put_char(p, SWIZZLE_LETTERS[i]);
    put_char(p, ')');
    memcpy(shown->normalized, fetch->normalized, sizeof fetch->normalized);
}

void amdil_print_amd_fetch(Printer *p, const AmdilFetch *fetch) {
    const AmdilOpInfo *info = &amdil_fetch_ops[fetch->op];
    AmdilFetch shown = amdil_amd_implied_fetch(fetch->op);
    put(p, mnemonic(p, info));
    if (fetch->op == AMDIL_FETCH_OP_SEMFETCH)
        amdil_put_number(p, " SEM", shown.semantic_id = fetch->semantic_id);
    else
        amdil_put_number(p, " R", shown.dst_gpr = fetch->dst_gpr);
    print_swizzle(p, fetch->dst_swizzle, 4, shown.dst_swizzle);
    amdil_put_number(p, ", R", shown.src_gpr = fetch->src_gpr);
    print_swizzle(p, fetch->src_swizzle, amdil_source_swizzle_count(fetch->op), shown.src_swizzle);
    if (info->format == AMDIL_FORMAT_FETCH_TEXTURE)
        print_texture_operands(p, fetch, &shown);
    else if (info->format == AMDIL_FORMAT_FETCH_VERTEX ||
             info->format == AMDIL_FORMAT_FETCH_SEMANTIC)
        amdil_put_number(p, ", fc", shown.resource_id = fetch->resource_id);
    if (amdil_data_format_names[fetch->data_format]) {
        put(p, " FORMAT(");
        put(p, amdil_data_format_names[shown.data_format = fetch->data_format]);
        put_char(p, ')');
        shown.use_const_fields = false;
    }
    print_properties(p, info, fetch, &shown);
}

/*===--- Control flow ---===*/

static void print_locks(Printer *p, const AmdilCf *cf, AmdilCf *shown) {
    for (unsigned i = 0; i < AMDIL_KCACHE_LOCKS; i++) {
        if (cf->kcache[i].mode == AMDIL_KCACHE_UNUSED)
            continue;
        amdil_put_number(p, " KCACHE", i);
        put_char(p, '(');
        shown->kcache[i] = amdil_print_locked_range(p, &cf->kcache[i], true);
        put_char(p, ')');
    }
}

static void print_export(Printer *p, const AmdilCf *cf, AmdilCf *shown) {
    shown->type = cf->type <= AMDIL_EXPORT_PARAMETER ? cf->type : AMDIL_EXPORT_PIXEL;
    uint32_t first = cf->type == AMDIL_EXPORT_POSITION ? AMDIL_FIRST_POSITION_BASE : 0;
    shown->array_base = cf->array_base > first ? cf->array_base : first;
    put(p, ": ");
    amdil_put_number(p, amdil_amd_export_targets[shown->type], shown->array_base - first);
    amdil_put_number(p, ", R", shown->gpr = cf->gpr);
    print_swizzle(p, cf->swizzle, 4, shown->swizzle);
}

static void print_write(Printer *p, const AmdilCf *cf, AmdilCf *shown) {
    if (amdil_cf_ops[cf->op].format == AMDIL_FORMAT_CF_RAT) {
        shown->rat_op = amdil_rat_op_names[cf->rat_op] ? cf->rat_op : AMDIL_RAT_OP_NOP;
        shown->type = cf->type | AMDIL_WRITE_INDEXED;
        put_char(p, '_');
        put(p, amdil_rat_op_names[shown->rat_op]);
        put(p, cf->type & AMDIL_WRITE_ACK ? "_ACK" : "");
        amdil_put_number(p, ": RAT(", shown->rat_id = cf->rat_id);
        amdil_put_number(p, ")[R", shown->index_gpr = cf->index_gpr);
    } else {
        shown->type = cf->type;
        put(p, amdil_amd_memory_suffix(p->chip->family, cf));
        amdil_put_number(p, cf->op == AMDIL_CF_MEM_SCRATCH ? ": VEC_PTR[" : ": DWORD_PTR[",
                         shown->array_base = cf->array_base);
        if (cf->type & AMDIL_WRITE_INDEXED) {
            amdil_put_number(p, "+R", shown->index_gpr = cf->index_gpr);
            put(p, ".x");
        }
    }
    put_char(p, ']');
    uint8_t mask[4];
    for (unsigned i = 0; i < 4; i++)
        mask[i] = cf->component_mask >> i & 1 ? i : AMDIL_SWIZZLE_MASKED;
    print_swizzle(p, mask, 4, (uint8_t[4]){0});
    shown->component_mask = cf->component_mask;
    amdil_put_number(p, ", R", shown->gpr = cf->gpr);
    if (cf->array_size) {
        amdil_put_number(p, ", ARRAY_SIZE(", shown->array_size = cf->array_size);
        put_char(p, ')');
    }
}

static void print_branch(Printer *p, const AmdilCf *cf, AmdilCf *shown) {
    bool starts_loop = amdil_cf_ops[cf->op].flags & AMDIL_CF_STARTS_LOOP;
    bool is_loop = starts_loop || cf->op == AMDIL_CF_LOOP_END;
    bool is_short = amdil_has_short_names(p->chip);
    if (is_loop && is_short)
        amdil_put_number(p, " i", shown->cf_const = cf->cf_const);
    if (!is_loop && cf->pop_count) {
        amdil_put_number(p, cf->op == AMDIL_CF_POP && is_short ? " (" : " POP_CNT(",
                         shown->pop_count = cf->pop_count);
        put_char(p, ')');
    }
    put(p, starts_loop ? " FAIL_JUMP_" : is_loop ? " PASS_JUMP_" : " ");
    amdil_put_number(p, "ADDR(", shown->address = cf->address);
    put_char(p, ')');
}

void amdil_print_amd_cf(Printer *p, const AmdilCf *cf) {
    const AmdilOpInfo *info = &amdil_cf_ops[cf->op];
    AmdilCf shown = {.op = cf->op};
    put(p, mnemonic(p, info));
    if (info->flags & (AMDIL_CF_HAS_ALU_CLAUSE | AMDIL_CF_HAS_FETCH_CLAUSE)) {
        amdil_put_number(p, ": ADDR(", shown.address = cf->address);
        amdil_put_number(p, ") CNT(", (shown.count = cf->count) + 1);
        put_char(p, ')');
    } else if (info->flags & AMDIL_CF_HAS_TARGET) {
        print_branch(p, cf, &shown);
    } else if (info->format == AMDIL_FORMAT_CF_EXPORT) {
        print_export(p, cf, &shown);
    } else if (is_write(info)) {
        print_write(p, cf, &shown);
    }
    print_locks(p, cf, &shown);
    print_properties(p, info, cf, &shown);
}
