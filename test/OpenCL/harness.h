/* What the driver's test programs share. They reach the driver through the system's loader. */
#ifndef AMDIL_TEST_OPENCL_HARNESS_H
#define AMDIL_TEST_OPENCL_HARNESS_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern cl_device_id device;
extern cl_context context;
extern cl_command_queue queue;  /* In order, with profiling. */
extern char last_message[1024]; /* What the context's callback was last told. */
extern bool is_on_card;         /* Under amdil-card; otherwise the device is the simulated one. */
extern _Thread_local cl_int status;

/* Each program defines this; the harness has main. */
void run_tests(void);

void expect_equal(long long actual, long long wanted, const char *text, const char *file, int line);
#define EQUAL(actual, wanted)                                                                      \
    expect_equal((long long)(actual), (long long)(wanted), #actual, __FILE__, __LINE__)
#define TRUE(condition) EQUAL(!!(condition), true)
#define OK(call) EQUAL(call, CL_SUCCESS)

/* For the calls that end with an error pointer. MAKE gives the handle. */
#define MAKE(function, ...)                                                                        \
    ({                                                                                             \
        __auto_type made = function(__VA_ARGS__, &status);                                         \
        OK(status);                                                                                \
        made;                                                                                      \
    })
#define REFUSED(error, function, ...)                                                              \
    do {                                                                                           \
        TRUE(!function(__VA_ARGS__, &status));                                                     \
        EQUAL(status, error);                                                                      \
    } while (0)
#define INFO(Type, function, ...)                                                                  \
    ({                                                                                             \
        Type value;                                                                                \
        OK(function(__VA_ARGS__, sizeof value, (void *)&value, NULL));                             \
        value;                                                                                     \
    })
#define TEXT_INFO(function, ...)                                                                   \
    ({                                                                                             \
        static char text[4096];                                                                    \
        OK(function(__VA_ARGS__, sizeof text, text, NULL));                                        \
        text;                                                                                      \
    })
#define SET_ARG(kernel, index, value)                                                              \
    OK(clSetKernelArg(kernel, index, sizeof(typeof(value)), (const void *)&(value)))
/* No wait list and no event. */
#define PLAIN 0, NULL, NULL
#define XYZ(...) ((size_t[3]){__VA_ARGS__})
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

cl_program from_source(const char *source);
cl_program from_binary(const unsigned char *bytes, size_t size, cl_int *error);
/* The kernel `k` of a program. */
cl_kernel build_kernel(const char *source);
/* A null `data` leaves it unwritten. */
cl_mem new_buffer(size_t size, const void *data);
cl_int read_int(cl_mem buffer, size_t index);
void launch(cl_kernel kernel, size_t items);
cl_int status_of(cl_event event);

#endif
