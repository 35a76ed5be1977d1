/* Draws a profile as SVG: a bar for each unit, line and clause, all to the scale of the launch. */
#include "Simulator/Profile/profile.h"

#include <inttypes.h>
#include <string.h>

/* In pixels. */
enum { MARGIN = 12, NAME_END = 340, BAR_START = 350, FULL_BAR = 400, WIDTH = 980, ROW_HEIGHT = 20 };
enum { MAX_NAME_LENGTH = 44 };

typedef struct {
    FILE *out;
    uint64_t cycles; /* Of a full bar. */
    uint32_t row;
} Picture;

/* A name is any bytes, and XML takes only some. A long one loses its start. */
static void put_name(FILE *out, const char *name) {
    if (strlen(name) > MAX_NAME_LENGTH) {
        fputs("...", out);
        name += strlen(name) - (MAX_NAME_LENGTH - strlen("..."));
    }
    for (; *name; name++) {
        if (strchr("<>&", *name))
            fprintf(out, "&#%d;", *name);
        else
            fputc(*name >= ' ' && *name <= '~' ? *name : '?', out);
    }
}

static void begin_text(const Picture *p, uint32_t x, const char *attributes) {
    fprintf(p->out, "<text x='%u' y='%u'%s>", x, p->row * ROW_HEIGHT, attributes);
}

static void begin_heading(Picture *p) {
    p->row += 2;
    begin_text(p, MARGIN, " font-weight='bold'");
}

static void draw_bar(Picture *p, const ProfileRow *row, bool stands_out) {
    uint32_t length = in_proportion(FULL_BAR, row->cycles, p->cycles);
    p->row++;
    begin_text(p, NAME_END, " text-anchor='end'");
    put_name(p->out, row->name);
    fprintf(p->out, "</text>\n<rect x='%u' y='%u' width='%u' height='14' fill='%s'/>\n", BAR_START,
            p->row * ROW_HEIGHT - 12, length, stands_out ? "#d55e00" : "#0072b2");
    begin_text(p, BAR_START + length + MARGIN / 2, "");
    fprintf(p->out, "%" PRIu64, row->cycles);
    if (row->slots_offered)
        fprintf(p->out, ", %" PRIu64 "%% of slots",
                in_proportion(100, row->slots_used, row->slots_offered));
    fputs("</text>\n", p->out);
}

static void draw_table(Picture *p, const char *subject, ProfileTable table) {
    begin_heading(p);
    fprintf(p->out, "Cycles by %s%s</text>\n", subject, table.count ? "" : ": none known");
    for (uint32_t i = 0; i < table.count; i++)
        draw_bar(p, &table.rows[i], i == 0);
}

void sim_draw_profile(FILE *out, const Profile *profile) {
    const SimStats *stats = profile->stats;
    SimUnit bound = amdil_sim_bound(stats);
    uint32_t rows = 7 + SIM_UNIT_COUNT + profile->lines.count + profile->clauses.count;
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%u' height='%u' "
            "font-family='monospace' font-size='12'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n",
            WIDTH, rows * ROW_HEIGHT);
    Picture p = {out, stats->cycles, 0};
    begin_heading(&p);
    put_name(out, profile->title);
    fprintf(out, ": %" PRIu64 " modelled cycles, bound by %s</text>\n", stats->cycles,
            amdil_sim_unit_names[bound]);
    for (SimUnit unit = 0; unit < SIM_UNIT_COUNT; unit++) {
        ProfileRow row = {.name = amdil_sim_unit_names[unit], .cycles = stats->unit_cycles[unit]};
        draw_bar(&p, &row, unit == bound);
    }
    draw_table(&p, "source line", profile->lines);
    draw_table(&p, "clause", profile->clauses);
    fputs("</svg>\n", out);
}
