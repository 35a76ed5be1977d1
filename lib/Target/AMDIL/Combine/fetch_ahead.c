/* amdil-fetch-ahead: moves fetches up into a clause that an earlier block has anyway.
 *
 * Needs SSA form after amdil-lower, and keeps it. A fetch stays within its loop, and passes no wait
 * or barrier if anything writes what it reads. It may pass writes, since one that it could meet
 * would have a wait after it. No lane reads a byte that it would not have read: where a fetch
 * leaves a branch, the lanes that would have skipped it repeat the read of the fetch that it joins,
 * or read an image's first texel. */
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/Combine/blocks.h"
#include "Target/AMDIL/MIR/alu.h"
#include "Target/AMDIL/MIR/branch.h"
#include "Target/AMDIL/MIR/cfg.h"
#include "Target/AMDIL/passes.h"

enum {
    MAX_LEVELS = 16, /* Of dominators to try. */
    MAX_GUARDS = 2,  /* The branches that a fetch may leave. */
    /* From one block. They take the fetch unit's time even if no lane needs them. */
    MAX_GUARDED_FETCHES = 4,
    MAX_HOSTED_DWORDS = 48, /* The results of a block's fetches, with those that it takes in. */
    MAX_LIFTED = 48,        /* The instructions that may move up with a fetch. */
};

/* Where a value is defined. Positions rise through the function. */
typedef struct {
    uint32_t rank, position;
    uint32_t round;  /* How many fetches of its block must finish, one after another, before it. */
    uint32_t survey; /* The last that came to it. */
} Place;

typedef struct {
    MirInstr *handle;
    Instr instr;
    Place place;
    MirInstr *last_guest; /* The last fetch that has joined it, or itself. Null at a block's end. */
} Fetch;

typedef struct {
    VECTOR(Fetch) fetches;
    uint32_t dwords, rounds;
    uint32_t end; /* Its last position. */
    /* The ranks of arms whose fetches could come here, if it had a later fetch for them to join. */
    VECTOR(uint32_t) waiting;
    bool has_new_round; /* A second would have the same position. */
} Host;

typedef struct {
    MirBlock *head;
    bool needs_true;
} Guard;

/* The way up from a block to one of its dominators. The innermost guard comes first. */
typedef struct {
    uint32_t rank;
    Guard guards[MAX_GUARDS];
    uint32_t guard_count;
    bool passes_a_join; /* So a lane may run both the block and an earlier arm. */
} Route;

typedef struct {
    Function *function;
    Cfg cfg;
    Loops loops;
    uint32_t *post_dominator; /* By rank. */
    Host *hosts;              /* By rank. */
    VECTOR(Place) places;     /* By value. */
    uint32_t position, survey;
    uint32_t wall; /* The position of the last wait or barrier. */
    bool has_left_a_branch;
} Mover;

/* Going back round a loop counts as leaving the function, so nothing moves up past a loop. */
static uint32_t *find_post_dominators(Function *function, const Cfg *cfg) {
    uint32_t *below = ARENA_NEW(&function->arena, uint32_t, cfg->count);
    for (uint32_t rank = cfg->count; rank--;) {
        MirBlock *block = cfg->blocks[rank];
        below[rank] = UNREACHED;
        for (uint32_t i = 0; i < mir_successor_count(block); i++) {
            uint32_t next = rank_of(cfg, mir_successor(block, i));
            next = next > rank ? next : UNREACHED;
            uint32_t other = i ? below[rank] : next;
            for (uint32_t steps = 0; next != other; steps++) {
                if (larger(next, other) == UNREACHED || steps == MAX_LEVELS)
                    next = other = UNREACHED;
                else
                    *(next < other ? &next : &other) = below[smaller(next, other)];
            }
            below[rank] = next;
        }
    }
    return below;
}

static bool go_up(const Mover *m, Route *route) {
    uint32_t rank = route->rank, above = m->cfg.dominator[rank];
    if (!rank || m->loops.innermost[above] != m->loops.innermost[rank])
        return false;
    route->rank = above;
    if (m->post_dominator[above] == rank)
        return route->passes_a_join = true;
    MirBlock *block = m->cfg.blocks[rank], *head = m->cfg.blocks[above];
    Instr branch;
    mir_read(mir_last(head), &branch);
    if (mir_predecessor_count(block) > 1 || route->guard_count == MAX_GUARDS)
        return false;
    route->guards[route->guard_count++] =
        (Guard){head, same_operand(branch_target(&branch, true), block_operand(block))};
    return true;
}

