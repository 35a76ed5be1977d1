#include "Target/AMDIL/Emit/translate.h"

#include "Target/AMDIL/MIR/alu.h"
#include "Target/AMDIL/Registers/tuples.h"

static uint8_t gpr_of(Operand operand) {
    return (uint8_t)(operand.value / 4);
}
static uint8_t channel_of(Operand operand) {
    return operand.value % 4;
}

/*===--- ALU ---===*/

AmdilCf translate_alu_clause(const Instr *marker) {
    AmdilCf cf = {.op = (uint8_t)marker->clause.operation};
    const KcacheLine locks[] = {marker->clause.lock0, marker->clause.lock1};
    for (int i = 0; i < 2 && locks[i]; i++) {
        uint32_t line = line_in_bank(locks[i]);
        cf.kcache[i] = (AmdilKcacheLock){line + 1 == KCACHE_LINES_PER_BANK ? AMDIL_KCACHE_ONE_LINE
                                                                           : AMDIL_KCACHE_TWO_LINES,
                                         (uint8_t)bank_of_line(locks[i]), .line = (uint16_t)line};
    }
    return cf;
}

static AmdilAluSource translate_source(const Instr *instr, const AmdilCf *clause, Operand operand) {
    if (is_imm(operand))
        return immediate_source(instr, operand);
    AmdilAluSource source = {.select = (uint16_t)(operand.value / 4),
                             .channel = channel_of(operand),
                             .negate = operand.negate,
                             .absolute = operand.absolute};
    if (operand.kind == OPERAND_CONSTANT) {
        uint32_t constant = (operand.value & 0xffff) / 4;
        const AmdilKcacheLock *lock = clause->kcache;
        if (lock->bank != operand.value >> 16 ||
            constant - lock->line * AMDIL_KCACHE_LINE_SIZE >= AMDIL_KCACHE_LOCK_SIZE)
            lock++;
        source.select = (uint16_t)(amdil_kcache_select((unsigned)(lock - clause->kcache)) +
                                   constant - lock->line * AMDIL_KCACHE_LINE_SIZE);
    }
    return source;
}

static AmdilAlu begin_alu(const Instr *instr, AmdilAluOp op, uint32_t channel, Operand result) {
    AmdilAlu alu = {.op = op,
                    .dst_channel = (uint8_t)channel,
                    .masked = !is_given(result) && instr->op != OP_LDS};
    alu.dst_gpr = gpr_of(result);
    if (alu.masked && amdil_alu_ops[op].source_count == 3) {
        alu.masked = false;
        alu.dst_gpr = AMDIL_DISCARDED_GPR;
    }
    if (opcode_info[instr->op].flags & OPCODE_ALU) {
        alu.clamp = instr->alu.flags & ALU_CLAMP;
        alu.output_modifier = instr->alu.flags & ALU_SCALE_MASK;
    }
    alu.update_exec_mask = alu.update_predicate = alu_has(instr, AMDIL_ALU_IS_PREDICATE_SET);
    return alu;
}

static uint32_t translate_compound(const Instr *instr, const AmdilCf *clause, AmdilAlu *slots) {
    const OpcodeInfo *info = &opcode_info[instr->op];
    for (uint32_t i = 0; i < info->part_count; i++) {
        const AluPart *part = &info->parts[i];
        AmdilAlu *alu = &slots[slot_of(instr) + i];
        *alu = begin_alu(instr, part->alu, slot_of(instr) + i,
                         part->result < 0 ? NO_OPERAND : instr->defs[part->result]);
        for (uint32_t s = 0; s < amdil_alu_ops[part->alu].source_count; s++)
            alu->src[s] = translate_source(instr, clause, part_source(instr, i, s));
        alu->bank_swizzle = (uint8_t)bank_swizzle_of(instr, i);
    }
    return ((1U << info->part_count) - 1) << slot_of(instr);
}

