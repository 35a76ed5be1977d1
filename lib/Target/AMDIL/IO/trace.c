/* Implements trace.h. A trace only ever grows less precise, so loops settle in a few visits. */
#include "Target/AMDIL/IO/trace.h"
#include "Target/AMDIL/ABI/restrict.h"
#include "Target/AMDIL/IR/queries.h"

typedef struct Reader {
    TraceNode *node;
    struct Reader *next;
} Reader;

struct TraceNode {
    uint32_t value;
    Trace trace;
    Reader *readers;
};

static const Trace untraceable = {.spaces = ANY_SPACE};

PassedSources passed_sources(const Instr *instr) {
    switch (instr->op) {
    case OP_MOV: return (PassedSources){0, !has_modifiers(instr->uses[0])};
    case OP_POINTER_ADD: return (PassedSources){0, 1};
    case OP_CNDE_INT: return (PassedSources){1, 3};
    default: return (PassedSources){0, 0};
    }
}

static Trace argument_trace(Function *function, uint32_t index) {
    static const uint32_t spaces[] = {[AMDIL_ARG_GLOBAL] = 1 << SPACE_GLOBAL,
                                      [AMDIL_ARG_CONSTANT] = 1 << SPACE_CONSTANT,
                                      [AMDIL_ARG_LOCAL] = 1 << SPACE_LOCAL,
                                      [AMDIL_ARG_IMAGE] = ANY_SPACE,
                                      [AMDIL_ARG_SAMPLER] = ANY_SPACE};
    const AmdilKernel *abi = &describe_kernel(function)->abi;
    if (index >= abi->arg_count)
        fail(function, NULL, "there is no argument %u", index);
    if (abi->args[index].kind == AMDIL_ARG_VALUE)
        return untraceable;
    AmdilArgKind kind = abi->args[index].kind;
    bool is_apart =
        (kind < AMDIL_ARG_LOCAL && function->info->when & AMDIL_WHEN_BUFFERS_ARE_DISTINCT) ||
        (kind <= AMDIL_ARG_LOCAL && is_restrict(LLVMGetParam(function->ir, index)));
    return (Trace){make_origin(is_apart ? ORIGIN_RESTRICT_ARGUMENT : ORIGIN_ARGUMENT, index),
                   .spaces = spaces[kind]};
}

/* Of an instruction that passes no source on. */
static Trace root_trace(Function *function, const Instr *instr) {
    const AmdilKernel *abi = &describe_kernel(function)->abi;
    switch (instr->op) {
    case OP_IMPLICIT_DEF: return (Trace){0};
    case OP_ARGUMENT: return argument_trace(function, instr->argument.index);
    case OP_OBJECT:
        return (Trace){make_origin(ORIGIN_OBJECT, instr->object.address),
                       .spaces = 1U << instr->object.space};
    case OP_SAMPLER:
        return (Trace){make_origin(ORIGIN_SAMPLER, instr->sampler.flags), .spaces = ANY_SPACE};
    case OP_CBLOAD: /* The printf buffer is like one more argument, which aliases no other. */
        if (function->info->needs & AMDIL_NEEDS_PRINTF && instr->cbload.bank == 0 &&
            instr->cbload.offset == abi->grid_offset + AMDIL_GRID_PRINTF_BUFFER)
            return (Trace){make_origin(ORIGIN_RESTRICT_ARGUMENT, abi->arg_count),
                           .spaces = 1 << SPACE_GLOBAL};
        return untraceable;
    default: return untraceable;
    }
}

static bool merge(Trace *into, Trace other) {
    Trace old = *into;
    if (other.spaces && !same_trace(old, other))
        into->origin = old.spaces ? ORIGIN_UNKNOWN : other.origin;
    into->spaces |= other.spaces;
    into->may_be_null |= other.may_be_null;
    return !same_trace(*into, old) || into->may_be_null != old.may_be_null;
}

