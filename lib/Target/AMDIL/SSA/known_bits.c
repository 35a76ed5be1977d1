/* The bits of a result that follow from those of its sources, or from the ABI. */
#include "Target/AMDIL/MIR/pseudos.h"
#include "Target/AMDIL/SSA/bits.h"

static const Bits BOOLEAN = {0, 0, 32};

static Bits make_bits(uint32_t zeros, uint32_t ones, uint32_t sign_bits) {
    return (Bits){
        zeros, ones,
        larger(larger(sign_bits, 1), larger(leading_zeros(~zeros), leading_zeros(~ones)))};
}

static Bits at_most(uint64_t bound, uint32_t zeros_at_bottom) {
    uint32_t width = bound >> 32 ? 32 : 32 - leading_zeros((uint32_t)bound);
    return make_bits(~low_bits(width) | low_bits(zeros_at_bottom), 0, 1);
}

static Bits either(Bits a, Bits b) {
    return (Bits){a.zeros & b.zeros, a.ones & b.ones, smaller(a.sign_bits, b.sign_bits)};
}

static Bits inverse(Bits a) {
    return (Bits){a.ones, a.zeros, a.sign_bits};
}

/* A bit of the sum is known where both inputs are, and the carry is the same at both extremes. */
static Bits sum(Bits a, Bits b, uint32_t carry) {
    uint32_t most = ~a.zeros + ~b.zeros + carry, least = a.ones + b.ones + carry;
    uint32_t known = (a.zeros | a.ones) & (b.zeros | b.ones) & ~(most ^ least);
    return make_bits(~least & known, least & known, smaller(a.sign_bits, b.sign_bits) - 1);
}

static Bits product(Bits a, Bits b) {
    Bits bits =
        at_most((uint64_t)~a.zeros * ~b.zeros, trailing_zeros(~a.zeros) + trailing_zeros(~b.zeros));
    if (a.sign_bits + b.sign_bits > 33)
        bits.sign_bits = larger(bits.sign_bits, a.sign_bits + b.sign_bits - 33);
    return bits;
}

static Bits masked(Bits a, uint32_t mask) {
    return make_bits(a.zeros | ~mask, a.ones & mask, 1);
}

static Bits shifted_left(Bits a, uint32_t by) {
    return make_bits(a.zeros << by | low_bits(by), a.ones << by,
                     a.sign_bits > by ? a.sign_bits - by : 1);
}

static Bits shifted_right(Bits a, uint32_t by) {
    return make_bits(~(~a.zeros >> by), a.ones >> by, 1);
}

static Bits shifted_right_signed(Bits a, uint32_t by) {
    return (Bits){(uint32_t)((int32_t)a.zeros >> by), (uint32_t)((int32_t)a.ones >> by),
                  smaller(a.sign_bits + by, 32)};
}

static Bits shift_bits(Opcode op, Bits a, Bits amount) {
    uint32_t least = amount.ones & 31, most = ~amount.zeros & 31;
    if (op == OP_LSHL_INT)
        return least == most
                   ? shifted_left(a, least)
                   : at_most((uint64_t)~a.zeros << most, trailing_zeros(~a.zeros) + least);
    if (op == OP_LSHR_INT || (a.zeros & SIGN_BIT))
        return least == most ? shifted_right(a, least) : at_most(~a.zeros >> least, 0);
    return least == most ? shifted_right_signed(a, least) : (Bits){0, 0, a.sign_bits};
}

static Bits field_bits(Opcode op, Bits a, Operand offset, Operand width) {
    if (!is_imm(width) || !(width.value & 31))
        return UNKNOWN_BITS;
    uint32_t above = -width.value & 31, by = offset.value & 31;
    if (op == OP_BFE_UINT)
        return masked(is_imm(offset) ? shifted_right(a, by) : UNKNOWN_BITS, ~0U >> above);
    Bits low = is_imm(offset) ? shifted_right_signed(a, by) : UNKNOWN_BITS;
    return shifted_right_signed(shifted_left(low, above), above);
}

static Bits extreme_bits(Opcode op, Bits a, Bits b) {
    Bits bits = either(a, b);
    if (op == OP_MIN_UINT || (op == OP_MIN_INT && (bits.zeros & SIGN_BIT)))
        bits.zeros |= at_most(smaller(~a.zeros, ~b.zeros), 0).zeros;
    if (op == OP_MAX_INT && ((a.zeros | b.zeros) & SIGN_BIT))
        bits.zeros |= SIGN_BIT;
    return make_bits(bits.zeros, bits.ones, bits.sign_bits);
}

