#include "Target/AMDIL/SSA/simplify.h"

#include "Target/AMDIL/SSA/Rules/rules.h"

enum {
    MAX_REWRITES = 8, /* Of one expression. */
    FETCH_DEPTH = 12, /* What a fetch counts for in a value's depth. */
    /* An address that one instruction can make again is shared only within this many. */
    SHARING_DISTANCE = 192,
};

/* An entry in a table that keeps the latest node for each hash. */
typedef struct SharedNode {
    Node *node;
    uint32_t last_position;
} SharedNode;

/*===--- Copies and modifiers ---===*/

static Operand apply_modifiers(Operand inner, Operand outer) {
    if (outer.absolute) {
        inner.absolute = true;
        inner.negate = false;
    }
    inner.negate ^= outer.negate;
    if (!is_imm(inner))
        return inner;
    return imm_operand((inner.absolute ? inner.value & ~SIGN_BIT : inner.value) ^
                       (inner.negate ? SIGN_BIT : 0));
}

/* The operand, with modifiers, that the expression amounts to; or none. */
static Operand as_copy(Expr e) {
    if (e.op == OP_MOV)
        return e.a;
    if (e.op == OP_XOR_INT && is_imm_of(e.b, SIGN_BIT))
        return negated(e.a);
    if ((e.op == OP_AND_INT && is_imm_of(e.b, ~SIGN_BIT)) ||
        (e.op == OP_OR_INT && is_imm_of(e.b, SIGN_BIT)))
        return (Operand){e.a.value, e.a.kind, e.op == OP_OR_INT, true};
    return NO_OPERAND;
}

typedef enum { TAKES_NONE, TAKES_NEGATION, TAKES_BOTH } Modifiers;

static Operand resolve_with(const Graph *graph, Operand operand, Modifiers takes) {
    while (is_value(operand)) {
        Opcode op = value_of(graph, operand)->node->instr.op;
        if (op != OP_MOV && (takes == TAKES_NONE || !is_plain_alu(op)))
            return operand;
        Operand inner = as_copy(expr_of(graph, bare(operand)));
        if (!is_given(inner))
            return operand;
        inner = apply_modifiers(inner, operand);
        if (takes < (inner.absolute ? TAKES_BOTH : inner.negate ? TAKES_NEGATION : TAKES_NONE))
            return operand;
        operand = inner;
    }
    return is_imm(operand) ? apply_modifiers(operand, NO_OPERAND) : operand;
}

Operand resolve(const Graph *graph, Operand operand) {
    return resolve_with(graph, operand, TAKES_NONE);
}

static Modifiers modifiers_taken(const Instr *instr, uint32_t index) {
    const OpcodeInfo *info = &opcode_info[instr->op];
    if (instr->op == OP_BRANCH)
        return instr->branch.comparison >= COMPARE_NE ? TAKES_BOTH : TAKES_NONE;
    if (!(info->flags & OPCODE_ALU) || !(alu_traits(instr->op) & AMDIL_ALU_HAS_FLOAT_SOURCES))
        return TAKES_NONE;
    /* A double's sign is in its high word, which comes second unless one slot takes both. */
    if ((alu_traits(instr->op) & AMDIL_ALU_IS_64_BIT) && info->use_count > 1 &&
        index % 2 == is_plain_alu(instr->op))
        return TAKES_NONE;
    return info->use_count == 3 || instr->op == OP_FMA_64 ? TAKES_NEGATION : TAKES_BOTH;
}

static bool comes_before(Operand a, Operand b) {
    static const uint8_t order[] = {
        [OPERAND_CONSTANT] = 1, [OPERAND_REGISTER] = 2, [OPERAND_IMM] = 3, [OPERAND_BLOCK] = 0};
    return a.kind != b.kind ? order[a.kind] < order[b.kind] : a.value < b.value;
}

