/* The state of a launch, of each thread that runs its work-groups, and of each wavefront. */
#ifndef AMDIL_SIMULATOR_MACHINE_H
#define AMDIL_SIMULATOR_MACHINE_H

#include "ISA/evaluate.h"
#include "ISA/lines.h"
#include "Simulator/Timing/load.h"
#include "Simulator/program.h"

#include <stdalign.h>

/* ---- Rows ---- */

/* Narrower wavefronts leave the upper lanes inactive. */
enum { LANES = 64 };

typedef uint64_t LaneMask;

#define LANE_BIT(lane) ((LaneMask)1 << (lane))

/* The loop body must not let one lane's result depend on another's. */
#define FOR_ALL_LANES(lane) _Pragma("omp simd") for (unsigned lane = 0; lane < LANES; lane++)

#define FOR_LANES_IN(lane, mask)                                                                   \
    for (LaneMask rest_ = (mask), lane; rest_ && ((lane) = first_lane(rest_), true);               \
         rest_ &= rest_ - 1)

/* Marks a function whose loops over lanes are worth compiling for wider vectors too. It must be
 * static, since compilers disagree about how other files would name it. */
#ifdef __x86_64__
#define VECTORIZED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define VECTORIZED
#endif

ALU_INLINE unsigned first_lane(LaneMask lanes) {
    return (unsigned)__builtin_ctzll(lanes);
}

/* Defined values, which are nearly all, never touch `unknown`. */
typedef struct {
    alignas(32) uint32_t lane[LANES];
    LaneMask undefined; /* The lanes that have an undefined bit. */
    LaneMask partly;    /* Those of them in which only the bits of `unknown` are. */
    alignas(32) uint32_t unknown[LANES];
} Row;

/* What undefined bits turn into when they leave the chip, so that every run gives the same. */
#define POISON 0xdeadbeefU

ALU_INLINE uint32_t unknown_bits(const Row *row, unsigned lane) {
    if (!(row->undefined & LANE_BIT(lane)))
        return 0;
    return row->partly & LANE_BIT(lane) ? row->unknown[lane] : ~0U;
}

ALU_INLINE void set_unknown_bits(Row *row, unsigned lane, uint32_t bits) {
    row->undefined = (row->undefined & ~LANE_BIT(lane)) | (LaneMask)(bits != 0) << lane;
    row->partly |= LANE_BIT(lane);
    row->unknown[lane] = bits;
}

ALU_INLINE uint32_t poisoned(const Row *row, unsigned lane) {
    uint32_t unknown = unknown_bits(row, lane);
    return (row->lane[lane] & ~unknown) | (POISON & unknown);
}

/* Within `lanes`, makes exactly those of `undefined` wholly undefined. */
ALU_INLINE void set_undefined(Row *row, LaneMask lanes, LaneMask undefined) {
    row->undefined = (row->undefined & ~lanes) | (undefined & lanes);
    row->partly &= ~lanes;
}

ALU_INLINE void copy_lane(Row *to, const Row *from, unsigned lane) {
    to->lane[lane] = from->lane[lane];
    set_unknown_bits(to, lane, unknown_bits(from, lane));
}

Row *sim_new_rows(Arena *arena, size_t count);
void sim_fill(Row *row, uint32_t value);
void sim_blend(uint32_t to[LANES], const uint32_t from[LANES], LaneMask lanes);
void sim_copy(Row *to, const Row *from, LaneMask lanes);
LaneMask sim_lanes_equal(const uint32_t values[LANES], uint32_t value);

typedef struct {
    uint32_t lowest, highest, any_bits;
} Spread;

/* Copies `lanes`, which is not empty, and gives the others the first one's value, so that a loop
 * over all lanes is as safe as one over those. */
Spread sim_spread(uint32_t to[LANES], const uint32_t from[LANES], LaneMask lanes);

/* ---- A launch ---- */

