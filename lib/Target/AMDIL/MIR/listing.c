#include "Target/AMDIL/MIR/listing.h"

/* A large function's instructions lie all over memory. Once their addresses are known, they can be
 * asked for this far ahead, and their operands half as far. */
enum { READ_AHEAD = 16 };

Listing list_function(Function *function) {
    Arena *arena = &function->arena;
    mir_renumber_blocks(function->mir);
    Listing listing = {.block_count = mir_block_limit(function->mir),
                       .value_count = mir_value_count(function->mir)};
    listing.blocks = ARENA_NEW(arena, MirBlock *, listing.block_count);
    listing.start = ARENA_NEW(arena, uint32_t, listing.block_count + 1);
    VECTOR(MirInstr *) handles = {0};
    VECTOR_RESERVE(arena, handles, listing.value_count + listing.block_count);
    uint32_t number = 0;
    FOR_EACH_BLOCK(block, function) {
        listing.blocks[number] = block;
        for (MirInstr *instr = mir_first(block); instr; instr = mir_next(instr))
            VECTOR_PUSH(arena, handles, instr);
        listing.start[++number] = handles.count;
    }

    VECTOR_RESERVE(arena, listing.lines, handles.count);
    listing.lines.count = handles.count;
    for (uint32_t i = 0; i < handles.count; i++) {
        if (i + READ_AHEAD < handles.count) {
            __builtin_prefetch(handles.items[i + READ_AHEAD]);
            mir_prefetch_operands(handles.items[i + READ_AHEAD / 2]);
        }
        Line *line = &listing.lines.items[i];
        line->id = i;
        line->handle = handles.items[i];
        line->grouped = mir_is_bundled_with_previous(line->handle);
        mir_read(line->handle, &line->instr);
    }
    return listing;
}

Listing copy_listing(Function *function, const Listing *listing) {
    Listing copy = *listing;
    copy.lines.capacity = copy.lines.count;
    copy.lines.items =
        arena_copy(&function->arena, copy.lines.items, copy.lines.count * sizeof(Line));
    return copy;
}

uint32_t *loop_depths(Function *function, const Listing *listing) {
    uint32_t *depths = ARENA_NEW(&function->arena, uint32_t, listing->block_count);
    for (uint32_t block = 1; block < listing->block_count; block++) {
        Opcode marker = first_line(listing, block)->instr.op;
        depths[block] = depths[block - 1] + (marker == OP_LOOP) - (marker == OP_ENDLOOP);
    }
    return depths;
}
