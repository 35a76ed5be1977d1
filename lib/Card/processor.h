/* The state of the card, and of its command processor during one submission. */
#ifndef AMDIL_CARD_PROCESSOR_H
#define AMDIL_CARD_PROCESSOR_H

#include "Card/card.h"
#include "Simulator/state.h"
#include "Support/arena.h"

enum {
    REGISTER_SPACE = 0x40000,
    CACHED_PROGRAMS = 64,
    BASE_UNIT = 256,
    MASKED_TARGETS = 8, /* The colour buffers that CB_TARGET_MASK covers. */
};

typedef struct {
    uint32_t value;
    uint32_t buffer;     /* As in Processor.relocations. */
    uint64_t submission; /* The one that set it. */
} Register;

typedef struct {
    SimProgram *program;
    void *code;
    uint32_t resources; /* The value of SQ_PGM_RESOURCES_LS. */
    bool strict, is_unmarked;
} CachedProgram;

struct Card {
    const Board *board;
    const AmdilChip *chip;
    uint64_t submissions, cycles;
    CachedProgram programs[CACHED_PROGRAMS];
    uint32_t next_program;
    Arena spare, simulator_spare; /* Reused, since page faults would outweigh a small launch. */
    uint32_t gds[SIM_GDS_BYTES / 4];
    /* For draws, and for dispatches. */
    Register registers[2][REGISTER_SPACE / 4][MAX_SHADER_ENGINES];
};

typedef struct {
    const LayoutInfo *layout;
    const PacketInfo *info; /* Null on the DMA ring. */
    uint32_t at;            /* Where its header is. */
    const uint32_t *body;   /* On the DMA ring, it starts with the header. */
    uint32_t words;
} Packet;

/* Some bytes of one of the submission's buffers. */
typedef struct {
    uint32_t buffer;
    uint64_t offset, size;
} Span;

typedef enum {
    BY_DISPATCH = 1,
    BY_DRAW = 2,
    BY_COPY = 4,      /* CP_DMA. */
    BY_PROCESSOR = 8, /* Over before the next packet. */
    BY_PIPE_END = 16, /* Follows all earlier dispatches and draws. */
} Agent;

enum { CACHE_TEXTURE = 1, CACHE_VERTEX = 2, CACHE_SHADER = 4 };

/* An access that a later one may conflict with. */
typedef struct {
    Span span;
    const Packet *packet;
    Agent agent;
    bool writes, running, unflushed;
    bool fenced;           /* An end-of-pipe write follows it. */
    uint8_t cached, stale; /* The caches that may hold its bytes, and hold outdated ones. */
} Access;

typedef struct {
    Card *card;
    const CardSubmission *submission;
    const CardOptions *options;
    CardResult *result;
    Arena arena;
    jmp_buf on_error;
    VECTOR(Packet) packets;
    const Packet *packet;  /* The current one. */
    uint32_t *relocations; /* For each word, its buffer's place in the list plus 1; 0 for none. */
    uint32_t *addresses;   /* Of each buffer, among `memory`. */
    VECTOR(SimBuffer) memory;
    uint32_t engines; /* A bit for each shader engine that register writes reach. */
    uint32_t border_colors[SIM_SAMPLERS][4], borders_set[SIM_SAMPLERS];
    uint32_t instances;
    bool holds_compute_state; /* Cayman has dispatched, and seen no DEALLOC_STATE since. */
    VECTOR(Access) accesses;
} Processor;

/* ---- card.c ---- */

/* Ends the submission with "RULE: CAUSE", and the current packet. */
_Noreturn void card_fail(Processor *processor, const char *rule, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
_Noreturn void card_unsupported(Processor *processor, const char *what);

/* The span that a relocated word of the current packet names. */
Span card_relocated(const Processor *processor, unsigned word, uint64_t offset, uint64_t size);
/* How many bytes its buffer has from the span's start on. */
uint64_t card_room(const Processor *processor, Span span);
/* Each fails unless the span is within its buffer. `what` names it in the message. */
void card_check_span(Processor *processor, Span span, const char *what);
uint8_t *card_bytes(Processor *processor, Span span, const char *what);

/* ---- parse.c and dump.c ---- */

/* Fills in `packets` and `relocations`. */
void card_parse(Processor *processor);
/* The first register that a packet with a range of them sets. */
uint32_t card_first_register(const Packet *packet);

void card_dump(Processor *processor, FILE *to);
const char *card_register_name(Arena *arena, uint32_t address);

/* ---- registers.c ---- */

bool card_is_for_compute(const Processor *processor);
void card_set_registers(Processor *processor);
bool card_is_set(const Processor *processor, uint32_t address);
/* Each of these fails if the register is not set, and all but the first also if it differs between
 * shader engines. */
const Register *card_engine_register(Processor *processor, uint32_t address, unsigned engine);
const Register *card_register(Processor *processor, uint32_t address);
uint32_t card_value(Processor *processor, uint32_t address);
void card_values(Processor *processor, uint32_t address, unsigned count, uint32_t *values);
/* From the address in a register that counts in units of 256 bytes. */
Span card_base(const Register *base, uint64_t size);

/* ---- order.c ---- */

bool card_overlap(Span a, Span b);

/* Each fails if an earlier access may still be in the way. A read goes through `caches`, and
 * leaves its bytes there if it `fills` them. */
void card_note_read(Processor *processor, Span span, Agent agent, unsigned caches, bool fills);
void card_note_write(Processor *processor, Span span, Agent agent);
void card_wait(Processor *processor, unsigned agents);
void card_fence(Processor *processor);
void card_wait_for_fence(Processor *processor);
/* `span` is null for all memory. */
void card_flush(Processor *processor, const Span *span);
void card_invalidate(Processor *processor, const Span *span, unsigned caches);
bool card_is_running(const Processor *processor, Agent agent);

/* ---- descriptors.c ---- */

/* A resource or a colour buffer, and the memory that it covers. */
typedef struct {
    SimResource resource;
    Span span;
} Bound;

uint32_t card_resource_address(unsigned slot);
Bound card_resource(Processor *processor, unsigned slot);
Bound card_color_buffer(Processor *processor, unsigned number);
/* Null if it is not set or not valid. */
const SimSampler *card_compute_sampler(Processor *processor, unsigned number);

/* ---- packets.c, dispatch.c, draw.c and dma.c: each runs the current packet ---- */

void card_run_packet(Processor *processor);
void card_dispatch(Processor *processor);
void card_draw(Processor *processor);
void card_run_dma(Processor *processor);

/* ---- programs.c ---- */

/* It lasts until the next call. */
const SimProgram *card_program(Processor *processor, Span start, uint32_t resources);
void card_forget_program(CachedProgram *cached);

#endif
