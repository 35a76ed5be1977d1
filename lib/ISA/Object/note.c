/* Stores what ELF has no place for as notes, in the format of docs/objects.md: one that describes
 * each kernel or shader, and one for the object's mark and its further entries. */
#include "ISA/Object/description.h"
#include "ISA/Object/shader.h"
#include "ISA/bytes.h"
#include "ISA/names.h"

enum { NOTE_TYPE_KERNEL = 0x4c444b31, NOTE_TYPE_OBJECT = 0x4c444f31, NOTE_VERSION = 1 };
enum { FOLLOWS_MANUALS = 1 << 0, RUNS_IN_PARTS = 1 << 1 }; /* In the flags of the object's note. */
enum { NOTE_TYPE_SHADER = 0x4c445331 }; /* For drivers. Our reader has the code to go by. */
enum { WORD_BYTES = sizeof(uint32_t) };

static const char owner[] = "AMDIL";

static void write_padded(Arena *arena, AmdilBytes *out, const void *bytes, size_t size) {
    append_bytes(arena, out, bytes, size);
    pad_to(arena, out, WORD_BYTES);
}

static void write_string(Arena *arena, AmdilBytes *out, const char *text) {
    append_word(arena, out, strlen(text));
    write_padded(arena, out, text, strlen(text));
}

static void write_members(Arena *arena, AmdilBytes *out, const AmdilMember *members,
                          const void *record) {
    for (; members->name; members++)
        append_word(arena, out, amdil_get_member(members, record));
}

static AmdilBytes write_kernel(Arena *arena, const AmdilKernel *kernel) {
    AmdilBytes out = {0};
    append_word(arena, &out, NOTE_VERSION);
    write_string(arena, &out, kernel->name);
    write_string(arena, &out, kernel->attributes);
    write_members(arena, &out, amdil_kernel_members, kernel);
    append_word(arena, &out, kernel->arg_count);
    for (uint32_t i = 0; i < kernel->arg_count; i++) {
        write_string(arena, &out, kernel->args[i].name);
        write_string(arena, &out, kernel->args[i].type_name);
        write_members(arena, &out, amdil_arg_members, &kernel->args[i]);
    }
    append_word(arena, &out, kernel->constant_sampler_count);
    for (uint32_t i = 0; i < kernel->constant_sampler_count; i++)
        append_word(arena, &out, kernel->constant_samplers[i]);
    append_word(arena, &out, kernel->printf_string_count);
    for (uint32_t i = 0; i < kernel->printf_string_count; i++)
        write_string(arena, &out, kernel->printf_strings[i]);
    return out;
}

static void write_further_entry(Arena *arena, AmdilBytes *out, const AmdilEntry *entry) {
    write_string(arena, out, entry->name);
    write_members(arena, out, amdil_further_entry_members, entry->further);
    append_word(arena, out, entry->config_count);
    append_bytes(arena, out, entry->config, entry->config_count * sizeof *entry->config);
    append_word(arena, out, entry->further->step_count);
    for (uint32_t i = 0; i < entry->further->step_count; i++) {
        const AmdilStep *step = &entry->further->steps[i];
        write_string(arena, out, amdil_step_name(step->op));
        append_word(arena, out, step->dwords);
        for (unsigned j = 0; j < amdil_step_operand_count(step->op); j++)
            append_word(arena, out, step->operands[j]);
    }
}

static AmdilBytes write_shader(Arena *arena, const char *name, const AmdilShader *shader) {
    AmdilBytes out = {0};
    append_word(arena, &out, NOTE_VERSION);
    write_string(arena, &out, name);
    write_members(arena, &out, amdil_shader_members, shader);
    append_word(arena, &out, shader->resources.count);
    append_bytes(arena, &out, shader->resources.items, shader->resources.count * sizeof(uint32_t));
    append_word(arena, &out, shader->registers.count);
    append_bytes(arena, &out, shader->registers.items,
                 shader->registers.count * sizeof(AmdilConfigWord));
    return out;
}

static void write_note(Arena *arena, AmdilBytes *out, uint32_t type, AmdilBytes contents) {
    append_word(arena, out, sizeof owner);
    append_word(arena, out, contents.count);
    append_word(arena, out, type);
    write_padded(arena, out, owner, sizeof owner);
    write_padded(arena, out, contents.items, contents.count);
}

