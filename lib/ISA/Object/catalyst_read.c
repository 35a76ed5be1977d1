/* Reads Catalyst's OpenCL binaries and CAL's images, trusting nothing in them.
 *
 * A binary is an ELF file with two symbols for each kernel: its metadata, and a CAL image. That is
 * another ELF file, which holds the program in several encodings, each with its notes and its
 * .text. Only the one that is machine code sets registers. */
#include "ISA/Object/foreign.h"
#include "ISA/bytes.h"
#include "ISA/catalyst.h"
#include "ISA/names.h"

enum { MAX_KERNELS = 256, MAX_SYMBOLS = 4096, MAX_NAME_BYTES = 1024, MAX_HEADERS = 64 };
enum { ENCODINGS_SEGMENT = PT_LOPROC + 2, REGISTERS_NOTE = 1, CYPRESS_ENCODING = 9 };

/* By CAL's number. */
static const char *const chips[] = {
    "r600",    "r630",  "r630", "rv670", "rv770", "rv770",  "rv710", "rv730", "cypress", "juniper",
    "redwood", "cedar", "sumo", "sumo",  "cedar", "cayman", NULL,    "barts", "turks",   "caicos"};

typedef struct {
    const uint8_t *bytes; /* Null for a part that lies outside its whole. */
    size_t size;
} Span;

typedef struct {
    uint32_t machine, type, offset, size, flags;
} Encoding;

typedef struct {
    Span whole;
    Elf32_Ehdr header;
} File;

static Span part(Span whole, uint64_t offset, uint64_t size) {
    return whole.bytes && offset + size <= whole.size ? (Span){whole.bytes + offset, size}
                                                      : (Span){0};
}

/* False, and zeros, for a record that lies outside. */
static bool read_record(Span whole, uint64_t start, uint64_t index, void *record, size_t size) {
    Span span = part(whole, start + (index * size), size);
    memset(record, 0, size);
    return span.bytes && memcpy(record, span.bytes, size);
}

static bool open_file(Span whole, File *file) {
    file->whole = whole;
    return read_record(whole, 0, 0, &file->header, sizeof file->header) &&
           memcmp(file->header.e_ident, ELFMAG, SELFMAG) == 0 &&
           file->header.e_ident[EI_CLASS] == ELFCLASS32 && file->header.e_phnum <= MAX_HEADERS &&
           file->header.e_shnum <= MAX_HEADERS;
}

static Elf32_Shdr section_at(const File *file, uint32_t index) {
    Elf32_Shdr section;
    read_record(file->whole, file->header.e_shoff, index, &section, sizeof section);
    return section;
}

static Span contents(const File *file, uint32_t index) {
    Elf32_Shdr section = section_at(file, index);
    return part(file->whole, section.sh_offset, section.sh_size);
}

/* Empty unless a whole name starts there. */
static const char *name_at(Span names, uint32_t offset) {
    if (offset >= names.size)
        return "";
    size_t room = names.size - offset < MAX_NAME_BYTES ? names.size - offset : MAX_NAME_BYTES;
    return memchr(names.bytes + offset, 0, room) ? (const char *)names.bytes + offset : "";
}

/*===--- CAL images ---===*/

/* The first segment of a type that starts within `range`. */
static Span find_segment(const File *file, uint32_t type, Encoding range) {
    for (uint32_t i = 0; i < file->header.e_phnum; i++) {
        Elf32_Phdr segment;
        read_record(file->whole, file->header.e_phoff, i, &segment, sizeof segment);
        if (segment.p_type == type && segment.p_offset - range.offset < range.size)
            return part(file->whole, segment.p_offset, segment.p_filesz);
    }
    return (Span){0};
}

static Span find_code(const File *file, Encoding encoding) {
    Span names = contents(file, file->header.e_shstrndx);
    for (uint32_t i = 0; i < file->header.e_shnum; i++) {
        Elf32_Shdr section = section_at(file, i);
        if (section.sh_offset - encoding.offset < encoding.size &&
            strcmp(name_at(names, section.sh_name), AMDIL_TEXT_SECTION) == 0)
            return contents(file, i);
    }
    return (Span){0};
}

