/* Implements immediates.h. A comment is "name: meaning", or only the name where the number speaks
 * for itself. Hand-written MIR can hold any value, so no field is trusted as an index. */
#include "Target/AMDIL/Dump/immediates.h"

#include "ISA/fields.h"
#include "ISA/syntax.h"
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/Dump/names.h"
#include "Target/AMDIL/MIR/alu.h"
#include "Target/AMDIL/MIR/pseudos.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    LLVMValueRef function;
    MirInstr *handle;
    Instr instr;
    char words[128]; /* The meaning so far. */
} Writer;

static const char channel_letters[] = "xyzw";

/* The separator is left out before the first word. */
__attribute__((format(printf, 3, 4))) static void say(Writer *w, const char *separator,
                                                      const char *format, ...) {
    char word[sizeof w->words];
    va_list args;
    va_start(args, format);
    vsnprintf(word, sizeof word, format, args);
    va_end(args);
    size_t length = strlen(w->words);
    snprintf(w->words + length, sizeof w->words - length, "%s%s", length ? separator : "", word);
}

/*===--- Fields ---===*/

static void say_names(Writer *w, Meaning meaning, uint32_t value) {
    const char *separator = " ";
    uint32_t unnamed = value;
    for (const ValueName *named = value_names[meaning]; named->name; named++) {
        if ((value & named->mask) == named->value) {
            say(w, separator, "%s", named->name);
            separator = "|";
            unnamed &= ~named->mask;
        }
    }
    if (unnamed)
        say(w, separator, "%#x", unnamed);
}

static void say_operation(Writer *w, const AmdilOpInfo *operations, uint32_t count, uint32_t op) {
    if (op < count)
        say(w, "", "%s", operations[op].name);
}

/* Images and constant buffers are numbered on from the first of their kind. */
static void say_numbered(Writer *w, Meaning meaning, uint32_t value, const char *kind,
                         uint32_t first, uint32_t count) {
    if (value - first < count)
        say(w, "", "%s %u", kind, value - first);
    else
        say_names(w, meaning, value);
}

static void say_origin(Writer *w, Origin origin) {
    say_names(w, MEANING_ORIGIN_KIND, origin_kind(origin));
    if (origin_kind(origin) == ORIGIN_SAMPLER)
        say_names(w, MEANING_SAMPLER_FLAGS, origin_number(origin));
    else if (origin != ORIGIN_UNKNOWN)
        say(w, " ", "%u", origin_number(origin));
}

static void say_texel_offsets(Writer *w, uint32_t offsets) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        int8_t half_texels = (int8_t)(offsets >> 8 * axis);
        if (half_texels)
            say(w, " ", "%c%+g", channel_letters[axis], half_texels / 2.0);
    }
}

static void say_channels(Writer *w, uint32_t mask) {
    for (uint32_t channel = 0; channel < 4; channel++)
        if (mask >> channel & 1)
            say(w, "", "%c", channel_letters[channel]);
}

static void say_order(Writer *w, uint32_t classes) {
    if (classes == ORDER_ALL) {
        say(w, "", "ALL");
        return;
    }
    for (uint32_t i = 0; i < ORDER_CLASSES; i++)
        if (classes & ~ORDER_SPILLS & 1U << i)
            say(w, "", *w->words ? "|%u" : "class %u", i);
    if (classes & ORDER_SPILLS)
        say(w, "|", "SPILLS");
}

static void say_modifiers(Writer *w) {
    for (uint32_t i = 0; i < opcode_info[w->instr.op].use_count; i++) {
        Operand use = w->instr.uses[i];
        const char *bar = use.absolute ? "|" : "";
        if (has_modifiers(use))
            say(w, " ", "%s%s%s%s", use.negate ? "-" : "", bar, operand_names[w->instr.op].uses[i],
                bar);
    }
}

/* Until the instruction is in a clause, the zeros in its slot and bank swizzle mean nothing. */
static bool is_scheduled(MirInstr *handle) {
    for (uint32_t i = 0; handle && i <= AMDIL_MAX_ALU_CLAUSE_SLOTS; i++) {
        if (mir_opcode(handle) == OP_ALU_CLAUSE)
            return true;
        handle = mir_previous(handle);
    }
    return false;
}

static void say_bank_swizzles(Writer *w) {
    const char *const *names =
        slot_of(&w->instr) < AMDIL_SLOT_T ? amdil_vector_swizzle_names : amdil_trans_swizzle_names;
    uint32_t parts = is_compound(&w->instr) ? opcode_info[w->instr.op].part_count : 1;
    for (uint32_t part = 0; part < parts; part++)
        for (uint32_t i = 0; names[i]; i++)
            if (i == bank_swizzle_of(&w->instr, part))
                say(w, " ", "%s", names[i]);
}

static void say_lock(Writer *w, uint32_t lock) {
    uint32_t bank = bank_of_line(lock), first = line_in_bank(lock) * AMDIL_KCACHE_LINE_SIZE;
    if (lock)
        say(w, "", "cb%u from [%u]", bank, first);
}