/* A group's id times its size is below the global size. */
static Bits product_bits(const KnownBits *known, const Operand *sources, bool is_short) {
    Bits a = known_bits(known, sources[0]), b = known_bits(known, sources[1]);
    Bits bits = is_short ? product(masked(a, LOW_24_BITS), masked(b, LOW_24_BITS)) : product(a, b);
    for (uint32_t axis = 0; known->assumed_zeros && axis < 3; axis++)
        if (same_operand(sources[0], known->group_ids[axis]) &&
            same_operand(sources[1], constant_operand(0, AMDIL_CB_LOCAL_SIZE + 4 * axis)))
            return masked(bits, ~known->assumed_zeros[AMDIL_CB_GLOBAL_SIZE / 4 + axis]);
    return bits;
}

Bits alu_bits(const KnownBits *known, Opcode op, const Operand *sources) {
#define A known_bits(known, sources[0])
#define B known_bits(known, sources[1])
#define C known_bits(known, sources[2])
    switch (op) {
    case OP_MOV: return A;
    case OP_NOT_INT: return inverse(A);
    case OP_AND_INT:
    case OP_OR_INT:
    case OP_XOR_INT: {
        Bits a = A, b = B;
        uint32_t sign_bits = smaller(a.sign_bits, b.sign_bits);
        if (op == OP_AND_INT)
            return make_bits(a.zeros | b.zeros, a.ones & b.ones, sign_bits);
        if (op == OP_OR_INT)
            return make_bits(a.zeros & b.zeros, a.ones | b.ones, sign_bits);
        return make_bits((a.zeros & b.zeros) | (a.ones & b.ones),
                         (a.zeros & b.ones) | (a.ones & b.zeros), sign_bits);
    }
    case OP_BFI_INT: {
        Bits a = A, b = B, c = C, both = either(b, c);
        return make_bits(both.zeros | (a.ones & b.zeros) | (a.zeros & c.zeros),
                         both.ones | (a.ones & b.ones) | (a.zeros & c.ones),
                         smaller(a.sign_bits, both.sign_bits));
    }
    case OP_ADD_INT: return sum(A, B, 0);
    case OP_SUB_INT: return sum(A, inverse(B), 1);
    case OP_MULLO_INT:
    case OP_MULLO_UINT: return product_bits(known, sources, false);
    case OP_MUL_UINT24: return product_bits(known, sources, true);
    case OP_MULADD_UINT24: return sum(product_bits(known, sources, true), C, 0);
    case OP_MULHI_UINT:
    case OP_MULHI_UINT24: return at_most((uint64_t)~A.zeros * ~B.zeros >> 32, 0);
    case OP_LSHL_INT:
    case OP_LSHR_INT:
    case OP_ASHR_INT: return shift_bits(op, A, B);
    case OP_BFE_UINT:
    case OP_BFE_INT: return field_bits(op, A, sources[1], sources[2]);
    case OP_MIN_INT:
    case OP_MAX_INT:
    case OP_MIN_UINT:
    case OP_MAX_UINT: return extreme_bits(op, A, B);
    case OP_CNDE:
    case OP_CNDGT:
    case OP_CNDGE:
    case OP_CNDE_INT:
    case OP_CNDGT_INT:
    case OP_CNDGE_INT: return either(B, C);
    case OP_SETE_INT:
    case OP_SETNE_INT:
    case OP_SETGT_INT:
    case OP_SETGE_INT:
    case OP_SETGT_UINT:
    case OP_SETGE_UINT:
    case OP_SETE_DX10:
    case OP_SETNE_DX10:
    case OP_SETGT_DX10:
    case OP_SETGE_DX10: return BOOLEAN;
    case OP_ADDC_UINT: return at_most(((uint64_t)~A.zeros + ~B.zeros) >> 32, 0);
    case OP_SUBB_UINT: return at_most(A.ones < ~B.zeros, 0);
    case OP_BCNT_INT: return at_most(32, 0);
    case OP_FFBH_UINT:
    case OP_FFBL_INT: return A.ones ? at_most(31, 0) : (Bits){0, 0, 27};
    case OP_FLT32_TO_FLT16: return at_most(UINT16_MAX, 0);
    default: return UNKNOWN_BITS;
    }
#undef A
#undef B
#undef C
}

Bits with_extension(Bits bits, uint32_t width, bool is_signed) {
    return is_signed ? make_bits(bits.zeros, bits.ones, larger(bits.sign_bits, 33 - width))
                     : make_bits(bits.zeros | ~low_bits(width), bits.ones & low_bits(width),
                                 bits.sign_bits);
}

static Bits loaded_bits(uint32_t bytes, bool is_signed) {
    if (bytes != 1 && bytes != 2)
        return UNKNOWN_BITS;
    return with_extension(UNKNOWN_BITS, bytes * 8, is_signed);
}

static Bits local_read_bits(uint32_t operation) {
    switch (operation) {
    case AMDIL_ALU_LDS_BYTE_READ_RET: return loaded_bits(1, true);
    case AMDIL_ALU_LDS_UBYTE_READ_RET: return loaded_bits(1, false);
    case AMDIL_ALU_LDS_SHORT_READ_RET: return loaded_bits(2, true);
    case AMDIL_ALU_LDS_USHORT_READ_RET: return loaded_bits(2, false);
    default: return UNKNOWN_BITS;
    }
}