static TraceNode *node_of(Tracer *tracer, uint32_t value) {
    if (!tracer->nodes[value]) {
        tracer->nodes[value] = ARENA_NEW(&tracer->function->arena, TraceNode, 1);
        tracer->nodes[value]->value = value;
        VECTOR_PUSH(&tracer->function->arena, tracer->work, tracer->nodes[value]);
    }
    return tracer->nodes[value];
}

static void link_source(Tracer *tracer, TraceNode *node, Operand source) {
    if (!is_value(source)) {
        /* No access goes through null. Any other number may be an address, or a sampler's flags. */
        bool is_null = is_imm(source) && (source.value == 0 || source.value == UINT32_MAX);
        merge(&node->trace, is_null ? (Trace){.may_be_null = true} : untraceable);
        return;
    }
    TraceNode *from = node_of(tracer, source.value);
    from->readers =
        arena_copy(&tracer->function->arena, &(Reader){node, from->readers}, sizeof(Reader));
    merge(&node->trace, from->trace);
}

static void link_sources(Tracer *tracer, TraceNode *node) {
    MirInstr *definition = mir_definition(tracer->function->mir, node->value);
    Instr instr = {.op = OP_FOREIGN};
    if (definition)
        mir_read(definition, &instr);
    PassedSources passed = passed_sources(&instr);
    if (instr.op == OP_PHI) {
        for (uint32_t i = 0; i < mir_phi_count(definition); i++)
            link_source(tracer, node, value_operand(mir_phi_value(definition, i)));
    } else if (passed.first == passed.end) {
        node->trace = root_trace(tracer->function, &instr);
    }
    for (uint32_t i = passed.first; i < passed.end; i++)
        link_source(tracer, node, instr.uses[i]);
}

Trace trace_value(Tracer *tracer, Operand value) {
    if (!is_value(value))
        return untraceable;
    Arena *arena = &tracer->function->arena;
    if (!tracer->nodes)
        tracer->nodes = ARENA_NEW(arena, TraceNode *, mir_value_count(tracer->function->mir));
    const TraceNode *wanted = node_of(tracer, value.value);
    for (uint32_t i = 0; i < tracer->work.count; i++)
        link_sources(tracer, tracer->work.items[i]);
    while (tracer->work.count) {
        const TraceNode *node = tracer->work.items[--tracer->work.count];
        for (const Reader *reader = node->readers; reader; reader = reader->next)
            if (merge(&reader->node->trace, node->trace))
                VECTOR_PUSH(arena, tracer->work, reader->node);
    }
    return wanted->trace;
}

enum { MAX_SEARCHED_VALUES = 256 };

typedef struct {
    Operand items[MAX_SEARCHED_VALUES];
    uint32_t count;
} Search;

static bool add_to_search(Search *search, Operand value) {
    for (uint32_t i = 0; i < search->count; i++)
        if (same_operand(search->items[i], value))
            return true;
    if (search->count == MAX_SEARCHED_VALUES)
        return false;
    search->items[search->count++] = value;
    return true;
}

bool find_definitions(Function *function, Operand value, Definitions *definitions) {
    Search search;
    search.count = 0;
    bool is_complete = add_to_search(&search, value);
    for (uint32_t next = 0; is_complete && next < search.count; next++) {
        Operand item = search.items[next];
        MirInstr *definition = is_value(item) ? mir_definition(function->mir, item.value) : NULL;
        Instr instr = {.op = OP_MOV, .uses = {item}};
        if (definition)
            mir_read(definition, &instr);
        PassedSources passed = definition ? passed_sources(&instr) : (PassedSources){0, 0};
        for (uint32_t i = 0; instr.op == OP_PHI && i < mir_phi_count(definition); i++)
            is_complete =
                is_complete && add_to_search(&search, value_operand(mir_phi_value(definition, i)));
        for (uint32_t i = passed.first; i < passed.end; i++)
            is_complete = is_complete && add_to_search(&search, instr.uses[i]);
        if (passed.first == passed.end && instr.op != OP_PHI && instr.op != OP_IMPLICIT_DEF)
            VECTOR_PUSH(&function->arena, *definitions, instr);
    }
    return is_complete;
}
