/* Reads what surrounds the program in a listing that a tool has saved: a banner, and lines of the
 * form NAME = VALUE. Three of those give the configuration, and the rest are the compiler's own. */
#include "ISA/Assemble/assembler.h"

#include <string.h>

/* AMD's banner, and Multi2Sim's. */
bool amdil_is_amd_dump(const char *text) {
    return strstr(text, "-  Disassembly -") || strstr(text, "** Disassembly for");
}

static void read_configuration(Assembler *a) {
    static const char *const names[][2] = {{"SQ_PGM_RESOURCES:NUM_GPRS =", "GPRS"},
                                           {"SQ_PGM_RESOURCES:STACK_SIZE =", "STACK"},
                                           {"SQ_LDS_ALLOC:SIZE =", "LDS"}};
    const char *at = a->parser.scanner.next;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (amdil_take(&a->parser.scanner, names[i][0]))
            amdil_assemble_header_directive(a, names[i][1], at);
    /* A shader's listing has this line too, and it must not make a kernel of the shader. */
    a->header.has_lds &= a->header.resources.lds_dwords != 0;
}

bool amdil_read_dump_line(Assembler *a) {
    Scanner *s = &a->parser.scanner;
    /* Not in a comment, a string, or the <= of a WAIT_ACK. */
    bool is_setting = s->next[strcspn(s->next, "=<\";/\r\n")] == '=';
    if (!is_setting && !amdil_take(s, "**"))
        return false;
    if (a->scope == IN_ENTRY)
        read_configuration(a);
    s->next += strcspn(s->next, "\r\n");
    return true;
}
