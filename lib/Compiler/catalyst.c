/* Takes what AMD's Catalyst compiler took and standard OpenCL C forbids. Each allowance would break
 * some standard program, so it is made only after clang has refused the source for the lack of it.
 * It is a matter of options and of prelude.cl; the source stays as it is. */
#include "Compiler/compilation.h"
#include "Support/text.h"

#include <ctype.h>

typedef struct {
    const char *error;   /* Part of clang's message. */
    const char *warning; /* Null for what an extension that we report provides. */
    const char *arguments[3];
} Allowance;

#define WITHOUT_DOUBLES                                                                            \
    "the source never names doubles, so it is compiled without them",                              \
        {"-D__AMDIL_NO_DOUBLES", "-cl-ext=-cl_khr_fp64,-__opencl_c_fp64", "-Ucl_amd_fp64"}

static const Allowance allowances[] = {
    {"undeclared identifier 'printf'", NULL, {"-D__AMDIL_PRINTF"}},
    {"undeclared identifier 'popcnt'", NULL, {"-D__AMDIL_POPCNT"}},
    {"unknown type name 'counter32_t'", NULL, {"-D__AMDIL_COUNTERS"}},
    {"undeclared identifier 'asm'", "'asm' is taken for a keyword", {"-fgnu-keywords"}},
    {"' is ambiguous", WITHOUT_DOUBLES},
    {"scalar operand type has greater rank", WITHOUT_DOUBLES},
    {"access qualifier can only be used",
     "the access qualifier of a buffer is ignored",
     {"-D__AMDIL_NO_ACCESS_QUALIFIERS"}},
    {"variable must reside in constant address space",
     "the variable is put in global memory, where it cannot be written",
     {"-D__AMDIL_GLOBAL_CONSTANTS", "-cl-std=CL3.0",
      "-cl-ext=+__opencl_c_program_scope_global_variables"}},
};

bool allow_catalyst_dialect(Compilation *compilation, Strings *arguments, Strings *warnings) {
    const char *error = compilation->first_error, *message = strstr(error, ": error: ");
    Strings options = compilation->options.for_clang;
    bool is_strict = has_string(options, "-Werror") || has_string(options, "-cl-std=CL3.0");
    for (size_t i = 0; message && i < COUNT_OF(allowances); i++) {
        const Allowance *allowance = &allowances[i];
        if (!memmem(message, strcspn(message, "\n"), allowance->error, strlen(allowance->error)) ||
            has_string(*arguments, allowance->arguments[0]) || (is_strict && allowance->warning))
            continue;
        for (size_t j = 0; j < COUNT_OF(allowance->arguments) && allowance->arguments[j]; j++)
            VECTOR_PUSH(&compilation->arena, *arguments, allowance->arguments[j]);
        if (allowance->warning && !has_string(options, "-w"))
            VECTOR_PUSH(&compilation->arena, *warnings,
                        arena_printf(&compilation->arena, "%.*s: warning: as in AMD's dialect, %s",
                                     (int)(message - error), error, allowance->warning));
        return true;
    }
    return false;
}

const char *catalyst_chip_name(Arena *arena, const AmdilChip *chip) {
    if (strcmp(chip->name, "sumo") == 0)
        return "BeaverCreek";
    if (starts_with(chip->name, "rv"))
        return arena_printf(arena, "ATI_RV%s", chip->name + strlen("rv"));
    return arena_printf(arena, "%c%s", toupper(*chip->name), chip->name + 1);
}