static void translate_array_access(const Instr *instr, const AmdilCf *clause, AmdilAlu *alu) {
    bool is_relative = !is_given(instr->uses[ARRAY_INDEX]);
    uint8_t gpr = (uint8_t)(instr->array.offset + instr->uses[ARRAY_INDEX].value);
    if (instr->op == OP_ARRAY_READ) {
        alu->src[0] = (AmdilAluSource){
            .select = gpr, .channel = (uint8_t)array_channel(instr), .relative = is_relative};
        return;
    }
    alu->src[0] = translate_source(instr, clause, instr->uses[ARRAY_WRITE_VALUE]);
    alu->dst_gpr = gpr;
    alu->dst_relative = is_relative;
    alu->masked = false;
}

uint32_t translate_alu(const AmdilChip *chip, const Instr *instr, const AmdilCf *clause,
                       AmdilAlu slots[AMDIL_SLOT_COUNT]) {
    if (is_compound(instr))
        return translate_compound(instr, clause, slots);
    AmdilAluOp op = alu_op_of(instr);
    uint32_t channel = slot_of(instr) % 4;
    AmdilAlu alu = begin_alu(instr, op, channel, instr->defs[0]);
    alu.bank_swizzle = (uint8_t)bank_swizzle_of(instr, 0);
    if (is_array_access(instr))
        translate_array_access(instr, clause, &alu);
    else
        for (uint32_t i = 0; i < amdil_alu_ops[op].source_count; i++)
            alu.src[i] = translate_source(instr, clause, instr->uses[i]);
    if (instr->op == OP_LDS)
        alu.lds_offset = (uint8_t)instr->lds.offset;
    if (op == AMDIL_ALU_MOVA_GPR_INT)
        alu.index_mode = AMDIL_INDEX_LOOP;

    uint32_t slot = slot_of(instr) < AMDIL_SLOT_T ? channel : AMDIL_SLOT_T, taken = 1U << slot;
    AmdilSlots shape = amdil_alu_ops[op].slots[chip->family];
    uint32_t repeats = shape == AMDIL_SLOTS_XYZW ? 4 : shape == AMDIL_SLOTS_XYZ ? 3 : 0;
    for (uint32_t i = 0; i < repeats; i++) {
        slots[i] = alu;
        slots[i].dst_channel = (uint8_t)i;
        slots[i].masked = true;
        taken |= 1U << i;
    }
    slots[slot] = alu;
    return taken;
}

/*===--- Fetches and writes ---===*/

/* Returns the GPR of some operands, and the swizzle that selects each from it. */
static uint8_t swizzle_sources(const Operand *operands, uint32_t count, uint8_t unused,
                               uint8_t swizzle[4]) {
    uint8_t gpr = 0;
    for (uint32_t i = 0; i < count; i++) {
        swizzle[i] = is_given(operands[i]) ? constant_swizzle(operands[i]) : unused;
        if (operands[i].kind == OPERAND_REGISTER) {
            gpr = gpr_of(operands[i]);
            swizzle[i] = channel_of(operands[i]);
        }
    }
    return gpr;
}

static uint8_t shared_gpr(const Operand *operands, uint32_t count) {
    uint8_t swizzle[4];
    return swizzle_sources(operands, count, AMDIL_SWIZZLE_MASKED, swizzle);
}

static uint8_t given_mask(const Operand *operands) {
    uint8_t mask = 0;
    for (int i = 0; i < 4; i++)
        mask |= is_given(operands[i]) << i;
    return mask;
}

/* By their bytes. */
static const uint8_t data_formats[] = {[1] = AMDIL_DATA_8,         [2] = AMDIL_DATA_16,
                                       [4] = AMDIL_DATA_32,        [8] = AMDIL_DATA_32_32,
                                       [12] = AMDIL_DATA_32_32_32, [16] = AMDIL_DATA_32_32_32_32};

