/* Prints a profile as tables. */
#include "Simulator/Profile/profile.h"

#include <inttypes.h>

static const char *const column_names[COLUMN_COUNT] = {
    [COLUMN_ALU] = "alu",     [COLUMN_LDS] = "lds", [COLUMN_FETCH] = "fetch",
    [COLUMN_WRITE] = "write", [COLUMN_L2] = "l2",   [COLUMN_MEMORY] = "memory",
    [COLUMN_WAITS] = "waits",
};

static const char *const meanings[SIM_UNIT_COUNT] = {
    [SIM_UNIT_ALU] = "the number of ALU groups",
    [SIM_UNIT_LDS_CONFLICTS] = "work-items take turns at the banks of local memory",
    [SIM_UNIT_FETCHES] = "the number of fetches, whatever their width",
    [SIM_UNIT_WRITES] = "the number of writes, whatever their width",
    [SIM_UNIT_L2] = "reads that miss L1",
    [SIM_UNIT_BANDWIDTH] = "the bytes that pass to and from memory",
    [SIM_UNIT_CHANNEL_CONFLICTS] = "addresses fall in few of memory's channels or banks",
    [SIM_UNIT_LATENCY] = "the longest work-group, with its waits",
    [SIM_UNIT_OCCUPANCY] = "too few wavefronts run together to hide their waits",
};

/* No row has more in a column than the total has. */
static int width_for(uint64_t total) {
    int digits = snprintf(NULL, 0, "%" PRIu64, total);
    return 1 + (digits > 6 ? digits : 6);
}

static void print_row(FILE *out, const ProfileRow *row, const ProfileRow *total) {
    fprintf(out, "%*" PRIu64 " %4" PRIu64 "%%", width_for(total->cycles), row->cycles,
            in_proportion(100, row->cycles, total->cycles));
    for (Column c = 0; c < COLUMN_COUNT; c++)
        fprintf(out, "%*" PRIu64, width_for(total->columns[c]), row->columns[c]);
    if (row->slots_offered)
        fprintf(out, " %4" PRIu64 "%%", in_proportion(100, row->slots_used, row->slots_offered));
    else
        fputs("     -", out);
    fprintf(out, "  %s\n", row->name);
}

static void print_table(FILE *out, const char *heading, ProfileTable table,
                        const ProfileRow *total) {
    fprintf(out, "\n%*s share", width_for(total->cycles), "cycles");
    for (Column c = 0; c < COLUMN_COUNT; c++)
        fprintf(out, "%*s", width_for(total->columns[c]), column_names[c]);
    fprintf(out, " slots  %s\n", heading);
    for (uint32_t i = 0; i < table.count; i++)
        print_row(out, &table.rows[i], total);
    print_row(out, total, total);
}

void sim_print_profile(FILE *out, const Profile *profile) {
    const SimStats *stats = profile->stats;
    SimUnit bound = amdil_sim_bound(stats);
    fprintf(out, "%s: %" PRIu64 " modelled cycles, and moving its data once takes %" PRIu64 "\n",
            profile->title, stats->cycles, stats->least_cycles);
    fprintf(out, "bound by %s: %s\n", amdil_sim_unit_names[bound], meanings[bound]);
    fprintf(out, "occupancy: a SIMD holds %u wavefronts of %u GPRs, limited by %s\n",
            stats->waves_per_simd, stats->gprs, stats->occupancy_limit);
    if (profile->lines.count)
        print_table(out, "line", profile->lines, &profile->total);
    else
        fputs("Compile with -g to see the cycles by source line.\n", out);
    print_table(out, "clause", profile->clauses, &profile->total);
    fputc('\n', out);
}
