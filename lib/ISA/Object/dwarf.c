/* One unit and one sequence of rows cover all of .text. That starts at address 0, so nothing needs
 * a relocation. */
#include "ISA/Object/dwarf.h"

#include "ISA/bytes.h"

enum { DWARF_VERSION = 4, ADDRESS_BYTES = 4 };
enum { DW_TAG_COMPILE_UNIT = 0x11 };
enum { DW_AT_NAME = 0x03, DW_AT_STMT_LIST = 0x10, DW_AT_LOW_PC = 0x11, DW_AT_HIGH_PC = 0x12 };
enum {
    DW_FORM_ADDR = 0x01,
    DW_FORM_DATA4 = 0x06,
    DW_FORM_STRING = 0x08,
    DW_FORM_SEC_OFFSET = 0x17
};
enum { DW_LNS_EXTENDED, DW_LNS_COPY, DW_LNS_ADVANCE_PC, DW_LNS_ADVANCE_LINE, DW_LNS_SET_FILE };
enum { DW_LNE_END_SEQUENCE = 1 };

/* A line table opens with its length, the version, and the length of the rest of its header. */
enum { TABLE_PREFIX_BYTES = 10 };

/* clang-format off */
static const uint8_t abbreviations[] = {
    1, DW_TAG_COMPILE_UNIT, 0, /* Its code, its tag, and no children. */
    DW_AT_NAME, DW_FORM_STRING,
    DW_AT_STMT_LIST, DW_FORM_SEC_OFFSET,
    DW_AT_LOW_PC, DW_FORM_ADDR,
    DW_AT_HIGH_PC, DW_FORM_DATA4,
    0, 0, 0,
};

static const uint8_t table_parameters[] = {
    1, 1, 1,                            /* Addresses count bytes, and every row is a statement. */
    0, 1, 13,                           /* The base, range and first code of special opcodes. */
    0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1, /* The operands of each standard opcode. */
    0,                                  /* No directories. */
};
/* clang-format on */

/* After a file's name: no directory, time or size. */
static const uint8_t file_details[3] = {0};
static const uint8_t end_of_sequence[] = {DW_LNS_EXTENDED, 1, DW_LNE_END_SEQUENCE};

/*===--- Writing ---===*/

static void append_byte(Arena *arena, AmdilBytes *out, uint8_t byte) {
    *extend(arena, out, 1) = byte;
}

static void append_text(Arena *arena, AmdilBytes *out, const char *text) {
    append_bytes(arena, out, text, strlen(text) + 1);
}

/* The operand is signed LEB128, which is also valid as unsigned if it is not negative. */
static void append_operation(Arena *arena, AmdilBytes *out, uint8_t opcode, int64_t operand) {
    append_byte(arena, out, opcode);
    for (; operand < -64 || operand > 63; operand >>= 7)
        append_byte(arena, out, (operand & 0x7f) | 0x80);
    append_byte(arena, out, operand & 0x7f);
}

/* Leaves room for the length, and for a word after the version. */
static AmdilBytes begin_section(Arena *arena) {
    AmdilBytes out = {0};
    extend(arena, &out, TABLE_PREFIX_BYTES)[sizeof(uint32_t)] = DWARF_VERSION;
    return out;
}

/* Fills in the word before `start` with the number of bytes from there on. */
static void set_length(AmdilBytes *out, uint32_t start) {
    uint32_t length = out->count - start;
    memcpy(out->items + start - sizeof length, &length, sizeof length);
}

static AmdilBytes write_unit(Arena *arena, const AmdilObject *object) {
    AmdilBytes out = begin_section(arena);
    append_byte(arena, &out, ADDRESS_BYTES);
    append_byte(arena, &out, abbreviations[0]);
    append_text(arena, &out, object->lines.files.items[0]);
    append_word(arena, &out, 0);
    append_word(arena, &out, 0);
    append_word(arena, &out, object->text.count);
    set_length(&out, sizeof(uint32_t));
    return out;
}

