/* A copy is right if no other pointer reaches the same words meanwhile. So this lists, from the
 * kernels down, the *contexts* of each function: where its parameters point, for one chain of
 * calls. A variable whose address does not escape can only be reached through those parameters.
 *
 * A copy pays if it may free some variable from memory. */
#include "Target/AMDIL/Prepare/Calls/copied_parameters.h"
#include "Target/AMDIL/IR/limits.h"
#include "Target/AMDIL/IR/queries.h"

enum { MAX_CONTEXTS = 256 }; /* Chains of calls can be exponentially many. */

#define ANY_OFFSET UINT32_MAX

typedef struct {
    LLVMValueRef variable; /* An alloca; null for other values, and where it is not known. */
    uint32_t offset;
} Place;

typedef struct {
    VECTOR(const Place *) all; /* Each is by parameter. */
    bool are_unknown;
} Contexts;

typedef struct {
    Function *function;
    Footprints footprints;
    PointerMap contexts; /* By function. */
} Chooser;

/*===--- Contexts ---===*/

static uint32_t add_offsets(uint32_t a, uint32_t b) {
    return a == ANY_OFFSET || b == ANY_OFFSET ? ANY_OFFSET : a + b;
}

/* Returns false after too many steps. In code that is never reached, they may go round in a circle.
 */
static bool find_place(Function *function, LLVMValueRef pointer, const Place *context,
                       Place *place) {
    uint32_t sum = 0, offset, steps = 0;
    for (bool is_constant; moves_pointer(function, pointer, &offset, &is_constant);
         pointer = LLVMGetOperand(pointer, 0)) {
        sum = add_offsets(sum, is_constant ? offset : ANY_OFFSET);
        if (++steps > MAX_NESTING)
            return false;
    }
    Place base = {is_static_alloca(pointer) ? pointer : NULL, 0};
    if (context && LLVMIsAArgument(pointer))
        base = context[ir_parameter(pointer).index];
    *place = (Place){base.variable, base.variable ? add_offsets(base.offset, sum) : 0};
    return true;
}

static bool is_same_context(const Place *a, const Place *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (a[i].variable != b[i].variable || a[i].offset != b[i].offset)
            return false;
    return true;
}

static void add_context(Chooser *c, LLVMValueRef call, const Place *of_caller) {
    LLVMValueRef callee = defined_callee(call);
    Contexts *contexts = map_find(&c->contexts, callee);
    if (contexts->are_unknown)
        return;
    uint32_t count = LLVMCountParams(callee);
    Place *places = ARENA_NEW(&c->function->arena, Place, count);
    for (uint32_t i = 0; i < count; i++)
        if (!ir_parameter(LLVMGetParam(callee, i)).pointee &&
            !find_place(c->function, LLVMGetOperand(call, i), of_caller, &places[i]))
            contexts->are_unknown = true;
    FOR_EACH_ITEM(known, contexts->all)
        if (is_same_context(*known, places, count))
            return;
    VECTOR_PUSH(&c->function->arena, contexts->all, places);
    contexts->are_unknown |= contexts->all.count > MAX_CONTEXTS;
}

/* What comes through a parameter of unknown context cannot be one of the caller's own variables. */
static void add_contexts_of_callees(Chooser *c, LLVMValueRef caller, const Contexts *own) {
    FOR_EACH_INSTRUCTION(call, caller) {
        if (!defined_callee(call))
            continue;
        if (own->are_unknown || !own->all.count)
            add_context(c, call, NULL);
        else
            FOR_EACH_ITEM(context, own->all)
                add_context(c, call, *context);
    }
}

/*===--- The choice ---===*/

static bool is_word_offset(uint32_t offset) {
    return offset % 4 == 0 && offset < MAX_PRIVATE_BYTES;
}

static bool lies_within(Chooser *c, Place place, const Footprint *f) {
    return is_word_offset(place.offset) &&
           place.offset + 4 * f->end <=
               size_in_memory(c->function, NULL, LLVMGetAllocatedType(place.variable)) &&
           !LLVMIsNull(LLVMGetOperand(place.variable, 0));
}

/* Of two pointers into one variable. */
static bool interfere(Place place, const Footprint *f, Place other, const Footprint *of_other) {
    if (of_other->strays || !is_word_offset(other.offset))
        return true;
    for (uint32_t word = 0; word < f->end; word++) {
        uint32_t theirs = word + place.offset / 4 - other.offset / 4;
        if (theirs < of_other->end && f->words[word] && of_other->words[theirs] &&
            larger(f->words[word], of_other->words[theirs]) == WORD_WRITTEN)
            return true;
    }
    return false;
}

static bool can_copy_in(Chooser *c, LLVMValueRef function, uint32_t index, const Place *context) {
    Place place = context[index];
    const Footprint *f = footprint_of(&c->footprints, LLVMGetParam(function, index));
    if (footprint_of(&c->footprints, place.variable)->escapes || !lies_within(c, place, f))
        return false;
    for (uint32_t i = 0; i < LLVMCountParams(function); i++)
        if (i != index && context[i].variable == place.variable &&
            interfere(place, f, context[i],
                      footprint_of(&c->footprints, LLVMGetParam(function, i))))
            return false;
    return true;
}

/* A variable that does not stray is passed to no parameter that does. */
static bool should_copy(Chooser *c, LLVMValueRef function, uint32_t index, const Contexts *own) {
    bool pays = false;
    FOR_EACH_ITEM(context, own->all) {
        LLVMValueRef variable = (*context)[index].variable;
        if (!variable || !can_copy_in(c, function, index, *context))
            return false;
        pays |= !footprint_of(&c->footprints, variable)->strays;
    }
    return pays;
}

PointerMap choose_copied_parameters(Function *function, Routines routines) {
    Chooser c = {function, .footprints.function = function};
    PointerMap chosen = {0};
    FOR_EACH_ITEM(routine, routines)
        map_set(&function->arena, &c.contexts, (*routine)->ir,
                ARENA_NEW(&function->arena, Contexts, 1));
    FOR_EACH_ITEM(routine, routines) {
        LLVMValueRef ir = function->ir = (*routine)->ir;
        const Contexts *own = map_find(&c.contexts, ir);
        add_contexts_of_callees(&c, ir, own);
        for (uint32_t i = 0; i < LLVMCountParams(ir) && !own->are_unknown; i++)
            if (should_copy(&c, ir, i, own))
                map_set(&function->arena, &chosen, LLVMGetParam(ir, i),
                        (void *)footprint_of(&c.footprints, LLVMGetParam(ir, i)));
    }
    return chosen;
}
