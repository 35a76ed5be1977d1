/* A pointer is followed through offsets, selects, phis, arguments and results to the casts that
 * made it. One from a kernel's variable or from an integer may be any that the kernel has made. */
#include "Target/AMDIL/Prepare/generic_flow.h"
#include "Target/AMDIL/ABI/spaces.h"
#include "Target/AMDIL/IR/queries.h"

typedef struct Node {
    uint32_t spaces;
    VECTOR(struct Node *) readers;
} Node;

struct GenericFlow {
    Arena *arena;
    LLVMModuleRef module;
    PointerMap nodes;   /* By an instruction, a parameter, or a function for its result. */
    PointerMap sources; /* From an entry point to its generic_sources. */
    VECTOR(Node *) changed;
};

bool has_generic_pointers(Routines routines) {
    FOR_EACH_ITEM(routine, routines)
        if (needs_generic_pointers_traced((*routine)->ir))
            return true;
    return false;
}

static bool passes_pointers_on(LLVMValueRef value) {
    LLVMOpcode opcode = opcode_of(value);
    return opcode == LLVMGetElementPtr || opcode == LLVMBitCast || opcode == LLVMFreeze ||
           opcode == LLVMSelect || opcode == LLVMPHI;
}

bool hides_generic_source(LLVMModuleRef module, LLVMValueRef instruction) {
    return is_generic_pointer(module, instruction) && !passes_pointers_on(instruction) &&
           !LLVMIsAAddrSpaceCastInst(instruction) && !LLVMIsAAllocaInst(instruction) &&
           !defined_callee(instruction);
}

/* Other memory may hold pointers that were made elsewhere. */
static bool is_read_from_variable(LLVMModuleRef module, LLVMValueRef load) {
    LLVMValueRef address = LLVMGetOperand(load, 0);
    while (LLVMIsAGetElementPtrInst(address) || LLVMIsAAddrSpaceCastInst(address))
        address = LLVMGetOperand(address, 0);
    return LLVMIsAAllocaInst(address) ||
           (!is_generic_pointer(module, address) && named_space(address) == SPACE_PRIVATE);
}

static bool is_copied_argument(LLVMValueRef value) {
    return LLVMIsAArgument(value) && ir_parameter(value).is_byval;
}

/* What its node is filed under, if other pointers flow into it; otherwise null. */
static LLVMValueRef key_of(LLVMValueRef pointer) {
    if (LLVMIsConstant(pointer) || is_copied_argument(pointer))
        return NULL;
    return LLVMIsAArgument(pointer) || passes_pointers_on(pointer) ? pointer
                                                                   : defined_callee(pointer);
}

/* Of a pointer that has no node. */
static uint32_t spaces_at_source(const GenericFlow *flow, const Routine *user,
                                 LLVMValueRef pointer) {
    while (passes_pointers_on(pointer))
        pointer = LLVMGetOperand(pointer, 0);
    if (LLVMIsAConstantPointerNull(pointer) || LLVMIsUndef(pointer))
        return 0;
    if (opcode_of(pointer) == LLVMAddrSpaceCast)
        return LLVMIsAConstantPointerNull(LLVMGetOperand(pointer, 0))
                   ? 0
                   : 1U << space_before_cast(flow->module, pointer);
    if (LLVMIsAAllocaInst(pointer) || is_copied_argument(pointer))
        return 1U << SPACE_PRIVATE;
    if (LLVMIsAGlobalValue(pointer))
        return 1U << SPACE_CONSTANT;
    uint32_t sources = (uintptr_t)map_find(&flow->sources, user);
    bool is_foreign = LLVMIsALoadInst(pointer) && !is_read_from_variable(flow->module, pointer);
    return sources && !is_foreign ? sources : ANY_SPACE;
}

static uint32_t spaces_of_key(const GenericFlow *flow, LLVMValueRef key) {
    const Node *node = map_find(&flow->nodes, key);
    return node ? node->spaces : 0;
}

uint32_t spaces_of_generic(const GenericFlow *flow, const Routine *user, LLVMValueRef pointer) {
    LLVMValueRef key = key_of(pointer);
    return key ? spaces_of_key(flow, key) : spaces_at_source(flow, user, pointer);
}

bool mixes_memories(const GenericFlow *flow, const Routine *routine) {
    for (LLVMValueRef at = LLVMGetFirstParam(routine->ir); at; at = LLVMGetNextParam(at))
        if (LLVMGetFirstUse(at) && has_several_spaces(spaces_of_key(flow, at)))
            return true;
    return has_several_spaces(spaces_of_key(flow, routine->ir));
}

static Node *node_of(GenericFlow *flow, LLVMValueRef key) {
    Node *node = map_find(&flow->nodes, key);
    if (!node)
        map_set(flow->arena, &flow->nodes, key, node = ARENA_NEW(flow->arena, Node, 1));
    return node;
}

static void add_spaces(GenericFlow *flow, Node *node, uint32_t spaces) {
    if (spaces & ~node->spaces)
        VECTOR_PUSH(flow->arena, flow->changed, node);
    node->spaces |= spaces;
}

static void connect(GenericFlow *flow, const Routine *user, LLVMValueRef from, LLVMValueRef to) {
    if (!is_generic_pointer(flow->module, from))
        return;
    if (key_of(from)) {
        Node *source = node_of(flow, key_of(from));
        VECTOR_PUSH(flow->arena, source->readers, node_of(flow, to));
    } else {
        add_spaces(flow, node_of(flow, to), spaces_at_source(flow, user, from));
    }
}

static void connect_operands(GenericFlow *flow, const Routine *routine, LLVMValueRef ir) {
    LLVMValueRef callee = defined_callee(ir);
    if (callee) {
        for (uint32_t i = 0; i < smaller(LLVMCountParams(callee), LLVMGetNumArgOperands(ir)); i++)
            if (!is_copied_argument(LLVMGetParam(callee, i)))
                connect(flow, routine, LLVMGetOperand(ir, i), LLVMGetParam(callee, i));
    } else if (passes_pointers_on(ir) || LLVMIsAReturnInst(ir)) {
        for (int i = 0; i < LLVMGetNumOperands(ir); i++)
            connect(flow, routine, LLVMGetOperand(ir, i), LLVMIsAReturnInst(ir) ? routine->ir : ir);
    }
}

static void note_entry(GenericFlow *flow, const Routine *entry) {
    map_set(flow->arena, &flow->sources, entry, (void *)(uintptr_t)generic_sources(entry->ir));
    for (LLVMValueRef at = LLVMGetFirstParam(entry->ir); at; at = LLVMGetNextParam(at))
        if (is_generic_pointer(flow->module, at))
            add_spaces(flow, node_of(flow, at),
                       1U << (ir_parameter(at).pointee ? SPACE_CONSTANT : SPACE_GLOBAL));
}

GenericFlow *follow_generic_pointers(Function *function, Routines routines) {
    GenericFlow *flow = ARENA_NEW(&function->arena, GenericFlow, 1);
    *flow = (GenericFlow){.arena = &function->arena, .module = function->module->ir};
    FOR_EACH_ITEM(routine, routines) {
        if ((*routine)->is_entry)
            note_entry(flow, *routine);
        FOR_EACH_INSTRUCTION(instruction, (*routine)->ir)
            connect_operands(flow, *routine, instruction);
    }
    while (flow->changed.count) {
        const Node *node = flow->changed.items[--flow->changed.count];
        FOR_EACH_ITEM(reader, node->readers)
            add_spaces(flow, *reader, node->spaces);
    }
    return flow;
}