static void describe_buffer_fetch(const Instr *instr, AmdilFetch *fetch) {
    uint32_t bytes = instr->vfetch.bytes;
    fetch->op = AMDIL_FETCH_OP_VFETCH;
    fetch->resource_id = (uint8_t)instr->vfetch.resource;
    fetch->offset = instr->vfetch.offset;
    fetch->use_const_fields = !bytes;
    fetch->data_format = data_formats[bytes];
    fetch->is_signed = instr->vfetch.flags & FETCH_SIGNED;
    fetch->mega_fetch_count = (uint8_t)((bytes ? bytes : 16) - 1);
}

static void describe_texture_fetch(const Instr *instr, AmdilFetch *fetch) {
    fetch->op = (uint8_t)instr->tex.operation;
    fetch->resource_id = (uint8_t)instr->tex.resource;
    fetch->sampler_id = (uint8_t)instr->tex.sampler;
    for (int i = 0; i < 4; i++)
        fetch->normalized[i] = instr->tex.normalized >> i & 1;
    for (int i = 0; i < 3; i++)
        fetch->texel_offset[i] = (int8_t)(instr->tex.offsets >> 8 * i);
}

static void describe_scratch_read(const Instr *instr, AmdilFetch *fetch) {
    fetch->op = AMDIL_FETCH_OP_READ_SCRATCH;
    fetch->data_format = AMDIL_DATA_32_32_32_32;
    fetch->element_size = 3;
    fetch->uncached = true;
    fetch->indexed = is_given(instr->uses[SCRATCH_READ_INDEX]);
    fetch->array_base = instr->scratch.element;
    fetch->array_size = instr->scratch.length - 1;
    if (!fetch->indexed)
        fetch->src_swizzle[0] = AMDIL_SWIZZLE_X;
}

static void describe_scatter_read(const Instr *instr, AmdilFetch *fetch) {
    fetch->op = AMDIL_FETCH_OP_READ_MEM;
    fetch->data_format = data_formats[4 * instr->scatter.dwords];
    fetch->element_size = (uint8_t)(instr->scatter.dwords - 1);
    fetch->uncached = fetch->indexed = true;
}

AmdilFetch translate_fetch(const AmdilChip *chip, const Instr *instr) {
    AmdilFetch fetch = {.dst_gpr = shared_gpr(instr->defs, 4)};
    fetch.src_gpr = swizzle_sources(instr->uses, opcode_info[instr->op].use_count,
                                    AMDIL_SWIZZLE_ZERO, fetch.src_swizzle);
    for (int channel = 0; channel < 4; channel++)
        fetch.dst_swizzle[channel] = AMDIL_SWIZZLE_MASKED;
    for (int i = 0; i < 4; i++)
        if (is_given(instr->defs[i]))
            fetch.dst_swizzle[channel_of(instr->defs[i])] = (uint8_t)i;
    (instr->op == OP_VFETCH         ? describe_buffer_fetch
     : instr->op == OP_TEX          ? describe_texture_fetch
     : instr->op == OP_SCATTER_READ ? describe_scatter_read
                                    : describe_scratch_read)(instr, &fetch);
    /* As Mesa has it, against the manual. */
    fetch.mini_fetch = instr->op == OP_SCRATCH_READ && chip->family == AMDIL_FAMILY_R700;
    return fetch;
}

AmdilCf translate_import(const AmdilChip *chip, const Instr *instr, AmdilCfOp op) {
    AmdilFetch read = translate_fetch(chip, instr);
    return (AmdilCf){.op = op,
                     .type = read.indexed ? AMDIL_WRITE_INDEXED_ACK : AMDIL_WRITE_ACK,
                     .gpr = read.dst_gpr,
                     .index_gpr = read.src_gpr,
                     .component_mask = (uint8_t)((2U << read.element_size) - 1),
                     .element_size = read.element_size,
                     .array_base = read.array_base,
                     .array_size = read.array_size};
}

/* R600 has no acknowledgements, and needs none. */
static uint8_t write_type(const AmdilChip *chip, bool is_indexed, bool is_acknowledged) {
    return (is_indexed ? AMDIL_WRITE_INDEXED : AMDIL_WRITE) |
           (is_acknowledged && chip->family != AMDIL_FAMILY_R600 ? AMDIL_WRITE_ACK : 0);
}

