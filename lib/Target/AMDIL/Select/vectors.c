/* Takes vectors and aggregates apart and puts them together. With a constant index that only
 * renames words. A variable one costs a select or two for each element, which is less than it
 * would take to copy the vector to indexable registers and back. */
#include "Target/AMDIL/Select/selector.h"

#include <string.h>

static Operand *copy_of(Selector *s, Words words) {
    return memcpy(new_words(s->b, words.count), words.items, words.count * sizeof(Operand));
}

Words select_extract_element(Selector *s, LLVMValueRef ir) {
    LLVMValueRef vector = LLVMGetOperand(ir, 0);
    Words words = words_of(s, vector);
    uint32_t lanes = lane_count(LLVMTypeOf(vector)), size = words.count / lanes;
    Operand index = word_of(s, LLVMGetOperand(ir, 1), 0, false);
    if (is_imm(index))
        return (Words){
            index.value < lanes ? words.items + index.value * size : new_words(s->b, size), size};

    /* Each bit of the index halves the candidates. */
    Operand *candidates = copy_of(s, words);
    for (uint32_t step = 1; step < lanes; step *= 2) {
        Operand bit = BUILD(s->b, AND_INT, index, IMM(step));
        for (uint32_t lane = 0; lane + step < lanes; lane += 2 * step)
            for (uint32_t i = lane * size; i < (lane + 1) * size; i++)
                candidates[i] = word_choose(s->b, bit, candidates[i + step * size], candidates[i]);
    }
    return (Words){candidates, size};
}

Words select_insert_element(Selector *s, LLVMValueRef ir) {
    Words vector = words_of(s, LLVMGetOperand(ir, 0)), element = words_of(s, LLVMGetOperand(ir, 1));
    Operand index = word_of(s, LLVMGetOperand(ir, 2), 0, false), *words = copy_of(s, vector);
    uint32_t size = element.count;
    for (uint32_t lane = 0; lane < vector.count / size; lane++) {
        if (is_imm(index) && lane != index.value)
            continue;
        Operand differs = BUILD(s->b, XOR_INT, index, IMM(lane));
        for (uint32_t i = 0; i < size; i++)
            words[lane * size + i] =
                word_choose(s->b, differs, words[lane * size + i], element.items[i]);
    }
    return (Words){words, vector.count};
}

Words select_shuffle(Selector *s, LLVMValueRef ir) {
    if (!LLVMIsAInstruction(ir))
        FAIL(s->b, "a shufflevector constant is not supported");
    Words sources[2] = {words_of(s, LLVMGetOperand(ir, 0)), words_of(s, LLVMGetOperand(ir, 1))};
    uint32_t count = word_count(s, LLVMTypeOf(ir)), size = count / lane_count(LLVMTypeOf(ir));
    uint32_t lanes = sources[0].count / size;
    Operand *words = new_words(s->b, count);
    for (uint32_t i = 0; i < count; i++) {
        int lane = LLVMGetMaskValue(ir, i / size);
        if (lane >= 0)
            words[i] = sources[lane / lanes].items[lane % lanes * size + i % size];
    }
    return (Words){words, count};
}

static uint32_t first_word_of_member(Selector *s, LLVMValueRef ir) {
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(ir, 0));
    uint32_t first = 0;
    for (uint32_t level = 0; level < LLVMGetNumIndices(ir); level++) {
        uint32_t index = LLVMGetIndices(ir)[level];
        if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
            first += index * word_count(s, LLVMGetElementType(type));
        else
            for (uint32_t i = 0; i < index; i++)
                first += word_count(s, member_type(type, i));
        type = member_type(type, index);
    }
    return first;
}

Words select_extract_value(Selector *s, LLVMValueRef ir) {
    Words aggregate = words_of(s, LLVMGetOperand(ir, 0));
    return (Words){aggregate.items + first_word_of_member(s, ir), word_count(s, LLVMTypeOf(ir))};
}

Words select_insert_value(Selector *s, LLVMValueRef ir) {
    Words aggregate = words_of(s, LLVMGetOperand(ir, 0)),
          member = words_of(s, LLVMGetOperand(ir, 1));
    Operand *words = copy_of(s, aggregate);
    memcpy(words + first_word_of_member(s, ir), member.items, member.count * sizeof *words);
    return (Words){words, aggregate.count};
}
