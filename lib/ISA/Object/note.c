/* Stores kernel descriptions as ELF notes, in the format of docs/objects.md. */
#include "ISA/Object/description.h"
#include "ISA/bytes.h"
#include "ISA/names.h"

enum { NOTE_TYPE_KERNEL = 0x4c444b31, NOTE_VERSION = 1, WORD_BYTES = sizeof(uint32_t) };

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

void amdil_write_note(Arena *arena, const AmdilKernel *kernel, AmdilBytes *out) {
    AmdilBytes contents = write_kernel(arena, kernel);
    append_word(arena, out, sizeof owner);
    append_word(arena, out, contents.count);
    append_word(arena, out, NOTE_TYPE_KERNEL);
    write_padded(arena, out, owner, sizeof owner);
    write_padded(arena, out, contents.items, contents.count);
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
    uint32_t version = read_word(&r);
    if (version != NOTE_VERSION)
        return arena_printf(r.arena, "a kernel description has version %u; this library reads %u",
                            version, NOTE_VERSION);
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

const char *amdil_read_notes(Arena *arena, const uint8_t *bytes, size_t size, AmdilObject *object) {
    AmdilNames entry_indices = {0};
    for (uint32_t i = 0; i < object->entries.count; i++)
        amdil_add_name(arena, &entry_indices, object->entries.items[i].name, i);

    Reader r = {.arena = arena, .next = bytes, .left = size};
    const char *error = NULL;
    while (r.left && !error) {
        uint32_t owner_size = read_word(&r);
        uint32_t contents_size = read_word(&r);
        uint32_t type = read_word(&r);
        const uint8_t *name = read_padded(&r, owner_size);
        const uint8_t *contents = read_padded(&r, contents_size);
        if (r.is_damaged || !name || !contents)
            return "a note runs past the end of its section";
        if (type == NOTE_TYPE_KERNEL && owner_size == sizeof owner &&
            memcmp(name, owner, sizeof owner) == 0)
            error = read_kernel((Reader){.arena = arena, .next = contents, .left = contents_size},
                                &entry_indices, object);
    }
    return error;
}