static AmdilBytes write_table(Arena *arena, const AmdilObject *object) {
    AmdilBytes out = begin_section(arena);
    append_bytes(arena, &out, table_parameters, sizeof table_parameters);
    FOR_EACH_ITEM(name, object->lines.files) {
        append_text(arena, &out, *name);
        append_bytes(arena, &out, file_details, sizeof file_details);
    }
    append_byte(arena, &out, 0);
    set_length(&out, TABLE_PREFIX_BYTES);

    AmdilLineRow state = {.source = {1, 1}};
    FOR_EACH_ITEM(row, object->lines.rows) {
        if (row->offset >= object->text.count)
            break;
        uint32_t file = row->source.line ? row->source.file : state.source.file;
        if (file != state.source.file)
            append_operation(arena, &out, DW_LNS_SET_FILE, file);
        append_operation(arena, &out, DW_LNS_ADVANCE_PC, row->offset - state.offset);
        append_operation(arena, &out, DW_LNS_ADVANCE_LINE,
                         (int64_t)row->source.line - state.source.line);
        append_byte(arena, &out, DW_LNS_COPY);
        state = (AmdilLineRow){row->offset, {file, row->source.line}};
    }
    append_operation(arena, &out, DW_LNS_ADVANCE_PC, object->text.count - state.offset);
    append_bytes(arena, &out, end_of_sequence, sizeof end_of_sequence);
    set_length(&out, sizeof(uint32_t));
    return out;
}

AmdilDwarf amdil_write_dwarf(Arena *arena, const AmdilObject *object) {
    AmdilDwarf dwarf = {.unit = write_unit(arena, object), .lines = write_table(arena, object)};
    append_bytes(arena, &dwarf.abbreviations, abbreviations, sizeof abbreviations);
    return dwarf;
}

/*===--- Reading ---===*/

typedef struct {
    const uint8_t *next, *end;
} Reader;

static bool take(Reader *r, const void *bytes, size_t size) {
    if ((size_t)(r->end - r->next) < size || memcmp(r->next, bytes, size) != 0)
        return false;
    r->next += size;
    return true;
}

static bool read_operand(Reader *r, int64_t *operand) {
    *operand = 0;
    for (int64_t weight = 1; weight <= UINT32_MAX && r->next < r->end; weight <<= 7) {
        uint8_t byte = *r->next++;
        *operand += (byte & 0x7f) * weight;
        if (!(byte & 0x80)) {
            *operand -= byte & 0x40 ? weight << 7 : 0;
            return true;
        }
    }
    return false;
}

static bool read_files(Arena *arena, Reader *r, AmdilLines *lines) {
    while (!take(r, "", 1)) {
        const char *name = (const char *)r->next;
        const uint8_t *zero = memchr(name, 0, r->end - r->next);
        if (!zero)
            return false;
        r->next = zero + 1;
        uint32_t number = lines->files.count + 1;
        if (amdil_add_file(arena, lines, name) != number ||
            !take(r, file_details, sizeof file_details))
            return false;
    }
    return true;
}

static bool read_rows(Arena *arena, Reader *r, AmdilLines *lines) {
    int64_t offset = 0, file = 1, line = 1;
    while (!take(r, end_of_sequence, sizeof end_of_sequence)) {
        if (r->next == r->end)
            return false;
        uint8_t opcode = *r->next++;
        int64_t operand = 0;
        if (opcode != DW_LNS_COPY && !read_operand(r, &operand))
            return false;
        if (opcode == DW_LNS_COPY && file <= lines->files.count)
            amdil_add_line(arena, lines, offset, (AmdilSourceLine){file, line});
        else if (opcode == DW_LNS_ADVANCE_PC && operand >= 0)
            offset += operand;
        else if (opcode == DW_LNS_ADVANCE_LINE)
            line += operand;
        else if (opcode == DW_LNS_SET_FILE && operand > 0)
            file = operand;
        else
            return false;
        if (offset > UINT32_MAX || line < 0 || line > UINT32_MAX)
            return false;
    }
    amdil_add_line(arena, lines, offset, (AmdilSourceLine){0});
    return true;
}

AmdilLines amdil_read_line_table(Arena *arena, const uint8_t *bytes, size_t size) {
    AmdilLines lines = {0};
    if (size < TABLE_PREFIX_BYTES || bytes[sizeof(uint32_t)] != DWARF_VERSION)
        return lines;
    Reader r = {bytes + TABLE_PREFIX_BYTES, bytes + size};
    bool is_whole = take(&r, table_parameters, sizeof table_parameters) &&
                    read_files(arena, &r, &lines) && read_rows(arena, &r, &lines);
    return is_whole ? lines : (AmdilLines){0};
}
