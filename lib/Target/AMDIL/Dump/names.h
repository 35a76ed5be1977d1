/* The names that td/ gives to operands, fields and their values. The tables are generated. */
#ifndef AMDIL_DUMP_NAMES_H
#define AMDIL_DUMP_NAMES_H

#include "Target/AMDIL/MIR/instr.h"

typedef struct {
    const char *name;
    Meaning meaning;
} FieldName;

typedef struct {
    const char *uses[MAX_USES];
    FieldName fields[MAX_FIELDS];
} OperandNames;

extern const OperandNames operand_names[OPCODE_COUNT];

/* It applies to a field whose bits under `mask` equal `value`. */
typedef struct {
    const char *name;
    uint32_t value, mask;
} ValueName;

/* A list for each Meaning, which ends with a null name. */
extern const ValueName *const value_names[];

#endif
