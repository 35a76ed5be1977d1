/* The start, the calls and the return of a function in AMD IL. Each gives its operands' words, and
 * then takes those of its result. */
#include "Target/AMDIL/ABI/il_functions.h"
#include "Target/AMDIL/Select/calls.h"

Words select_il_function(Selector *s, LLVMValueRef call, uint32_t op) {
    uint32_t functions = il_function_count(s->function->ir), given = 0;
    if (!s->function->prints_il || !functions)
        FAIL(s->b, "the function '%s' is not defined", name_of(callee_of(call)));
    uint32_t number = constant_call_operand(s, call, 0, functions - 1);
    for (uint32_t i = 1; i < LLVMGetNumArgOperands(call); i++) {
        Words words = words_of(s, LLVMGetOperand(call, i));
        for (uint32_t word = 0; word < words.count; word++)
            add_instr(s->b, &(Instr){.op = OP_IL_GIVE,
                                     .uses = {or_zero(words.items[word])},
                                     .il_word.index = given++});
    }
    if (op != OP_IL_GIVE)
        add_instr(s->b, &(Instr){.op = op, .il_function.number = number});
    uint32_t count = word_count(s, LLVMTypeOf(call));
    Operand *taken = new_words(s->b, count);
    for (uint32_t i = 0; i < count; i++)
        taken[i] = *add_with_results(s->b, (Instr){.op = OP_IL_TAKE, .il_word.index = i}, 1);
    return (Words){taken, count};
}
