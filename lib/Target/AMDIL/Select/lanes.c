/* Applies an operation to each lane of its operands. */
#include "Target/AMDIL/Select/lanes.h"

static Number compute(Selector *s, Lane *lane) {
    return lane->op < LANE_FNEG ? integer_lane(s, lane) : real_lane(s, lane);
}

static Number spread_if_boolean(Selector *s, Number x) {
    return x.bits == 1 ? int_filled(s->b, 1, extend_word(s->b, x.limbs[0], 1, true)) : x;
}

Number combine_scalars(Selector *s, LaneOp op, Number x, Number y) {
    return spread_if_boolean(s,
                             compute(s, &(Lane){.op = op, .x = x, .y = y, .result_bits = x.bits}));
}

static void put_lane(Selector *s, Operand *words, uint32_t index, Number result) {
    result = spread_if_boolean(s, result);
    for (uint32_t i = 0; i < limbs_for(result.bits); i++)
        words[index * limbs_for(result.bits) + i] = result.limbs[i];
}

Words select_lanes(Selector *s, LLVMValueRef ir, LaneOp op) {
    return select_lanes_as(s, ir, op, LLVMTypeOf(ir));
}

Words select_lanes_as(Selector *s, LLVMValueRef ir, LaneOp op, LLVMTypeRef type) {
    uint32_t count = word_count(s, type);
    bool gives_pair = LLVMGetTypeKind(type) == LLVMStructTypeKind;
    type = gives_pair ? member_type(type, 0) : type;
    uint32_t lanes = lane_count(type), bits = scalar_bits(s, scalar_type(type));

    Number operands[3] = {0};
    uint32_t strides[3] = {0};
    uint32_t operand_count = LLVMGetNumOperands(ir) - (LLVMIsACallInst(ir) != NULL);
    for (uint32_t i = 0; i < operand_count; i++) {
        LLVMValueRef operand = LLVMGetOperand(ir, i);
        operands[i] = lane_of(s, operand, 0);
        strides[i] =
            lanes > 1 && kind_of(operand) == LLVMVectorTypeKind ? limbs_for(operands[i].bits) : 0;
    }

    Operand *words = new_words(s->b, count);
    for (uint32_t index = 0; index < lanes; index++) {
        Lane lane = {op, LLVMIsAInstruction(ir), operands[0], operands[1], operands[2], bits, {0}};
        put_lane(s, words, index, compute(s, &lane));
        if (gives_pair)
            put_lane(s, words + lanes * limbs_for(bits), index, lane.second);
        for (uint32_t i = 0; i < operand_count; i++)
            operands[i].limbs += strides[i];
    }
    return (Words){words, count};
}
