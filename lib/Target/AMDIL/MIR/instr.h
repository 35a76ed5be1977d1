/* A MachineInstr as a C value. td/MachineInstrs.td and td/Pseudos.td say what each one means. */
#ifndef AMDIL_MIR_INSTR_H
#define AMDIL_MIR_INSTR_H

#include <stdbool.h>
#include <stdint.h>

/* From TableGen: the opcodes, their operands' indices, the formats and the values of fields. */
#include "Target/AMDIL/opcodes.h"

typedef enum __attribute__((packed)) {
    OPERAND_NONE,
    OPERAND_VALUE,    /* A virtual register, by its dense index. */
    OPERAND_IMM,      /* 32 bits, of any type. */
    OPERAND_CONSTANT, /* A dword of a constant buffer: bank << 16 | dword. */
    OPERAND_REGISTER, /* A hardware register: select * 4 + channel. */
    OPERAND_BLOCK,    /* A block, by its number. */
} OperandKind;

typedef struct {
    uint32_t value;
    OperandKind kind;
    /* Only on sources of the `alu` and `branch` formats; the absolute value is taken first. */
    bool negate, absolute;
} Operand;

typedef struct {
    Opcode op;
    Operand defs[MAX_DEFS];
    Operand uses[MAX_USES];
    union {
        uint32_t fields[MAX_FIELDS];
        INSTR_FORMATS
    };
} Instr;

enum { ALU_SCALE_MASK = 3 }; /* The part of alu.flags that is the hardware's OMOD. */

/* Alias classes for `order`: the low bits are amdil-lower's to give out. */
enum { ORDER_CLASSES = 16, ORDER_SPILLS = 1 << 15, ORDER_ALL = 0xffff };

enum { MAX_PARTS = 4, PART_ZERO = -1, PART_PARAMETER = -2 };

/* One slot of a compound instruction; a result of -1 is none. */
typedef struct {
    uint16_t alu; /* AMDIL_ALU_* */
    int8_t sources[3];
    int8_t result;
} AluPart;

enum {
    OPCODE_ALU = 1 << 0, /* Has the `alu` format, or one that extends it. */
    OPCODE_HAS_MODIFIERS = 1 << 1,
    OPCODE_READS = 1 << 2,
    OPCODE_WRITES = 1 << 3,
    OPCODE_ACTS = 1 << 4,
    OPCODE_TERMINATOR = 1 << 5,
};

typedef struct {
    const char *name;
    uint8_t def_count, use_count, field_count;
    /* Indices in `fields` of those that several formats have; MAX_FIELDS where this one does not.
     */
    uint8_t order_field, slot_field, bank_swizzle_field;
    uint8_t flags;      /* OPCODE_* */
    uint8_t part_count; /* 1 for a plain ALU instruction, whose opcode is parts[0].alu. */
    AluPart parts[MAX_PARTS];
} OpcodeInfo;

/* OP_PHI has one result here, and its sources go through mir_phi_*. */
extern const OpcodeInfo opcode_info[OPCODE_COUNT];

#define NO_OPERAND ((Operand){0})

static inline Operand value_operand(uint32_t value) {
    return (Operand){value, OPERAND_VALUE, false, false};
}
static inline Operand imm_operand(uint32_t bits) {
    return (Operand){bits, OPERAND_IMM, false, false};
}
static inline Operand float_operand(float number) {
    uint32_t bits;
    __builtin_memcpy(&bits, &number, sizeof bits);
    return imm_operand(bits);
}
static inline Operand constant_operand(uint32_t bank, uint32_t byte_offset) {
    return (Operand){bank << 16 | byte_offset / 4, OPERAND_CONSTANT, false, false};
}
static inline Operand register_operand(uint32_t select, uint32_t channel) {
    return (Operand){select * 4 + channel, OPERAND_REGISTER, false, false};
}

static inline bool is_given(Operand operand) {
    return operand.kind != OPERAND_NONE;
}
static inline bool is_value(Operand operand) {
    return operand.kind == OPERAND_VALUE;
}
static inline bool is_imm(Operand operand) {
    return operand.kind == OPERAND_IMM;
}
static inline bool has_modifiers(Operand operand) {
    return operand.negate || operand.absolute;
}
static inline bool same_operand(Operand a, Operand b) {
    return a.kind == b.kind && a.value == b.value && a.negate == b.negate &&
           a.absolute == b.absolute;
}

static inline bool has_effects(Opcode op) {
    return opcode_info[op].flags & (OPCODE_WRITES | OPCODE_ACTS);
}

/* ALU work without an effect, which is harmless where it was not asked for. */
static inline bool only_computes(Opcode op) {
    return opcode_info[op].flags & OPCODE_ALU && !has_effects(op);
}

static inline bool is_marker(Opcode op) {
    return op == OP_ELSE || op == OP_ENDIF || op == OP_LOOP || op == OP_ENDLOOP;
}

#define FOR_EACH_DEF(def, instr)                                                                   \
    for (typeof(&(instr)->defs[0]) def = (instr)->defs,                                            \
                                   def##_end = (def) + opcode_info[(instr)->op].def_count;         \
         (def) != def##_end; (def)++)
#define FOR_EACH_USE(use, instr)                                                                   \
    for (typeof(&(instr)->uses[0]) use = (instr)->uses,                                            \
                                   use##_end = (use) + opcode_info[(instr)->op].use_count;         \
         (use) != use##_end; (use)++)

static inline bool reads_value(const Instr *instr, uint32_t value) {
    FOR_EACH_USE(use, instr)
        if (is_value(*use) && use->value == value)
            return true;
    return false;
}

/* It reads no value and only computes, so it can run again anywhere. */
static inline bool is_recipe(const Instr *instr) {
    FOR_EACH_USE(use, instr)
        if (use->kind != OPERAND_IMM && use->kind != OPERAND_CONSTANT)
            return false;
    return opcode_info[instr->op].part_count == 1 && !has_effects(instr->op);
}

#endif