AmdilBytes amdil_write_notes(Arena *arena, const AmdilObject *object) {
    AmdilBytes notes = {0}, contents = {0};
    uint32_t further_count = 0;
    FOR_EACH_ITEM(entry, object->entries) {
        further_count += entry->further != NULL;
        if (entry->description)
            write_note(arena, &notes, NOTE_TYPE_KERNEL, write_kernel(arena, entry->description));
        AmdilShader shader;
        if (amdil_describe_shader(arena, object, entry, &shader))
            write_note(arena, &notes, NOTE_TYPE_SHADER, write_shader(arena, entry->name, &shader));
    }
    if (object->is_unmarked && !object->runs_in_parts && !further_count)
        return notes;
    append_word(arena, &contents, NOTE_VERSION);
    append_word(arena, &contents,
                (object->is_unmarked ? 0 : FOLLOWS_MANUALS) |
                    (object->runs_in_parts ? RUNS_IN_PARTS : 0));
    append_word(arena, &contents, further_count);
    FOR_EACH_ITEM(entry, object->entries)
        if (entry->further)
            write_further_entry(arena, &contents, entry);
    write_note(arena, &notes, NOTE_TYPE_OBJECT, contents);
    return notes;
}

/* Past the end, reads give zeros and empty strings and set `is_damaged`. */
typedef struct {
    Arena *arena;
    const uint8_t *next;
    size_t left;
    bool is_damaged;
} Reader;

static const uint8_t *read_padded(Reader *r, uint32_t size) {
    uint64_t padded = round_up(size, WORD_BYTES);
    if (padded > r->left) {
        r->is_damaged = true;
        return NULL;
    }
    r->next += padded;
    r->left -= padded;
    return r->next - padded;
}

static uint32_t read_word(Reader *r) {
    const uint8_t *bytes = read_padded(r, WORD_BYTES);
    return bytes ? load_word(bytes) : 0;
}

/* The length of a list whose items take at least a word each. */
static uint32_t read_count(Reader *r) {
    uint32_t count = read_word(r);
    r->is_damaged |= count > r->left / WORD_BYTES;
    return r->is_damaged ? 0 : count;
}

static const char *read_string(Reader *r) {
    uint32_t length = read_word(r);
    const char *text = (const char *)read_padded(r, length);
    return text ? arena_string(r->arena, text, length) : "";
}

static void read_members(Reader *r, const AmdilMember *members, void *record) {
    for (; members->name; members++)
        amdil_set_member(members, record, read_word(r));
}

static void read_lists(Reader *r, AmdilKernel *kernel) {
    kernel->arg_count = read_count(r);
    AmdilArg *args = ARENA_NEW(r->arena, AmdilArg, kernel->arg_count);
    for (uint32_t i = 0; i < kernel->arg_count; i++) {
        args[i].name = read_string(r);
        args[i].type_name = read_string(r);
        read_members(r, amdil_arg_members, &args[i]);
    }
    kernel->args = args;

    kernel->constant_sampler_count = read_count(r);
    uint32_t *samplers = ARENA_NEW(r->arena, uint32_t, kernel->constant_sampler_count);
    for (uint32_t i = 0; i < kernel->constant_sampler_count; i++)
        samplers[i] = read_word(r);
    kernel->constant_samplers = samplers;

    kernel->printf_string_count = read_count(r);
    const char **strings = ARENA_NEW(r->arena, const char *, kernel->printf_string_count);
    for (uint32_t i = 0; i < kernel->printf_string_count; i++)
        strings[i] = read_string(r);
    kernel->printf_strings = strings;
}

static const char *read_kernel(Reader r, const AmdilNames *entry_indices, AmdilObject *object) {
    AmdilKernel *kernel = ARENA_NEW(r.arena, AmdilKernel, 1);
    kernel->name = read_string(&r);
    kernel->attributes = read_string(&r);
    read_members(&r, amdil_kernel_members, kernel);
    read_lists(&r, kernel);
    if (r.is_damaged || r.left)
        return "a kernel description is damaged";
    const uint32_t *index = amdil_find_name(entry_indices, kernel->name);
    if (!index)
        return arena_printf(r.arena, "'%s' has a description and no code", kernel->name);
    object->entries.items[*index].description = kernel;
    return amdil_check_description(r.arena, kernel);
}

