/* Reads by vertex fetch, and writes and atomics on the pool by RAT. */
#include "Target/AMDIL/Lower/lower.h"

enum { MAX_FETCH_OFFSET = UINT16_MAX, WAVE_IDS_PER_ENGINE = 256, RETURN_SLOTS_PER_WAVE = 64 };

static void emit_fetch(Graph *graph, Instr *fetch, Operand *data) {
    for (uint32_t i = 0; i < (fetch->vfetch.bytes + 3) / 4; i++)
        data[i] = fetch->defs[i] = add_value(graph);
    add_node(graph, fetch);
}

/* A shader's constant buffers are bound with a stride of one vec4. */
static void fetch_from_constant_buffer(Graph *graph, Access *access) {
    Operand address = emit_address(graph, access->address), vector[4];
    Operand index = emit_address(graph, scale_address(graph, address, 4));
    emit_fetch(graph,
               &(Instr){OP_VFETCH, .uses = {index},
                        .vfetch = {.resource = access->space - SPACE_CONSTANT_BUFFER, .bytes = 16}},
               vector);
    for (uint32_t i = 0; i < (access->bytes + 3) / 4; i++)
        access->data[i] =
            emit_pick(graph, vector, 4, emit_with_imm(graph, OP_ADD_INT, address, i * 4));
    if (access->bytes < 4)
        access->data[0] = emit_extract(graph, access->data[0], emit_bit_offset(graph, address),
                                       access->bytes, loads_signed(access));
}

static uint32_t fetch_resource(const Access *access) {
    switch (access->space) {
    case SPACE_TEXT: return AMDIL_FETCH_TEXT;
    case SPACE_ARGUMENTS: return AMDIL_FETCH_ARGUMENTS;
    default: return AMDIL_FETCH_POOL;
    }
}

void lower_fetch(Graph *graph, Access *access, uint32_t lowest_offset) {
    if (access->space >= SPACE_CONSTANT_BUFFER) {
        fetch_from_constant_buffer(graph, access);
        return;
    }
    /* The offset field has no sign, so neighbours share an address at the lowest of them. */
    Address shared = {access->address.base, lowest_offset};
    if (access->address.offset - shared.offset > MAX_FETCH_OFFSET)
        shared.offset += (access->address.offset - shared.offset) & ~MAX_FETCH_OFFSET;
    Operand address =
        access->is_as_given && !shared.offset ? shared.base : emit_address(graph, shared);
    Instr fetch = {OP_VFETCH, .uses = {address},
                   .vfetch = {.order = access->classes,
                              .resource = fetch_resource(access),
                              .offset = access->address.offset - shared.offset,
                              .bytes = access->bytes,
                              .flags = loads_signed(access) ? FETCH_SIGNED : 0}};
    if (access->is_volatile)
        fetch.vfetch.flags |= FETCH_VOLATILE;
    if (access->is_uncached) {
        fetch.vfetch.resource = AMDIL_FETCH_POOL_UNCACHED;
        fetch.vfetch.flags |= FETCH_UNCACHED;
        graph->function->info->needs |= AMDIL_NEEDS_UNCACHED_READS;
    }
    emit_fetch(graph, &fetch, access->data);
}

/* The address in units of `size` bytes. It comes from the pseudo's own address, which still has the
 * flags that say that it does not wrap. */
static Address scaled_index(Graph *graph, const Access *access, uint32_t size, bool may_rotate) {
    const Instr *pseudo = &access->lowest->instr;
    uint32_t offset = pseudo->op == OP_STORE ? pseudo->memory.offset : 0,
             shift = trailing_zeros(size);
    Operand address =
        resolve(graph, pseudo->uses[pseudo->op == OP_STORE ? STORE_ADDRESS : ATOMIC_ADDRESS]);
    /* If a load far above has the same sum, it is made again and not kept until here. */
    Expr sum = as_sum(graph, address);
    if (sum.op == OP_ADD_INT && is_imm(sum.b))
        address = emit(graph, sum);
    if (offset % size) {
        address = emit_with_imm(graph, OP_ADD_INT, address, offset);
        offset = 0;
    }
    Address index = may_rotate && alignment_bits(graph, address) < shift
                        ? (Address){emit(graph, ternary(OP_BIT_ALIGN_INT, address, address,
                                                        imm_operand(shift))),
                                    0}
                        : scale_address(graph, address, shift);
    index.offset += (int32_t)offset / (int32_t)size;
    return index;
}