/*===--- What a fetch needs ---===*/

static Place *place_of(Mover *m, Operand value) {
    VECTOR_RESERVE(&m->function->arena, m->places, value.value + 1);
    return &m->places.items[value.value];
}

static void note_results(Mover *m, const Instr *instr, Place place) {
    place.round = 0;
    FOR_EACH_USE(use, instr)
        if (is_value(*use) && place_of(m, *use)->rank == place.rank)
            place.round = larger(place.round, place_of(m, *use)->round);
    place.round += runs_in_fetch_clause(instr);
    FOR_EACH_DEF(def, instr)
        if (is_value(*def))
            *place_of(m, *def) = place;
}

/* Raises `earliest` to the first place in its block where the sources could be ready. Returns false
 * if they could not be ready there at all. */
static bool survey(Mover *m, const Instr *instr, Place *earliest, uint32_t *budget) {
    FOR_EACH_USE(use, instr) {
        if (!is_value(*use) || place_of(m, *use)->rank < earliest->rank ||
            place_of(m, *use)->survey == m->survey)
            continue;
        place_of(m, *use)->survey = m->survey;
        Place place = *place_of(m, *use);
        Instr source;
        mir_read(mir_definition(m->function->mir, use->value), &source);
        if (only_computes(source.op) && *budget) {
            --*budget;
            if (!survey(m, &source, earliest, budget))
                return false;
        } else if (place.rank == earliest->rank) {
            earliest->position = larger(earliest->position, place.position);
            earliest->round = larger(earliest->round, place.round);
        } else {
            return false;
        }
    }
    return true;
}

static uint32_t order_of(const Instr *fetch) {
    return fetch->fields[opcode_info[fetch->op].order_field];
}

static bool is_volatile(const Instr *fetch) {
    return fetch->op == OP_VFETCH && fetch->vfetch.flags & FETCH_VOLATILE;
}

static bool can_repeat(const Instr *fetch, const Instr *anchor) {
    uint32_t resource = fetch->vfetch.resource;
    return fetch->op == OP_VFETCH && anchor->op == OP_VFETCH && !is_volatile(anchor) &&
           (resource == AMDIL_FETCH_POOL || resource == AMDIL_FETCH_POOL_UNCACHED) &&
           resource == anchor->vfetch.resource && fetch->vfetch.bytes <= anchor->vfetch.bytes;
}

/* The coordinates that suit a sampler argument are known only behind a branch. */
static bool is_safe_at_origin(const Mover *m, const Instr *fetch) {
    return fetch->op == OP_TEX &&
           (fetch->tex.operation == AMDIL_FETCH_OP_LD ||
            (fetch->tex.operation == AMDIL_FETCH_OP_SAMPLE_LZ &&
             fetch->tex.sampler >= describe_kernel(m->function)->sampler_arg_count));
}

static bool needs_valid_address(const Mover *m, const Route *route, const Instr *fetch) {
    return route->guard_count && !is_safe_at_origin(m, fetch);
}

/* Returns false if the fetch cannot go anywhere in the block at the route's end. */
static bool find_earliest(Mover *m, const Route *route, const Instr *fetch, Place *earliest) {
    *earliest = (Place){route->rank, .position = order_of(fetch) ? m->wall : 0};
    uint32_t budget = MAX_LIFTED;
    m->survey++;
    if (is_memory_read(fetch->op) || is_volatile(fetch) || !survey(m, fetch, earliest, &budget))
        return false;
    for (uint32_t i = 0; i < route->guard_count; i++) {
        Instr branch;
        mir_read(mir_last(route->guards[i].head), &branch);
        if (!survey(m, &branch, earliest, &budget))
            return false;
    }
    return earliest->position <= m->hosts[route->rank].end;
}

/* The fetch at the route's end that this one can follow without adding a round; or null. */
static Fetch *find_anchor(Mover *m, const Route *route, const Instr *fetch) {
    Host *host = &m->hosts[route->rank];
    Place earliest;
    if (!find_earliest(m, route, fetch, &earliest) || earliest.round >= host->rounds)
        return NULL;
    FOR_EACH_ITEM(anchor, host->fetches)
        if (anchor->place.position >= earliest.position &&
            (!needs_valid_address(m, route, fetch) || can_repeat(fetch, &anchor->instr)))
            return anchor;
    return NULL;
}

/*===--- Moving ---===*/

