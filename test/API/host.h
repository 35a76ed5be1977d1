/* For tests that play libamdil's host, and look at its processes through /proc. */
#ifndef AMDIL_TEST_API_HOST_H
#define AMDIL_TEST_API_HOST_H

#include "amdil/amdil.h"
#include "expect.h"

#include <pthread.h>
#include <stdbool.h>
#include <unistd.h>

#define KERNEL(body) "kernel void k(global int *p, int x) {" body "}"
#define TINY KERNEL("*p = x;")

const AmdilResult *compile_source(const char *source, const char *options);
void expect_end(const char *source, const char *options, AmdilStatus status, const char *in_log);
void expect_object(void);

/* Those of any of the process's threads, with zombies. */
typedef struct {
    pid_t items[64];
    unsigned count;
} Children;
Children children_of(pid_t parent);
pid_t only_child(void);

/* Such as ("/proc/%d/fd", getpid()). */
unsigned count_entries(const char *format, pid_t process);
/* A number from /proc/PID/status, such as "VmRSS:". */
long status_of(pid_t process, const char *label);

pthread_t start_thread(void *(*run)(void *), void *argument);

/* Runs the case in a new process, so that it starts without a worker and may change anything. */
pid_t start_case(void (*run)(void));
void expect_success(pid_t process);

/* The minute only turns a hang into a failure. */
#define WAIT_UNTIL(condition)                                                                      \
    for (int tries = 0; !(condition); usleep(10000))                                               \
    EXPECT(++tries < 6000)

#endif
