/* The state of one call of amdil_compile, and the stages that it goes through. */
#ifndef AMDIL_COMPILER_COMPILATION_H
#define AMDIL_COMPILER_COMPILATION_H

#include "Compiler/Bridge/clang.h"
#include "Support/arena.h"
#include "amdil/amdil.h"
#include "amdil/instructions.h"

#include <llvm-c/TargetMachine.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

/* docs/limits.md states these. */
enum {
    MAX_TOKENS = 4 << 20,
    CHARACTERS_PER_EXTRA_TOKEN = 16,
    MAX_RESPELLED_LENGTH = 4096,
    MAX_STATEMENT_TOKENS = 1 << 17,
    MAX_PARSER_STACK_BYTES = 6 << 20,
    MAX_IR_BRACKET_DEPTH = 1024,
    MAX_HINTED_GROWTH = 1 << 16,
    COMPILER_STACK_BYTES = 256 << 20,

    /* For a job in a child process. Reading a file has processor time in proportion to it. */
    MAX_JOB_MIB = 4096,
    MAX_JOB_SECONDS = 600,
    READING_MICROSECONDS = 700000,
    MICROSECONDS_PER_BYTE = 1,
    MICROSECONDS_PER_TOKEN = 100,
};

#define DEFAULT_CPU "cypress"

typedef VECTOR(const char *) Strings;

typedef struct {
    unsigned level; /* Of optimisation, 0 to 3. */
    bool wants_remarks;
    enum { ISOLATE_IF_NEEDED, ISOLATE_ALWAYS, ISOLATE_NEVER } isolation;
    Strings for_clang;
} Options;

/* What a child process sends first. Its log and then its output follow. */
typedef enum { FINISHED, CRASHED, KILLED } Ending;
typedef struct {
    Ending ending;
    AmdilStatus status;
    size_t log_size, output_size;
} Report;

typedef struct {
    AmdilResult result; /* First, so that a result leads back to what owns it. */
    Arena arena;        /* Lives as long as the result. Its on_failure ends the compilation. */
    const AmdilJob *job;
    const AmdilChip *chip;
    Options options;
    FILE *log;
    char *log_text;
    size_t log_size;
    /* What has to be disposed of, however the compilation ends. Modules go with the context. */
    LLVMContextRef context;
    LLVMBuilderRef builder;
    LLVMTargetMachineRef machine;
    LLVMMemoryBufferRef output;
    bool llvm_failed;    /* Its diagnostic handler has logged an error. */
    const char *reading; /* The name of the input that clang or LLVM is reading, if any. */
    enum { IN_HOST, IN_CHILD, LEFT_BEHIND } place;
    pid_t child; /* These three are for the one left behind. */
    int report_pipe;
    Report report;
} Compilation;

/* Sets the result's status by how the step ends. */
typedef void Step(Compilation *compilation);
void run_step(Compilation *compilation, Step *step);

void log_line(Compilation *compilation, const char *label, const char *text);
void set_output(Compilation *compilation, const void *data, size_t size);

/* Both end the compilation: the first logs an error, and the second is for one already logged. */
_Noreturn void refuse(Compilation *compilation, AmdilStatus status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
_Noreturn void abandon(Compilation *compilation, AmdilStatus status);

/* options.c */
void parse_options(Compilation *compilation);

/* opencl_c.c */
LLVMModuleRef compile_opencl_c(Compilation *compilation, const AmdilFile *source);

/* source_limits.c: runs clang on the job, whose callbacks it supplies. */
AmdilStatus run_clang_within_limits(Compilation *compilation, ClangJob job, LLVMModuleRef *module);

/* isolation.c: runs a step that may call the rest, and takes the result from wherever it ends. */
void run_with_isolation(Compilation *compilation, Step *step, Step *clean_up);
/* The step goes on in a child. In the parent the first ends it, and the second returns false,
 * unless the child crashed while reading. */
void isolate(Compilation *compilation);
bool try_to_isolate(Compilation *compilation);
bool needs_no_isolation(const Compilation *compilation);

/* child.c */
void become_child(Compilation *compilation, int report_pipe);
_Noreturn void send_report(Compilation *compilation);
bool is_near_memory_cap(unsigned mib);
/* Starts the time for reading an input, or with null ends it. */
void set_reading(Compilation *compilation, const char *name);
void allow_reading_time(Compilation *compilation, uint64_t microseconds);
/* To be reported if the child does not get as far as sending its log. */
void keep_first_error(const Compilation *compilation, const char *message);

/* inputs.c: every input as one module, with the target's data layout. */
LLVMModuleRef link_inputs(Compilation *compilation);

/* value_limits.c */
void check_value_limits(Compilation *compilation, LLVMModuleRef module);

/* builtins.c: defines the functions of the built-in library that the module calls, and says
 * whether there were any. An early link leaves those that are best inlined late. */
typedef enum { LINK_EARLY, LINK_LATE } LinkTime;
bool link_builtins(Compilation *compilation, LLVMModuleRef module, LinkTime time);

/* entry_points.c: the first leaves only kernels and shaders external, which the second needs. */
void internalize(Compilation *compilation, LLVMModuleRef module);
void inline_everything(Compilation *compilation, LLVMModuleRef module);

/* effects.c */
void declare_pure(LLVMValueRef function);
void declare_effects(LLVMModuleRef module);
void fold_required_group_sizes(LLVMModuleRef module); /* Needs every call inlined. */

/* precision.c: about float divisions and square roots that lack !fpmath. */
bool asks_for_correct_rounding(LLVMModuleRef module);
void allow_opencl_error(LLVMModuleRef module);

/* unroll_hints.c: leaves the count to LLVM where the program's own could be too large. */
void limit_unroll_hints(Compilation *compilation, LLVMModuleRef module);

/* optimize.c: links the built-ins, inlines and optimises. */
void optimize(Compilation *compilation, LLVMModuleRef module);
void run_passes(Compilation *compilation, LLVMModuleRef module, const char *passes);

/* upstream.c: links and optimises as clang does for -target r600. */
void optimize_for_upstream(Compilation *compilation, LLVMModuleRef module);

/* machine_code.c: the result of a job whose input is assembly or an object. */
void translate_machine_code(Compilation *compilation, const AmdilFile *input);
void describe_kernels(Compilation *compilation);

/* Defines `symbol` as the bytes of a file, which end at `symbol`_end. */
#define EMBED_FILE(symbol, path)                                                                   \
    __asm__(".pushsection .rodata\n.balign 16\n" #symbol ":\n.incbin \"" path "\"\n" #symbol       \
            "_end:\n.popsection");                                                                 \
    __attribute__((visibility("hidden"))) extern const char(symbol)[], symbol##_end[]

#endif
