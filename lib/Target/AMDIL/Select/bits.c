/* Moves bits between a value's words and any other division of its image in memory. Loads, stores,
 * arguments and bitcasts of every type and alignment come down to this. */
#include "Target/AMDIL/Select/selector.h"

/* Puts `piece` above the low `shift` bits of `word`. */
static Operand append_bits(Builder *b, Operand word, Operand piece, uint32_t shift) {
    piece = BUILD(b, LSHL_INT, piece, IMM(shift));
    if (!is_given(word) || is_extended(b, word, shift, false) || is_imm_of(piece, 0))
        return BUILD(b, OR_INT, is_given(word) ? extend_word(b, word, shift, false) : word, piece);
    return BUILD(b, BFI_INT, IMM(low_bits(shift)), word, piece);
}

static Operand gather(Builder *b, const Field *from, const Field *end, Field to) {
    Operand word = NO_OPERAND;
    for (; from != end && from->position < to.position + to.bits; from++) {
        int64_t shift = from->position - to.position;
        if (!is_given(from->word))
            continue;
        if (shift <= 0) {
            word = BUILD(b, LSHR_INT, from->word, IMM(-shift));
            continue;
        }
        bool is_clean =
            is_extended(b, word, shift, false) && is_extended(b, from->word, from->bits, false);
        word = append_bits(b, word, from->word, shift);
        if (is_clean && shift + from->bits < 32 && !is_extended(b, word, shift + from->bits, false))
            note_extended(b, word, shift + from->bits, false);
    }
    return word;
}

void regroup(Builder *b, Fields from, Fields to) {
    uint32_t first = 0;
    FOR_EACH_ITEM(field, to) {
        while (first < from.count &&
               from.items[first].position + from.items[first].bits <= field->position)
            first++;
        field->word = first < from.count
                          ? gather(b, from.items + first, from.items + from.count, *field)
                          : NO_OPERAND;
    }
}

/* `pads` widens a scalar outside a vector to whole bytes. */
static void add_fields(Selector *s, Fields *fields, LLVMTypeRef type, int64_t position,
                       const Operand **words, bool pads) {
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind || kind == LLVMVectorTypeKind) {
        uint64_t count = kind == LLVMVectorTypeKind || word_count(s, type) ? member_count(type) : 0;
        for (uint64_t i = 0; i < count; i++)
            add_fields(s, fields, member_type(type, i),
                       position + (int64_t)member_bit_offset(s->layout, type, i), words,
                       pads && kind != LLVMVectorTypeKind);
        return;
    }
    uint32_t bits = scalar_bits(s, type);
    for (uint32_t bit = 0; bit < bits; bit += 32) {
        Field field = {*words ? *(*words)++ : NO_OPERAND, position + bit, smaller(32, bits - bit)};
        if (pads && field.bits % 8) {
            field.word = extend_word(s->b, field.word, field.bits, false);
            field.bits = round_up(field.bits, 8);
        }
        VECTOR_PUSH(&s->function->arena, *fields, field);
    }
}

Fields value_to_fields(Selector *s, LLVMTypeRef type, Words words) {
    Fields fields = {0};
    add_fields(s, &fields, type, 0, &words.items, true);
    return fields;
}

/* Spreads each i1 over its word, and returns the end of the type's words. */
static Operand *spread_booleans(Selector *s, LLVMTypeRef type, Operand *words) {
    uint32_t count = word_count(s, type);
    LLVMTypeRef scalar = scalar_type(type);
    if (LLVMGetTypeKind(scalar) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(scalar) == 1) {
        for (uint32_t i = 0; i < count; i++)
            words[i] = extend_word(s->b, words[i], 1, true);
    } else if (type == scalar && count) {
        Operand *member = words;
        for (uint64_t i = 0; i < member_count(type); i++)
            member = spread_booleans(s, member_type(type, i), member);
    }
    return words + count;
}

Words fields_to_value(Selector *s, Fields fields, LLVMTypeRef type) {
    uint32_t count = word_count(s, type);
    Fields own = {0};
    add_fields(s, &own, type, 0, &(const Operand *){NULL}, false);
    regroup(s->b, fields, own);
    Operand *words = new_words(s->b, count);
    for (uint32_t i = 0; i < count; i++)
        words[i] = own.items[i].word;
    spread_booleans(s, type, words);
    return (Words){words, count};
}