static Span find_registers(const File *file, Encoding encoding) {
    Span notes = find_segment(file, PT_NOTE, encoding);
    Elf32_Nhdr note;
    for (uint64_t at = 0, i = 0; i < MAX_HEADERS && read_record(notes, at, 0, &note, sizeof note);
         at += note.n_descsz, i++) {
        at += sizeof note + note.n_namesz;
        if (note.n_type == REGISTERS_NOTE)
            return part(notes, at, note.n_descsz);
    }
    return (Span){0};
}

/* CAL numbers registers in dwords. Where it names no compute shader's, the code decides. */
static void configure(Arena *arena, Span registers, AmdilEntry *entry) {
    AmdilConfigWord word;
    AmdilConfigWord given[] = {{AMDIL_CONFIG_RESOURCES_COMPUTE, 0}, {AMDIL_CONFIG_LDS_DWORDS, 0}};
    for (uint32_t i = 0; read_record(registers, 0, i, &word, sizeof word); i++)
        for (size_t g = 0; g < COUNT_OF(given); g++)
            if (word.reg == given[g].reg / sizeof(uint32_t))
                given[g].value = word.value & UINT16_MAX;
    if (!given[0].value)
        return;
    AmdilConfigWord *config = ARENA_NEW(arena, AmdilConfigWord, AMDIL_KERNEL_CONFIG_WORDS);
    amdil_kernel_config(
        amdil_entry_resources(&(AmdilEntry){.config = given, .config_count = COUNT_OF(given)}),
        config);
    entry->config = config;
    entry->config_count = AMDIL_KERNEL_CONFIG_WORDS;
}

static const char *add_code(Arena *arena, Span code, Span registers, const char *name,
                            AmdilObject *object) {
    if (!code.size || code.size % SLOT_BYTES)
        return "the CAL image's code is damaged";
    AmdilObject own;
    const char *error = amdil_read_bare_code(arena, object->chip, code.bytes, code.size, &own);
    if (error)
        return error;
    AmdilEntry entry = *own.entries.items;
    configure(arena, registers, &entry);
    pad_to(arena, &object->text, AMDIL_ENTRY_ALIGNMENT);
    entry.name = name;
    entry.offset = object->text.count;
    append_bytes(arena, &object->text, code.bytes, code.size);
    VECTOR_PUSH(arena, object->entries, entry);
    return NULL;
}

static const char *read_image(Arena *arena, Span image, const char *name, AmdilObject *object) {
    File file;
    if (!open_file(image, &file) || file.header.e_machine != CAL_MACHINE)
        return "the CAL image is damaged or cut short";
    Span encodings = find_segment(&file, ENCODINGS_SEGMENT, (Encoding){.size = UINT32_MAX});
    Encoding encoding;
    for (uint32_t i = 0;
         i < MAX_HEADERS && read_record(encodings, 0, i, &encoding, sizeof encoding); i++) {
        Span registers = find_registers(&file, encoding);
        if (!registers.size)
            continue;
        if (!object->chip && encoding.machine != CYPRESS_ENCODING)
            return arena_printf(arena,
                                "the CAL image is for machine %u; only cypress's %u is known",
                                encoding.machine, CYPRESS_ENCODING);
        if (!object->chip)
            object->chip = amdil_find_chip("cypress");
        return add_code(arena, find_code(&file, encoding), registers, name, object);
    }
    return "the CAL image has no machine code, or is cut short";
}

/*===--- OpenCL binaries ---===*/

typedef struct {
    const char *name;
    Span contents;
} Symbol;

typedef VECTOR(Symbol) Symbols;

static Symbols read_symbols(Arena *arena, const File *file) {
    Symbols symbols = {0};
    for (uint32_t i = 0; i < file->header.e_shnum; i++) {
        Elf32_Shdr table = section_at(file, i);
        Elf32_Sym symbol;
        for (uint32_t n = 0; table.sh_type == SHT_SYMTAB && symbols.count <= MAX_SYMBOLS &&
                             read_record(contents(file, i), 0, n, &symbol, sizeof symbol);
             n++)
            VECTOR_PUSH(
                arena, symbols,
                (Symbol){name_at(contents(file, table.sh_link), symbol.st_name),
                         part(contents(file, symbol.st_shndx), symbol.st_value, symbol.st_size)});
    }
    return symbols;
}

