/* Parses an instruction of a fetch clause. */
#include "ISA/Assemble/parser.h"
#include "ISA/syntax.h"

#include <string.h>

static AmdilFetch parse_mnemonic(Parser *p) {
    const char *at = amdil_peek(&p->scanner);
    Word word = amdil_scan_word(&p->scanner);
    const AmdilBufferRead *read = amdil_find_buffer_read(word.text);
    if (read)
        return amdil_implied_buffer_read(p->chip->family, read);
    return (AmdilFetch){.op = amdil_find_mnemonic(p, &p->fetch_ops, word.text, at)};
}

static void parse_registers(Parser *p, AmdilFetch *fetch) {
    Scanner *s = &p->scanner;
    if (fetch->op == AMDIL_FETCH_OP_SEMFETCH) {
        amdil_expect(s, "SEM");
        fetch->semantic_id = amdil_scan_integer(s, 0, UINT8_MAX, "a semantic id");
    } else {
        fetch->dst_gpr = amdil_parse_gpr(p);
    }
    memset(fetch->dst_swizzle, AMDIL_SWIZZLE_MASKED, sizeof fetch->dst_swizzle);
    amdil_parse_swizzle(p, fetch->dst_swizzle, 1, 4);
    amdil_expect(s, ",");
    fetch->src_gpr = amdil_parse_gpr(p);
    unsigned count = amdil_source_swizzle_count(fetch->op);
    amdil_parse_swizzle(p, fetch->src_swizzle, count, count);
}

static void parse_coordinate_types(Scanner *s, AmdilFetch *fetch) {
    for (unsigned i = 0; i < 4; i++) {
        fetch->normalized[i] = amdil_take(s, "N");
        if (!fetch->normalized[i] && !amdil_take(s, "U"))
            amdil_fail_at(s, s->next, "expected N or U for each of four coordinates");
    }
}

AmdilFetch amdil_parse_fetch(Parser *p) {
    Scanner *s = &p->scanner;
    AmdilFetch fetch = parse_mnemonic(p);
    const AmdilOpInfo *info = &amdil_fetch_ops[fetch.op];
    parse_registers(p, &fetch);
    if (info->format == AMDIL_FORMAT_FETCH_VERTEX || info->format == AMDIL_FORMAT_FETCH_SEMANTIC) {
        amdil_expect(s, ",");
        fetch.offset = amdil_scan_integer(s, 0, UINT16_MAX, "an offset");
        amdil_expect(s, ", #");
        fetch.resource_id = amdil_scan_integer(s, 0, UINT8_MAX, "a buffer number");
    }
    while (amdil_more_attributes(p)) {
        if (info->format == AMDIL_FORMAT_FETCH_TEXTURE && amdil_take(s, "CT :"))
            parse_coordinate_types(s, &fetch);
        else
            amdil_parse_attribute(p, info, &fetch);
    }
    return fetch;
}
