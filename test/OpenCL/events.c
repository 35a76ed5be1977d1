/* The order of commands: user events, callbacks, out-of-order queues, threads and profiling. */
#include "harness.h"

#include <malloc.h>
#include <pthread.h>

enum { LONG_CHAIN = 100000 };

static cl_event fill(cl_command_queue on, cl_mem buffer, cl_int value, cl_event after) {
    cl_event event;
    OK(clEnqueueFillBuffer(on, buffer, &value, sizeof value, 0, sizeof value, after != NULL,
                           after ? &after : NULL, &event));
    return event;
}

static void release_events(size_t count, const cl_event *events) {
    for (size_t i = 0; i < count; i++)
        OK(clReleaseEvent(events[i]));
}

static void append_status(cl_event event, cl_int reached, void *text) {
    (void)event;
    sprintf(strchr(text, 0), "%d ", reached);
}

static void user_event_holds_back_a_queue(cl_mem buffer) {
    cl_event gate = MAKE(clCreateUserEvent, context);
    cl_event first = fill(queue, buffer, 1, gate), second = fill(queue, buffer, 2, NULL);
    char calls[32] = "";
    for (cl_int trigger = CL_COMPLETE; trigger <= CL_SUBMITTED; trigger++)
        OK(clSetEventCallback(second, trigger, append_status, calls));
    EQUAL(status_of(second), CL_SUBMITTED);
    EQUAL(strcmp(calls, "2 "), 0);
    EQUAL(clSetUserEventStatus(gate, CL_RUNNING), CL_INVALID_VALUE);
    EQUAL(clSetUserEventStatus(first, CL_COMPLETE), CL_INVALID_EVENT);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EQUAL(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION);
    EQUAL(read_int(buffer, 0), 2);
    EQUAL(strcmp(calls, "2 1 0 "), 0);
    release_events(3, (cl_event[]){gate, first, second});
}