static void describe_scatter_write(const AmdilChip *chip, const Instr *instr, AmdilCf *cf) {
    cf->op = AMDIL_CF_MEM_EXPORT;
    cf->type = write_type(chip, true, instr->scatter.flags & RAT_ACKNOWLEDGED);
    cf->index_gpr = gpr_of(instr->uses[SCATTER_WRITE_INDEX]);
    cf->component_mask = (uint8_t)((1U << instr->scatter.dwords) - 1);
    cf->element_size = (uint8_t)(instr->scatter.dwords - 1);
}

static void describe_rat_write(const Instr *instr, AmdilCf *cf) {
    cf->op = instr->rat.flags & RAT_CACHELESS ? AMDIL_CF_MEM_RAT_CACHELESS : AMDIL_CF_MEM_RAT;
    cf->mark = instr->rat.flags & RAT_ACKNOWLEDGED;
    cf->type = cf->mark ? AMDIL_WRITE_INDEXED_ACK : AMDIL_WRITE_INDEXED;
    cf->index_gpr = shared_gpr(&instr->uses[RAT_IX], 4);
    cf->rat_op = (uint8_t)instr->rat.operation;
    cf->rat_id = (uint8_t)instr->rat.id;
    cf->component_mask = (uint8_t)instr->rat.mask;
}

static void describe_scratch_write(const AmdilChip *chip, const Instr *instr, AmdilCf *cf) {
    cf->op = AMDIL_CF_MEM_SCRATCH;
    cf->mark = chip->family >= AMDIL_FAMILY_EVERGREEN;
    cf->type = write_type(chip, is_given(instr->uses[SCRATCH_WRITE_INDEX]), true);
    cf->index_gpr = gpr_of(instr->uses[SCRATCH_WRITE_INDEX]);
    cf->component_mask = given_mask(instr->uses);
    cf->element_size = 3;
    cf->array_base = instr->scratch.element;
    cf->array_size = instr->scratch.length - 1;
}

static const uint8_t stream_ops[2][4] = {
    {AMDIL_CF_MEM_STREAM0, AMDIL_CF_MEM_STREAM1, AMDIL_CF_MEM_STREAM2, AMDIL_CF_MEM_STREAM3},
    {AMDIL_CF_MEM_STREAM0_BUF0, AMDIL_CF_MEM_STREAM0_BUF1, AMDIL_CF_MEM_STREAM0_BUF2,
     AMDIL_CF_MEM_STREAM0_BUF3},
};

AmdilCf translate_write(const AmdilChip *chip, const Instr *instr) {
    AmdilCf cf = {.gpr = shared_gpr(instr->uses, 4)};
    switch (instr->op) {
    case OP_RAT: describe_rat_write(instr, &cf); break;
    case OP_SCRATCH_WRITE: describe_scratch_write(chip, instr, &cf); break;
    case OP_SCATTER_WRITE: describe_scatter_write(chip, instr, &cf); break;
    case OP_EXPORT:
        cf.op = AMDIL_CF_EXPORT;
        cf.type = (uint8_t)instr->output.type;
        cf.array_base = instr->output.base;
        cf.element_size = 3;
        swizzle_sources(instr->uses, 4, AMDIL_SWIZZLE_MASKED, cf.swizzle);
        break;
    case OP_STREAM_OUT:
        cf.op = stream_ops[chip->family >= AMDIL_FAMILY_EVERGREEN][instr->stream.buffer];
        cf.array_base = instr->stream.base;
        cf.array_size = 0xfff;
        cf.component_mask = (uint8_t)instr->stream.mask;
        /* The dwords written, less one. Three cannot be said. */
        cf.element_size = (uint8_t[]){0, 0, 1, 3, 3}[__builtin_popcount(cf.component_mask & 15)];
        break;
    default: cf.op = AMDIL_CF_WAIT_ACK;
    }
    return cf;
}
