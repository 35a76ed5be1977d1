/* Parses an instruction of a fetch clause in AMD's syntax. */
#include "ISA/Assemble/amd_parser.h"
#include "ISA/amd_syntax.h"
#include "ISA/syntax.h"

#include <string.h>

bool amdil_at_amd_fetch(Parser *p) {
    const char *at = p->scanner.next;
    bool is_fetch = amdil_find_name(&p->fetch_ops, amdil_scan_amd_mnemonic(p));
    p->scanner.next = at;
    return is_fetch;
}

static void parse_registers(Parser *p, AmdilFetch *fetch) {
    Scanner *s = &p->scanner;
    bool is_relative = false;
    memcpy(fetch->dst_swizzle, (uint8_t[]){0, 1, 2, 3}, sizeof fetch->dst_swizzle);
    if (amdil_take(s, AMD_NO_DESTINATION)) {
        memset(fetch->dst_swizzle, AMDIL_SWIZZLE_MASKED, sizeof fetch->dst_swizzle);
    } else {
        if (fetch->op == AMDIL_FETCH_OP_SEMFETCH) {
            amdil_expect(s, "SEM");
            bool has_brackets = amdil_take(s, "[");
            fetch->semantic_id = amdil_scan_integer(s, 0, UINT8_MAX, "a semantic id");
            amdil_expect(s, has_brackets ? "]" : "");
        } else {
            fetch->dst_gpr = amdil_parse_amd_loop_gpr(p, &is_relative);
        }
        amdil_parse_amd_swizzle(p, fetch->dst_swizzle, 4);
    }
    fetch->dst_relative = is_relative;
    amdil_expect(s, ",");
    fetch->src_gpr = amdil_parse_amd_loop_gpr(p, &is_relative);
    fetch->src_relative = is_relative;
    unsigned count = amdil_source_swizzle_count(fetch->op);
    memcpy(fetch->src_swizzle, (uint8_t[]){0, 1, 2, 3}, count);
    amdil_parse_amd_swizzle(p, fetch->src_swizzle, count);
}

static void parse_bindings(Scanner *s, AmdilFetch *fetch) {
    AmdilFormat format = amdil_fetch_ops[fetch->op].format;
    if (format == AMDIL_FORMAT_FETCH_TEXTURE) {
        amdil_expect(s, ", t");
        fetch->resource_id = amdil_scan_integer(s, 0, UINT8_MAX, "a texture's number");
        amdil_expect(s, ", s");
        fetch->sampler_id = amdil_scan_integer(s, 0, UINT8_MAX, "a sampler's number");
    } else if (format == AMDIL_FORMAT_FETCH_VERTEX || format == AMDIL_FORMAT_FETCH_SEMANTIC) {
        if (!amdil_take(s, ", b"))
            amdil_expect(s, ", fc");
        fetch->resource_id = amdil_scan_integer(s, 0, UINT8_MAX, "a buffer's number");
    }
}

static void parse_coordinates(Scanner *s, AmdilFetch *fetch, bool are_normalized) {
    static const char *const axes[] = {"x", "y", "z", "w"};
    for (unsigned i = 0; i < 4; i++)
        if (amdil_take(s, axes[i]))
            fetch->normalized[i] = are_normalized;
    amdil_expect(s, ")");
}

/* FORMAT(32_FLOAT), or as decaf has it, FORMAT(14 SCALED SIGNED 0), with the format's number. */
static void parse_format(Parser *p, AmdilFetch *fetch) {
    Scanner *s = &p->scanner;
    const char *at = amdil_peek(s);
    s->next += strspn(at, "0123456789");
    int kind = amdil_take_choice(s, amdil_amd_number_formats);
    s->next = at;
    fetch->use_const_fields = false;
    if (kind < 0) {
        fetch->data_format = amdil_parse_data_format(s);
    } else {
        fetch->data_format = amdil_scan_integer(s, 0, AMDIL_NAMED_VALUES - 1, "a format's number");
        amdil_set_field(amdil_find_field(p, &amdil_fetch_ops[fetch->op], "NUM_FORMAT_ALL"), fetch,
                        amdil_take_choice(s, amdil_amd_number_formats));
        fetch->is_signed = amdil_take_choice(s, amdil_amd_signs) > 0;
        fetch->srf_mode = amdil_scan_integer(s, 0, 1, "SRF_MODE");
    }
    amdil_expect(s, ")");
}

static void parse_property(Parser *p, AmdilFetch *fetch) {
    Scanner *s = &p->scanner;
    const AmdilOpInfo *info = &amdil_fetch_ops[fetch->op];
    bool is_texture = info->format == AMDIL_FORMAT_FETCH_TEXTURE;
    const char *at = amdil_peek(s);
    if (is_texture && (amdil_take(s, "DENORM (") || amdil_take(s, "UNNORM ("))) {
        parse_coordinates(s, fetch, false);
    } else if (is_texture && amdil_take(s, "NORM (")) {
        parse_coordinates(s, fetch, true);
    } else if (amdil_find_field(p, info, "DATA_FORMAT") && amdil_take(s, "FORMAT (")) {
        parse_format(p, fetch);
    } else {
        fetch->mini_fetch |= amdil_take_word(s, "MINI");
        s->next = at;
        amdil_parse_amd_property(p, info, fetch);
    }
}

AmdilFetch amdil_parse_amd_fetch(Parser *p) {
    const char *at = amdil_peek(&p->scanner);
    AmdilFetch fetch = amdil_amd_implied_fetch(
        amdil_find_mnemonic(p, &p->fetch_ops, amdil_scan_amd_mnemonic(p), at));
    parse_registers(p, &fetch);
    parse_bindings(&p->scanner, &fetch);
    while (amdil_more_amd_properties(p))
        parse_property(p, &fetch);
    return fetch;
}
