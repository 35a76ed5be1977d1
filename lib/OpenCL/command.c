/* Orders commands by their wait lists and queues, and runs each once nothing blocks it. */
#include "command.h"

#include <fenv.h>
#include <stdlib.h>

typedef STAILQ_HEAD(, _cl_event) ReadyList;

static bool has_ended(cl_event event) {
    return event->status <= CL_COMPLETE;
}

/* Needs the lock. */
static void unblock_waiters(cl_event event, ReadyList *ready) {
    Dependency *dependency;
    STAILQ_FOREACH(dependency, &event->waiters, link) {
        cl_event waiter = dependency->waiter;
        waiter->blocker_failed |= dependency->passes_failure && event->status < 0;
        if (--waiter->blocker_count == 0)
            STAILQ_INSERT_TAIL(ready, waiter, ready_link);
    }
    STAILQ_INIT(&event->waiters);
}

/* Takes the lock held and drops it, so that callbacks may call the API. */
static void publish_status(cl_event event, cl_int status, ReadyList *ready) {
    event->status = status;
    if (has_ended(event)) {
        unblock_waiters(event, ready);
        pthread_cond_broadcast(&event->context->event_ended);
    }
    collect_due_callbacks(event);
    pthread_mutex_unlock(&event->context->lock);
    call_due_callbacks();
}

static cl_int run_work(cl_event event, cl_ulong *nanoseconds) {
    if (event->blocker_failed)
        return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    if (!event->work.run)
        return CL_SUCCESS;
    pthread_mutex_lock(&event->context->lock);
    publish_status(event, CL_RUNNING, NULL);

    /* The thread is the program's, which may have it flush denormals or trap. */
    fenv_t environment;
    fegetenv(&environment);
    fesetenv(FE_DFL_ENV);
    cl_int status = event->work.run(event->work.data, nanoseconds);
    fesetenv(&environment);
    return status;
}

static void discard_work(cl_event event) {
    for (size_t i = 0; i < event->work.used_count; i++)
        release(event->work.used[i]);
    free((void *)event->work.used);
    free(event->work.data);
    free(event->dependencies);
}

static void run_command(cl_event event, ReadyList *ready) {
    cl_ulong nanoseconds = 0;
    cl_int status = run_work(event, &nanoseconds);
    discard_work(event);

    cl_command_queue queue = event->queue;
    cl_context context = event->context;
    pthread_mutex_lock(&context->lock);
    event->started_at = context->clock;
    event->ended_at = context->clock += nanoseconds;
    TAILQ_REMOVE(&queue->pending, event, pending_link);
    if (queue->barrier == event)
        queue->barrier = NULL;
    if (status != CL_SUCCESS && !event->blocker_failed) {
        event->fault_number = ++queue->fault_count;
        queue->unseen_faults++;
    }
    publish_status(event, status, ready);
    release(event);
}

static void run_ready_commands(ReadyList *ready) {
    while (!STAILQ_EMPTY(ready)) {
        cl_event event = STAILQ_FIRST(ready);
        STAILQ_REMOVE_HEAD(ready, ready_link);
        run_command(event, ready);
    }
}

bool end_user_event(cl_event event, cl_int status) {
    pthread_mutex_lock(&event->context->lock);
    if (has_ended(event)) {
        pthread_mutex_unlock(&event->context->lock);
        return false;
    }
    ReadyList ready = STAILQ_HEAD_INITIALIZER(ready);
    bool had_waiters = !STAILQ_EMPTY(&event->waiters);
    publish_status(event, status, &ready);
    if (had_waiters)
        release(event);
    run_ready_commands(&ready);
    return true;
}

cl_int wait_for_event(cl_event event) {
    pthread_mutex_lock(&event->context->lock);
    while (!has_ended(event))
        pthread_cond_wait(&event->context->event_ended, &event->context->lock);
    pthread_mutex_unlock(&event->context->lock);
    return event->status;
}

static void depend_on(cl_event event, cl_event blocker, bool passes_failure) {
    if (has_ended(blocker)) {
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
    event->queued_at = event->context->clock;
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
    ReadyList ready = STAILQ_HEAD_INITIALIZER(ready);
    pthread_mutex_lock(&event->context->lock);
    bool linked = link_command(event, request);
    if (linked) {
        retain(event); /* For run_command, which may be another thread's. */
        if (!event->blocker_count)
            STAILQ_INSERT_TAIL(&ready, event, ready_link);
    }
    pthread_mutex_unlock(&event->context->lock);
    if (!linked) {
        discard_work(event);
        release(event);
        return CL_OUT_OF_HOST_MEMORY;
    }
    run_ready_commands(&ready);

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
