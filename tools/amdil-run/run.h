/* What the parts of amdil-run share. */
#ifndef AMDIL_RUN_H
#define AMDIL_RUN_H

#include "ISA/object.h"
#include "Simulator/simulator.h"

/* The most bytes in a file, a buffer or an image. */
enum { DATA_LIMIT = 1 << 30 };

/* ---- main.c ---- */

typedef VECTOR(const char *) Words;

typedef struct {
    Arena arena;
    const char *kernel_name, *cpu;
    Words arguments, output_files, gprs, parameters, constants, textures, samplers;
    uint32_t global[3], local[3], offset[3];
    uint32_t global_dimensions, local_dimensions; /* 0 if not given. */
    uint32_t scratch_bytes;
    bool hex, stats, upstream, shader, keeps_first_entry;
    const char *profile_path; /* "-" to print it; null for none. */
    SimCostModel costs;
    SimOptions options;
    VECTOR(AmdilBytes) output_contents; /* For each of output_files, after the run. */
    AmdilObject object;
    const AmdilEntry *entry;
    AmdilBytes elf;
} Run;

/* Prints an error and exits. */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Loads an entry of the object, or fails. */
SimProgram *load_entry(const Run *run, const char *name);

/* ---- values.c ---- */

typedef enum { NUMBER_SIGNED, NUMBER_UNSIGNED, NUMBER_FLOAT } NumberKind;

typedef struct {
    NumberKind kind;
    uint32_t bytes; /* Of a scalar. */
    uint32_t width; /* In memory, so 4 for a vector of 3. */
} Type;

typedef struct {
    AmdilBytes bytes;
    Type type; /* The first, if there are several. */
    uint32_t alignment;
} Data;

/* Each of these reads from the start of `*text`, and moves it past what it read. */
bool skip(const char **text, const char *prefix);
uint64_t parse_count(const char **text, uint64_t most);
bool parse_type(const char **text, Type *type); /* With its colon. */

void expect_end(const char *text);
Data parse_data(Arena *arena, Type type, const char *text);
Data parse_typed_data(Arena *arena, const char *text);
Data zeroed_data(Arena *arena, Type type, uint64_t bytes);
void print_number(Type type, const void *number, bool hex);

/* ---- picture.c ---- */

Data read_png(Arena *arena, const char *path, SimImage *image);
AmdilBytes encode_png(Arena *arena, const SimImage *image);

/* ---- arguments.c ---- */

typedef struct Argument {
    AmdilArg inferred; /* What the word alone says. */
    AmdilArgValue given;
    Data data;
    bool is_output;
    const struct Argument *aliased; /* Whose buffer `given.pointer` counts from. */
} Argument;

/* `type` may be AMDIL_IMAGE_NONE, and `first` null. Returns whether the text gave contents. */
bool parse_image(Arena *arena, const char *text, AmdilImageType type, const SimImage *first,
                 Argument *argument);
bool parse_image_type(const char **text, AmdilImageType *type); /* With its colon. */
uint32_t parse_sampler(const char *text);
Argument *parse_arguments(Run *run);

/* ---- kernel.c and shader.c ---- */

void run_kernel(Run *run, SimResult *result);
void run_shader(Run *run, SimResult *result);

#endif
