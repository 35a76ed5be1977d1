/* Writes an object as the relocatable ELF32 file that Mesa's compute path loads. */
#include "ISA/Object/description.h"
#include "ISA/Object/dwarf.h"
#include "ISA/Object/elf_format.h"
#include "ISA/bytes.h"
#include "ISA/names.h"

/* The sections that every object has. Notes, relocations and lines follow if there are any. */
enum { STRINGS_INDEX = 1, TEXT_INDEX, CONFIG_INDEX, SYMBOLS_INDEX, MAX_SECTIONS = 10 };

typedef struct {
    Arena *arena;
    const AmdilObject *object;
    AmdilBytes file, strings, symbols;
    AmdilNames symbol_indices;
    Elf32_Shdr sections[MAX_SECTIONS];
    uint16_t section_count;
} Writer;

static uint32_t add_string(Writer *w, const char *text) {
    uint32_t offset = w->strings.count;
    append_bytes(w->arena, &w->strings, text, strlen(text) + 1);
    return offset;
}

static uint32_t symbol_count(const Writer *w) {
    return w->symbols.count / sizeof(Elf32_Sym);
}

static void add_symbol(Writer *w, const char *name, Elf32_Sym symbol) {
    amdil_add_name(w->arena, &w->symbol_indices, name, symbol_count(w));
    symbol.st_name = add_string(w, name);
    append_bytes(w->arena, &w->symbols, &symbol, sizeof symbol);
}

static void add_defined_symbols(Writer *w, unsigned binding) {
    const AmdilObject *object = w->object;
    for (uint32_t i = 0; i < object->data.count; i++) {
        const AmdilData *data = &object->data.items[i];
        if (data->is_global == (binding == STB_GLOBAL))
            add_symbol(w, data->name,
                       (Elf32_Sym){.st_value = data->offset,
                                   .st_size = data->size,
                                   .st_info = ELF32_ST_INFO(binding, STT_OBJECT),
                                   .st_shndx = TEXT_INDEX});
    }
    for (uint32_t i = 0; i < object->entries.count; i++) {
        const AmdilEntry *entry = &object->entries.items[i];
        unsigned info = entry->further
                            ? FURTHER_ENTRY_SYMBOL
                            : ELF32_ST_INFO(entry->is_local ? STB_LOCAL : STB_GLOBAL, STT_FUNC);
        if (ELF32_ST_BIND(info) == binding)
            add_symbol(w, entry->name,
                       (Elf32_Sym){.st_value = entry->offset,
                                   .st_size = entry->size,
                                   .st_info = info,
                                   .st_shndx = TEXT_INDEX});
    }
}

/* Returns the number of local symbols, which ELF wants first. */
static uint32_t add_symbols(Writer *w) {
    extend(w->arena, &w->symbols, sizeof(Elf32_Sym));
    if (w->object->relocations.count)
        add_symbol(
            w, AMDIL_TEXT_SECTION,
            (Elf32_Sym){.st_info = ELF32_ST_INFO(STB_LOCAL, STT_SECTION), .st_shndx = TEXT_INDEX});
    add_defined_symbols(w, STB_LOCAL);
    uint32_t locals = symbol_count(w);
    add_defined_symbols(w, STB_GLOBAL);
    return locals;
}

/* Also adds the undefined symbols that they name. */
static AmdilBytes gather_relocations(Writer *w) {
    AmdilBytes bytes = {0};
    for (uint32_t i = 0; i < w->object->relocations.count; i++) {
        AmdilRelocation relocation = w->object->relocations.items[i];
        const uint32_t *known = amdil_find_name(&w->symbol_indices, relocation.symbol);
        Elf32_Rel record = {relocation.offset,
                            ELF32_R_INFO(known ? *known : symbol_count(w), RELOCATION_ABS32)};
        if (!known)
            add_symbol(w, relocation.symbol,
                       (Elf32_Sym){.st_info = ELF32_ST_INFO(STB_GLOBAL, STT_NOTYPE)});
        append_bytes(w->arena, &bytes, &record, sizeof record);
    }
    return bytes;
}