static void say_field(Writer *w, Meaning meaning, uint32_t value) {
    bool follows_kernel_abi = stage_of(w->function) == STAGE_KERNEL;
    switch (meaning) {
    case MEANING_NUMBER: break;
    case MEANING_CHANNEL_MASK: say_channels(w, value); break;
    case MEANING_ORIGIN: say_origin(w, value); break;
    case MEANING_ORDER: say_order(w, value); break;
    case MEANING_MODIFIERS: say_modifiers(w); break;
    case MEANING_TEXEL_OFFSETS: say_texel_offsets(w, value); break;
    case MEANING_KCACHE_LOCK: say_lock(w, value); break;
    case MEANING_ALU_OPERATION: say_operation(w, amdil_alu_ops, AMDIL_ALU_OP_COUNT, value); break;
    case MEANING_CF_OPERATION: say_operation(w, amdil_cf_ops, AMDIL_CF_OP_COUNT, value); break;
    case MEANING_FETCH_OPERATION:
        say_operation(w, amdil_fetch_ops, AMDIL_FETCH_OP_COUNT, value);
        break;
    case MEANING_RAT_OPERATION:
        if (value < AMDIL_NAMED_VALUES && amdil_rat_op_names[value])
            say(w, "", "%s", amdil_rat_op_names[value]);
        break;
    case MEANING_CONSTANT_OFFSET:
        say(w, "", "[%u].%c", value / 16, channel_letters[value / 4 % 4]);
        break;
    case MEANING_ADDRESS_SPACE:
        say_numbered(w, meaning, value, "CONSTANT_BUFFER", SPACE_CONSTANT_BUFFER,
                     SPACE_COUNT - SPACE_CONSTANT_BUFFER);
        break;
    case MEANING_FETCH_RESOURCE:
        if (follows_kernel_abi)
            say_numbered(w, meaning, value, "read image", AMDIL_FETCH_FIRST_IMAGE,
                         AMDIL_MAX_READ_IMAGES);
        break;
    case MEANING_RAT_ID:
        if (follows_kernel_abi)
            say_numbered(w, meaning, value, "write image", AMDIL_RAT_FIRST_IMAGE,
                         AMDIL_MAX_WRITE_IMAGES);
        break;
    case MEANING_IMAGE_FLAGS:
        say_names(w, meaning, value % (1 << IMAGE_OFFSETS_SHIFT));
        say_texel_offsets(w, value >> IMAGE_OFFSETS_SHIFT);
        break;
    case MEANING_SLOT:
        if (is_scheduled(w->handle))
            say(w, "", "%c", value < AMDIL_SLOT_T ? channel_letters[value] : 't');
        break;
    case MEANING_BANK_SWIZZLE:
        if (is_scheduled(w->handle))
            say_bank_swizzles(w);
        break;
    default: say_names(w, meaning, value);
    }
}

/*===--- Sources ---===*/

/* With the fewest digits that give the same bits back. */
static void say_float(Writer *w, float number) {
    enum { DIGITS_OF_G = 6, DIGITS_OF_ANY_FLOAT = 9 };
    for (int digits = DIGITS_OF_G; digits <= DIGITS_OF_ANY_FLOAT; digits++) {
        snprintf(w->words, sizeof w->words, "%.*g", digits, (double)number);
        if (strtof(w->words, NULL) == number)
            break;
    }
    if (!strpbrk(w->words, ".ei"))
        say(w, "", ".0");
}

/* A source has no type, so this goes by the instruction that reads it. */
static void say_source(Writer *w, uint32_t bits) {
    enum { READABLE_IN_DECIMAL = 1 << 16 };
    float number;
    memcpy(&number, &bits, sizeof number);
    bool reads_floats = w->instr.op == OP_BRANCH
                            ? w->instr.branch.comparison >= COMPARE_NE
                            : opcode_info[w->instr.op].flags & OPCODE_ALU &&
                                  alu_has(&w->instr, AMDIL_ALU_HAS_FLOAT_SOURCES) &&
                                  !alu_has(&w->instr, AMDIL_ALU_IS_64_BIT);
    if (reads_floats && (isnormal(number) || isinf(number)))
        say_float(w, number);
    else if (bits >= READABLE_IN_DECIMAL && -bits >= READABLE_IN_DECIMAL)
        say(w, "", "%#x", bits);
}

Comment comment_on_immediate(LLVMValueRef function, MirInstr *handle, uint32_t index) {
    Writer w = {.function = function, .handle = handle};
    mir_read(handle, &w.instr);
    const OpcodeInfo *info = &opcode_info[w.instr.op];
    const OperandNames *names = &operand_names[w.instr.op];
    uint32_t use = index - info->def_count, field = use - info->use_count;
    const char *name = "";
    if (use < info->use_count) {
        name = info->part_count == 1 ? "" : names->uses[use];
        say_source(&w, w.instr.uses[use].value);
    } else if (field < info->field_count) {
        name = names->fields[field].name;
        say_field(&w, names->fields[field].meaning, w.instr.fields[field]);
    }
    Comment comment = {""};
    if (*name || *w.words)
        snprintf(comment.text, sizeof comment.text, " /* %s%s%s */", name,
                 *name && *w.words ? ": " : "", w.words);
    return comment;
}
