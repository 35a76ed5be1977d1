/* Orders commands by their wait lists and queues, and runs each once nothing blocks it. */
#include "command.h"

#include <fenv.h>
#include <signal.h>
#include <stdlib.h>

static _Thread_local bool serves_card;

static bool has_ended(cl_event event) {
    return event->status <= CL_COMPLETE;
}

static bool is_on_card(cl_context context) {
    return context->device->limits.is_card;
}

/* Whether a command must still wait for this one. A launch that only follows another in its queue
 * can join it in a submission. */
static bool holds_back(cl_event blocker, cl_event waiter, bool passes_failure) {
    bool may_join = is_on_card(blocker->context) && blocker->has_started && blocker->work.end &&
                    waiter->work.end && !passes_failure;
    return !has_ended(blocker) && !may_join;
}

/* Needs the lock. */
static void unblock_waiters(cl_event event, EventList *ready) {
    Dependency *dependency = STAILQ_FIRST(&event->waiters);
    STAILQ_INIT(&event->waiters);
    for (Dependency *next; dependency; dependency = next) {
        cl_event waiter = dependency->waiter;
        next = STAILQ_NEXT(dependency, link);
        waiter->blocker_failed |= dependency->passes_failure && event->status < 0;
        if (holds_back(event, waiter, dependency->passes_failure))
            STAILQ_INSERT_TAIL(&event->waiters, dependency, link);
        else if (--waiter->blocker_count == 0)
            STAILQ_INSERT_TAIL(ready, waiter, ready_link);
    }
}

/* Needs the lock. call_due_callbacks must follow, once that is dropped. */
static void publish_status(cl_event event, cl_int status, EventList *ready) {
    event->status = status;
    unblock_waiters(event, ready);
    if (has_ended(event))
        pthread_cond_broadcast(&event->context->event_ended);
    collect_due_callbacks(event);
}

static cl_ulong time_for(cl_event event) {
    if (!is_on_card(event->context))
        return event->context->clock;
    return event->queue->properties & CL_QUEUE_PROFILING_ENABLE
               ? device_time(&event->context->device->limits)
               : 0;
}

static void start_command(cl_event event, EventList *ready) {
    if (event->blocker_failed)
        event->result = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    if (event->blocker_failed || !event->work.run)
        return;
    pthread_mutex_lock(&event->context->lock);
    event->has_started = true;
    event->started_at = time_for(event);
    publish_status(event, CL_RUNNING, ready);
    pthread_mutex_unlock(&event->context->lock);
    call_due_callbacks();

    /* The thread may be the program's, which may have it flush denormals or trap. */
    fenv_t environment;
    fegetenv(&environment);
    fesetenv(FE_DFL_ENV);
    event->result = event->work.run(event->work.data, &event->nanoseconds);
    fesetenv(&environment);
}

static void discard_work(cl_event event) {
    for (size_t i = 0; i < event->work.used_count; i++)
        release(event->work.used[i]);
    free((void *)event->work.used);
    free(event->work.data);
    free(event->dependencies);
}

/* Needs the lock. A card stamps a launch itself. */
static void set_times(cl_event event, cl_ulong stamp) {
    cl_context context = event->context;
    if (!is_on_card(context)) {
        event->started_at = context->clock;
        event->ended_at = context->clock += event->nanoseconds;
        return;
    }
    event->ended_at = stamp ? stamp + event->nanoseconds : time_for(event);
    if (stamp || !event->has_started)
        event->started_at = stamp ? stamp : event->ended_at;
}

static void end_command(cl_event event, EventList *ready) {
    cl_ulong stamp = 0;
    if (event->has_started && event->work.end)
        event->result = event->work.end(event->work.data, &stamp, &event->nanoseconds);
    discard_work(event);

    cl_command_queue queue = event->queue;
    cl_context context = event->context;
    pthread_mutex_lock(&context->lock);
    set_times(event, stamp);
    TAILQ_REMOVE(&queue->pending, event, pending_link);
    if (queue->barrier == event)
        queue->barrier = NULL;
    if (event->result != CL_SUCCESS && !event->blocker_failed) {
        event->fault_number = ++queue->fault_count;
        queue->unseen_faults++;
    }
    publish_status(event, event->result, ready);
    /* A thread that is woken must count only its own references. */
    bool is_released = release_unless_last(event);
    pthread_mutex_unlock(&context->lock);
    call_due_callbacks();
    if (!is_released)
        release(event);
}