/* NAME, of __OpenCL_NAME_kernel; or null. */
static const char *kernel_name(Arena *arena, const char *symbol) {
    size_t length = strlen(symbol), before = strlen(CATALYST_NAME_PREFIX),
           after = strlen(CATALYST_NAME_SUFFIX);
    if (length <= before + after || strncmp(symbol, CATALYST_NAME_PREFIX, before) != 0 ||
        strcmp(symbol + length - after, CATALYST_NAME_SUFFIX) != 0)
        return NULL;
    return arena_string(arena, symbol + before, length - before - after);
}

static void describe(Arena *arena, Symbols symbols, AmdilObject *object) {
    enum { MAX_METADATA_BYTES = 1 << 16 };
    AmdilEntry *entry = &object->entries.items[object->entries.count - 1];
    const char *wanted = arena_printf(arena, CATALYST_NAME_PREFIX "%s_metadata", entry->name);
    FOR_EACH_ITEM(symbol, symbols) {
        Span text = symbol->contents;
        if (strcmp(symbol->name, wanted) != 0 || !text.size || text.size > MAX_METADATA_BYTES)
            continue;
        entry->description = amdil_describe_catalyst_kernel(
            arena, object, entry, arena_string(arena, (const char *)text.bytes, text.size));
        break;
    }
    if (!entry->description)
        return;
    /* The image asks for all the local memory there is if an argument points into it. */
    AmdilResources resources = amdil_entry_resources(entry);
    resources.lds_dwords = round_up(entry->description->local_bytes, 4) / 4;
    AmdilConfigWord *config = ARENA_NEW(arena, AmdilConfigWord, AMDIL_KERNEL_CONFIG_WORDS);
    amdil_kernel_config(resources, config);
    entry->config = config;
    entry->config_count = AMDIL_KERNEL_CONFIG_WORDS;
}

static const char *read_binary(Arena *arena, const File *file, AmdilObject *object) {
    uint32_t target = file->header.e_machine - CATALYST_FIRST_MACHINE;
    if (target >= COUNT_OF(chips) || !chips[target])
        return "the Catalyst binary is not for a TeraScale GPU";
    object->chip = amdil_find_chip(chips[target]);
    Symbols symbols = read_symbols(arena, file);
    if (symbols.count > MAX_SYMBOLS)
        return arena_printf(arena, "the Catalyst binary has more than %u symbols", MAX_SYMBOLS);
    AmdilNames seen = {0};
    uint64_t image_bytes = 0;
    FOR_EACH_ITEM(symbol, symbols) {
        const char *name = kernel_name(arena, symbol->name);
        if (!name)
            continue;
        image_bytes += symbol->contents.size;
        if (image_bytes > file->whole.size || !amdil_add_name(arena, &seen, name, 0))
            return arena_printf(arena, "'%s' overlaps or repeats another kernel", name);
        if (object->entries.count == MAX_KERNELS)
            return arena_printf(arena, "the Catalyst binary has more than %u kernels", MAX_KERNELS);
        const char *error = read_image(arena, symbol->contents, name, object);
        if (error)
            return arena_printf(arena, "%s: %s", name, error);
        describe(arena, symbols, object);
    }
    return object->entries.count ? NULL
                                 : "the Catalyst binary has no machine code, or is cut short";
}

const char *amdil_read_catalyst(Arena *arena, const uint8_t *bytes, size_t size,
                                AmdilObject *object) {
    *object = (AmdilObject){0};
    File file;
    if (!open_file((Span){bytes, size}, &file))
        return "the Catalyst binary is damaged, or is not 32-bit";
    return file.header.e_machine == CAL_MACHINE ? read_image(arena, file.whole, "main", object)
                                                : read_binary(arena, &file, object);
}
