/* amdil-resources: traces each pointer, image and sampler to the argument or object that it comes
 * from.
 *
 * Needs selection's SSA. Sets every `origin`; gives each access the space that it really touches,
 * where that is known, and never SPACE_GENERIC; marks the objects that something other than a
 * traced access can reach as OBJECT_EXPOSED; and leaves no POINTER_ADD. */
#include "Target/AMDIL/IO/trace.h"
#include "Target/AMDIL/passes.h"

static bool is_single(uint32_t spaces) {
    return spaces && !(spaces & (spaces - 1));
}

static AddressSpace real_space(Function *function, MirInstr *access, AddressSpace named,
                               Trace pointer) {
    AddressSpace space =
        is_single(pointer.spaces) ? (AddressSpace)__builtin_ctz(pointer.spaces) : named;
    /* A shader's constant buffers have no objects, so such an address is a plain number. */
    if (named >= SPACE_CONSTANT_BUFFER)
        return named;
    if (space == SPACE_GENERIC && function->info->has_generic_pointers)
        fail(function, access, "cannot tell which memory a pointer in address space 0 points into");
    space = space == SPACE_GENERIC ? SPACE_PRIVATE : space;

    bool is_writable = space == SPACE_GLOBAL || space == SPACE_LOCAL || space == SPACE_PRIVATE;
    if (mir_opcode(access) != OP_LOAD && !is_writable)
        fail(function, access, "constant memory cannot be written");
    if (mir_opcode(access) == OP_ATOMIC && space == SPACE_PRIVATE)
        fail(function, access, "an atomic operation on private memory must name address space 5");
    if (mir_opcode(access) != OP_LOAD && space == SPACE_GLOBAL && !function->chip->has_scatter)
        fail(function, access, "%s does not support writes to global memory, which came with RV670",
             function->chip->name);
    return space;
}

static void trace_operands(Tracer *tracer, MirInstr *handle) {
    Instr instr;
    mir_read(handle, &instr);
    /* Each of these has its address, image or sampler first. */
    Trace first = trace_value(tracer, instr.uses[0]);
    switch (instr.op) {
    case OP_LOAD:
    case OP_STORE:
        instr.memory.space = real_space(tracer->function, handle, instr.memory.space, first);
        instr.memory.origin = first.origin;
        break;
    case OP_ATOMIC:
        instr.atomic.space = real_space(tracer->function, handle, instr.atomic.space, first);
        instr.atomic.origin = first.origin;
        break;
    case OP_IMAGE_LOAD:
        instr.image.sampler_origin = trace_value(tracer, instr.uses[IMAGE_LOAD_SAMPLER]).origin;
        __attribute__((fallthrough));
    case OP_IMAGE_STORE: instr.image.origin = first.origin; break;
    case OP_IMAGE_PARAM: instr.parameter.origin = first.origin; break;
    default: instr.traced.origin = first.origin;
    }
    mir_write(handle, &instr);
}

/*===--- Exposure ---===*/

typedef struct {
    Tracer *tracer;
    bool *seen; /* By value. */
    VECTOR(uint32_t) work;
    InstrList users;
    bool wraps_below; /* The object is a table that needs its tag for a pointer to step below it. */
} Walk;

static bool reads_only_as(const Instr *instr, uint32_t value, PassedSources allowed) {
    for (uint32_t i = 0; i < opcode_info[instr->op].use_count; i++)
        if ((i < allowed.first || i >= allowed.end) && is_value(instr->uses[i]) &&
            instr->uses[i].value == value)
            return false;
    return true;
}

/* Null does not count, as a hidden table may lie at zero. */
static bool stays_within_object(Tracer *tracer, const Instr *comparison) {
    Trace a = trace_value(tracer, comparison->uses[0]),
          b = trace_value(tracer, comparison->uses[1]);
    return same_trace(a, b) && !a.may_be_null && !b.may_be_null;
}

