/* Checks a pass that edits the function itself, against a listing taken before it. */
#include "Support/pointer_map.h"
#include "Target/AMDIL/Check/check.h"

typedef VECTOR(Line) Lines;

static Line copy_line(Operand to, Operand from) {
    return (Line){.instr = {OP_MOV, .defs = {to}, .uses = {from}}};
}

/* Each block's lines, found by its handle. A phi becomes a copy from a value of its own, which
 * each predecessor writes last. */
static PointerMap lines_without_phis(Function *function, Listing *listing) {
    Arena *arena = &function->arena;
    Lines *blocks = ARENA_NEW(arena, Lines, listing->block_count);
    Lines *outgoing = ARENA_NEW(arena, Lines, listing->block_count);
    for (uint32_t block = 0; block < listing->block_count; block++)
        FOR_EACH_LINE(line, listing, block) {
            if (line->instr.op != OP_PHI) {
                VECTOR_PUSH(arena, blocks[block], *line);
                continue;
            }
            Operand carrier = value_operand(listing->value_count++);
            VECTOR_PUSH(arena, blocks[block], copy_line(line->instr.defs[0], carrier));
            for (uint32_t i = mir_phi_count(line->handle); i--;) {
                Lines *edge = &outgoing[mir_block_number(mir_phi_block(line->handle, i))];
                VECTOR_PUSH(arena, *edge,
                            copy_line(carrier, value_operand(mir_phi_value(line->handle, i))));
            }
        }
    PointerMap lines = {0};
    for (uint32_t block = 0; block < listing->block_count; block++) {
        FOR_EACH_ITEM(line, outgoing[block])
            VECTOR_PUSH(arena, blocks[block], *line);
        map_set(arena, &lines, listing->blocks[block], &blocks[block]);
    }
    return lines;
}

/* The old lines in the blocks of `result`, whose own lines get their origins. */
static Listing line_up(Function *function, const PointerMap *old_lines, Listing *result) {
    Arena *arena = &function->arena;
    Listing reference = {.block_count = result->block_count,
                         .start = ARENA_NEW(arena, uint32_t, result->block_count + 1)};
    for (uint32_t block = 0; block < result->block_count; block++) {
        Lines *lines = map_find(old_lines, result->blocks[block]);
        PointerMap by_handle = {0};
        for (uint32_t i = 0; lines && i < lines->count; i++) {
            Line *line = &lines->items[i];
            line->id = reference.lines.count;
            VECTOR_PUSH(arena, reference.lines, *line);
            if (line->handle)
                map_set(arena, &by_handle, line->handle, line);
        }
        reference.start[block + 1] = reference.lines.count;
        FOR_EACH_LINE(line, result, block) {
            const Line *old = map_find(&by_handle, line->handle);
            line->id = old ? old->id : NEW_LINE;
        }
    }
    return reference;
}

void run_checked(Function *function, void (*change)(Function *)) {
    if (!function->module->verifies) {
        change(function);
        return;
    }
    Listing before = list_function(function);
    PointerMap old_lines = lines_without_phis(function, &before);
    change(function);
    Listing result = list_function(function), reference = line_up(function, &old_lines, &result);
    reference.value_count = before.value_count;
    check_same_meaning(function, &reference, &result);
}
