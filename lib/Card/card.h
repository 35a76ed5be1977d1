/* The virtual card (docs/card.md): runs what a driver submits to Linux's radeon driver on the
 * simulator, and stops at the first thing that a real card might get wrong. */
#ifndef AMDIL_CARD_CARD_H
#define AMDIL_CARD_CARD_H

#include "Launch/commands.h"
#include "Simulator/simulator.h"

#include <stdio.h>

/* A Radeon HD 5870's. The card's clock counts the crystal, and only modelled cycles advance it. */
enum { CARD_CRYSTAL_KHZ = 27000 };

typedef enum { CARD_RING_GRAPHICS, CARD_RING_DMA } CardRing;

/* A buffer object. One that is a pool can list the allocations in it instead of giving `data`: each
 * may then lie anywhere on the host, and an access between them is a fault. */
typedef struct {
    void *data;
    uint32_t size;
    const SimBuffer *parts; /* By offset in this buffer. */
    uint32_t part_count;
} CardBuffer;

/* As the CS ioctl takes it: addresses are offsets into the buffers that relocations name. */
typedef struct {
    CardRing ring;
    const uint32_t *words;
    uint32_t word_count;
    const CardBuffer *buffers;
    uint32_t buffer_count;
} CardSubmission;

/* All zeros are the defaults, which admit Mesa. */
typedef struct {
    /* A broken precaution, a tiled surface and a register that td/Commands.td lacks are errors. */
    bool strict;
    bool is_unmarked; /* The code is from an object without the mark (docs/objects.md). */
    FILE *dump;       /* Receives each submission as text, before it runs. */
    SimOptions simulator;
} CardOptions;

typedef struct {
    SimResult run; /* Its counts are sums over the dispatches. */
    uint32_t dispatches, draws;
} CardResult;

/* It keeps a clock, the global data share and decoded programs. One thread at a time may use it. */
typedef struct Card Card;

/* Null if memory ran out. */
Card *amdil_new_card(const Board *board);
void amdil_free_card(Card *card);

uint64_t amdil_card_clock(const Card *card);

/* Returns once all of it has run. Nothing runs if it is malformed, which is SIM_INVALID; otherwise
 * it runs up to the first fault. No register keeps its value from one submission to the next, since
 * another program's may come between them. */
SimStatus amdil_card_submit(Card *card, const CardSubmission *submission,
                            const CardOptions *options, CardResult *result);

#endif
