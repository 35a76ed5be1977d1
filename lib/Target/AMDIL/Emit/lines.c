#include "Target/AMDIL/Emit/lines.h"

#include "ISA/bytes.h"
#include "ISA/decode.h"
#include "Target/AMDIL/MIR/Bridge/source.h"

static AmdilSourceLine enter_line(Function *function, AmdilLines *lines, SourceLine source) {
    if (!source.line)
        return (AmdilSourceLine){0};
    const char *path = source.file;
    if (*path != '/' && *source.directory && strcmp(source.directory, ".") != 0)
        path = arena_printf(&function->arena, "%s/%s", source.directory, path);
    return (AmdilSourceLine){amdil_add_file(&function->module->arena, lines, path), source.line};
}

static void mark_instruction(AmdilSourceLine *by_address, const AmdilCf *cf, const Emitted *emitted,
                             AmdilSourceLine source) {
    if (!emitted->is_in_clause) {
        by_address[cf->position] = source;
    } else if (!emitted->slots) {
        by_address[amdil_member_address(cf, emitted->index)] = source;
    } else {
        uint32_t i = emitted->index;
        do
            if (emitted->slots >> cf->alu[i].slot & 1)
                by_address[amdil_member_address(cf, i)] = source;
        while (!cf->alu[i++].last);
    }
}

/* What has no line of its own, such as a copy, takes that of the instruction that runs before it. A
 * clause has the line of its first instruction. */
void add_source_lines(Function *function, AmdilObject *object, const AmdilProgram *program,
                      EmittedList emitted) {
    const AmdilEntry *entry = &object->entries.items[object->entries.count - 1];
    uint32_t slots = entry->size / SLOT_BYTES;
    AmdilSourceLine *by_address = ARENA_NEW(&function->arena, AmdilSourceLine, slots);
    AmdilSourceLine source = enter_line(function, &object->lines, mir_function_line(function->mir));
    FOR_EACH_ITEM(item, emitted) {
        const AmdilCf *cf = &program->items[item->cf];
        bool starts_clause = !item->is_in_clause && amdil_clause_slots(cf);
        SourceLine own = mir_source_line(starts_clause ? item[1].instr : item->instr);
        if (own.line)
            source = enter_line(function, &object->lines, own);
        mark_instruction(by_address, cf, item, source);
    }
    Arena *arena = &function->module->arena;
    for (uint32_t address = 0; address < slots; address++)
        if (by_address[address].line)
            amdil_add_line(arena, &object->lines, entry->offset + address * SLOT_BYTES,
                           by_address[address]);
    amdil_add_line(arena, &object->lines, entry->offset + entry->size, (AmdilSourceLine){0});
}
