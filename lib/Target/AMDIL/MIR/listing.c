#include "Target/AMDIL/MIR/listing.h"

Listing list_function(Function *function) {
    Arena *arena = &function->arena;
    mir_renumber_blocks(function->mir);
    Listing listing = {.block_count = mir_block_limit(function->mir),
                       .value_count = mir_value_count(function->mir)};
    listing.blocks = ARENA_NEW(arena, MirBlock *, listing.block_count);
    listing.start = ARENA_NEW(arena, uint32_t, listing.block_count + 1);
    VECTOR_RESERVE(arena, listing.lines, mir_instr_count(function->mir));

    uint32_t number = 0;
    FOR_EACH_BLOCK(block, function) {
        listing.blocks[number] = block;
        for (MirInstr *instr = mir_first(block); instr; instr = mir_next(instr)) {
            Line *line = &listing.lines.items[listing.lines.count];
            line->id = listing.lines.count++;
            mir_read(instr, &line->instr);
            line->grouped = mir_is_bundled_with_previous(instr);
            line->handle = instr;
        }
        listing.start[++number] = listing.lines.count;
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
