/* Runs a wavefront's CF instructions: lane states, the stack, loops and clauses. */
#include "Simulator/machine.h"

/* CF instructions in a turn. Wavefronts take turns so that one can wait for another in a loop. */
enum { TURN = 1 << 14 };

/* The least that any chip needs. The verifier asks for Mesa's margin on top. */
static uint32_t frame_elements(bool is_loop) {
    return is_loop ? 4 : 1;
}

static void push(Wave *wave, bool is_loop) {
    uint32_t room = 4 * wave->dispatch->program->stack_size;
    wave->stack_elements += frame_elements(is_loop);
    if (wave->stack_elements > room)
        sim_fault(wave, 0, "stack-overflow", "%u elements are in use, and STACK_SIZE gives %u",
                  wave->stack_elements, room);
    wave->stack[wave->depth++] = (Frame){wave->active, wave->broken, wave->continued, is_loop, 0};
}

static const Frame *top(const Wave *wave, bool is_loop) {
    if (!wave->depth || wave->stack[wave->depth - 1].is_loop != is_loop)
        sim_fault(wave, 0, "stack-underflow", "the top of the stack is not a %s",
                  is_loop ? "loop" : "push");
    return &wave->stack[wave->depth - 1];
}

static const Frame *drop(Wave *wave, bool is_loop) {
    const Frame *frame = top(wave, is_loop);
    wave->depth--;
    wave->stack_elements -= frame_elements(is_loop);
    return frame;
}

static void pop(Wave *wave, uint32_t count) {
    while (count--)
        wave->active = drop(wave, false)->active & ~(wave->broken | wave->continued);
}

static void swap_arms(Wave *wave) {
    wave->active = top(wave, false)->active & ~(wave->active | wave->broken | wave->continued);
}

/* Each of these returns the next CF instruction. */

static uint32_t jump_if_idle(Wave *wave, const Flow *flow) {
    if (wave->active)
        return wave->flow + 1;
    pop(wave, flow->pop_count);
    return flow->target;
}

static uint32_t start_loop(Wave *wave, const Flow *flow) {
    if (!wave->active)
        return flow->target;
    push(wave, true);
    wave->broken = wave->continued = 0;
    return wave->flow + 1;
}

static uint32_t end_loop(Wave *wave, const Flow *flow) {
    top(wave, true);
    wave->active |= wave->continued;
    wave->continued = 0;
    if (wave->active) {
        uint32_t most = wave->dispatch->state->most_trips;
        if (++wave->stack[wave->depth - 1].trips == most && most)
            sim_fault(wave, wave->active, "loop-count",
                      "the loop constant would end the loop after %u trips", most);
        return flow->target;
    }
    const Frame *frame = drop(wave, true);
    wave->active = frame->active;
    wave->broken = frame->broken;
    wave->continued = frame->continued;
    return wave->flow + 1;
}

/* Returns how deep the innermost loop's frame lies. */
static uint32_t leave(Wave *wave, FlowKind kind, LaneMask lanes) {
    uint32_t depth = wave->depth;
    while (depth && !wave->stack[depth - 1].is_loop)
        depth--;
    if (!depth)
        sim_fault(wave, 0, "stack-underflow", "no loop is open");
    *(kind == FLOW_BREAK ? &wave->broken : &wave->continued) |= lanes;
    wave->active &= ~lanes;
    return depth;
}

static uint32_t leave_iteration(Wave *wave, const Flow *flow) {
    uint32_t depth = leave(wave, flow->kind, wave->active);
    if (wave->stack[depth - 1].active & ~(wave->broken | wave->continued))
        return wave->flow + 1;
    pop(wave, wave->depth - depth);
    return flow->target;
}

static void wait_for_acks(Wave *wave) {
    if (wave->awaits_acks) {
        wave->cycles += wave->dispatch->costs.memory_latency;
        sim_tally(wave, TALLY_WAIT_CYCLES, wave->dispatch->costs.memory_latency);
    }
    sim_tally(wave, TALLY_RUNS, 1);
    wave->awaits_acks = false;
    wave->waits++;
}

static void start_alu_clause(Wave *wave, const Flow *flow) {
    Worker *worker = wave->worker;
    if (flow->pushes_before)
        push(wave, false);
    wave->predicate_known = 0;
    wave->next_outcome = 0;
    wave->staying_active = wave->active;
    sim_charge_alu_clause(wave, flow->alu_groups);
    worker->stats.alu_groups += flow->alu_groups;
    worker->stats.alu_instructions += flow->alu_instructions;
    worker->steps += flow->alu_groups;
}

/* As sim_run_steps, but stopping after each instruction to show its result. */
static const Step *trace_steps(Wave *wave, const Flow *flow, const Step *step, const Step *end) {
    const SimProgram *program = wave->dispatch->program;
    const Outcome *outcomes = program->outcomes.items + flow->first_outcome;
    for (uint32_t i = wave->next_outcome; i < flow->alu_instructions; wave->next_outcome = ++i) {
        const Step *until = program->steps.items + outcomes[i].step;
        const Step *next = sim_run_steps(wave, step, until);
        if (next)
            return next;
        step = until;
        wave->site = outcomes[i].site;
        sim_trace(wave, source_row(wave, outcomes[i].row), outcomes[i].row != ROW_UNDEFINED);
    }
    return sim_run_steps(wave, step, end);
}