/* Null if there is none, and a card's thread has then ended, unless it asked for a launch. */
static cl_event take_ready(cl_context context, EventList *ready, bool only_a_launch) {
    pthread_mutex_lock(&context->lock);
    cl_event event = STAILQ_FIRST(ready);
    if (event && only_a_launch && !event->work.end)
        event = NULL;
    if (event)
        STAILQ_REMOVE_HEAD(ready, ready_link);
    if (!event && !only_a_launch && context->has_thread) {
        context->has_thread = false;
        pthread_cond_broadcast(&context->event_ended);
    }
    pthread_mutex_unlock(&context->lock);
    return event;
}

/* Starts launches for as long as the device keeps them all waiting, and then ends them in order.
 * The caller gives it a reference to the context. */
static void run_ready_commands(cl_context context, EventList *ready) {
    for (cl_event event; (event = take_ready(context, ready, false));) {
        EventList started = STAILQ_HEAD_INITIALIZER(started);
        for (size_t count = 1; event; count++) {
            start_command(event, ready);
            STAILQ_INSERT_TAIL(&started, event, ready_link);
            bool all_wait = device_waiting_launches(context->gpu) == count;
            event = all_wait ? take_ready(context, ready, true) : NULL;
        }
        while ((event = STAILQ_FIRST(&started))) {
            STAILQ_REMOVE_HEAD(&started, ready_link);
            end_command(event, ready);
        }
    }
    release(context);
}

static void *serve_card(void *context) {
    serves_card = true;
    run_ready_commands(context, &((cl_context)context)->ready);
    serves_card = false;
    return NULL;
}

/* The program's signals must not be handled on it. */
static bool start_thread(cl_context context) {
    sigset_t all, old;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &old);
    bool started = pthread_create(&thread, NULL, serve_card, context) == 0;
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    if (started)
        pthread_detach(thread);
    return started;
}

/* Takes the lock held and drops it, so that callbacks may call the API. */
static void run_or_hand_over(cl_context context, EventList *ready) {
    bool needs_runner = !STAILQ_EMPTY(ready) && !context->has_thread;
    if (needs_runner)
        retain(context);
    if (is_on_card(context)) {
        STAILQ_CONCAT(&context->ready, ready);
        context->has_thread |= needs_runner;
    }
    pthread_mutex_unlock(&context->lock);
    call_due_callbacks();
    if (needs_runner && !is_on_card(context))
        run_ready_commands(context, ready);
    else if (needs_runner && !start_thread(context))
        serve_card(context);
}

bool end_user_event(cl_event event, cl_int status) {
    pthread_mutex_lock(&event->context->lock);
    if (has_ended(event)) {
        pthread_mutex_unlock(&event->context->lock);
        return false;
    }
    EventList ready = STAILQ_HEAD_INITIALIZER(ready);
    bool had_waiters = !STAILQ_EMPTY(&event->waiters);
    publish_status(event, status, &ready);
    run_or_hand_over(event->context, &ready);
    if (had_waiters)
        release(event);
    return true;
}

cl_int wait_for_event(cl_event event) {
    pthread_mutex_lock(&event->context->lock);
    while (!has_ended(event))
        pthread_cond_wait(&event->context->event_ended, &event->context->lock);
    pthread_mutex_unlock(&event->context->lock);
    return event->status;
}

void wait_for_ready_commands(cl_context context) {
    pthread_mutex_lock(&context->lock);
    while (context->has_thread && !serves_card)
        pthread_cond_wait(&context->event_ended, &context->lock);
    pthread_mutex_unlock(&context->lock);
}

static void depend_on(cl_event event, cl_event blocker, bool passes_failure) {
    if (!holds_back(blocker, event, passes_failure)) {
        event->blocker_failed |= passes_failure && blocker->status < 0;
        return;
    }
    if (!blocker->queue && STAILQ_EMPTY(&blocker->waiters))
        retain(blocker);
    Dependency *dependency = &event->dependencies[event->blocker_count++];
    *dependency = (Dependency){.waiter = event, .passes_failure = passes_failure};
    STAILQ_INSERT_TAIL(&blocker->waiters, dependency, link);
}