/* A kernel starts with its local id in GPR 0 and its group id in GPR 1. IL's ABI does not limit the
 * groups of a dispatch. */
static Bits input_bits(const Graph *graph, uint32_t gpr, uint32_t channel) {
    const Kernel *kernel = graph->kernel;
    if (kernel->stage != STAGE_KERNEL || gpr > 1 || channel > 2)
        return UNKNOWN_BITS;
    uint32_t size = kernel->abi.required_group_size[channel];
    if (gpr == 1) {
        uint32_t items =
            possible_ones(graph, constant_operand(0, AMDIL_CB_GLOBAL_SIZE + 4 * channel));
        return graph->function->prints_il
                   ? UNKNOWN_BITS
                   : at_most(smaller(AMDIL_MAX_GROUP_COUNT - 1,
                                     items == ~0U ? items : items / larger(size, 1)),
                             0);
    }
    return at_most((size ? size : AMDIL_MAX_GROUP_SIZE) - 1, 0);
}

/* A value that comes round a loop has not been visited, so nothing is known of it yet. If it is the
 * phi plus a step, though, the bits below the step's lowest stay as they start. */
static Bits incoming_bits(const Graph *graph, const Node *phi, Operand source) {
    const Instr *step = &value_of(graph, source)->node->instr;
    if (step->op == OP_ADD_INT && same_operand(step->uses[0], phi->instr.defs[0]))
        return at_most(UINT32_MAX, alignment_bits(graph, step->uses[1]));
    return bits_of(graph, source);
}

static Bits phi_bits(const Graph *graph, const Node *phi) {
    Bits bits = incoming_bits(graph, phi, phi->sources[0]);
    for (uint32_t i = 1; i < phi->source_count; i++)
        bits = either(bits, incoming_bits(graph, phi, phi->sources[i]));
    return bits;
}

Bits node_bits(const Graph *graph, const Node *node) {
    const Instr *instr = &node->instr;
    switch (instr->op) {
    case OP_PHI: return phi_bits(graph, node);
    case OP_INPUT: return input_bits(graph, instr->input.gpr, instr->input.channel);
    case OP_LOAD: return loaded_bits(instr->memory.bytes, instr->memory.flags & MEMORY_SIGNED);
    case OP_VFETCH: return loaded_bits(instr->vfetch.bytes, instr->vfetch.flags & FETCH_SIGNED);
    case OP_LDS: return local_read_bits(instr->lds.operation);
    case OP_SETE_64:
    case OP_SETNE_64:
    case OP_SETGT_64:
    case OP_SETGE_64: return BOOLEAN;
    default: return UNKNOWN_BITS;
    }
}

static Bits argument_bits(const AmdilChip *chip, const AmdilArg *arg, uint32_t offset) {
    switch (arg->kind) {
    /* Buffers start on a dword, in the lower half of the pool's range. */
    case AMDIL_ARG_GLOBAL:
    case AMDIL_ARG_CONSTANT: return at_most(INT32_MAX, 2);
    case AMDIL_ARG_LOCAL: return at_most(chip->lds_bytes, 0);
    /* The sizes of an image that is not a buffer. */
    case AMDIL_ARG_IMAGE:
        return offset / 4 <= IMAGE_PARAM_DEPTH && arg->image_type != AMDIL_IMAGE_1D_BUFFER
                   ? at_most(UINT16_MAX, 0)
                   : UNKNOWN_BITS;
    default: return UNKNOWN_BITS;
    }
}

static Bits bits_by_abi(const KnownBits *known, Operand constant) {
    uint32_t offset = constant.value * 4;
    if (constant.kind != OPERAND_CONSTANT || !known->kernel || known->kernel->stage != STAGE_KERNEL)
        return UNKNOWN_BITS;
    const AmdilKernel *abi = &known->kernel->abi;
    if (offset < AMDIL_CB_ARGUMENTS)
        return offset < AMDIL_CB_LOCAL_SIZE ? UNKNOWN_BITS : at_most(abi->max_group_size, 0);

    uint32_t first = 0, end = abi->arg_count;
    while (first < end) {
        const AmdilArg *arg = &abi->args[(first + end) / 2];
        if (offset < arg->offset)
            end = (first + end) / 2;
        else if (offset - arg->offset >= arg->size)
            first = (first + end) / 2 + 1;
        else
            return argument_bits(known->chip, arg, offset - arg->offset);
    }
    return UNKNOWN_BITS;
}

Bits constant_bits(const KnownBits *known, Operand constant) {
    Bits bits = bits_by_abi(known, constant);
    bool is_assumed = known->assumed_zeros && constant.kind == OPERAND_CONSTANT &&
                      constant.value < ASSUMED_DWORDS;
    return is_assumed ? masked(bits, ~known->assumed_zeros[constant.value]) : bits;
}
