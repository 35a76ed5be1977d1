/* Reads Catalyst's OpenCL binaries and CAL's images, trusting nothing in them.
 *
 * A binary is an ELF file with two symbols for each kernel: its metadata, and a CAL image. That is
 * another ELF file, which holds the program in several encodings, each with its notes and its
 * .text. Only the one that is machine code sets registers. The one that is binary IL keeps
 * the metadata too, as comments. */
#include "ISA/Object/foreign.h"
#include "ISA/bytes.h"
#include "ISA/catalyst.h"
#include "ISA/names.h"

#include <sys/param.h>

enum { MAX_KERNELS = 256, MAX_SYMBOLS = 4096, MAX_NAME_BYTES = 1024, MAX_HEADERS = 64 };
enum { MAX_METADATA_BYTES = 1 << 16 };
enum { ENCODINGS_SEGMENT = PT_LOPROC + 2, CYPRESS_ENCODING = 9, IL_ENCODING = 10 };
enum { REGISTERS_NOTE = 1, CONSTANT_BUFFERS_NOTE = 10, UAVS_NOTE = 16 };
/* Beside the hardware's registers, CAL has some of its own. These are x, y and z. */
static const uint32_t group_size_registers = 0x8000001c;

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

static Span find_note(const File *file, Encoding encoding, uint32_t type) {
    Span notes = find_segment(file, PT_NOTE, encoding);
    Elf32_Nhdr note;
    for (uint64_t at = 0, i = 0; i < MAX_HEADERS && read_record(notes, at, 0, &note, sizeof note);
         at += note.n_descsz, i++) {
        at += sizeof note + note.n_namesz;
        if (note.n_type == type)
            return part(notes, at, note.n_descsz);
    }
    return (Span){0};
}

/* Zero if it is not set. */
static uint32_t find_register(Span registers, uint32_t number) {
    AmdilConfigWord word;
    for (uint32_t i = 0; read_record(registers, 0, i, &word, sizeof word); i++)
        if (word.reg == number)
            return word.value;
    return 0;
}

static void configure(Arena *arena, AmdilResources resources, AmdilEntry *entry) {
    AmdilConfigWord *config = ARENA_NEW(arena, AmdilConfigWord, AMDIL_KERNEL_CONFIG_WORDS);
    amdil_kernel_config(resources, config);
    entry->config = config;
    entry->config_count = AMDIL_KERNEL_CONFIG_WORDS;
}

/* CAL numbers registers in dwords. Where it names no compute shader's, the code decides. */
static void configure_by_registers(Arena *arena, Span registers, AmdilEntry *entry) {
    AmdilConfigWord given[] = {{AMDIL_CONFIG_RESOURCES_COMPUTE, 0}, {AMDIL_CONFIG_LDS_DWORDS, 0}};
    for (size_t i = 0; i < COUNT_OF(given); i++)
        given[i].value = find_register(registers, given[i].reg / sizeof(uint32_t)) & UINT16_MAX;
    if (given[0].value)
        configure(
            arena,
            amdil_entry_resources(&(AmdilEntry){.config = given, .config_count = COUNT_OF(given)}),
            entry);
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
    configure_by_registers(arena, registers, &entry);
    pad_to(arena, &object->text, AMDIL_ENTRY_ALIGNMENT);
    entry.name = name;
    entry.offset = object->text.count;
    append_bytes(arena, &object->text, code.bytes, code.size);
    VECTOR_PUSH(arena, object->entries, entry);
    return NULL;
}

typedef struct {
    File file;
    Encoding code, il; /* Zeros for one that it lacks. */
} Image;

static const char *open_image(Span bytes, Image *image) {
    *image = (Image){0};
    if (!open_file(bytes, &image->file) || image->file.header.e_machine != CAL_MACHINE)
        return "the CAL image is damaged or cut short";
    Span encodings = find_segment(&image->file, ENCODINGS_SEGMENT, (Encoding){.size = UINT32_MAX});
    Encoding encoding;
    for (uint32_t i = 0;
         i < MAX_HEADERS && read_record(encodings, 0, i, &encoding, sizeof encoding); i++) {
        if (encoding.machine == IL_ENCODING)
            image->il = encoding;
        else if (!image->code.size && find_note(&image->file, encoding, REGISTERS_NOTE).size)
            image->code = encoding;
    }
    return image->code.size ? NULL : "the CAL image has no machine code, or is cut short";
}

static const char *add_image(Arena *arena, const Image *image, const char *name,
                             AmdilObject *object) {
    return add_code(arena, find_code(&image->file, image->code),
                    find_note(&image->file, image->code, REGISTERS_NOTE), name, object);
}

/*===--- Descriptions ---===*/

static void describe_by_metadata(Arena *arena, const CatalystMetadata *metadata,
                                 AmdilObject *object) {
    AmdilEntry *entry = &object->entries.items[object->entries.count - 1];
    entry->obstacle = metadata->error ? metadata->error
                      : metadata->kernel
                          ? amdil_describe_catalyst_kernel(arena, object, entry, metadata->kernel)
                          : "its metadata is missing, or exceeds 64 KiB";
    if (entry->obstacle)
        return;
    /* The image asks for all the local memory there is if an argument points into it. */
    AmdilResources resources = amdil_entry_resources(entry);
    resources.lds_dwords = round_up(entry->description->local_bytes, 4) / 4;
    configure(arena, resources, entry);
}