static void lift(Mover *m, MirInstr *handle, Fetch *anchor) {
    Instr instr;
    mir_read(handle, &instr);
    FOR_EACH_USE(use, &instr)
        if (is_value(*use) && place_of(m, *use)->position > anchor->place.position)
            lift(m, mir_definition(m->function->mir, use->value), anchor);
    MirBlock *block = m->cfg.blocks[anchor->place.rank];
    MirInstr *next = anchor->last_guest ? mir_next(anchor->last_guest) : mir_last(block);
    if (next != handle)
        mir_move(handle, block, next);
    anchor->last_guest = handle;
    note_results(m, &instr, anchor->place);
}

/* Its position says that it has yet to be lifted. */
static Operand compute(Mover *m, MirInstr *before, Expr expr) {
    Operand result = insert_expr(m->function, before, expr);
    *place_of(m, result) = (Place){rank_of(&m->cfg, mir_parent(before)), .position = m->position};
    return result;
}

/* Leaves the branch in the form that amdil-if-convert reads. */
static Operand condition_of(Mover *m, MirBlock *head) {
    Instr branch;
    if (!read_branch(head, &branch)) {
        branch.uses[BRANCH_A] = compute(m, mir_last(head),
                                        binary(comparisons[branch.branch.comparison].set,
                                               branch.uses[BRANCH_A], branch.uses[BRANCH_B]));
        branch.uses[BRANCH_B] = imm_operand(0);
        branch.branch.comparison = COMPARE_NE_INT;
        mir_write(mir_last(head), &branch);
    }
    return branch.uses[BRANCH_A];
}

static Operand select_on_route(Mover *m, const Route *route, MirInstr *before, Operand wanted,
                               Operand otherwise) {
    for (const Guard *guard = route->guards; guard != route->guards + route->guard_count; guard++)
        wanted = compute(m, before,
                         ternary(OP_CNDE_INT, condition_of(m, guard->head),
                                 guard->needs_true ? otherwise : wanted,
                                 guard->needs_true ? wanted : otherwise));
    return wanted;
}

static void guard_address(Mover *m, const Route *route, Fetch *fetch, const Instr *anchor) {
    Instr *instr = &fetch->instr;
    uint32_t offset = smaller(instr->vfetch.offset, anchor->vfetch.offset);
    Operand address =
        compute(m, fetch->handle,
                with_imm(OP_ADD_INT, instr->uses[VFETCH_ADDRESS], instr->vfetch.offset - offset));
    Operand valid =
        compute(m, fetch->handle,
                with_imm(OP_ADD_INT, anchor->uses[VFETCH_ADDRESS], anchor->vfetch.offset - offset));
    instr->uses[VFETCH_ADDRESS] = select_on_route(m, route, fetch->handle, address, valid);
    instr->vfetch.offset = offset;
    instr->vfetch.order |= anchor->vfetch.order;
}

static void move_fetch(Mover *m, const Route *route, Fetch *fetch, Fetch *anchor) {
    if (needs_valid_address(m, route, &fetch->instr))
        guard_address(m, route, fetch, &anchor->instr);
    else
        FOR_EACH_USE(use, &fetch->instr)
            if (is_value(*use))
                *use = select_on_route(m, route, fetch->handle, *use, imm_operand(0));
    mir_write(fetch->handle, &fetch->instr);
    lift(m, fetch->handle, anchor);
    m->has_left_a_branch |= route->guard_count;
}

static uint32_t result_count(const Instr *instr) {
    uint32_t count = 0;
    FOR_EACH_DEF(def, instr)
        count += is_value(*def);
    return count;
}

/* A round's fetches move all together, as one that stayed would cost the same latency. */
static bool move_round(Mover *m, const Route *route, Host *from, uint32_t round) {
    Host *host = &m->hosts[route->rank];
    uint32_t dwords = 0;
    FOR_EACH_ITEM(fetch, from->fetches)
        if (fetch->place.round == round) {
            dwords += result_count(&fetch->instr);
            if (host->dwords + dwords > MAX_HOSTED_DWORDS || !find_anchor(m, route, &fetch->instr))
                return false;
        }
    uint32_t kept = 0;
    FOR_EACH_ITEM(fetch, from->fetches) {
        Fetch *anchor = fetch->place.round == round ? find_anchor(m, route, &fetch->instr) : NULL;
        if (!anchor) {
            from->fetches.items[kept++] = *fetch;
            continue;
        }
        move_fetch(m, route, fetch, anchor);
    }
    from->fetches.count = kept;
    host->dwords += dwords;
    return true;
}

