/* Values are doubles, which do not overflow, and whose NaN stands for all that is not understood.
 */
#include "Compiler/designators.h"
#include "Support/arena.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int precedence(char symbol) {
    switch (symbol) {
    case '*':
    case '/': return 3;
    case '+':
    case '-': return 2;
    default: return symbol == '<' || symbol == '>';
    }
}

static double apply(char symbol, double left, double right) {
    switch (symbol) {
    case '*': return left * right;
    case '/': return trunc(left / right);
    case '+': return left + right;
    case '-': return left - right;
    case '<': return left * exp2(right);
    default: return floor(left / exp2(right));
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
    if (punctuator && (strcmp(punctuator, "<<") == 0 || strcmp(punctuator, ">>") == 0 ||
                       (!punctuator[1] && strchr("]()*/+-", *punctuator))))
        return (Term){.symbol = *punctuator};
    return (Term){.value = number ? (double)strtoull(number, NULL, 0) : NAN};
}

static double read_index(DesignatorReader *reader, const char *punctuator, const char *number) {
    Term term = term_of(punctuator, number);
    reader->terms[reader->count++] = term;
    if (punctuator && strcmp(punctuator, "...") == 0)
        reader->count = 0;
    if (term.symbol != ']') {
        if (reader->count == COUNT_OF(reader->terms))
            reader->place = ELSEWHERE;
        return 1;
    }
    reader->place = BEFORE_DESIGNATOR;
    const Term *at = reader->terms;
    double index = evaluate(&at, 1);
    return at->symbol == ']' && index > 0 && isfinite(index) ? index + 1 : 1;
}

double read_designator(DesignatorReader *reader, const char *punctuator, const char *number) {
    char symbol = punctuator ? *punctuator : 0;
    if (reader->place == IN_INDEX && symbol != '[')
        return read_index(reader, punctuator, number);
    reader->count = 0;
    if (symbol == '{' || symbol == ',' || reader->place == BEFORE_FIELD)
        reader->place = BEFORE_DESIGNATOR;
    else if (reader->place == BEFORE_DESIGNATOR)
        reader->place = symbol == '[' ? IN_INDEX : symbol == '.' ? BEFORE_FIELD : ELSEWHERE;
    else
        reader->place = ELSEWHERE;
    return 1;
}