static void failure_follows_wait_lists(cl_mem buffer) {
    cl_event gate = MAKE(clCreateUserEvent, context), before = fill(queue, buffer, 3, NULL);
    cl_event first = fill(queue, buffer, 4, gate), second = fill(queue, buffer, 5, first);
    OK(clSetUserEventStatus(gate, -100));
    EQUAL(clWaitForEvents(1, &second), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    EQUAL(status_of(gate), -100);
    cl_int value;
    EQUAL(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, 1, &first, NULL),
          CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    EQUAL(read_int(buffer, 0), 3);
    release_events(4, (cl_event[]){gate, before, first, second});
}

static void out_of_order_stops_only_at_barriers(cl_mem buffer) {
    cl_command_queue loose =
        MAKE(clCreateCommandQueue, context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_event gate = MAKE(clCreateUserEvent, context), marker;
    cl_event held = fill(loose, buffer, 6, gate);
    OK(clEnqueueMarkerWithWaitList(loose, 0, NULL, &marker));
    cl_event overtaking = fill(loose, buffer, 7, NULL);
    OK(clEnqueueBarrierWithWaitList(loose, PLAIN));
    cl_event last = fill(loose, buffer, 8, NULL);
    OK(clWaitForEvents(1, &overtaking));
    EQUAL(status_of(marker), CL_SUBMITTED);
    EQUAL(read_int(buffer, 0), 7);
    OK(clReleaseCommandQueue(loose)); /* Its commands must still run. */
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clWaitForEvents(2, (cl_event[]){marker, last}));
    EQUAL(read_int(buffer, 0), 8);
    release_events(5, (cl_event[]){gate, marker, held, overtaking, last});
}

static void long_chain_needs_no_deep_stack(cl_mem buffer) {
    cl_event gate = MAKE(clCreateUserEvent, context);
    for (cl_int i = 1; i <= LONG_CHAIN; i++)
        OK(clReleaseEvent(fill(queue, buffer, i, gate)));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EQUAL(read_int(buffer, 0), LONG_CHAIN);
    OK(clReleaseEvent(gate));
}

static void markers_take_linear_memory(cl_mem buffer) {
    cl_command_queue loose =
        MAKE(clCreateCommandQueue, context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_event gate = MAKE(clCreateUserEvent, context), held = fill(loose, buffer, 9, gate), last;
    struct mallinfo2 before = mallinfo2();
    for (int i = 0; i < 2000; i++)
        OK(clEnqueueMarkerWithWaitList(loose, PLAIN));
    TRUE(mallinfo2().uordblks - before.uordblks < 2000 * 1024);
    OK(clEnqueueMarkerWithWaitList(loose, 0, NULL, &last));
    EQUAL(status_of(last), CL_SUBMITTED);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clWaitForEvents(1, &last));
    OK(clReleaseCommandQueue(loose));
    release_events(3, (cl_event[]){gate, held, last});
}

/* The specification's way to go on without blocking: each step's callback queues the next. */
static void take_next_step(cl_event done, cl_int reached, void *buffer) {
    static cl_int steps;
    OK(reached);
    OK(clReleaseEvent(done));
    if (steps < LONG_CHAIN)
        OK(clSetEventCallback(fill(queue, buffer, ++steps, NULL), CL_COMPLETE, take_next_step,
                              buffer));
}

static void callbacks_chain_without_a_deep_stack(cl_mem buffer) {
    OK(clSetEventCallback(fill(queue, buffer, 0, NULL), CL_COMPLETE, take_next_step, buffer));
    EQUAL(read_int(buffer, 0), LONG_CHAIN);
}

static void release_event(cl_event event, cl_int reached, void *unused) {
    (void)reached, (void)unused;
    OK(clReleaseEvent(event));
}

static void *wait_for(void *event) {
    OK(clWaitForEvents(1, (cl_event[]){event}));
    return NULL;
}

static void events_outlive_what_needs_them(cl_mem buffer) {
    cl_event gate = MAKE(clCreateUserEvent, context), held = fill(queue, buffer, 10, gate);
    OK(clReleaseEvent(gate));
    EQUAL(status_of(gate), CL_SUBMITTED);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EQUAL(read_int(buffer, 0), 10);
    OK(clReleaseEvent(held));

    pthread_t waiter;
    gate = MAKE(clCreateUserEvent, context);
    OK(clSetEventCallback(gate, CL_COMPLETE, release_event, NULL));
    OK(pthread_create(&waiter, NULL, wait_for, gate));
    while (INFO(cl_uint, clGetEventInfo, gate, CL_EVENT_REFERENCE_COUNT) == 1)
        sched_yield();
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(pthread_join(waiter, NULL));

    char calls[32] = "";
    gate = MAKE(clCreateUserEvent, context);
    OK(clSetEventCallback(gate, CL_COMPLETE, append_status, calls));
    OK(clReleaseEvent(gate));
    EQUAL(strtol(calls, NULL, 10), CL_INVALID_EVENT);
}

static void *use_shared_queue(void *gate) {
    cl_mem own = new_buffer(sizeof(cl_int), NULL);
    for (cl_int i = 0; i < 2000; i++) {
        OK(clReleaseEvent(fill(queue, own, i, gate)));
        EQUAL(read_int(own, 0), i);
    }
    OK(clReleaseMemObject(own));
    return NULL;
}

static void *build_and_launch(void *gate) {
    cl_kernel kernel = build_kernel("kernel void k(global int *sum) { atomic_add(sum, 3); }");
    cl_mem sum = new_buffer(sizeof(cl_int), &(cl_int){0});
    SET_ARG(kernel, 0, sum);
    for (int i = 0; i < 10; i++)
        OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, XYZ(512), NULL, 1, (cl_event[]){gate},
                                  NULL));
    OK(clReleaseKernel(kernel));
    EQUAL(read_int(sum, 0), 10 * 512 * 3);
    OK(clReleaseMemObject(sum));
    return NULL;
}

static void threads_share_a_queue(void *(*work)(void *gate)) {
    enum { THREADS = 4 };
    cl_event gate = MAKE(clCreateUserEvent, context);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        OK(pthread_create(&threads[i], NULL, work, gate));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    for (int i = 0; i < THREADS; i++)
        OK(pthread_join(threads[i], NULL));
    OK(clReleaseEvent(gate));
}

static void profiling_gives_modelled_time(void) {
    cl_mem buffer = new_buffer(8000, NULL);
    cl_event event;
    OK(clEnqueueFillBuffer(queue, buffer, "x", 1, 0, 8000, 0, NULL, &event));
    OK(clFinish(queue));
    cl_ulong start = INFO(cl_ulong, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_START);
    EQUAL(INFO(cl_ulong, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_QUEUED), start);
    EQUAL(INFO(cl_ulong, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END), start + 1000);
    OK(clReleaseEvent(event));
    OK(clReleaseMemObject(buffer));
}

void run_tests(void) {
    cl_mem buffer = new_buffer(sizeof(cl_int), NULL);
    user_event_holds_back_a_queue(buffer);
    failure_follows_wait_lists(buffer);
    out_of_order_stops_only_at_barriers(buffer);
    long_chain_needs_no_deep_stack(buffer);
    markers_take_linear_memory(buffer);
    events_outlive_what_needs_them(buffer);
    threads_share_a_queue(use_shared_queue);
    threads_share_a_queue(build_and_launch);
    if (!is_on_card) { /* There, commands run later, and by another clock. */
        callbacks_chain_without_a_deep_stack(buffer);
        profiling_gives_modelled_time();
    }
    OK(clReleaseMemObject(buffer));
}
