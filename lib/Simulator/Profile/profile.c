/* Makes a profile. While the launch runs, each instruction tallies what it asks of the model's
 * units. Afterwards each unit's time is shared out in proportion to that. Tallies are sums, so the
 * profile is the same with any number of threads. */
#include "Simulator/Profile/profile.h"

#include "Simulator/machine.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

/* The instructions of a group, or of a fetch clause, divide its cost in units of 1 / PARTS. */
enum { PARTS = 240 };

bool amdil_sim_names_picture(const char *path) {
    const char *suffix = strrchr(path, '.');
    return suffix && strcasecmp(suffix, ".svg") == 0;
}

/* ---- Tallies ---- */

void sim_prepare_profile(Dispatch *dispatch, Arena *arena) {
    const AmdilProgram *code = &dispatch->program->code;
    dispatch->tallies = ARENA_NEW(arena, Tally *, code->count);
    for (uint32_t i = 0; i < code->count; i++)
        dispatch->tallies[i] = ARENA_NEW(arena, Tally, 1 + code->items[i].length);
}

static _Atomic uint64_t *tally_at(const Dispatch *dispatch, uint32_t flow, uint32_t site) {
    return dispatch->tallies[flow][site == SITE_FLOW ? 0 : 1 + site];
}

void sim_add_to_tally(const Wave *wave, TallyKind kind, uint64_t amount) {
    atomic_fetch_add_explicit(&tally_at(wave->dispatch, wave->flow, wave->site)[kind], amount,
                              memory_order_relaxed);
}

/* ---- What each instruction asks for ---- */

/* Until the time is shared out, a row's columns are weights. */
typedef struct {
    AmdilSourceLine source;
    ProfileRow row;
} Demand;

typedef struct {
    const Dispatch *dispatch;
    Arena *arena;
    uint64_t l2_misses, l2_requests;
    VECTOR(Demand) demands;
    VECTOR(ProfileRow) lines, clauses;
    ProfileRow total;
} Profiler;

static void add_row(ProfileRow *sum, const ProfileRow *row) {
    sum->cycles += row->cycles;
    for (Column column = 0; column < COLUMN_COUNT; column++)
        sum->columns[column] += row->columns[column];
    sum->slots_used += row->slots_used;
    sum->slots_offered += row->slots_offered;
}

/* `row` has what follows from the clause's number of runs, and this adds what was tallied. */
static void add_demand(Profiler *p, uint32_t flow, uint32_t site, ProfileRow row,
                       ProfileRow *clause) {
    const _Atomic uint64_t *tally = tally_at(p->dispatch, flow, site);
    row.columns[COLUMN_LDS] = tally[TALLY_LDS_CYCLES];
    row.columns[COLUMN_WRITE] = tally[TALLY_WRITE_CYCLES];
    row.columns[COLUMN_L2] = tally[TALLY_L2_REQUESTS];
    row.columns[COLUMN_MEMORY] =
        tally[TALLY_DIRECT_TICKS] +
        in_proportion(tally[TALLY_CACHED_TICKS], p->l2_misses, p->l2_requests);
    row.columns[COLUMN_WAITS] +=
        PARTS * (tally[TALLY_LDS_CYCLES] + tally[TALLY_WRITE_CYCLES] + tally[TALLY_WAIT_CYCLES]);
    if (!row.columns[COLUMN_WAITS] && !row.columns[COLUMN_ALU] && !row.columns[COLUMN_MEMORY])
        return;
    add_row(clause, &row);
    VECTOR_PUSH(p->arena, p->demands, (Demand){sim_source_line(p->dispatch, flow, site), row});
}