/* A shift would put a misaligned write on the bytes below. A rotation costs the same, and sends it
 * outside the pool, where the simulator names it. */
static Address write_index(Graph *graph, const Access *access, uint32_t size) {
    return size == 1 ? access->address : scaled_index(graph, access, size, true);
}

static Instr pool_write(Graph *graph, const Access *access, uint32_t operation, Address index) {
    return (Instr){OP_RAT, .uses = {access->data[0], [RAT_IX] = emit_address(graph, index)},
                   .rat = {.order = access->classes,
                           .operation = operation,
                           .id = AMDIL_RAT_POOL,
                           .mask = 0xf,
                           .flags = access->is_acknowledged ? RAT_ACKNOWLEDGED : 0}};
}

static bool is_cayman(const Graph *graph) {
    return graph->function->chip->family == AMDIL_FAMILY_CAYMAN;
}

/* Past the cache one write takes one, two or four dwords, and through it one. */
static void store_dwords(Graph *graph, const Access *access) {
    Address index = write_index(graph, access, 4);
    for (uint32_t first = 0, end = access->bytes / 4; first < end;) {
        uint32_t count = !access->is_cacheless ? 1 : end - first == 3 ? 2 : end - first;
        Instr write = pool_write(graph, access, AMDIL_RAT_OP_STORE_TYPED,
                                 (Address){index.base, index.offset + first});
        if (access->is_cacheless) {
            write.rat.operation =
                is_cayman(graph) ? AMDIL_RAT_OP_STORE_DWORD : AMDIL_RAT_OP_STORE_RAW;
            write.rat.mask = low_bits(count);
            write.rat.flags |= RAT_CACHELESS;
        }
        for (uint32_t i = 0; i < count; i++)
            write.uses[RAT_X + i] = access->data[first++];
        add_node(graph, &write);
    }
}

/* Evergreen clears the bits of a mask in the dword, and sets those of the value. */
static Instr masked_write(Graph *graph, const Access *access, Operand value) {
    Operand address = emit_address(graph, access->address);
    Operand bit = access->align >= 4 ? imm_operand(0) : emit_bit_offset(graph, address);
    Operand mask = imm_operand(low_bits(access->bytes * 8));
    Instr write =
        pool_write(graph, access, AMDIL_RAT_OP_MSKOR, scaled_index(graph, access, 4, false));
    write.uses[RAT_X] = emit_binary(graph, OP_LSHL_INT, value, bit);
    write.uses[RAT_Y] = write.uses[RAT_Z] = imm_operand(0);
    /* For a short, a rotation is the same unless the address is odd, and then the mask shows it. */
    write.uses[RAT_W] = access->bytes == 2 && alignment_bits(graph, address) == 0
                            ? emit(graph, ternary(OP_BIT_ALIGN_INT, mask, mask, bit))
                            : emit_binary(graph, OP_LSHL_INT, mask, bit);
    return write;
}

static void store_narrow(Graph *graph, const Access *access) {
    Operand value = emit_with_imm(graph, OP_AND_INT, access->data[0], low_bits(access->bytes * 8));
    Instr write;
    if (is_cayman(graph)) {
        write = pool_write(graph, access,
                           access->bytes == 1 ? AMDIL_RAT_OP_STORE_BYTE : AMDIL_RAT_OP_STORE_SHORT,
                           write_index(graph, access, access->bytes));
        write.uses[RAT_X] = value;
    } else {
        write = masked_write(graph, access, value);
    }
    add_node(graph, &write);
}

