/* Shares a launch's work-groups among threads. Totals are sums, and the fault reported is that of
 * the lowest work-group, so the outcome does not depend on which thread ran what. */
#include "ISA/verify.h"
#include "Simulator/machine.h"

#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_THREADS = 64 };

/* Work, in steps, below which starting threads would cost more than it saves. */
enum { WORTH_THREADS = 20000 };

typedef struct {
    _Atomic uint64_t next, failed;
    uint64_t count;
} Queue;

typedef struct {
    Worker worker;
    Queue *queue;
    pthread_t id;
} Thread;

static void record_failure(Thread *thread) {
    uint64_t group = thread->worker.group, lowest = atomic_load(&thread->queue->failed);
    while (group < lowest && !atomic_compare_exchange_weak(&thread->queue->failed, &lowest, group))
        continue;
}

static void take_groups(Thread *thread, uint64_t most) {
    Worker *worker = &thread->worker;
    if (setjmp(worker->arena.on_failure)) {
        sim_error(&worker->error, SIM_OUT_OF_MEMORY, "out of memory");
        record_failure(thread);
        return;
    }
    if (setjmp(worker->on_fault)) {
        record_failure(thread);
        return;
    }
    if (!worker->waves)
        sim_prepare_worker(worker);
    for (uint64_t taken = 0; taken < most; taken++) {
        uint64_t group = atomic_fetch_add(&thread->queue->next, 1);
        if (group >= thread->queue->count)
            return;
        sim_run_group(worker, group);
    }
}

static void *run_thread(void *thread) {
    take_groups(thread, UINT64_MAX);
    return NULL;
}

static uint32_t threads_wanted(const Dispatch *dispatch, const Thread *first) {
    uint64_t rest = first->queue->count - 1;
    if (dispatch->program->ordered || dispatch->shader || dispatch->options.trace ||
        (double)rest * (double)first->worker.steps < WORTH_THREADS)
        return 1;
    uint32_t threads = dispatch->options.threads;
    cpu_set_t processors;
    if (!threads)
        threads = sched_getaffinity(0, sizeof processors, &processors) ? 1 : CPU_COUNT(&processors);
    return alu_min_uint(rest < threads ? (uint32_t)rest : threads, MAX_THREADS);
}

static SimBytes uniform_source(const Dispatch *dispatch, uint32_t buffer) {
    if (buffer < UNIFORM_PARAMETER)
        return dispatch->state->constants[buffer];
    const uint32_t *vertices =
        dispatch->shader ? dispatch->shader->parameters[buffer - UNIFORM_PARAMETER] : NULL;
    return (SimBytes){(const uint8_t *)vertices, vertices ? sizeof(uint32_t[3][4]) : 0};
}

static const Row *spread_uniforms(const Dispatch *dispatch, Arena *arena) {
    const SimProgram *program = dispatch->program;
    Row *rows = sim_new_rows(arena, program->uniforms.count);
    for (uint32_t i = 0; i < program->uniforms.count; i++) {
        Uniform uniform = program->uniforms.items[i];
        uint32_t value = uniform.value;
        if (uniform.buffer != UNIFORM_LITERAL) {
            SimBytes buffer = uniform_source(dispatch, uniform.buffer);
            if (uniform.value >= buffer.size / 4) {
                rows[i].undefined = ~0ULL;
                continue;
            }
            memcpy(&value, buffer.data + 4 * (size_t)uniform.value, sizeof value);
        }
        sim_fill(&rows[i], value);
    }
    return rows;
}

/* The most in a work-group for which a SIMD has GPRs and stack. */
static uint32_t items_that_fit(const SimProgram *program) {
    AmdilResources resources = {program->gprs, program->is_unmarked ? 0 : program->stack_size, 0};
    return amdil_items_that_fit(program->chip, resources);
}

uint32_t amdil_sim_largest_group(const SimProgram *program) {
    return alu_min_uint(items_that_fit(program), AMDIL_MAX_GROUP_SIZE);
}

