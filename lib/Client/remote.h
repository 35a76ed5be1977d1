/* Runs a job in a worker process. */
#ifndef AMDIL_CLIENT_REMOTE_H
#define AMDIL_CLIENT_REMOTE_H

#include "Job/job.h"

/* Sets the result's status and output, and adds to the log. `program` is the worker's file. */
void compile_in_worker(Compilation *compilation, const char *program);

/* Says whether that file's identity is this library's, and logs an error if not. */
bool check_identity(Compilation *compilation, const char *file, const char *identity);

#endif