/* Whether this use of a pointer into the object gives away nothing about its address. */
static bool keeps_hidden(Walk *walk, MirInstr *user, uint32_t value, Trace object) {
    Instr instr;
    mir_read(user, &instr);
    switch (instr.op) {
    case OP_LOAD:
    case OP_STORE:
    case OP_ATOMIC: return reads_only_as(&instr, value, (PassedSources){0, 1});
    case OP_SETGT_UINT:
    case OP_SETGE_UINT: return !walk->wraps_below && stays_within_object(walk->tracer, &instr);
    case OP_SUB_INT:
    case OP_SETE_INT:
    case OP_SETNE_INT:
    case OP_SETGT_INT:
    case OP_SETGE_INT: return stays_within_object(walk->tracer, &instr);
    case OP_PHI: break;
    default:
        if (!reads_only_as(&instr, value, passed_sources(&instr)))
            return false;
    }
    uint32_t result = instr.defs[0].value;
    if (!same_trace(trace_value(walk->tracer, instr.defs[0]), object))
        return false;
    if (!walk->seen[result])
        VECTOR_PUSH(&walk->tracer->function->arena, walk->work, result);
    return walk->seen[result] = true;
}

static bool is_exposed(Walk *walk, Operand address) {
    Function *function = walk->tracer->function;
    Trace object = trace_value(walk->tracer, address);
    walk->work.count = 0;
    VECTOR_PUSH(&function->arena, walk->work, address.value);
    while (walk->work.count) {
        uint32_t value = walk->work.items[--walk->work.count];
        uint32_t count = mir_use_count(function->mir, value, UINT32_MAX);
        VECTOR_RESERVE(&function->arena, walk->users, count);
        walk->users.count = mir_users(function->mir, value, walk->users.items, count);
        FOR_EACH_ITEM(user, walk->users)
            if (!keeps_hidden(walk, *user, value, object))
                return true;
    }
    return false;
}

static void mark_exposed(Tracer *tracer, InstrList objects) {
    Function *function = tracer->function;
    Walk walk = {.tracer = tracer,
                 .seen = ARENA_NEW(&function->arena, bool, mir_value_count(function->mir))};
    FOR_EACH_ITEM(handle, objects) {
        Instr object;
        mir_read(*handle, &object);
        bool must_be_traced = object.object.flags & OBJECT_MUST_BE_TRACED;
        walk.wraps_below = object.object.space == SPACE_TEXT && !must_be_traced;
        if (!is_exposed(&walk, object.defs[0]))
            continue;
        if (must_be_traced)
            fail(function, *handle,
                 "a constant outside the constant address space has its address taken");
        object.object.flags |= OBJECT_EXPOSED;
        mir_write(*handle, &object);
    }
}

static void turn_into_sum(MirInstr *handle) {
    Instr add;
    mir_read(handle, &add);
    mir_write(handle, &(Instr){.op = OP_ADD_INT,
                               .defs = {add.defs[0]},
                               .uses = {add.uses[POINTER_ADD_BASE], add.uses[POINTER_ADD_OFFSET]},
                               .alu.flags = add.pointer.flags});
}

void run_resources(Function *function) {
    Tracer tracer = {.function = function};
    InstrList objects = {0}, additions = {0};
    FOR_EACH_BLOCK(block, function) {
        FOR_EACH_INSTR(handle, block) {
            switch (mir_opcode(handle)) {
            case OP_OBJECT: VECTOR_PUSH(&function->arena, objects, handle); break;
            case OP_POINTER_ADD: VECTOR_PUSH(&function->arena, additions, handle); break;
            case OP_LOAD:
            case OP_STORE:
            case OP_ATOMIC:
            case OP_IMAGE_LOAD:
            case OP_IMAGE_STORE:
            case OP_IMAGE_PARAM:
            case OP_SAMPLER_ID: trace_operands(&tracer, handle); break;
            default: break;
            }
        }
    }
    if (objects.count)
        mark_exposed(&tracer, objects);
    FOR_EACH_ITEM(handle, additions)
        turn_into_sum(*handle);
}
