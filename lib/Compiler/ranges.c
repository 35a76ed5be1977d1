/* Values are doubles, which do not overflow, and whose NaN stands for all that is not understood.
 */
#include "Compiler/ranges.h"
#include "Support/arena.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int precedence(char symbol) {
    return symbol == '*' ? 3 : symbol == '+' || symbol == '-' ? 2 : symbol == '<';
}

static double apply(char symbol, double left, double right) {
    switch (symbol) {
    case '*': return left * right;
    case '+': return left + right;
    case '-': return left - right;
    default: return left * exp2(right);
    }
}

/* It stops at the `]` that ends the terms, if not before. */
static double evaluate(const Term **at, int least_precedence) {
    double value = NAN;
    if ((*at)->symbol == 0) {
        value = (*at)++->value;
    } else if ((*at)->symbol == '(') {
        ++*at;
        value = evaluate(at, 1);
        if ((*at)->symbol != ')')
            return NAN;
        ++*at;
    }
    for (char symbol; precedence(symbol = (*at)->symbol) >= least_precedence;) {
        ++*at;
        value = apply(symbol, value, evaluate(at, precedence(symbol) + 1));
    }
    return value;
}

static Term term_of(const char *punctuator, const char *number) {
    if (punctuator && (strcmp(punctuator, "<<") == 0 || strcmp(punctuator, "...") == 0 ||
                       (!punctuator[1] && strchr("[]()*+-", *punctuator))))
        return (Term){.symbol = *punctuator};
    return (Term){.value = number ? (double)strtoull(number, NULL, 0) : NAN};
}

double read_range(RangeReader *reader, const char *punctuator, const char *number) {
    char symbol = punctuator ? *punctuator : 0;
    if (symbol == '[' || reader->count == COUNT_OF(reader->terms))
        reader->count = 0;
    if (symbol != '[' && reader->count == 0)
        return 1;
    reader->terms[reader->count++] = term_of(punctuator, number);
    if (symbol != ']')
        return 1;
    reader->count = 0;
    const Term *at = reader->terms + 1;
    double first = evaluate(&at, 1);
    if (at++->symbol != '.')
        return 1;
    double last = evaluate(&at, 1);
    return at->symbol == ']' && last >= first ? last - first + 1 : 1;
}
