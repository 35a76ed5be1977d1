/* Parses an instruction of the CF program in AMD's syntax. */
#include "ISA/Assemble/amd_parser.h"
#include "ISA/amd_syntax.h"
#include "ISA/exports.h"
#include "Support/text.h"

#include <string.h>

enum { MAX_ARRAY_BASE = 0x1fff, MAX_ARRAY_SIZE = 0xfff, LOOP_CONSTANTS = 32, MAX_POP_COUNT = 7 };

/* Whether `suffix` is that of a write of this operation, as in _STORE_RAW_ACK or _WRITE_IND. */
static bool read_write_suffix(AmdilFamily family, const char *suffix, AmdilCf *cf) {
    AmdilFormat format = amdil_cf_ops[cf->op].format;
    for (unsigned type = 0; format == AMDIL_FORMAT_CF_MEMORY && type < 4; type++) {
        cf->type = type;
        if (strcmp(suffix, amdil_amd_memory_suffix(family, cf)) == 0)
            return true;
    }
    for (unsigned op = 0; format == AMDIL_FORMAT_CF_RAT && op < AMDIL_NAMED_VALUES; op++) {
        const char *name = amdil_rat_op_names[op];
        if (!name || *suffix != '_' || !starts_with(suffix + 1, name))
            continue;
        const char *rest = suffix + 1 + strlen(name);
        cf->rat_op = op;
        cf->type = *rest ? AMDIL_WRITE_INDEXED_ACK : AMDIL_WRITE_INDEXED;
        if (!*rest || strcmp(rest, "_ACK") == 0)
            return true;
    }
    return false;
}

static AmdilCf parse_mnemonic(Parser *p) {
    const char *at = amdil_peek(&p->scanner);
    const char *word = amdil_scan_amd_mnemonic(p);
    for (unsigned op = 0; op < AMDIL_CF_OP_COUNT; op++) {
        const char *name = amdil_cf_ops[op].name;
        AmdilCf cf = {.op = op};
        if (starts_with(word, name) &&
            read_write_suffix(p->chip->family, word + strlen(name), &cf)) {
            amdil_find_mnemonic(p, &p->cf_ops, name, at);
            return cf;
        }
    }
    AmdilCf cf = {.op = amdil_find_mnemonic(p, &p->cf_ops, word, at)};
    if (amdil_cf_ops[cf.op].format == AMDIL_FORMAT_CF_RAT)
        amdil_fail_at(&p->scanner, at, "the name needs an operation, as in %s_STORE_TYPED", word);
    return cf;
}

static void parse_export(Parser *p, AmdilCf *cf) {
    Scanner *s = &p->scanner;
    while (!amdil_take_prefix(s, amdil_amd_export_targets[cf->type]))
        if (!amdil_amd_export_targets[++cf->type])
            amdil_fail_at(s, s->next, "expected a target, such as PIX0, POS0 or PARAM0");
    cf->array_base = amdil_scan_integer(s, 0, MAX_ARRAY_BASE, "a target's number") +
                     (cf->type == AMDIL_EXPORT_POSITION ? AMDIL_FIRST_POSITION_BASE : 0);
    amdil_expect(s, ",");
    cf->gpr = amdil_parse_amd_loop_gpr(p, &cf->gpr_relative);
    memset(cf->swizzle, AMDIL_SWIZZLE_ZERO, sizeof cf->swizzle);
    cf->swizzle[AMDIL_SWIZZLE_W] = AMDIL_SWIZZLE_ONE;
    amdil_parse_amd_swizzle(p, cf->swizzle, 4);
}

/* RAT(1)[R1] or RAT(1+idx0)[R1]. */
static void parse_rat_place(Parser *p, AmdilCf *cf) {
    Scanner *s = &p->scanner;
    amdil_expect(s, "RAT (");
    cf->rat_id = amdil_scan_integer(s, 0, UINT8_MAX, "a RAT number");
    if (amdil_take(s, "+ idx"))
        cf->rat_index_mode = AMDIL_CF_INDEX_0 + amdil_scan_integer(s, 0, 1, "an index's number");
    amdil_expect(s, ") [");
    cf->index_gpr = amdil_parse_amd_gpr(p);
    amdil_expect(s, "]");
}

/* VEC_PTR[4+R1.x] or DWORD_PTR[4]. */
static void parse_pointer(Parser *p, AmdilCf *cf) {
    Scanner *s = &p->scanner;
    if (!amdil_take(s, "DWORD_PTR ["))
        amdil_expect(s, "VEC_PTR [");
    cf->array_base = amdil_scan_integer(s, 0, MAX_ARRAY_BASE, "the base");
    if (cf->type & AMDIL_WRITE_INDEXED) {
        amdil_expect(s, "+");
        cf->index_gpr = amdil_parse_amd_gpr(p);
        amdil_expect(s, ".x");
    }
    amdil_expect(s, "]");
}