static inline void make_canonical(const Graph *graph, Expr *e) {
    uint32_t count = opcode_info[e->op].use_count, traits = alu_traits(e->op);
    Modifiers takes = !(traits & AMDIL_ALU_HAS_FLOAT_SOURCES) ? TAKES_NONE
                      : count == 3                            ? TAKES_NEGATION
                                                              : TAKES_BOTH;
    /* A move stays a copy, where an integer user could follow it. */
    if (e->op == OP_MOV && !has_modifiers(e->a) && !(e->flags & OUTPUT_MODIFIERS))
        takes = TAKES_NONE;
    for (uint32_t i = 0; i < count; i++)
        e->sources[i] = resolve_with(graph, e->sources[i], takes);
    if ((traits & AMDIL_ALU_IS_COMMUTATIVE) && comes_before(e->b, e->a))
        *e = commuted(*e);
}

/*===--- Rewriting ---===*/

static Expr rule_for_opcode(Graph *graph, Expr e) {
    switch (e.op) {
    case OP_ADD_INT:
    case OP_SUB_INT:
    case OP_MULLO_INT:
    case OP_MULLO_UINT:
    case OP_MULHI_INT:
    case OP_MULHI_UINT:
    case OP_MUL_UINT24:
    case OP_MULADD_UINT24:
    case OP_MIN_INT:
    case OP_MAX_INT:
    case OP_MIN_UINT:
    case OP_MAX_UINT: return arithmetic_rule(graph, e);
    case OP_AND_INT:
    case OP_OR_INT:
    case OP_XOR_INT:
    case OP_NOT_INT:
    case OP_BFI_INT: return bitwise_rule(graph, e);
    case OP_LSHL_INT:
    case OP_LSHR_INT:
    case OP_ASHR_INT:
    case OP_BFE_UINT:
    case OP_BFE_INT: return shift_rule(graph, e);
    case OP_SETE_INT:
    case OP_SETNE_INT:
    case OP_SETGT_INT:
    case OP_SETGE_INT:
    case OP_SETGT_UINT:
    case OP_SETGE_UINT: return comparison_rule(graph, e);
    case OP_CNDE_INT:
    case OP_CNDGT_INT:
    case OP_CNDGE_INT: return select_rule(graph, e);
    default: return float_rule(graph, e);
    }
}

static Expr rewrite_once(Graph *graph, Expr e, Bits *bits) {
    Expr result = apply_identities(graph->function, &graph->known, e, bits);
    if (is_expr(result) || (e.flags & OUTPUT_MODIFIERS))
        return result;
    result = choice_rule(graph, e);
    if (!is_expr(result))
        result = rule_for_opcode(graph, e);
    if (!is_expr(result) && graph->fuses)
        result = reassociation_rule(graph, e);
    return result;
}

static Expr reduce(Graph *graph, Expr e, Bits *bits) {
    for (uint32_t step = 0;; step++) {
        make_canonical(graph, &e);
        if (is_plain_copy(e)) {
            *bits = bits_of(graph, e.a);
            return copy_of(e.a);
        }
        Expr next = rewrite_once(graph, e, bits);
        if (!is_expr(next) || step == MAX_REWRITES)
            return e;
        e = next;
    }
}

/*===--- Sharing ---===*/

static bool same_expr(Expr x, Expr y) {
    return x.op == y.op && !((x.flags ^ y.flags) & OUTPUT_MODIFIERS) && same_operand(x.a, y.a) &&
           same_operand(x.b, y.b) && same_operand(x.c, y.c);
}

static SharedNode *shared_entry(const Graph *graph, Expr e) {
    uint64_t hash = e.op;
    for (uint32_t i = 0; i < 3; i++)
        hash =
            (hash + e.sources[i].value + ((uint64_t)e.sources[i].kind << 24)) * 0x9e3779b97f4a7c15;
    for (uint32_t probe = 0;; probe++) {
        SharedNode *entry = &graph->shared[((hash >> 40) + probe) & graph->shared_mask];
        if (!entry->node || probe == 3 || same_expr(instr_expr(&entry->node->instr), e))
            return entry;
    }
}

static bool precedes_cursor(const Graph *graph, const Node *node) {
    const Node *cursor = graph->cursor;
    if (node->rank != cursor->rank)
        return dominates(&graph->cfg, node->rank, cursor->rank);
    return node->position < cursor->position ||
           (node->position == cursor->position && cursor->mir && node != cursor);
}

