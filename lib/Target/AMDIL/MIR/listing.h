/* A function's instructions as one array, in layout order, for passes that look at all of them. */
#ifndef AMDIL_MIR_LISTING_H
#define AMDIL_MIR_LISTING_H

#include "Support/maybe_index.h"
#include "Target/AMDIL/MIR/function.h"

typedef struct {
    Instr instr;
    bool grouped;     /* In the same ALU group as the line before. */
    uint32_t id;      /* Its index, which a copy in another listing keeps; or NEW_LINE. */
    MirInstr *handle; /* Null for a line that is not in the function yet. */
} Line;

enum { NEW_LINE = UINT32_MAX };

typedef struct {
    VECTOR(Line) lines;
    uint32_t block_count;
    MirBlock **blocks;    /* By number, which is the place in the layout. */
    uint32_t *start;      /* Block b has the lines from start[b] up to start[b + 1]. */
    uint32_t value_count; /* 0 once they have become registers. */
} Listing;

/* Renumbers the blocks. */
Listing list_function(Function *function);

/* With lines of its own. */
Listing copy_listing(Function *function, const Listing *listing);

/* By block, in structured code. */
uint32_t *loop_depths(Function *function, const Listing *listing);

static inline Line *first_line(const Listing *listing, uint32_t block) {
    return listing->lines.items + listing->start[block];
}
static inline Line *end_line(const Listing *listing, uint32_t block) {
    return listing->lines.items + listing->start[block + 1];
}

#define FOR_EACH_LINE(line, listing, block)                                                        \
    for (Line *line = first_line(listing, block), *line##_end = end_line(listing, block);          \
         (line) != line##_end; (line)++)
/* Every block has a terminator, so it has a last line. */
#define FOR_EACH_LINE_BACKWARD(line, listing, block)                                               \
    for (Line *line = end_line(listing, block) - 1, *line##_first = first_line(listing, block);    \
         line; (line) = (line) == line##_first ? NULL : (line) - 1)

#endif