static void gather_results(const SimProgram *program, Thread *const *threads, uint32_t count,
                           SimResult *result) {
    const char *precaution = program->first_precaution;
    uint64_t precaution_group = *precaution ? 0 : UINT64_MAX;
    result->stats.broken_precautions = program->broken_precautions;
    for (uint32_t i = 0; i < count; i++) {
        const Worker *worker = &threads[i]->worker;
        amdil_sim_add_stats(&result->stats, &worker->stats);
        if (worker->error.status && worker->group == threads[i]->queue->failed)
            result->error = worker->error;
        if (*worker->first_precaution && worker->precaution_group < precaution_group) {
            precaution = worker->first_precaution;
            precaution_group = worker->precaution_group;
        }
    }
    bool is_old = *precaution && program->is_unmarked && !program->upstream;
    snprintf(result->first_precaution, SIM_MESSAGE_BYTES, "%.440s%s", precaution,
             is_old ? "; the object is unmarked, so recompile it for a real card" : "");
}

static Thread *new_thread(const Dispatch *dispatch, Queue *queue) {
    Thread *thread = calloc(1, sizeof *thread);
    if (thread) {
        thread->queue = queue;
        thread->worker.dispatch = dispatch;
        thread->worker.failed_group = &queue->failed;
    }
    return thread;
}

static void free_thread(Thread *thread) {
    if (thread)
        arena_free(&thread->worker.arena);
    free(thread);
}

/* Returns how many took part. The first group shows how much work there is. */
static uint32_t run_threads(const Dispatch *dispatch, Thread **threads) {
    uint32_t count = 1;
    take_groups(threads[0], 1);
    if (threads[0]->worker.error.status)
        return count;
    for (uint32_t wanted = threads_wanted(dispatch, threads[0]); count < wanted; count++) {
        Thread *thread = threads[count] = new_thread(dispatch, threads[0]->queue);
        if (!thread || pthread_create(&thread->id, NULL, run_thread, thread)) {
            free_thread(thread);
            break;
        }
    }
    run_thread(threads[0]);
    for (uint32_t i = 1; i < count; i++)
        pthread_join(threads[i]->id, NULL);
    return count;
}

SimStatus sim_dispatch(Dispatch *dispatch, Arena *arena, SimResult *result) {
    const SimProgram *program = dispatch->program;
    if (!sim_choose_costs(&dispatch->costs, dispatch->options.costs, program->chip))
        return sim_error(&result->error, SIM_INVALID, "the cost model is not valid");
    const uint32_t *size = dispatch->state->local_size;
    dispatch->group_items = size[0] * size[1] * size[2];
    if (dispatch->group_items > items_that_fit(program))
        return sim_error(&result->error, SIM_FAULT,
                         "gpr-pool: %u wavefronts of %u GPRs and %u stack entries need more than a "
                         "SIMD's %u and %u",
                         sim_waves_in_group(dispatch), program->gprs, program->stack_size,
                         program->chip->gpr_pool, program->chip->stack_entries);
    Queue queue = {.failed = UINT64_MAX};
    if (__builtin_mul_overflow((uint64_t)dispatch->state->group_count[0] *
                                   dispatch->state->group_count[1],
                               dispatch->state->group_count[2], &queue.count))
        return sim_error(&result->error, SIM_INVALID, "there are too many work-groups");
    sim_prepare_timing(dispatch, queue.count, arena);
    if (dispatch->options.profile)
        sim_prepare_profile(dispatch, arena);
    dispatch->uniforms = spread_uniforms(dispatch, arena);
    Thread *threads[MAX_THREADS] = {new_thread(dispatch, &queue)};
    if (!threads[0])
        return sim_error(&result->error, SIM_OUT_OF_MEMORY, "out of memory");

    /* The host may flush denormals, round otherwise or trap. New threads inherit this setting. */
    fenv_t callers;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    uint32_t count = run_threads(dispatch, threads);
    fesetenv(&callers);

    gather_results(program, threads, count, result);
    for (uint32_t i = 1; i < count; i++)
        sim_add_load(&threads[0]->worker.load, &threads[i]->worker.load);
    sim_count_cycles(dispatch, &threads[0]->worker.load, &result->stats);
    LineCounts lines = threads[0]->worker.load.lines;
    for (uint32_t i = 0; i < count; i++)
        free_thread(threads[i]);
    if (dispatch->options.profile && !result->error.status)
        sim_write_profile(dispatch, &lines, &result->stats, arena);
    return result->error.status;
}
