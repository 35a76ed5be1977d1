/* Reads an ELF object of ours or of upstream's R600 target, trusting nothing in it. */
#include "ISA/Object/description.h"
#include "ISA/Object/dwarf.h"
#include "ISA/Object/elf_format.h"
#include "ISA/Object/foreign.h"
#include "ISA/bytes.h"
#include "ISA/names.h"

#include <stdlib.h>

/* Symbols and relocations can share a name, which must not make a small file costly to use. */
enum { MAX_NAME_BYTES_PER_FILE_BYTE = 64 };

typedef struct {
    Arena *arena;
    const uint8_t *bytes;
    size_t size;
    size_t name_budget;
    Elf32_Shdr *sections;
    uint32_t section_count, names_index, text_index;
    const Elf32_Sym *symbols;
    uint32_t symbol_count, symbol_names_index;
    AmdilObject *object;
} Reader;

bool amdil_is_elf(const void *bytes, size_t size) {
    return size >= SELFMAG && memcmp(bytes, ELFMAG, SELFMAG) == 0;
}

static const char *read_header(Reader *r) {
    Elf32_Ehdr header;
    if (!amdil_is_elf(r->bytes, r->size))
        return "not an ELF object";
    if (r->size < sizeof header)
        return "the ELF header is cut short";
    memcpy(&header, r->bytes, sizeof header);
    if (header.e_ident[EI_CLASS] != ELFCLASS32 || header.e_ident[EI_DATA] != ELFDATA2LSB ||
        header.e_machine != EM_AMDGPU)
        return "not an object for a TeraScale GPU (32-bit, little-endian, EM_AMDGPU)";
    r->object->chip = amdil_find_chip_by_flags(header.e_flags);
    if (!r->object->chip)
        return arena_printf(r->arena, "the ELF flags 0x%x name no TeraScale chip", header.e_flags);
    size_t table_size = header.e_shnum * sizeof(Elf32_Shdr);
    if (header.e_shentsize != sizeof(Elf32_Shdr) || (uint64_t)header.e_shoff + table_size > r->size)
        return "the section table is damaged or cut short";
    r->sections = arena_copy(r->arena, r->bytes + header.e_shoff, table_size);
    r->section_count = header.e_shnum;
    r->names_index = header.e_shstrndx;
    for (Elf32_Shdr *s = r->sections; s < r->sections + r->section_count; s++) {
        if (s->sh_type == SHT_NOBITS)
            s->sh_offset = s->sh_size = 0;
        if ((uint64_t)s->sh_offset + s->sh_size > r->size)
            return "a section lies outside the file";
    }
    return NULL;
}

/* Null unless `offset` starts a whole string of that section. */
static const char *read_name(Reader *r, uint32_t section_index, uint32_t offset) {
    if (section_index >= r->section_count || offset >= r->sections[section_index].sh_size)
        return NULL;
    const Elf32_Shdr *section = &r->sections[section_index];
    const char *name = (const char *)r->bytes + section->sh_offset + offset;
    size_t room = section->sh_size - offset;
    if (room > r->name_budget)
        room = r->name_budget;
    size_t length = strnlen(name, room);
    r->name_budget -= length;
    return length < room ? arena_string(r->arena, name, length) : NULL;
}

/* The first section of that name, or else an empty one. */
static const Elf32_Shdr *find_section(const Reader *r, const char *name) {
    static const Elf32_Shdr absent;
    const Elf32_Shdr *names =
        r->names_index < r->section_count ? &r->sections[r->names_index] : &absent;
    size_t size = strlen(name) + 1;
    for (const Elf32_Shdr *s = r->sections; s < r->sections + r->section_count; s++)
        if (s->sh_name + size <= names->sh_size &&
            memcmp(r->bytes + names->sh_offset + s->sh_name, name, size) == 0)
            return s;
    return &absent;
}

static const void *copy_section(const Reader *r, const Elf32_Shdr *section) {
    return arena_copy(r->arena, r->bytes + section->sh_offset, section->sh_size);
}

static const char *read_text(Reader *r) {
    const Elf32_Shdr *text = find_section(r, AMDIL_TEXT_SECTION);
    if (text->sh_type != SHT_PROGBITS)
        return "the object has no .text section";
    r->text_index = text - r->sections;
    append_bytes(r->arena, &r->object->text, r->bytes + text->sh_offset, text->sh_size);
    return NULL;
}

static int compare_symbols(const void *a, const void *b) {
    const Elf32_Sym *left = a;
    const Elf32_Sym *right = b;
    if (left->st_value != right->st_value)
        return left->st_value < right->st_value ? -1 : 1;
    if (left->st_size != right->st_size)
        return left->st_size < right->st_size ? -1 : 1;
    return (left->st_name > right->st_name) - (left->st_name < right->st_name);
}

