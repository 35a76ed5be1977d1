/* The state of one job, and the stages of it that need no LLVM. Both libamdil and the compiler
 * that it starts or loads are built on this. */
#ifndef AMDIL_JOB_JOB_H
#define AMDIL_JOB_JOB_H

#include "Support/words.h"
#include "amdil/amdil.h"
#include "amdil/instructions.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    unsigned level; /* Of optimisation, 0 to 3. */
    bool wants_remarks, wants_amd_syntax, has_bare_code;
    enum { ISOLATE_IF_NEEDED, ISOLATE_ALWAYS, ISOLATE_NEVER } isolation;
    Strings for_clang;
} Options;

typedef struct {
    AmdilResult result; /* First, so that a result leads back to what owns it. */
    Arena arena;        /* Lives as long as the result. Its on_failure ends the step. */
    const AmdilJob *job;
    const AmdilChip *chip;
    Options options;
    FILE *log;
    char *log_text;
    size_t log_size;
    char *received; /* What the other process sent, which the job or the result points into. */

    /* What the compiler has to dispose of, however it ends. Modules go with the context. */
    struct LLVMOpaqueContext *context;
    struct LLVMOpaqueBuilder *builder;
    struct LLVMOpaqueTargetMachine *machine;
    struct LLVMOpaqueMemoryBuffer *output;
    bool llvm_failed; /* Its diagnostic handler has logged an error. */

    /* For the worker's last words if it crashes. */
    const char *reading;    /* The name of the input that clang or LLVM is reading, if any. */
    char first_error[1024]; /* clang's, which reaches the log only when clang returns. */
} Compilation;

/* All that libamdil-compiler.so exports, as `amdil_compiler`. */
typedef struct {
    const char *identity; /* The rest may be used only if this is `job_identity`. */
    void (*compile_in_process)(Compilation *compilation);
    void (*serve)(void); /* The worker's whole life. */
} Compiler;

/* The release, and a hash of the declarations that libamdil and the compiler must agree on. */
enum { IDENTITY_BYTES = 32 }; /* In every release. */
extern const char job_identity[IDENTITY_BYTES];

/* Null if memory runs out, which is also the result's status until a step has run. */
Compilation *new_compilation(const AmdilJob *job);
void free_compilation(Compilation *compilation);

/* Sets the result's status by how the step ends, and says whether that is AMDIL_OK. Steps do not
 * nest. */
typedef void Step(Compilation *compilation);
bool run_step(Compilation *compilation, Step *step);

/* The first step: checks the job, and sets the chip and the options. */
void accept_job(Compilation *compilation);

bool is_machine_code(const AmdilFile *input);
const char *extensions(bool has_doubles);

void log_line(Compilation *compilation, const char *label, const char *text);
void set_output(Compilation *compilation, const void *data, size_t size);

/* Logs an error and sets the status. */
void log_error(Compilation *compilation, AmdilStatus status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Both end the step: the first logs an error, and the second is for one already logged. */
#define refuse(compilation, status, ...)                                                           \
    (log_error(compilation, status, __VA_ARGS__), abandon(compilation, status))
_Noreturn void abandon(Compilation *compilation, AmdilStatus status);

/* options.c */
void parse_options(Compilation *compilation);
bool has_string(Strings strings, const char *string);

/* machine_code.c: the result of a job whose input is assembly or an object. */
void translate_machine_code(Compilation *compilation);
void describe_kernels(Compilation *compilation);
/* Replaces a result that is assembly. */
void restate_in_amd_syntax(Compilation *compilation);

#endif