/* Many of these tend to come from one base, which is less to keep than all of them. */
static bool is_cheap_to_repeat(Expr e) {
    return (e.op == OP_ADD_INT || e.op == OP_MULADD_UINT24) &&
           is_value(e.a) + is_value(e.b) + is_value(e.c) <= 1;
}

/* The value of an earlier node that computes the same, or none. */
static Operand find_shared(const Graph *graph, SharedNode *entry, Expr e) {
    Node *node = entry->node;
    uint32_t here = graph->cursor->position;
    if (!node || !same_expr(instr_expr(&node->instr), e) || !precedes_cursor(graph, node) ||
        (here > entry->last_position + SHARING_DISTANCE && is_cheap_to_repeat(e)))
        return NO_OPERAND;
    entry->last_position = larger(entry->last_position, here);
    if (node->instr.alu.flags & ~e.flags) {
        node->instr.alu.flags &= e.flags;
        node->changed = true;
    }
    return node->instr.defs[0];
}

/*===--- Nodes ---===*/

static void note_results(Graph *graph, const Node *node, Bits bits) {
    uint32_t depth = 0;
    if (node->instr.op != OP_PHI)
        for (uint32_t i = 0; i < node->source_count; i++)
            depth = larger(depth, depth_of(graph, node->sources[i]));
    bool is_uniform = computes_uniform(graph, node);
    if (node->instr.op != OP_INPUT && !(is_uniform && has_preamble(graph->function)))
        depth += opcode_info[node->instr.op].flags & OPCODE_READS ? FETCH_DEPTH : 1;
    FOR_EACH_DEF(def, &node->instr)
        if (is_value(*def)) {
            note_bits(&graph->function->arena, &graph->known, *def, bits);
            value_of(graph, *def)->depth = depth;
            value_of(graph, *def)->is_uniform = is_uniform;
        }
}

static Instr expr_instr(Expr e, Operand result) {
    return (Instr){e.op, {result}, {e.a, e.b, e.c}, .alu.flags = e.flags};
}

Operand emit(Graph *graph, Expr expr) {
    Bits bits;
    expr = reduce(graph, expr, &bits);
    if (is_plain_copy(expr))
        return expr.a;
    SharedNode *entry = shared_entry(graph, expr);
    Operand result = find_shared(graph, entry, expr);
    if (is_given(result))
        return result;
    Instr instr = expr_instr(expr, add_value(graph));
    *entry = (SharedNode){add_node(graph, &instr), graph->cursor->position};
    note_results(graph, entry->node, bits);
    return instr.defs[0];
}

Operand emit_beside(Graph *graph, Operand original, Expr expr) {
    Node *cursor = graph->cursor;
    if (is_value(original))
        graph->cursor = value_of(graph, original)->node;
    Operand result = emit(graph, expr);
    graph->cursor = cursor;
    return result;
}

void redefine(Graph *graph, Operand value, Operand source) {
    Instr copy = expr_instr(copy_of(source), value);
    add_node(graph, &copy);
    note_bits(&graph->function->arena, &graph->known, value, bits_of(graph, source));
}

/* Narrows an expression to the bits that its users demand. */
static Expr demanded_expr(const Graph *graph, const Node *node) {
    Expr e = instr_expr(&node->instr);
    if (!graph->fuses || (alu_traits(e.op) & AMDIL_ALU_HAS_FLOAT_SOURCES))
        return e;
    /* A source may now differ in bits that a promise was about. */
    e.flags &= ~ALU_NO_SIGNED_WRAP;
    for (uint32_t i = 0; i < node->source_count; i++)
        if (is_value(e.sources[i]))
            e.sources[i] =
                without_undemanded(graph, e.sources[i], demand_on_source(graph, node, i));
    if ((e.op == OP_MULLO_INT || e.op == OP_MULLO_UINT) && chip_has(graph, OP_MUL_UINT24) &&
        value_of(graph, node->instr.defs[0])->demanded <= LOW_24_BITS)
        e.op = OP_MUL_UINT24;
    return e;
}

