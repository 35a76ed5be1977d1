/* What the scheduler, the allocator and the emitter must agree on about ALU instructions. */
#ifndef AMDIL_MIR_ALU_H
#define AMDIL_MIR_ALU_H

#include "ISA/group.h"
#include "Target/AMDIL/MIR/instr.h"
#include "amdil/instructions.h"

static inline uint32_t group_width(const AmdilChip *chip) {
    return chip->family == AMDIL_FAMILY_CAYMAN ? AMDIL_SLOT_T : AMDIL_SLOT_COUNT;
}

static inline bool is_array_access(const Instr *instr) {
    return instr->op == OP_ARRAY_READ || instr->op == OP_ARRAY_WRITE;
}

static inline bool runs_in_alu_clause(const Instr *instr) {
    return opcode_info[instr->op].flags & OPCODE_ALU || instr->op == OP_LDS ||
           is_array_access(instr);
}

static inline bool is_memory_read(Opcode op) {
    return op == OP_SCRATCH_READ || op == OP_SCATTER_READ;
}

static inline bool runs_in_fetch_clause(const Instr *instr) {
    return instr->op == OP_VFETCH || instr->op == OP_TEX || is_memory_read(instr->op);
}

/* On R600 a memory read is a CF instruction, and so a clause of its own. It has no swizzles, and
 * may write a whole GPR. */
static inline bool is_import(const AmdilChip *chip, Opcode op) {
    return chip->family == AMDIL_FAMILY_R600 && is_memory_read(op);
}

/* The writes and waits, each of which is a CF instruction. */
static inline bool is_cf_write(Opcode op) {
    return opcode_info[op].flags & OPCODE_WRITES && op != OP_LDS && op != OP_ARRAY_WRITE;
}

static inline bool is_compound(const Instr *instr) {
    return opcode_info[instr->op].part_count > 1;
}

/* Of the first slot, if it takes several. */
static inline AmdilAluOp alu_op_of(const Instr *instr) {
    return instr->op == OP_LDS      ? instr->lds.operation
           : is_array_access(instr) ? AMDIL_ALU_MOV
                                    : opcode_info[instr->op].parts[0].alu;
}

static inline bool alu_has(const Instr *instr, uint32_t flags) {
    return amdil_alu_ops[alu_op_of(instr)].flags & flags;
}

/* AMDIL_QUEUE_A or AMDIL_QUEUE_B if the source pops that queue of LDS results; or AMDIL_NO_QUEUE.
 */
static inline int queue_popped_by(Operand source) {
    return source.kind == OPERAND_REGISTER ? amdil_queue_of(source.value / 4) : AMDIL_NO_QUEUE;
}

/* The MOV that amdil-gather gives each result. The scheduler may let its readers pop instead. */
static inline bool is_queue_pop(const Instr *instr) {
    return instr->op == OP_MOV && queue_popped_by(instr->uses[0]) != AMDIL_NO_QUEUE;
}

/* It reads the second of a pair of results, in the same group as the pop of the first. */
static inline bool is_second_pop(const Instr *instr) {
    return is_queue_pop(instr) && queue_popped_by(instr->uses[0]) == AMDIL_QUEUE_B;
}

static inline uint32_t array_channel(const Instr *access) {
    return access->array.number % 4;
}

/* The two kinds of access have their index in the same place. */
enum { ARRAY_INDEX = ARRAY_READ_INDEX };
_Static_assert((int)ARRAY_INDEX == ARRAY_WRITE_INDEX, "see td/MachineInstrs.td");

/* Every format that runs in an ALU clause has a Slot, and a BankSwizzle with one for each part. */
enum { BANK_SWIZZLE_BITS = 4, BANK_SWIZZLE_MASK = (1 << BANK_SWIZZLE_BITS) - 1 };

static inline uint32_t slot_of(const Instr *instr) {
    return instr->fields[opcode_info[instr->op].slot_field];
}
static inline void set_slot(Instr *instr, uint32_t slot) {
    instr->fields[opcode_info[instr->op].slot_field] = slot;
}
static inline uint32_t bank_swizzle_of(const Instr *instr, uint32_t part) {
    uint32_t all = instr->fields[opcode_info[instr->op].bank_swizzle_field];
    return all >> BANK_SWIZZLE_BITS * part & BANK_SWIZZLE_MASK;
}
static inline void set_bank_swizzle(Instr *instr, uint32_t part, uint32_t swizzle) {
    uint32_t change = bank_swizzle_of(instr, part) ^ swizzle;
    instr->fields[opcode_info[instr->op].bank_swizzle_field] ^= change << BANK_SWIZZLE_BITS * part;
}

/* Whether the next group can read the result as PV or PS, and whether an instruction can read so.
 * Mesa forwards nothing to or from an operation on doubles; an interpolation reads GPRs. */
static inline bool forwards_result(const Instr *instr) {
    return opcode_info[instr->op].def_count == 1 && !alu_has(instr, AMDIL_ALU_IS_64_BIT);
}
static inline bool takes_forwarded_sources(const Instr *instr) {
    return !alu_has(instr, AMDIL_ALU_IS_64_BIT | AMDIL_ALU_READS_PARAMETER);
}

/* What a part of a compound instruction reads as its source `index`. */
Operand part_source(const Instr *instr, uint32_t part, uint32_t index);

/* An immediate as a source of `instr`: an inline constant if it can be, or else a literal. */
AmdilAluSource immediate_source(const Instr *instr, Operand immediate);

/* The constants and literals that a group reads. */
typedef struct {
    uint32_t literals[AMDIL_MAX_GROUP_LITERALS];
    uint32_t constant_pairs[2];
    uint8_t literal_count, pair_count;
} ConstantPorts;

/* Returns false, changing nothing, if the group could not read this source as well. */
bool reserve_constant(ConstantPorts *ports, const Instr *instr, Operand source);

/* A line of the constant cache, as ALU_CLAUSE's locks name it: all banks' are counted in a row. */
typedef uint32_t KcacheLine;
enum { NO_KCACHE_LINE, FIRST_KCACHE_LINE, KCACHE_LINES_PER_BANK = 256 };

static inline KcacheLine kcache_line_of(Operand constant) {
    uint32_t bank = constant.value >> 16, vector = (constant.value & 0xffff) / 4;
    return FIRST_KCACHE_LINE + bank * KCACHE_LINES_PER_BANK + vector / AMDIL_KCACHE_LINE_SIZE;
}
static inline uint32_t bank_of_line(KcacheLine line) {
    return (line - FIRST_KCACHE_LINE) / KCACHE_LINES_PER_BANK;
}
static inline uint32_t line_in_bank(KcacheLine line) {
    return (line - FIRST_KCACHE_LINE) % KCACHE_LINES_PER_BANK;
}

#endif