static const char *add_symbol(Reader *r, const Elf32_Sym *symbol, const char *name) {
    bool is_local = ELF32_ST_BIND(symbol->st_info) == STB_LOCAL;
    if (ELF32_ST_TYPE(symbol->st_info) == STT_OBJECT) {
        AmdilData data = {name, symbol->st_value, symbol->st_size, .is_global = !is_local};
        VECTOR_PUSH(r->arena, r->object->data, data);
        return NULL;
    }
    if (symbol->st_value % AMDIL_ENTRY_ALIGNMENT || symbol->st_size % SLOT_BYTES ||
        !symbol->st_size)
        return arena_printf(r->arena, "'%s' is not whole instructions at a multiple of %u bytes",
                            name, AMDIL_ENTRY_ALIGNMENT);
    AmdilEntry entry = {name, symbol->st_value, symbol->st_size, .is_local = is_local};
    static const AmdilFurtherEntry takes_no_group; /* Until the note says more. */
    if (symbol->st_info == FURTHER_ENTRY_SYMBOL)
        entry = (AmdilEntry){name, entry.offset, entry.size, .further = &takes_no_group};
    VECTOR_PUSH(r->arena, r->object->entries, entry);
    return NULL;
}

static const char *read_symbols(Reader *r) {
    const Elf32_Shdr *table = find_section(r, ".symtab");
    r->symbols = copy_section(r, table);
    r->symbol_count = table->sh_size / sizeof(Elf32_Sym);
    r->symbol_names_index = table->sh_link;
    Elf32_Sym *sorted = arena_copy(r->arena, r->symbols, table->sh_size);
    if (r->symbol_count)
        qsort(sorted, r->symbol_count, sizeof *sorted, compare_symbols);

    AmdilNames seen = {0};
    uint64_t end = 0;
    const char *error = NULL;
    for (const Elf32_Sym *s = sorted; s < sorted + r->symbol_count && !error; s++) {
        unsigned type = ELF32_ST_TYPE(s->st_info);
        bool is_further = s->st_info == FURTHER_ENTRY_SYMBOL && s->st_size;
        if (s->st_shndx != r->text_index || (type != STT_FUNC && type != STT_OBJECT && !is_further))
            continue;
        const char *name = read_name(r, r->symbol_names_index, s->st_name);
        if (!name)
            return "a symbol's name is damaged";
        if (!amdil_add_name(r->arena, &seen, name, 0))
            return arena_printf(r->arena, "'%s' is defined twice", name);
        if (s->st_value < end)
            return arena_printf(r->arena, "'%s' overlaps another symbol", name);
        end = (uint64_t)s->st_value + s->st_size;
        if (end > r->object->text.count)
            return arena_printf(r->arena, "'%s' lies outside .text", name);
        error = add_symbol(r, s, name);
    }
    return error;
}

static const char *read_config(Reader *r) {
    const Elf32_Shdr *section = find_section(r, CONFIG_SECTION);
    if (section->sh_size % sizeof(AmdilConfigWord))
        return "the configuration is not whole pairs of words";
    const AmdilConfigWord *words = copy_section(r, section);
    uint32_t count = section->sh_size / sizeof(AmdilConfigWord);
    return amdil_share_config(r->object, words, count)
               ? NULL
               : "the configuration cannot be divided among the kernels";
}

static const char *read_relocations(Reader *r) {
    const Elf32_Shdr *section = find_section(r, ".rel.text");
    const Elf32_Rel *records = copy_section(r, section);
    for (uint32_t i = 0; i < section->sh_size / sizeof *records; i++) {
        uint32_t index = ELF32_R_SYM(records[i].r_info);
        if (ELF32_R_TYPE(records[i].r_info) != RELOCATION_ABS32)
            return "a relocation is not of type R_AMDGPU_ABS32";
        if (index >= r->symbol_count ||
            (uint64_t)records[i].r_offset + sizeof(uint32_t) > r->object->text.count)
            return "a relocation lies outside .text or has no symbol";
        const Elf32_Sym *symbol = &r->symbols[index];
        bool is_section =
            ELF32_ST_TYPE(symbol->st_info) == STT_SECTION && symbol->st_shndx < r->section_count;
        const char *name = is_section
                               ? read_name(r, r->names_index, r->sections[symbol->st_shndx].sh_name)
                               : read_name(r, r->symbol_names_index, symbol->st_name);
        if (!name)
            return "a symbol's name is damaged";
        VECTOR_PUSH(r->arena, r->object->relocations, (AmdilRelocation){records[i].r_offset, name});
    }
    return NULL;
}

static const char *read_notes(Reader *r) {
    const Elf32_Shdr *section = find_section(r, NOTE_SECTION);
    return amdil_read_notes(r->arena, r->bytes + section->sh_offset, section->sh_size, r->object);
}

static const char *read_lines(Reader *r) {
    const Elf32_Shdr *section = find_section(r, LINE_SECTION);
    r->object->lines =
        amdil_read_line_table(r->arena, r->bytes + section->sh_offset, section->sh_size);
    return NULL;
}

const char *amdil_read_elf(Arena *arena, const void *bytes, size_t size, AmdilObject *object) {
    static const char *(*const steps[])(Reader *) = {read_header, read_text,        read_symbols,
                                                     read_config, read_relocations, read_notes,
                                                     read_lines};
    if (amdil_is_from_catalyst(bytes, size))
        return amdil_read_catalyst(arena, NULL, bytes, size, object);
    *object = (AmdilObject){0};
    Reader r = {.arena = arena,
                .bytes = bytes,
                .size = size,
                .name_budget = size * MAX_NAME_BYTES_PER_FILE_BYTE,
                .object = object};
    const char *error = NULL;
    for (size_t i = 0; i < COUNT_OF(steps) && !error; i++)
        error = steps[i](&r);
    return error;
}
