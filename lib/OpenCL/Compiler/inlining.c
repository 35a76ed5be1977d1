/* The hardware has no calls, so every call is inlined. This works out what that would cost before
 * any of it is paid, since a few lines of source can double the size many times over. */
#include "OpenCL/Compiler/compilation.h"
#include "OpenCL/Compiler/ir.h"

#include <stdlib.h>

typedef struct {
    LLVMValueRef function;
    enum { UNSEEN, OPEN, MEASURED } state;
    uint64_t size; /* With its calls inlined. */
} Node;

typedef struct {
    Compilation *compilation;
    VECTOR(Node) nodes; /* In order of address, for searching only. */
} CallGraph;

static int compare_nodes(const void *left, const void *right) {
    uintptr_t a = (uintptr_t)((const Node *)left)->function;
    uintptr_t b = (uintptr_t)((const Node *)right)->function;
    return (a > b) - (a < b);
}

static uint64_t inlined_size(CallGraph *graph, LLVMValueRef function) {
    Node *node = bsearch(&(Node){.function = function}, graph->nodes.items, graph->nodes.count,
                         sizeof(Node), compare_nodes);
    if (!node || node->state == MEASURED)
        return node ? node->size : 0;
    if (node->state == OPEN)
        refuse(graph->compilation, AMDIL_ERROR_INPUT,
               "in function %s: recursion is not supported, as the hardware has no call stack",
               name_of(function));
    node->state = OPEN;
    FOR_EACH_INSTRUCTION(instruction, function) {
        node->size++;
        if (LLVMIsACallInst(instruction))
            node->size += inlined_size(graph, LLVMGetCalledValue(instruction));
        if (node->size > MAX_INLINED_INSTRUCTIONS)
            refuse(graph->compilation, AMDIL_ERROR_INPUT,
                   "in function %s: inlining its calls would exceed the limit of %d instructions",
                   name_of(function), MAX_INLINED_INSTRUCTIONS);
    }
    node->state = MEASURED;
    return node->size;
}

void check_inlining(Compilation *compilation, LLVMModuleRef module) {
    CallGraph graph = {.compilation = compilation};
    FOR_EACH_FUNCTION(function, module) {
        if (!LLVMIsDeclaration(function))
            VECTOR_PUSH(&compilation->arena, graph.nodes, (Node){.function = function});
    }
    if (graph.nodes.count == 0)
        return;
    qsort(graph.nodes.items, graph.nodes.count, sizeof(Node), compare_nodes);
    FOR_EACH_FUNCTION(function, module)
        inlined_size(&graph, function);
}