/* Steps back through the pending commands that one which follows all must wait for. Stopping at
 * another such command keeps a run of markers from taking quadratic time and memory. */
static cl_event next_to_follow(cl_event earlier) {
    return earlier->follows_all ? NULL : TAILQ_PREV(earlier, PendingCommands, pending_link);
}

/* Puts the event behind all that it must follow. Needs the lock. False when memory runs out. */
static bool link_command(cl_event event, const Request *request) {
    cl_command_queue queue = request->queue;
    event->follows_all = !(queue->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) ||
                         (!request->wait_count &&
                          (event->type == CL_COMMAND_MARKER || event->type == CL_COMMAND_BARRIER));
    cl_event latest = event->follows_all ? TAILQ_LAST(&queue->pending, PendingCommands) : NULL;
    size_t most = (size_t)request->wait_count + 1;
    for (cl_event earlier = latest; earlier; earlier = next_to_follow(earlier))
        most++;
    event->dependencies = malloc(most * sizeof *event->dependencies);
    if (!event->dependencies)
        return false;

    for (cl_uint i = 0; i < request->wait_count; i++)
        depend_on(event, request->wait_list[i], true);
    for (cl_event earlier = latest; earlier; earlier = next_to_follow(earlier))
        depend_on(event, earlier, false);
    if (!event->follows_all && queue->barrier)
        depend_on(event, queue->barrier, false);

    TAILQ_INSERT_TAIL(&queue->pending, event, pending_link);
    if (event->type == CL_COMMAND_BARRIER)
        queue->barrier = event;
    event->queued_at = time_for(event);
    return true;
}

/* Null when memory runs out. */
static cl_event new_command(const Request *request, Work work) {
    cl_event event = new_event(request->queue->context, request->queue, request->type);
    work.used = duplicate((const void *)work.used, work.used_count * sizeof *work.used);
    if (!event || !work.used || (work.run && !work.data)) {
        release(event);
        free((void *)work.used);
        free(work.data);
        return NULL;
    }
    for (size_t i = 0; i < work.used_count; i++)
        retain(work.used[i]);
    event->work = work;
    return event;
}

cl_int check_request(const Request *request) {
    if (!is_object(request->queue, OBJECT_QUEUE))
        return CL_INVALID_COMMAND_QUEUE;
    if (!request->wait_count != !request->wait_list)
        return CL_INVALID_EVENT_WAIT_LIST;
    for (cl_uint i = 0; i < request->wait_count; i++) {
        if (!is_object(request->wait_list[i], OBJECT_EVENT))
            return CL_INVALID_EVENT_WAIT_LIST;
        if (request->wait_list[i]->context != request->queue->context)
            return CL_INVALID_CONTEXT;
    }
    return CL_SUCCESS;
}

static bool report_unseen_faults(cl_command_queue queue) {
    pthread_mutex_lock(&queue->context->lock);
    bool any = queue->unseen_faults;
    queue->unseen_faults = 0;
    queue->last_reported_fault = queue->fault_count;
    pthread_mutex_unlock(&queue->context->lock);
    return any;
}

cl_int enqueue(const Request *request, Work work) {
    cl_event event = new_command(request, work);
    if (!event)
        return CL_OUT_OF_HOST_MEMORY;
    EventList ready = STAILQ_HEAD_INITIALIZER(ready);
    pthread_mutex_lock(&event->context->lock);
    bool linked = link_command(event, request);
    if (linked) {
        retain(event); /* For end_command, which may be another thread's. */
        if (!event->blocker_count)
            STAILQ_INSERT_TAIL(&ready, event, ready_link);
    }
    run_or_hand_over(event->context, &ready);
    if (!linked) {
        discard_work(event);
        release(event);
        return CL_OUT_OF_HOST_MEMORY;
    }

    cl_int status = CL_SUCCESS;
    if (request->blocking) {
        status = wait_for_event(event);
        /* Not the fault's own code: pyopencl takes that for a lack of memory, and just retries. */
        if (report_unseen_faults(request->queue))
            status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    }
    if (request->event && status == CL_SUCCESS)
        *request->event = event;
    else
        release(event);
    return status;
}