static void weigh_alu_clause(Profiler *p, uint32_t flow, uint64_t runs, ProfileRow *clause) {
    const SimProgram *program = p->dispatch->program;
    const SimCostModel *costs = &p->dispatch->costs;
    const AmdilCf *cf = &program->code.items[flow];
    uint32_t width = AMDIL_SLOT_COUNT - (program->chip->family == AMDIL_FAMILY_CAYMAN);
    for (uint32_t first = 0, end = 0; first < cf->length; first = end) {
        while (!cf->alu[end++].last)
            continue;
        uint64_t share = runs * (PARTS / (end - first));
        ProfileRow row = {.slots_used = runs * PARTS, .slots_offered = share * width};
        row.columns[COLUMN_ALU] = share;
        row.columns[COLUMN_WAITS] =
            share * costs->alu_latency + runs * PARTS * costs->clause_switch / cf->length;
        for (uint32_t site = first; site < end; site++)
            add_demand(p, flow, site, row, clause);
    }
}

static void weigh_fetch_clause(Profiler *p, uint32_t flow, uint64_t runs, ProfileRow *clause) {
    const SimCostModel *costs = &p->dispatch->costs;
    uint32_t length = p->dispatch->program->code.items[flow].length;
    uint64_t wait = (uint64_t)costs->clause_switch + costs->memory_latency;
    ProfileRow row = {.columns[COLUMN_FETCH] = runs};
    row.columns[COLUMN_WAITS] = runs * PARTS * costs->fetch_issue + runs * PARTS * wait / length;
    for (uint32_t site = 0; site < length; site++)
        add_demand(p, flow, site, row, clause);
}

static const char *name_line(const Profiler *p, AmdilSourceLine source) {
    if (!source.line)
        return "no line";
    return arena_printf(p->arena, "%s:%u", amdil_file_of(p->dispatch->options.lines, source),
                        source.line);
}

static void weigh_flow(Profiler *p, uint32_t flow) {
    const AmdilCf *cf = &p->dispatch->program->code.items[flow];
    const AmdilOpInfo *info = &amdil_cf_ops[cf->op];
    uint64_t runs = tally_at(p->dispatch, flow, SITE_FLOW)[TALLY_RUNS];
    uint32_t demands_before = p->demands.count;
    ProfileRow clause = {.order = flow};
    if (info->flags & AMDIL_CF_HAS_ALU_CLAUSE)
        weigh_alu_clause(p, flow, runs, &clause);
    else if (info->flags & AMDIL_CF_HAS_FETCH_CLAUSE)
        weigh_fetch_clause(p, flow, runs, &clause);
    else
        add_demand(p, flow, SITE_FLOW, (ProfileRow){0}, &clause);
    if (p->demands.count == demands_before)
        return;
    AmdilSourceLine source = sim_source_line(p->dispatch, flow, SITE_FLOW);
    clause.name = arena_printf(p->arena, "%u: %s x%" PRIu64 "%s%s", cf->position, info->name, runs,
                               source.line ? ", " : "", source.line ? name_line(p, source) : "");
    add_row(&p->total, &clause);
    VECTOR_PUSH(p->arena, p->clauses, clause);
}

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int by_source(const void *left, const void *right) {
    AmdilSourceLine a = ((const Demand *)left)->source, b = ((const Demand *)right)->source;
    return a.file != b.file ? compare(a.file, b.file) : compare(a.line, b.line);
}

static void gather_lines(Profiler *p) {
    Demand *demands = p->demands.items;
    if (!p->demands.count)
        return;
    qsort(demands, p->demands.count, sizeof *demands, by_source);
    if (!demands[p->demands.count - 1].source.line)
        return;
    for (uint32_t i = 0; i < p->demands.count; i++) {
        if (!i || !amdil_same_line(demands[i].source, demands[i - 1].source))
            VECTOR_PUSH(p->arena, p->lines,
                        (ProfileRow){.name = name_line(p, demands[i].source), .order = i});
        add_row(&p->lines.items[p->lines.count - 1], &demands[i].row);
    }
}

/* ---- Sharing the time out ---- */