/* After the parenthesis of decaf's WRITE(16 + R1), which counts bytes. */
static void parse_byte_address(Parser *p, AmdilCf *cf) {
    Scanner *s = &p->scanner;
    const char *at = amdil_peek(s);
    int64_t unit = cf->op == AMDIL_CF_MEM_SCRATCH || cf->op == AMDIL_CF_MEM_REDUCT ? 16 : 4;
    int64_t bytes = amdil_scan_integer(s, 0, MAX_ARRAY_BASE * unit, "the address");
    if (bytes % unit)
        amdil_fail_at(s, at, "the address must be a multiple of %d", (int)unit);
    cf->array_base = bytes / unit;
    if (amdil_take(s, "+")) {
        cf->type |= AMDIL_WRITE_INDEXED;
        cf->index_gpr = amdil_parse_amd_gpr(p);
    }
    amdil_expect(s, ")");
}

/* AMD's tools put the channels after the place, and decaf after the data. */
static void parse_write(Parser *p, AmdilCf *cf) {
    Scanner *s = &p->scanner;
    if (amdil_cf_ops[cf->op].format == AMDIL_FORMAT_CF_RAT) {
        parse_rat_place(p, cf);
    } else if (amdil_take(s, "WRITE (")) {
        parse_byte_address(p, cf);
    } else if (amdil_take(s, "READ (")) {
        cf->type = AMDIL_WRITE_ACK;
        parse_byte_address(p, cf);
    } else {
        parse_pointer(p, cf);
    }
    cf->component_mask = amdil_parse_write_mask(p);
    amdil_expect(s, ",");
    cf->gpr = amdil_parse_amd_loop_gpr(p, &cf->gpr_relative);
    cf->component_mask &= amdil_parse_write_mask(p);
}

/* ARRAY_SIZE(4), or with the dwords of an element, ARRAY_SIZE(4,2). */
static bool parse_array_size(Parser *p, AmdilCf *cf) {
    Scanner *s = &p->scanner;
    if (!amdil_find_field(p, &amdil_cf_ops[cf->op], "ARRAY_SIZE") || !amdil_take(s, "ARRAY_SIZE ("))
        return false;
    cf->array_size = amdil_scan_integer(s, 0, MAX_ARRAY_SIZE, "the size");
    if (amdil_take(s, ","))
        cf->element_size = amdil_scan_integer(s, 1, 4, "an element's size") - 1;
    amdil_expect(s, ")");
    return true;
}

static bool names_stream(AmdilCfOp op) {
    return op == AMDIL_CF_EMIT_VERTEX || op == AMDIL_CF_EMIT_CUT_VERTEX ||
           op == AMDIL_CF_CUT_VERTEX;
}

static void parse_flow_operand(Scanner *s, AmdilCf *cf) {
    if (amdil_take_prefix(s, "i")) {
        cf->cf_const = amdil_scan_integer(s, 0, LOOP_CONSTANTS - 1, "a loop constant");
    } else if (amdil_take(s, "(")) {
        cf->pop_count = amdil_scan_integer(s, 0, MAX_POP_COUNT, "the count");
        amdil_expect(s, ")");
    } else if (names_stream(cf->op) && amdil_at_number(s)) {
        cf->count = amdil_scan_integer(s, 0, 3, "a stream's number");
    } else if (cf->op == AMDIL_CF_WAIT_ACK && amdil_take(s, "Outstanding_acks <=")) {
        cf->address = amdil_scan_integer(s, 0, UINT32_MAX, "the count");
    }
}

/* KCACHE0(CB1:16-47). */
static bool parse_lock(Parser *p, AmdilCf *cf) {
    Scanner *s = &p->scanner;
    AmdilFormat format = amdil_cf_ops[cf->op].format;
    unsigned first = format == AMDIL_FORMAT_CF_ALU ? 0 : 2;
    if ((first && format != AMDIL_FORMAT_CF_ALU_EXTENDED) || !amdil_take_prefix(s, "KCACHE"))
        return false;
    unsigned lock = amdil_scan_integer(s, first, first + 1, "the lock");
    amdil_expect(s, "(");
    cf->kcache[lock] = amdil_parse_locked_range(s, true);
    amdil_expect(s, ")");
    return true;
}

AmdCf amdil_parse_amd_cf(Parser *p) {
    Scanner *s = &p->scanner;
    AmdCf parsed = {.cf = parse_mnemonic(p)};
    const AmdilOpInfo *info = &amdil_cf_ops[parsed.cf.op];
    amdil_take(s, ":");
    if (info->format == AMDIL_FORMAT_CF_EXPORT)
        parse_export(p, &parsed.cf);
    else if (info->format == AMDIL_FORMAT_CF_RAT || info->format == AMDIL_FORMAT_CF_MEMORY)
        parse_write(p, &parsed.cf);
    else if (info->format == AMDIL_FORMAT_CF_FLOW)
        parse_flow_operand(s, &parsed.cf);
    while (amdil_more_amd_properties(p)) {
        const char *at = amdil_peek(s);
        if (parse_lock(p, &parsed.cf) || parse_array_size(p, &parsed.cf))
            continue;
        const char *field = amdil_parse_amd_property(p, info, &parsed.cf);
        if (strcmp(field, "ADDR") == 0)
            parsed.address_at = at;
        else if (strcmp(field, "COUNT") == 0)
            parsed.count_at = at;
    }
    return parsed;
}