/* (engine * 256 + wavefront) * 64 + lane, worked out once in the entry block. */
static Operand return_slot(Lowering *lowering) {
    Graph *graph = &lowering->graph;
    if (is_given(lowering->return_slot))
        return lowering->return_slot;
    Node *cursor = graph->cursor;
    if (cursor->rank)
        graph->cursor = block_end(graph, 0)->previous;
    Operand lane = add_value(graph);
    add_node(graph, &(Instr){OP_MBCNT, {lane}, .uses = {imm_operand(~0U), imm_operand(~0U)}});
    Operand wave = emit(graph, ternary(OP_MULADD_UINT24, register_operand(AMDIL_SRC_SE_ID, 0),
                                       imm_operand(WAVE_IDS_PER_ENGINE),
                                       register_operand(AMDIL_SRC_HW_WAVE_ID, 0)));
    lowering->return_slot =
        emit(graph, ternary(OP_MULADD_UINT24, wave, imm_operand(RETURN_SLOTS_PER_WAVE), lane));
    graph->cursor = cursor;
    return lowering->return_slot;
}

static void lower_atomic(Lowering *lowering, Access *access) {
#define BOTH_FORMS(name)                                                                           \
    {                                                                                              \
        AMDIL_RAT_OP_##name, AMDIL_RAT_OP_##name##_RTN                                             \
    }
    static const uint8_t operations[][2] = {
        [ATOMIC_EXCHANGE] = {[true] = AMDIL_RAT_OP_XCHG_RTN},
        [ATOMIC_COMPARE_EXCHANGE] = BOTH_FORMS(CMPXCHG_INT),
        [ATOMIC_ADD] = BOTH_FORMS(ADD),
        [ATOMIC_SUB] = BOTH_FORMS(SUB),
        [ATOMIC_AND] = BOTH_FORMS(AND),
        [ATOMIC_OR] = BOTH_FORMS(OR),
        [ATOMIC_XOR] = BOTH_FORMS(XOR),
        [ATOMIC_MIN_INT] = BOTH_FORMS(MIN_INT),
        [ATOMIC_MAX_INT] = BOTH_FORMS(MAX_INT),
        [ATOMIC_MIN_UINT] = BOTH_FORMS(MIN_UINT),
        [ATOMIC_MAX_UINT] = BOTH_FORMS(MAX_UINT),
    };
#undef BOTH_FORMS
    Graph *graph = &lowering->graph;
    const Instr *pseudo = &access->node->instr;
    Instr write =
        pool_write(graph, access, operations[pseudo->atomic.operation][access->has_result],
                   write_index(graph, access, 4));
    Operand expected = access->data[ATOMIC_EXPECTED - ATOMIC_VALUE];
    write.uses[is_cayman(graph) ? RAT_Z : RAT_W] = expected;
    if (!access->has_result) {
        add_node(graph, &write);
        return;
    }

    write.uses[RAT_Y] = return_slot(lowering);
    write.rat.order |= CLASS_ATOMIC_RESULTS;
    write.rat.flags |= RAT_ACKNOWLEDGED;
    add_node(graph, &write);
    emit_wait(graph, write.rat.order);
    emit_fetch(graph,
               &(Instr){OP_VFETCH, .uses = {write.uses[RAT_Y]},
                        .vfetch = {.order = CLASS_ATOMIC_RESULTS,
                                   .resource = AMDIL_FETCH_ATOMIC_RESULTS,
                                   .bytes = 4,
                                   .flags = FETCH_UNCACHED}},
               access->data);
    graph->function->info->needs |= AMDIL_NEEDS_ATOMIC_RESULTS;
}

void lower_global_write(Lowering *lowering, Access *access) {
    if (access->reads)
        lower_atomic(lowering, access);
    else if (access->bytes < 4)
        store_narrow(&lowering->graph, access);
    else
        store_dwords(&lowering->graph, access);
}