static CatalystMetadata read_metadata(Arena *arena, Span text) {
    CatalystMetadata metadata = {0};
    for (size_t i = 0; text.size <= MAX_METADATA_BYTES && i < text.size && !metadata.error; i++)
        if (text.bytes[i] == ';' && (!i || text.bytes[i - 1] == '\n'))
            amdil_read_catalyst_line(arena, &metadata, (const char *)text.bytes + i + 1,
                                     (const char *)text.bytes + text.size, (TextPosition){0});
    return metadata;
}

/* A comment in binary IL is its opcode, a count of words, and a string in those. */
static CatalystMetadata read_comments(Arena *arena, Span il) {
    enum { COMMENT = 15 };
    CatalystMetadata metadata = {0};
    uint32_t head[2];
    for (size_t at = 0; !metadata.error && read_record(il, at, 0, head, sizeof head);
         at += sizeof *head) {
        Span text = part(il, at + sizeof head, (uint64_t)head[1] * sizeof *head);
        if (head[0] != COMMENT || !text.size || text.size > MAX_NAME_BYTES)
            continue;
        const CatalystKernel *before = metadata.kernel;
        const char *start = (const char *)text.bytes;
        amdil_read_catalyst_line(arena, &metadata, start, start + strnlen(start, text.size),
                                 (TextPosition){0});
        if (before && before != metadata.kernel)
            metadata.error = "the image has the metadata of several kernels";
    }
    return metadata;
}

static CalDeclarations read_declarations(const Image *image) {
    CalDeclarations declared = {0};
    struct {
        uint32_t id, size;
    } buffer;
    Span buffers = find_note(&image->file, image->code, CONSTANT_BUFFERS_NOTE);
    for (uint32_t i = 0; read_record(buffers, 0, i, &buffer, sizeof buffer); i++)
        if (buffer.id < CATALYST_CB_COUNT)
            declared.constant_buffers |= 1U << buffer.id;
    struct {
        uint32_t id, kind, unknown[2];
    } uav;
    Span uavs = find_note(&image->file, image->code, UAVS_NOTE);
    for (uint32_t i = 0; read_record(uavs, 0, i, &uav, sizeof uav); i++)
        if (!uav.kind && (uav.id < CATALYST_ARENA_UAV || uav.id == CATALYST_RAW_UAV))
            declared.raw_uavs |= 1U << uav.id;
    /* A size that is only a maximum has no axes. */
    Span registers = find_note(&image->file, image->code, REGISTERS_NOTE);
    for (unsigned axis = 0; axis < 3 && find_register(registers, group_size_registers); axis++)
        declared.group_size[axis] = MAX(find_register(registers, group_size_registers + axis), 1);
    return declared;
}

static const char *read_lone_image(Arena *arena, const AmdilChip *chip, Span bytes,
                                   AmdilObject *object) {
    Image image;
    const char *error = open_image(bytes, &image);
    if (error)
        return error;
    object->chip = image.code.machine == CYPRESS_ENCODING ? amdil_find_chip("cypress") : chip;
    if (!object->chip)
        return arena_printf(arena, "the CAL image is for the unknown machine %u; name its chip",
                            image.code.machine);
    CatalystMetadata metadata = read_comments(arena, find_code(&image.file, image.il));
    error = add_image(arena, &image, metadata.kernel ? metadata.kernel->name : "main", object);
    if (error)
        return error;
    AmdilEntry *entry = object->entries.items;
    if (metadata.kernel)
        describe_by_metadata(arena, &metadata, object);
    else
        entry->obstacle =
            amdil_describe_cal_program(arena, object, entry, read_declarations(&image));
    return NULL;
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

static Span find_metadata(Arena *arena, Symbols symbols, const char *kernel) {
    const char *wanted = arena_printf(arena, CATALYST_NAME_PREFIX "%s_metadata", kernel);
    FOR_EACH_ITEM(symbol, symbols)
        if (strcmp(symbol->name, wanted) == 0)
            return symbol->contents;
    return (Span){0};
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
        const char *name = amdil_catalyst_kernel_name(arena, symbol->name);
        if (!name)
            continue;
        image_bytes += symbol->contents.size;
        if (image_bytes > file->whole.size || !amdil_add_name(arena, &seen, name, 0))
            return arena_printf(arena, "'%s' overlaps or repeats another kernel", name);
        if (object->entries.count == MAX_KERNELS)
            return arena_printf(arena, "the Catalyst binary has more than %u kernels", MAX_KERNELS);
        Image image;
        const char *error = open_image(symbol->contents, &image);
        if (!error)
            error = add_image(arena, &image, name, object);
        if (error)
            return arena_printf(arena, "%s: %s", name, error);
        CatalystMetadata metadata = read_metadata(arena, find_metadata(arena, symbols, name));
        describe_by_metadata(arena, &metadata, object);
    }
    return object->entries.count ? NULL
                                 : "the Catalyst binary has no machine code, or is cut short";
}

const char *amdil_read_catalyst(Arena *arena, const AmdilChip *chip, const uint8_t *bytes,
                                size_t size, AmdilObject *object) {
    *object = (AmdilObject){0};
    File file;
    if (size > AMDIL_MAX_TEXT_BYTES)
        return arena_printf(arena, "the Catalyst binary exceeds %u MiB",
                            AMDIL_MAX_TEXT_BYTES >> 20);
    if (!open_file((Span){bytes, size}, &file))
        return "the Catalyst binary is damaged, or is not 32-bit";
    return file.header.e_machine == CAL_MACHINE ? read_lone_image(arena, chip, file.whole, object)
                                                : read_binary(arena, &file, object);
}