static void place_section(Writer *w, Elf32_Shdr *section, const AmdilBytes *contents) {
    pad_to(w->arena, &w->file, section->sh_addralign);
    section->sh_offset = w->file.count;
    section->sh_size = contents->count;
    append_bytes(w->arena, &w->file, contents->items, contents->count);
}

static void add_section(Writer *w, const char *name, const AmdilBytes *contents,
                        Elf32_Shdr section) {
    section.sh_name = add_string(w, name);
    if (!section.sh_addralign)
        section.sh_addralign = sizeof(uint32_t);
    place_section(w, &section, contents);
    w->sections[w->section_count++] = section;
}

static void add_lines(Writer *w) {
    AmdilDwarf dwarf = amdil_write_dwarf(w->arena, w->object);
    const Elf32_Shdr section = {.sh_type = SHT_PROGBITS, .sh_addralign = 1};
    add_section(w, ".debug_abbrev", &dwarf.abbreviations, section);
    add_section(w, ".debug_info", &dwarf.unit, section);
    add_section(w, LINE_SECTION, &dwarf.lines, section);
}

static void add_sections(Writer *w) {
    AmdilBytes config = {0};
    FOR_EACH_ITEM(entry, w->object->entries)
        if (!entry->further)
            append_bytes(w->arena, &config, entry->config,
                         entry->config_count * sizeof *entry->config);
    AmdilBytes notes = amdil_write_notes(w->arena, w->object);
    uint32_t locals = add_symbols(w);
    AmdilBytes relocations = gather_relocations(w);

    add_section(w, AMDIL_TEXT_SECTION, &w->object->text,
                (Elf32_Shdr){.sh_type = SHT_PROGBITS,
                             .sh_flags = SHF_ALLOC | SHF_EXECINSTR,
                             .sh_addralign = AMDIL_ENTRY_ALIGNMENT});
    add_section(w, CONFIG_SECTION, &config, (Elf32_Shdr){.sh_type = SHT_PROGBITS});
    add_section(w, ".symtab", &w->symbols,
                (Elf32_Shdr){.sh_type = SHT_SYMTAB,
                             .sh_link = STRINGS_INDEX,
                             .sh_info = locals,
                             .sh_entsize = sizeof(Elf32_Sym)});
    if (notes.count)
        add_section(w, NOTE_SECTION, &notes, (Elf32_Shdr){.sh_type = SHT_NOTE});
    if (relocations.count)
        add_section(w, ".rel.text", &relocations,
                    (Elf32_Shdr){.sh_type = SHT_REL,
                                 .sh_flags = SHF_INFO_LINK,
                                 .sh_link = SYMBOLS_INDEX,
                                 .sh_info = TEXT_INDEX,
                                 .sh_entsize = sizeof(Elf32_Rel)});
    if (w->object->lines.rows.count)
        add_lines(w);
    w->sections[STRINGS_INDEX] =
        (Elf32_Shdr){.sh_name = add_string(w, ".strtab"), .sh_type = SHT_STRTAB, .sh_addralign = 1};
    place_section(w, &w->sections[STRINGS_INDEX], &w->strings);
}

AmdilBytes amdil_write_elf(Arena *arena, const AmdilObject *object) {
    Writer w = {.arena = arena, .object = object, .section_count = TEXT_INDEX};
    extend(arena, &w.file, sizeof(Elf32_Ehdr));
    add_string(&w, "");
    add_sections(&w);
    pad_to(arena, &w.file, sizeof(uint32_t));
    Elf32_Ehdr header = {
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_REL,
        .e_machine = EM_AMDGPU,
        .e_version = EV_CURRENT,
        .e_shoff = w.file.count,
        .e_flags = object->chip->elf_flags,
        .e_ehsize = sizeof(Elf32_Ehdr),
        .e_shentsize = sizeof(Elf32_Shdr),
        .e_shnum = w.section_count,
        .e_shstrndx = STRINGS_INDEX,
    };
    append_bytes(arena, &w.file, w.sections, w.section_count * sizeof(Elf32_Shdr));
    memcpy(w.file.items, &header, sizeof header);
    return w.file;
}
