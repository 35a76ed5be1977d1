/* Queues, events, and the commands that join them.
 *
 * On the simulated device, a command runs on the thread that makes it ready: the one that enqueues
 * it, or the one that ends the last event it waits for. A card's context has a thread of its own
 * for as long as any command is ready. */
#ifndef AMDIL_DRIVER_COMMAND_H
#define AMDIL_DRIVER_COMMAND_H

#include "context.h"

#include <sys/queue.h>

/* What a command does. */
typedef struct {
    /* Returns CL_SUCCESS or the event's error, and sets the modelled time. Null does nothing. */
    cl_int (*run)(void *data, cl_ulong *nanoseconds);
    void *data;        /* From malloc; the command frees it. Null with `run` means out of memory. */
    void *const *used; /* Objects to keep alive until it has run. Null entries are skipped. */
    size_t used_count;
    /* A launch's `run` only starts it, and this waits. Launches that are started stay in order. */
    cl_int (*end)(void *data, cl_ulong *started_at, cl_ulong *nanoseconds);
} Work;

/* The parameters that all clEnqueue* calls have. */
typedef struct {
    cl_command_queue queue;
    cl_command_type type;
    cl_uint wait_count;
    const cl_event *wait_list;
    cl_event *event;
    bool blocking;
} Request;

typedef struct EventCallback EventCallback;
typedef STAILQ_HEAD(, EventCallback) CallbackList;

/* An edge from an event to a command that waits for it. The command owns it. */
typedef struct Dependency {
    STAILQ_ENTRY(Dependency) link;
    cl_event waiter;
    bool passes_failure; /* True for a wait list; the order of a queue passes none on. */
} Dependency;

struct _cl_event {
    Object object;
    cl_context context;
    cl_command_queue queue; /* Null for a user event. */
    cl_command_type type;
    cl_int status;
    cl_ulong queued_at, started_at, ended_at;
    CallbackList callbacks;
    STAILQ_HEAD(, Dependency) waiters; /* Together they hold a reference to a user event. */
    size_t fault_number; /* In its queue, from 1, if it failed as it ran and is yet to be seen. */

    /* Only until the command has run. */
    Work work;
    Dependency *dependencies;
    size_t blocker_count;
    bool blocker_failed, has_started;
    cl_int result;
    cl_ulong nanoseconds;
    bool follows_all; /* It ends only after every earlier command of its queue. */
    TAILQ_ENTRY(_cl_event) pending_link;
    STAILQ_ENTRY(_cl_event) ready_link;
};

struct _cl_command_queue {
    Object object;
    cl_context context;
    cl_command_queue_properties properties;
    size_t listed_count; /* The length of the list that gave them, with its terminator. */
    TAILQ_HEAD(PendingCommands, _cl_event) pending; /* Those that have not ended, oldest first. */
    cl_event barrier;                               /* The latest pending one. */
    /* A blocking command reports the faults that the program has not seen. Without this, a program
     * that checks no events would take a faulted kernel's output for a result. */
    size_t fault_count, last_reported_fault, unseen_faults;
};

/* event.c */

/* Null when memory runs out. */
cl_event new_event(cl_context context, cl_command_queue queue, cl_command_type type);

/* callback.c */

/* Hands this thread the callbacks that the event's status has reached. Needs the lock. */
void collect_due_callbacks(cl_event event);
/* Calls them, without the lock. Inside a callback, leaves them until that has returned. */
void call_due_callbacks(void);
/* Finalizes an event. A user event that was never set still owes its callbacks a call. */
void call_abandoned_callbacks(void *self);

/* command.c */

/* Checks the queue and the wait list. Every clEnqueue* call starts with this. */
cl_int check_request(const Request *request);
/* Queues the work of a checked request, and owns its data even on failure. */
cl_int enqueue(const Request *request, Work work);

/* Completes or fails a user event, and runs the commands that this frees. False if it had ended. */
bool end_user_event(cl_event event, cl_int status);
/* Returns the status that the event ended with. The caller holds a reference. */
cl_int wait_for_event(cl_event event);
/* Returns once a card has run every command that is ready, as the simulated device always has. */
void wait_for_ready_commands(cl_context context);

#endif