/* What a profile counts for each instruction, over all wavefronts. */
typedef enum {
    TALLY_RUNS, /* Of a CF instruction. */
    TALLY_LDS_CYCLES,
    TALLY_WRITE_CYCLES,
    TALLY_WAIT_CYCLES,
    TALLY_L2_REQUESTS,
    TALLY_CACHED_TICKS, /* These two are as in ChannelLoad. */
    TALLY_DIRECT_TICKS,
    TALLY_KINDS,
} TallyKind;

typedef _Atomic uint64_t Tally[TALLY_KINDS];

/* Only the tallies change while work-groups run. */
typedef struct {
    const SimProgram *program;
    SimOptions options;
    SimCostModel costs;
    Timing timing;
    const SimState *state;
    uint32_t group_items;
    const SimShaderRun *shader; /* Null for a kernel. */
    const Row *uniforms;
    Tally *
        *tallies; /* For a profile, or null. Each CF instruction has its own, then its clause's. */
} Dispatch;

/* ---- Wavefronts ---- */

typedef struct {
    LaneMask active, broken, continued;
    bool is_loop;
    uint32_t trips;
} Frame;

/* Writes to a row that no WAIT_ACK has yet covered. */
typedef struct {
    LaneMask unmarked; /* These never asked for an acknowledgement. */
    LaneMask marked;   /* These are pending until the wavefront's `waits` passes `since`. */
    uint64_t since;
} Pending;

typedef enum { WAVE_READY, WAVE_AT_BARRIER, WAVE_DONE } WaveState;

typedef struct Worker Worker;

typedef struct {
    Worker *worker;
    const Dispatch *dispatch;
    uint32_t number; /* In its work-group. */
    WaveState state;
    Row *rows, *local_ids;
    Row *scratch; /* Four rows for each element. */
    Row *results; /* Four rows for each RAT, up to the last that returns values. */
    Pending *scratch_pending, result_pending[SIM_RATS];
    LaneMask present, active, broken, continued, killed;
    LaneMask predicate, predicate_known, staying_active; /* These last for a clause. */
    Frame *stack;
    uint32_t depth, stack_elements;
    uint32_t flow, site; /* Where it is. */
    uint32_t next_step;  /* After a barrier; otherwise 0. */
    uint32_t cf_index[2];
    bool cf_index_known[2];
    bool awaits_acks;
    uint64_t waits, waits_at_barrier;
    uint64_t cycles; /* If it ran alone. */
    uint64_t l2_requests;
    uint64_t clock; /* What it last read as the time. */
    LaneMask traced;
    uint32_t next_outcome;
    uint32_t unawaited_writes; /* Counted only under a deviation. */
} Wave;

ALU_INLINE const Row *source_row(const Wave *wave, RowId id) {
    return id >= ROW_UNIFORM ? &wave->dispatch->uniforms[id - ROW_UNIFORM] : &wave->rows[id];
}

/* ---- Threads ---- */

typedef struct WriteRecord WriteRecord;

/* The last generation in which a buffer was written, and in which each of its blocks of
 * AMDIL_DISTINCT_BYTES was read through the cache. No cache has a longer line. */
typedef struct {
    uint32_t written;
    uint32_t *cached; /* Null until it is needed. */
} BufferUse;

/* The dwords of the pool that the current work-group has written. */
typedef struct {
    WriteRecord *records;
    uint32_t capacity, count;
    uint32_t generation; /* Records of other generations are empty. */
    BufferUse *buffers;
    bool has_uncached_reads;
} WriteLog;

struct Worker {
    const Dispatch *dispatch;
    Arena arena;
    jmp_buf on_fault;
    Wave *waves;
    uint32_t wave_count;
    uint64_t group; /* Counted along x first. */
    uint32_t group_id[3];
    const _Atomic uint64_t *failed_group; /* The lowest so far; later ones need not finish. */
    uint64_t steps;                       /* Of this work-group. */
    uint32_t barriers;
    uint8_t *lds, *lds_unknown;
    WriteLog log;
    Load load;
    SimStats stats;
    SimError error;
    uint64_t precaution_group;
    char first_precaution[SIM_MESSAGE_BYTES];
};

