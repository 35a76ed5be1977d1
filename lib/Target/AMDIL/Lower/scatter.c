/* Global memory on RV670 and R700, which have no RATs. They write the pool as their scatter buffer,
 * in whole dwords, and no vertex fetch sees those writes. */
#include "Target/AMDIL/Lower/lower.h"

bool uses_scatter_buffer(const Graph *graph, const Access *access) {
    const AmdilChip *chip = graph->function->chip;
    return chip->family < AMDIL_FAMILY_EVERGREEN && chip->has_scatter &&
           (access->writes || access->is_uncached);
}

/* An instruction takes one, two or four dwords. */
static void access_dwords(Graph *graph, Access *access, Address index) {
    for (uint32_t first = 0, end = (access->bytes + 3) / 4; first < end;) {
        uint32_t count = end - first == 3 ? 2 : end - first;
        Instr instr = {
            access->writes ? OP_SCATTER_WRITE : OP_SCATTER_READ,
            .scatter = {access->classes, count,
                        access->writes && access->is_acknowledged ? RAT_ACKNOWLEDGED : 0}};
        instr.uses[access->writes ? SCATTER_WRITE_INDEX : SCATTER_READ_INDEX] =
            emit_address(graph, (Address){index.base, index.offset + first});
        for (uint32_t i = 0; i < count; i++, first++)
            if (access->writes)
                instr.uses[SCATTER_WRITE_X + i] = access->data[first];
            else
                access->data[first] = instr.defs[i] = add_value(graph);
        add_node(graph, &instr);
    }
}

void lower_scattered_access(Graph *graph, Access *access) {
    Function *function = graph->function;
    if (access->reads && access->writes)
        fail(function, access->node->mir,
             "%s does not support atomic operations, which came with Evergreen",
             function->chip->name);
    if (access->writes && access->bytes < 4)
        fail(function, access->node->mir,
             "%s writes global memory only in aligned dwords, and this store is of %s",
             function->chip->name, access->bytes == 1 ? "a byte" : "a short");
    Operand address = emit_address(graph, access->address);
    access_dwords(graph, access, scale_address(graph, address, 2));
    if (access->bytes < 4)
        access->data[0] = emit_extract(graph, access->data[0], emit_bit_offset(graph, address),
                                       access->bytes, loads_signed(access));
}