static const Column column_of_unit[SIM_UNIT_COUNT] = {
    [SIM_UNIT_ALU] = COLUMN_ALU,
    [SIM_UNIT_LDS_CONFLICTS] = COLUMN_LDS,
    [SIM_UNIT_FETCHES] = COLUMN_FETCH,
    [SIM_UNIT_WRITES] = COLUMN_WRITE,
    [SIM_UNIT_L2] = COLUMN_L2,
    [SIM_UNIT_BANDWIDTH] = COLUMN_MEMORY,
    [SIM_UNIT_CHANNEL_CONFLICTS] = COLUMN_MEMORY,
    [SIM_UNIT_LATENCY] = COLUMN_WAITS,
    [SIM_UNIT_OCCUPANCY] = COLUMN_WAITS,
};

static ProfileRow total_time(const Profiler *p, const SimStats *stats) {
    ProfileRow time = {.name = "in all",
                       .cycles = stats->cycles,
                       .slots_used = p->total.slots_used,
                       .slots_offered = p->total.slots_offered};
    for (SimUnit unit = 0; unit < SIM_UNIT_COUNT; unit++) {
        uint64_t *column = &time.columns[column_of_unit[unit]];
        if (column_of_unit[unit] != COLUMN_WAITS)
            *column += stats->unit_cycles[unit];
        else if (stats->unit_cycles[unit] > *column)
            *column = stats->unit_cycles[unit];
    }
    return time;
}

static int dearest_first(const void *left, const void *right) {
    const ProfileRow *a = left, *b = right;
    if (a->cycles != b->cycles)
        return compare(b->cycles, a->cycles);
    int by_waits = compare(b->columns[COLUMN_WAITS], a->columns[COLUMN_WAITS]);
    return by_waits ? by_waits : compare(a->order, b->order);
}

static void weights_to_cycles(const Profiler *p, const Profile *profile, ProfileRow *row) {
    for (Column c = 0; c < COLUMN_COUNT; c++)
        row->columns[c] =
            in_proportion(profile->total.columns[c], row->columns[c], p->total.columns[c]);
    Column bound = column_of_unit[amdil_sim_bound(profile->stats)];
    row->cycles = bound == COLUMN_ALU || bound == COLUMN_LDS
                      ? row->columns[COLUMN_ALU] + row->columns[COLUMN_LDS]
                      : row->columns[bound];
}

static ProfileTable make_table(const Profiler *p, const Profile *profile, ProfileRow *rows,
                               uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        weights_to_cycles(p, profile, &rows[i]);
    if (count)
        qsort(rows, count, sizeof *rows, dearest_first);
    if (count <= MAX_PROFILE_ROWS)
        return (ProfileTable){rows, count};
    ProfileRow *rest = &rows[MAX_PROFILE_ROWS - 1];
    rest->name = arena_printf(p->arena, "%u others", count - MAX_PROFILE_ROWS + 1);
    for (uint32_t i = MAX_PROFILE_ROWS; i < count; i++)
        add_row(rest, &rows[i]);
    return (ProfileTable){rows, MAX_PROFILE_ROWS};
}

void sim_write_profile(const Dispatch *dispatch, const LineCounts *lines, const SimStats *stats,
                       Arena *arena) {
    const SimProfileRequest *request = dispatch->options.profile;
    Profiler p = {.dispatch = dispatch,
                  .arena = arena,
                  .l2_misses = stats->memory_bytes / LINE_BYTES - lines->direct_lines,
                  .l2_requests = lines->l2_requests};
    for (uint32_t flow = 0; flow < dispatch->program->code.count; flow++)
        weigh_flow(&p, flow);
    gather_lines(&p);
    Profile profile = {.title = request->title, .stats = stats, .total = total_time(&p, stats)};
    profile.lines = make_table(&p, &profile, p.lines.items, p.lines.count);
    profile.clauses = make_table(&p, &profile, p.clauses.items, p.clauses.count);
    (request->is_picture ? sim_draw_profile : sim_print_profile)(request->out, &profile);
}