/* ---- dispatch.c ---- */

/* Runs every work-group. Allocates from `arena`. */
SimStatus sim_dispatch(Dispatch *dispatch, Arena *arena, SimResult *result);

/* ---- group.c ---- */

uint32_t sim_waves_in_group(const Dispatch *dispatch);
void sim_prepare_worker(Worker *worker);
void sim_run_group(Worker *worker, uint64_t group);
void sim_global_id(const Wave *wave, unsigned lane, uint32_t id[3]);
uint32_t sim_shader_item(const Wave *wave, unsigned lane);

/* ---- report.c ---- */

/* Each names the first of `lanes`, if there is one. */
_Noreturn void sim_fault(const Wave *wave, LaneMask lanes, const char *rule, const char *format,
                         ...) __attribute__((format(printf, 4, 5)));
/* What is tolerated is counted, and the first of it becomes the launch's warning. */
void sim_fault_unless(bool is_tolerated, const Wave *wave, LaneMask lanes, const char *rule,
                      const char *format, ...) __attribute__((format(printf, 5, 6), cold));

/* What only upstream's code may do; what that of any unmarked object may; and what a card survives.
 */
#define sim_precaution(wave, ...)                                                                  \
    sim_fault_unless((wave)->dispatch->program->upstream, wave, __VA_ARGS__)
#define sim_old_form(wave, ...)                                                                    \
    sim_fault_unless((wave)->dispatch->program->upstream ||                                        \
                         (wave)->dispatch->program->is_unmarked,                                   \
                     wave, __VA_ARGS__)
#define sim_harmless_fault(wave, ...)                                                              \
    sim_fault_unless((wave)->dispatch->options.lenient, wave, __VA_ARGS__)

AmdilSourceLine sim_source_line(const Dispatch *dispatch, uint32_t flow, uint32_t site);

_Noreturn void sim_abandon(Worker *worker, SimStatus status, const char *message);
void sim_trace(const Wave *wave, const Row *rows, unsigned count);

ALU_INLINE const uint32_t *address_lanes(const Wave *wave, RowId id, LaneMask lanes) {
    const Row *row = source_row(wave, id);
    if (row->undefined & lanes)
        sim_harmless_fault(wave, row->undefined & lanes, "undefined-address",
                           "an address is undefined");
    return row->lane;
}

/* ---- control.c ---- */

/* Until it ends, meets a barrier or has had its turn. */
void sim_run_wave(Wave *wave);
/* Returns the next CF instruction. */
uint32_t sim_run_flow(Wave *wave, const Flow *flow);

/* ---- deviations.c ---- */

/* In place of sim_run_flow and sim_run_steps. */
uint32_t sim_run_deviant_flow(Wave *wave, const Flow *flow);
const Step *sim_run_deviant_steps(Wave *wave, const Step *step, const Step *end);

/* ---- alu.c, undefined.c, double.c and lds.c ---- */

/* Returns the step after a barrier, or null on reaching `end`. */
const Step *sim_run_steps(Wave *wave, const Step *step, const Step *end);
/* Works out which bits of a STEP_COMPUTE's result are undefined, in `lanes`. */
void sim_propagate_undefined(AmdilAluOp op, Row *result, const Row *a, const Row *b, const Row *c,
                             LaneMask lanes);
void sim_run_double(Wave *wave, const Step *step, LaneMask lanes);
void sim_run_lds(Wave *wave, const Step *step, LaneMask lanes);
uint32_t sim_update(Update update, uint32_t old, uint32_t first, uint32_t second);

/* ---- memory.c, pool.c, write_log.c and image.c ---- */