static void read_steps(Reader *r, AmdilFurtherEntry *further) {
    further->step_count = read_count(r);
    AmdilStep *steps = ARENA_NEW(r->arena, AmdilStep, further->step_count);
    for (AmdilStep *step = steps; step != steps + further->step_count; step++) {
        r->is_damaged = r->is_damaged || !amdil_find_step(read_string(r), &step->op);
        if (r->is_damaged)
            break;
        unsigned count = amdil_step_operand_count(step->op);
        step->dwords = read_word(r);
        r->is_damaged |= step->dwords >> count;
        for (unsigned i = 0; i < count; i++)
            step->operands[i] = read_word(r);
    }
    further->steps = steps;
}

static void read_further_entry(Reader *r, AmdilEntry *entry) {
    AmdilFurtherEntry *further = ARENA_NEW(r->arena, AmdilFurtherEntry, 1);
    read_members(r, amdil_further_entry_members, further);
    entry->further = further;
    entry->config_count = read_count(r);
    AmdilConfigWord *config = ARENA_NEW(r->arena, AmdilConfigWord, entry->config_count);
    for (uint32_t i = 0; i < entry->config_count; i++) {
        config[i].reg = read_word(r);
        config[i].value = read_word(r);
    }
    entry->config = config;
    read_steps(r, further);
}

static const char *read_object(Reader r, const AmdilNames *entry_indices, AmdilObject *object) {
    uint32_t flags = read_word(&r);
    object->is_unmarked = !(flags & FOLLOWS_MANUALS);
    object->runs_in_parts = flags & RUNS_IN_PARTS;
    for (uint32_t left = read_count(&r); left && !r.is_damaged; left--) {
        const char *name = read_string(&r);
        const uint32_t *index = amdil_find_name(entry_indices, name);
        if (!index || !object->entries.items[*index].further)
            return arena_printf(r.arena, "the further entry '%s' has no code", name);
        read_further_entry(&r, &object->entries.items[*index]);
    }
    return r.is_damaged || r.left ? "the object's note is damaged" : NULL;
}

static const char *read_note(Reader r, uint32_t type, const AmdilNames *entry_indices,
                             AmdilObject *object) {
    if (type != NOTE_TYPE_KERNEL && type != NOTE_TYPE_OBJECT)
        return NULL;
    uint32_t version = read_word(&r);
    if (version != NOTE_VERSION)
        return arena_printf(r.arena, "%s has version %u; this library reads %u",
                            type == NOTE_TYPE_KERNEL ? "a kernel description" : "the object's note",
                            version, NOTE_VERSION);
    return (type == NOTE_TYPE_KERNEL ? read_kernel : read_object)(r, entry_indices, object);
}

const char *amdil_read_notes(Arena *arena, const uint8_t *bytes, size_t size, AmdilObject *object) {
    AmdilNames entry_indices = {0};
    for (uint32_t i = 0; i < object->entries.count; i++)
        amdil_add_name(arena, &entry_indices, object->entries.items[i].name, i);

    Reader r = {.arena = arena, .next = bytes, .left = size};
    const char *error = NULL;
    object->is_unmarked = true;
    while (r.left && !error) {
        uint32_t owner_size = read_word(&r);
        uint32_t contents_size = read_word(&r);
        uint32_t type = read_word(&r);
        const uint8_t *name = read_padded(&r, owner_size);
        const uint8_t *contents = read_padded(&r, contents_size);
        if (r.is_damaged || !name || !contents)
            return "a note runs past the end of its section";
        if (owner_size == sizeof owner && memcmp(name, owner, sizeof owner) == 0)
            error = read_note((Reader){.arena = arena, .next = contents, .left = contents_size},
                              type, &entry_indices, object);
    }
    FOR_EACH_ITEM(entry, object->entries)
        if (entry->further && !error)
            error = amdil_check_further_entry(arena, object, entry);
    return error;
}