static void add_fetch(Mover *m, Host *host, MirInstr *handle, const Instr *instr, Place place) {
    place.round = 1;
    FOR_EACH_DEF(def, instr)
        if (is_value(*def))
            place.round = place_of(m, *def)->round;
    VECTOR_PUSH(&m->function->arena, host->fetches, (Fetch){handle, *instr, place, handle});
    host->dwords += result_count(instr);
    host->rounds = larger(host->rounds, place.round);
}

static void move_rounds(Mover *m, const Route *route, Host *from) {
    for (uint32_t round = 1; round <= from->rounds && move_round(m, route, from, round);)
        round++;
}

static void move_fetches(Mover *m, uint32_t rank, bool may_wait);

/* A new round at a block's end pays if it takes the place of two. So an arm waits for another
 * block's fetch, which then goes first if it needs no address to repeat. */
static void open_round_or_wait(Mover *m, const Route *route, uint32_t rank) {
    Host *host = &m->hosts[route->rank], *from = &m->hosts[rank];
    Fetch first = from->fetches.items[0], end = {.place = {route->rank, .position = host->end}};
    Place earliest;
    if (host->has_new_round || host->dwords + from->dwords > MAX_HOSTED_DWORDS ||
        !find_earliest(m, route, &first.instr, &earliest))
        return;
    if (!host->waiting.count || !route->passes_a_join ||
        needs_valid_address(m, route, &first.instr)) {
        if (route->guard_count)
            VECTOR_PUSH(&m->function->arena, host->waiting, rank);
        return;
    }
    host->has_new_round = true;
    move_fetch(m, route, &first, &end);
    add_fetch(m, host, first.handle, &first.instr, end.place);
    from->fetches.items++;
    from->fetches.count--;
    from->fetches.capacity--;
    move_rounds(m, route, from);
    while (host->waiting.count)
        move_fetches(m, host->waiting.items[--host->waiting.count], false);
}

static void move_fetches(Mover *m, uint32_t rank, bool may_wait) {
    Host *from = &m->hosts[rank];
    Route routes[MAX_LEVELS], route = {.rank = rank};
    uint32_t count = 0;
    while (count < MAX_LEVELS && from->fetches.count && go_up(m, &route) &&
           !(route.guard_count && from->fetches.count > MAX_GUARDED_FETCHES)) {
        routes[count++] = route;
        if (m->hosts[route.rank].fetches.count)
            move_rounds(m, &route, from);
    }
    while (may_wait && count && from->fetches.count)
        open_round_or_wait(m, &routes[--count], rank);
}

static void list_fetches(Mover *m, uint32_t rank) {
    Host *host = &m->hosts[rank];
    FOR_EACH_INSTR(handle, m->cfg.blocks[rank]) {
        Instr instr;
        mir_read(handle, &instr);
        note_results(m, &instr, (Place){rank, .position = ++m->position});
        if (instr.op == OP_WAIT_ACK || instr.op == OP_GROUP_BARRIER)
            m->wall = m->position;
        if (runs_in_fetch_clause(&instr))
            add_fetch(m, host, handle, &instr, (Place){rank, .position = m->position});
    }
    host->end = m->position;
}

static bool fetches_in_two_blocks(Function *function) {
    uint32_t count = 0;
    FOR_EACH_BLOCK(block, function)
        FOR_EACH_INSTR(instr, block)
            if (mir_opcode(instr) == OP_VFETCH || mir_opcode(instr) == OP_TEX) {
                count++;
                break;
            }
    return count > 1;
}

void run_fetch_ahead(Function *function) {
    /* A shader's fetches may depend on its neighbours, and on what it has killed. */
    if (!mir_next_block(mir_first_block(function->mir)) ||
        describe_kernel(function)->stage != STAGE_KERNEL || !fetches_in_two_blocks(function))
        return;
    Mover m = {function, .cfg = analyse_cfg(function)};
    m.loops = find_loops(function, &m.cfg);
    m.post_dominator = find_post_dominators(function, &m.cfg);
    m.hosts = ARENA_NEW(&function->arena, Host, m.cfg.count);
    for (uint32_t rank = 0; rank < m.cfg.count; rank++) {
        list_fetches(&m, rank);
        move_fetches(&m, rank, true);
    }
    /* Some arms now have only arithmetic left. */
    if (m.has_left_a_branch)
        run_if_convert(function);
}
