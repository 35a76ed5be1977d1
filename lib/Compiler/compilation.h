/* The stages of a job that need clang or LLVM. */
#ifndef AMDIL_COMPILER_COMPILATION_H
#define AMDIL_COMPILER_COMPILATION_H

#include "Compiler/Bridge/clang.h"
#include "Job/job.h"

#include <llvm-c/TargetMachine.h>

/* docs/limits.md states these. */
enum {
    MAX_TOKENS = 4 << 20,
    CHARACTERS_PER_EXTRA_TOKEN = 16,
    MAX_RESPELLED_LENGTH = 4096,
    MAX_STATEMENT_TOKENS = 1 << 17,
    MAX_DESIGNATED_ELEMENTS = 16 << 20,
    MAX_INITIALIZED_BYTES = 16 << 20,
    MAX_PARSER_STACK_BYTES = 6 << 20,
    MAX_IR_BRACKET_DEPTH = 1024,
    MAX_HINTED_GROWTH = 1 << 16,
    COMPILER_STACK_BYTES = 256 << 20,
};

/* compile.c. clang and LLVM recurse as deeply as the program nests, so they need the stack. */
void compile_through_llvm(Compilation *compilation);
void dispose_of_llvm(Compilation *compilation);
bool run_on_large_stack(void *(*run)(void *), void *argument);
/* Naming values takes time, and only IR shows the names. */
bool can_drop_value_names(const Compilation *compilation);

/* worker.c */
void serve(void);

/* opencl_c.c */
LLVMModuleRef compile_opencl_c(Compilation *compilation, const AmdilFile *source);
/* Leaves the text in the compilation's `output`. */
void preprocess_opencl_c(Compilation *compilation, const AmdilFile *source);

/* catalyst.c. If AMD's compiler allowed what clang's first error is about, the first adds the
 * arguments that make clang allow it, and says that it did. */
bool allow_catalyst_dialect(Compilation *compilation, Strings *arguments, Strings *warnings);
const char *catalyst_chip_name(Arena *arena, const AmdilChip *chip);

/* source_limits.c: runs clang on the job, whose callbacks it supplies. */
AmdilStatus run_clang_within_limits(Compilation *compilation, ClangJob job, LLVMModuleRef *module);

/* spirv.c: the same program as SPIR bitcode. */
AmdilFile translate_spirv(Compilation *compilation, const AmdilFile *input);

/* inputs.c: every input as one module, with the target's data layout. */
LLVMModuleRef link_inputs(Compilation *compilation);

/* builtins.c: defines the functions of the built-in library that the module calls, and says
 * whether there were any. An early link leaves those that are best inlined late. */
typedef enum { LINK_EARLY, LINK_LATE } LinkTime;
bool link_builtins(Compilation *compilation, LLVMModuleRef module, LinkTime time);

/* entry_points.c: leaves only kernels and shaders external, as amdil-inline needs. */
void internalize(Compilation *compilation, LLVMModuleRef module);

/* group_sizes.c: needs every call inlined. */
void fold_required_group_sizes(LLVMModuleRef module);

/* precision.c: about float divisions and square roots and their !fpmath. */
bool is_correctly_rounded(LLVMValueRef instruction);
bool asks_for_correct_rounding(LLVMModuleRef module);
void allow_opencl_error(LLVMModuleRef module);
void require_correct_rounding(LLVMModuleRef module);

/* unroll_hints.c: leaves the count to LLVM where the program's own could be too large. */
void limit_unroll_hints(Compilation *compilation, LLVMModuleRef module);

/* zero_tests.c: changes how floats are tested for zero, as LLVM gets the short form wrong. */
typedef enum { EQUAL_TO_ZERO, BELOW_LEAST_NORMAL } ZeroTestForm;
void rewrite_zero_tests(Compilation *compilation, LLVMModuleRef module, ZeroTestForm form);

/* optimize.c: links the built-ins, inlines and optimises. A pipeline runs on after an error, so a
 * pass of the target that can fail comes last in its own. */
void optimize(Compilation *compilation, LLVMModuleRef module);
void run_passes(Compilation *compilation, LLVMModuleRef module, const char *passes);

/* upstream.c: links and optimises as clang does for -target r600. */
void optimize_for_upstream(Compilation *compilation, LLVMModuleRef module);

#endif
