#include "Target/AMDIL/Lower/explain.h"

#include "ISA/product.h"
#include "Target/AMDIL/Lower/slope.h"
#include "Target/AMDIL/MIR/Bridge/source.h"
#include "Target/AMDIL/MIR/remarks.h"

#include <stdlib.h>
#include <string.h>

enum {
    LANES_IN_TURN = 32, /* LDS serves half a wavefront at a time. */
    MAX_DISTANCE = 256, /* In accesses, to the write that a remark names. */
};

/*===--- Waits and uncached reads ---===*/

/* " (line N)" for the nearest write to these classes before access `index`, or failing that for
 * one after it, which a loop may bring first. Empty if the line is not known. */
static const char *name_write(const Lowering *lowering, uint32_t index, uint32_t classes) {
    Arena *arena = &lowering->graph.function->arena;
    Access *const *accesses = lowering->accesses.items;
    uint32_t count = lowering->accesses.count;
    for (uint32_t back = 1; back <= smaller(count, MAX_DISTANCE); back++) {
        const Access *write = accesses[(index + count - back) % count];
        if (!write->writes || is_fence(write) || !(write->classes & classes))
            continue;
        SourceLine source = mir_source_line(write->node->mir);
        if (!source.line)
            break;
        if (index < count && !strcmp(source.file, mir_source_line(accesses[index]->node->mir).file))
            return arena_printf(arena, " (line %u)", source.line);
        return arena_printf(arena, " (%s:%u)", source.file, source.line);
    }
    return "";
}

static void explain_wait(const Lowering *lowering, Remarks *remarks, uint32_t index) {
    const Access *access = lowering->accesses.items[index];
    MirInstr *at = access->node->mir;
    if (access->waits_for && is_fence(access))
        add_remark(remarks, at, "Wait", "a wait for memory: a write%s must arrive before this %s",
                   name_write(lowering, index, access->waits_for),
                   access->node->instr.op == OP_BARRIER ? "barrier" : "fence");
    else if (access->waits_for)
        add_remark(remarks, at, "Wait", "a wait for memory: this may read what a write%s stored",
                   name_write(lowering, index, access->classes));
    if (access->has_result && access->space == SPACE_GLOBAL)
        add_remark(remarks, at, "Wait", "a wait for memory: the atomic returns a value");
}

static void explain_uncached_read(const Lowering *lowering, Remarks *remarks, uint32_t index) {
    const Access *read = lowering->accesses.items[index];
    const char *cause = "it may share a cache line with another uncached read";
    if (read->is_volatile)
        cause = "it is volatile";
    else if (read->classes)
        cause = arena_printf(&remarks->function->arena, "a write%s may reach the same memory",
                             name_write(lowering, index, read->classes));
    add_remark(remarks, read->node->mir, "UncachedRead", "an uncached read: %s", cause);
}

static void explain_ordering(const Lowering *lowering, Remarks *remarks) {
    const Graph *graph = &lowering->graph;
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++) {
        uint32_t end = lowering->first_access[rank + 1];
        for (uint32_t i = lowering->first_access[rank]; i < end; i++) {
            if (lowering->accesses.items[i]->merged_into)
                continue;
            explain_wait(lowering, remarks, i);
            if (lowering->accesses.items[i]->is_uncached)
                explain_uncached_read(lowering, remarks, i);
        }
        const LoopEntry *entry = &lowering->loop_entries[rank];
        if (entry->waits_for)
            add_remark(remarks, block_end(graph, rank)->previous->mir, "Wait",
                       "a wait for memory: the loop may read what a write%s stored",
                       name_write(lowering, end, entry->read));
    }
}

/*===--- Banks ---===*/

static void explain_banks(const Lowering *lowering, Remarks *remarks) {
    const Graph *graph = &lowering->graph;
    Sums sums = {.graph = graph}; /* Its own, since what one has seen can change its answers. */
    uint32_t banks = amdil_product(graph->function->chip)->lds_banks;
    uint32_t width = graph->kernel->abi.required_group_size[0];
    uint32_t lanes = width ? smaller(width, LANES_IN_TURN) : LANES_IN_TURN;
    FOR_EACH_ITEM(at, lowering->accesses) {
        const Access *access = *at;
        if (access->space != SPACE_LOCAL || is_fence(access) || access->merged_into)
            continue;
        uint32_t stride = llabs(slope_along_x(&sums, access->address.base)), dwords = stride / 4;
        if (!stride || stride % 8)
            continue;
        uint32_t used = banks / smaller(dwords & -dwords, banks);
        if (used < lanes)
            add_remark(remarks, access->node->mir, "BankConflict",
                       "a bank conflict: neighbours in x are %u dwords apart, so they use %u of "
                       "the %u banks",
                       dwords, used, banks);
    }
}

void explain_accesses(const Lowering *lowering) {
    Function *function = lowering->graph.function;
    Remarks remarks = begin_remarks(function, AMDIL_WHEN_BUFFERS_ARE_DISTINCT);
    if (remarks.subject)
        explain_ordering(lowering, &remarks);
    remarks = begin_remarks(function, 0);
    if (remarks.subject)
        explain_banks(lowering, &remarks);
}