/* False if it stopped at a barrier. */
static bool run_alu_clause(Wave *wave, const Flow *flow) {
    const Step *steps = wave->dispatch->program->steps.items + flow->first;
    if (!wave->next_step)
        start_alu_clause(wave, flow);
    const Step *from = steps + wave->next_step, *end = steps + flow->count;
    const Step *next = wave->traced & wave->active         ? trace_steps(wave, flow, from, end)
                       : wave->dispatch->options.deviation ? sim_run_deviant_steps(wave, from, end)
                                                           : sim_run_steps(wave, from, end);
    wave->next_step = next ? (uint32_t)(next - steps) : 0;
    if (next)
        return false;
    wave->site = SITE_FLOW;
    if (flow->after == FLOW_BREAK || flow->after == FLOW_CONTINUE)
        leave(wave, flow->after, wave->active & ~wave->staying_active);
    wave->active = wave->staying_active;
    if (flow->after == FLOW_ELSE)
        swap_arms(wave);
    pop(wave, flow->pop_count);
    return true;
}

static void run_fetch_clause(Wave *wave, const Flow *flow) {
    sim_charge_fetch_clause(wave, flow->count);
    wave->worker->stats.fetches += flow->count;
    for (wave->site = 0; wave->site < flow->count && wave->active; wave->site++)
        sim_run_fetch(wave, &wave->dispatch->program->fetches.items[flow->first + wave->site]);
    wave->site = SITE_FLOW;
}

/* R600 has no WAIT_ACK: the read itself comes after the work-item's writes. */
static void run_import(Wave *wave, const Flow *flow) {
    const SimCostModel *costs = &wave->dispatch->costs;
    wave->waits++;
    sim_charge_fetch_clause(wave, 1);
    sim_tally(wave, TALLY_WAIT_CYCLES, (uint64_t)costs->clause_switch + costs->memory_latency);
    wave->worker->stats.fetches++;
    if (wave->active)
        sim_run_fetch(wave, &wave->dispatch->program->fetches.items[flow->first]);
}

static void run_writes(Wave *wave, const Flow *flow) {
    sim_tally(wave, TALLY_RUNS, 1);
    for (uint32_t i = 0; i < flow->count; i++) {
        const Write *write = &wave->dispatch->program->writes.items[flow->first + i];
        sim_charge_write_issue(wave, write);
        wave->awaits_acks |= write->acknowledged;
        wave->worker->stats.memory_writes++;
        if (wave->active)
            sim_run_write(wave, write);
    }
}

uint32_t sim_run_flow(Wave *wave, const Flow *flow) {
    switch (flow->kind) {
    case FLOW_NOP: break;
    case FLOW_ALU:
        if (!run_alu_clause(wave, flow))
            wave->state = WAVE_AT_BARRIER;
        break;
    case FLOW_FETCH: run_fetch_clause(wave, flow); break;
    case FLOW_IMPORT: run_import(wave, flow); break;
    case FLOW_WRITE: run_writes(wave, flow); break;
    case FLOW_WAIT_ACK: wait_for_acks(wave); break;
    case FLOW_PUSH: push(wave, false); break;
    case FLOW_POP: pop(wave, flow->pop_count); break;
    case FLOW_ELSE: swap_arms(wave); return jump_if_idle(wave, flow);
    case FLOW_JUMP: return jump_if_idle(wave, flow);
    case FLOW_LOOP_START: return start_loop(wave, flow);
    case FLOW_LOOP_END: return end_loop(wave, flow);
    case FLOW_BREAK:
    case FLOW_CONTINUE: return leave_iteration(wave, flow);
    }
    return wave->flow + 1;
}

static void check_progress(const Wave *wave) {
    Worker *worker = wave->worker;
    const SimOptions *options = &wave->dispatch->options;
    if (options->step_limit && worker->steps > options->step_limit)
        sim_abandon(worker, SIM_STEP_LIMIT, "step-limit: a work-group has not ended");
    if ((options->stop && atomic_load_explicit(options->stop, memory_order_relaxed)) ||
        atomic_load_explicit(worker->failed_group, memory_order_relaxed) < worker->group)
        sim_abandon(worker, SIM_STOPPED, "stopped: the launch was told to stop");
}

void sim_run_wave(Wave *wave) {
    const SimProgram *program = wave->dispatch->program;
    for (unsigned turn = 0; turn < TURN; turn++) {
        const Flow *flow = &program->flows.items[wave->flow];
        wave->site = SITE_FLOW;
        if (!wave->next_step) {
            wave->worker->stats.cf_instructions++;
            wave->worker->steps++;
            check_progress(wave);
            if (wave->traced)
                sim_trace(wave, NULL, 0);
        }
        uint32_t next = wave->dispatch->options.deviation ? sim_run_deviant_flow(wave, flow)
                                                          : sim_run_flow(wave, flow);
        if (wave->state == WAVE_AT_BARRIER)
            return;
        if (flow->ends && next == wave->flow + 1) {
            wave->state = WAVE_DONE;
            return;
        }
        if (next >= program->flows.count)
            sim_fault(wave, 0, "program-bounds", "control passes the program's end");
        wave->flow = next;
    }
}
