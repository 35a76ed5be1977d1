/* Runs the copies of the DMA ring. */
#include "Card/processor.h"

#include <string.h>

static Span linear_span(const Processor *processor, CommandField low, CommandField high,
                        uint64_t size) {
    const uint32_t *body = processor->packet->body;
    uint64_t offset = read_field(body, low) | (uint64_t)read_field(body, high) << 32;
    return card_relocated(processor, low.word, offset, size);
}

/* The card keeps a tiled surface in rows too, so the copy is of whole rows. */
static Span tiled_span(Processor *processor, uint64_t size) {
    const uint32_t *body = processor->packet->body;
    if (read_field(body, DMA_TILED_X) || processor->options->strict)
        card_unsupported(processor, "this tiled copy");
    uint64_t pitch = (read_field(body, DMA_TILED_PITCH_TILE_MAX) + 1ULL) * TILE_SIDE;
    uint64_t slice = (read_field(body, DMA_TILED_SLICE_TILE_MAX) + 1ULL) * TILE_SIDE * TILE_SIDE;
    uint64_t texels = read_field(body, DMA_TILED_Z) * slice + read_field(body, DMA_TILED_Y) * pitch;
    uint64_t base = (uint64_t)read_field(body, DMA_TILED_TILED_BASE) * BASE_UNIT;
    return card_relocated(processor, DMA_TILED_TILED_BASE.word,
                          base + (texels << read_field(body, DMA_TILED_LOG2_TEXEL_BYTES)), size);
}

void card_run_dma(Processor *processor) {
    const uint32_t *body = processor->packet->body;
    uint32_t kind = read_field(body, DMA_HEADER_KIND);
    uint64_t size = read_field(body, DMA_HEADER_COUNT) * (kind == DMA_COPY_OF_BYTES ? 1ULL : 4);
    Span from, to;
    if (kind == DMA_COPY_OF_TILES) {
        Span tiled = tiled_span(processor, size);
        Span linear = linear_span(processor, DMA_TILED_LINEAR_LO, DMA_TILED_LINEAR_HI, size);
        from = read_field(body, DMA_TILED_DETILE) ? tiled : linear;
        to = read_field(body, DMA_TILED_DETILE) ? linear : tiled;
    } else {
        from = linear_span(processor, DMA_LINEAR_SRC_LO, DMA_LINEAR_SRC_HI, size);
        to = linear_span(processor, DMA_LINEAR_DST_LO, DMA_LINEAR_DST_HI, size);
    }
    if (kind != DMA_COPY_OF_BYTES && (from.offset | to.offset) % 4)
        card_fail(processor, "malformed", "an address is not a multiple of 4");
    const uint8_t *source = card_bytes(processor, from, "the read");
    memmove(card_bytes(processor, to, "the write"), source, size);
}