static void simplify_alu(Graph *graph, Node *node, Expr e) {
    Bits bits;
    e = reduce(graph, e, &bits);
    if (!is_plain_copy(e)) {
        SharedNode *entry = shared_entry(graph, e);
        Operand earlier = find_shared(graph, entry, e);
        if (is_given(earlier))
            e = copy_of(earlier);
        else
            *entry = (SharedNode){node, node->position};
    }
    if (!same_expr(e, instr_expr(&node->instr))) {
        Instr instr = expr_instr(e, node->instr.defs[0]);
        set_instr(graph, node, &instr);
    }
    note_results(graph, node, bits);
}

/* A phi takes only values, so it keeps the moves that make constants. */
static void resolve_phi(Graph *graph, Node *phi) {
    for (uint32_t i = 0; i < phi->source_count; i++) {
        Operand source = resolve(graph, phi->sources[i]);
        if (is_value(source))
            set_source(graph, phi, i, source);
    }
}

static void simplify_phi(Graph *graph, Node *phi, Node *after_phis) {
    resolve_phi(graph, phi);
    note_results(graph, phi, node_bits(graph, phi));
    Operand only = NO_OPERAND;
    for (uint32_t i = 0; i < phi->source_count; i++) {
        Operand source = resolve(graph, phi->sources[i]);
        if (same_operand(source, phi->instr.defs[0]))
            continue;
        if (is_given(only) && !same_operand(source, only))
            return;
        only = source;
    }
    graph->cursor = after_phis;
    redefine(graph, phi->instr.defs[0], only);
}

static void simplify_sources(Graph *graph, Node *node) {
    for (uint32_t i = 0; i < node->source_count; i++) {
        if (!is_value(node->sources[i]))
            continue;
        Operand source = resolve_with(graph, node->sources[i], modifiers_taken(&node->instr, i));
        if (graph->fuses && node->instr.op == OP_LDS)
            source = without_undemanded(graph, source, demand_on_source(graph, node, i));
        set_source(graph, node, i, source);
    }
}

static void simplify_node(Graph *graph, Node *node, Node *after_phis) {
    const Instr *instr = &node->instr;
    graph->cursor = node;
    if (is_plain_alu(instr->op) && !has_effects(instr->op)) {
        simplify_alu(graph, node, demanded_expr(graph, node));
    } else if (instr->op == OP_CBLOAD) {
        Operand dword = constant_operand(instr->cbload.bank, instr->cbload.offset);
        bool is_zero = !possible_ones(graph, dword);
        simplify_alu(graph, node, is_zero ? constant(0) : copy_of(dword));
    } else if (instr->op == OP_OBJECT) {
        simplify_alu(graph, node, constant(instr->object.address));
    } else if (instr->op == OP_PHI) {
        simplify_phi(graph, node, after_phis);
    } else {
        simplify_sources(graph, node);
        if (instr->op == OP_BRANCH)
            simplify_branch(graph, node);
        note_results(graph, node, node_bits(graph, node));
    }
}

void follow_copies(Graph *graph) {
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
        FOR_EACH_NODE(node, graph, rank)
            (node->instr.op == OP_PHI ? resolve_phi : simplify_sources)(graph, node);
}

void simplify_graph(Graph *graph) {
    graph->shared_mask = low_bits(32 - leading_zeros(graph->node_count + 16));
    graph->shared = ARENA_NEW(&graph->function->arena, SharedNode, graph->shared_mask + 1);
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++) {
        Node *after_phis = block_end(graph, rank)->next;
        while (after_phis->instr.op == OP_PHI)
            after_phis = after_phis->next;
        FOR_EACH_NODE(node, graph, rank)
            simplify_node(graph, node, after_phis);
    }
    /* What comes round a loop was not yet simplified when its phi was visited. */
    for (uint32_t rank = 0; rank < graph->cfg.count; rank++)
        for (Node *node = block_end(graph, rank)->next; node->instr.op == OP_PHI; node = node->next)
            if (node->references)
                resolve_phi(graph, node);
}