void sim_run_fetch(Wave *wave, const Fetch *fetch);
void sim_run_write(Wave *wave, const Write *write);
void sim_note_pending(const Wave *wave, Pending *pending, LaneMask lanes, bool acknowledged);

/* Reads the first `count` channels of an element. */
void sim_read_buffer(Wave *wave, const Fetch *fetch, const SimWindow *window, unsigned count,
                     Row channels[4]);
/* `results` is null unless the write returns values. */
void sim_write_buffer(Wave *wave, const Write *write, const SimWindow *window, Row *results);
/* Applies an update for one lane, and returns the old value. */
uint32_t sim_update_dword(const Wave *wave, const Write *write, unsigned lane, void *at);

void sim_reset_log(Worker *worker);
/* `bytes` has a bit for each byte of the dword. */
void sim_log_write(Wave *wave, unsigned lane, uint32_t dword, unsigned bytes, const Write *write);
void sim_check_read(const Wave *wave, unsigned lane, uint32_t address, unsigned size, bool cached,
                    bool was_cached);

/* False if the image is malformed. */
bool sim_bind_image(const SimImage *from, Image *image);
void sim_sample(Wave *wave, const Fetch *fetch, const Image *image, const SimSampler *sampler,
                Row rgba[4]);
void sim_load_texels(Wave *wave, const Fetch *fetch, const Image *image, Row rgba[4]);
void sim_store_texels(Wave *wave, const Write *write, const Image *image);
void sim_update_texels(Wave *wave, const Write *write, const Image *image, Row *results);

/* ---- Timing/ ---- */

/* The memory that one fetch or write names. */
typedef struct {
    const uint32_t *addresses; /* As sim_spread leaves them. */
    Spread spread;
    LaneMask lanes;
    uint32_t bytes;      /* For each lane. */
    uint32_t first_line; /* That of address 0. */
} Access;

/* Those given, or the defaults, with the chip's own for each 0. False if they are not valid. */
bool sim_choose_costs(SimCostModel *costs, const SimCostModel *given, const AmdilChip *chip);
void sim_prepare_timing(Dispatch *dispatch, uint64_t groups, Arena *arena);
void sim_place_lines(Timing *timing, const SimState *state, Arena *arena);
void sim_begin_group(Worker *worker);
void sim_end_group(Worker *worker, uint64_t cycles);
void sim_add_load(Load *total, const Load *part);
void sim_count_cycles(const Dispatch *dispatch, const Load *load, SimStats *stats);

void sim_charge_alu_clause(Wave *wave, uint64_t groups);
void sim_charge_fetch_clause(Wave *wave, uint64_t fetches);
void sim_charge_write_issue(Wave *wave, const Write *write);
void sim_charge_lds(Wave *wave, const uint32_t addresses[LANES], LaneMask lanes);
void sim_charge_read(Wave *wave, const Access *access, uint64_t buffer_bytes, bool cached);
void sim_charge_write(Wave *wave, const Access *access, const Write *write);
/* For these two, `write` is null in a read. In private memory, lanes lie side by side. */
void sim_charge_texels(Wave *wave, const Image *image, const uint32_t *const at[3],
                       const Write *write);
void sim_charge_private(Wave *wave, LaneMask lanes, unsigned lane_bytes, const Write *write);

/* ---- Profile/ ---- */

void sim_prepare_profile(Dispatch *dispatch, Arena *arena);
void sim_add_to_tally(const Wave *wave, TallyKind kind, uint64_t amount) __attribute__((cold));
/* `lines` and `stats` are the whole launch's. */
void sim_write_profile(const Dispatch *dispatch, const LineCounts *lines, const SimStats *stats,
                       Arena *arena);

/* Counts for the instruction that the wavefront is at. */
ALU_INLINE void sim_tally(const Wave *wave, TallyKind kind, uint64_t amount) {
    if (wave->dispatch->tallies)
        sim_add_to_tally(wave, kind, amount);
}

#endif
