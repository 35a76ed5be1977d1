/* amdil-run: runs a kernel or a shader on the simulator. */
#include "run.h"

#include "ISA/Object/foreign.h"
#include "Support/file.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char help[] =
    "usage: amdil-run [OPTION...] FILE [ARGUMENT...]\n"
    "Runs a kernel of an object or an assembly file on a simulated TeraScale GPU, and stops at\n"
    "the first broken hardware rule. Cycles are modelled.\n"
    "\n"
    "  amdil-run add.o -g 4 out:int:4 in:int:1,2,3,4 int:10\n"
    "  amdil-run blur.o image:@in.png image:same sampler:clamp-to-edge -o out.png\n"
    "\n"
    "Arguments, one for each of the kernel's:\n"
    "  TYPE:DATA              a value, such as int:5, float2:1,2 or the struct char:1,int:2\n"
    "  in:TYPE:DATA           a buffer that may only be read\n"
    "  inout:TYPE:DATA        a buffer that is an output too\n"
    "  out:TYPE:COUNT         an output, at first zero\n"
    "  alias:N[+BYTES], null  a pointer into argument N's buffer, or a null one\n"
    "  local:BYTES            local memory\n"
    "  image:@FILE            a PNG file, as rgba:unorm_int8\n"
    "  image:SIZE[:ORDER:TYPE[:DATA]]\n"
    "                         such as image:4x4:rgba:float:0..63. SIZE is W, WxH, WxHxD or\n"
    "                         'same' as the first image's. To choose the type too, start with\n"
    "                         image1d, image1d_buffer, image1d_array, image2d, image2d_array\n"
    "                         or image3d\n"
    "  sampler:FLAG,...       normalized, linear, and one of none, clamp-to-edge, clamp,\n"
    "                         repeat and mirrored-repeat\n"
    "DATA is @FILE for raw bytes, or a list of VALUE, VALUE*COUNT, FIRST..LAST[/STEP] and\n"
    "random*COUNT, with commas. A float spelled as a hexadecimal integer gives its bits.\n"
    "\n"
    "Options:\n"
    "  -k, --kernel NAME        needed when the file has several\n"
    "  -g, --global X[,Y[,Z]]   by default the size of the first written image, or 1\n"
    "  -l, --local X[,Y[,Z]]    by default the required size, or the largest that fits\n"
    "      --offset X[,Y[,Z]]   the global offset\n"
    "  -o, --output FILE        saves the next output instead of printing it: as PNG if it is\n"
    "                           an image and FILE ends in .png, and otherwise raw\n"
    "  -x, --hex                prints bits in hexadecimal\n"
    "  -s, --stats              prints modelled cycles and instruction counts\n"
    "      --profile[=FILE]     says what bounds the launch, and gives the cycles by source line\n"
    "                           (amdil-cc -g) and by clause; as a picture if FILE ends in .svg\n"
    "      --trace[=X,Y,Z]      prints each instruction, with its result in one work-item\n"
    "      --cost NAME=N,...    sets parameters of the cycle model, such as memory_latency,\n"
    "                           bandwidth or simds; docs/cycle-model.md has them all\n"
    "      --step-limit N       fails after N CF instructions and ALU groups in a work-group\n"
    "      --rough              makes reciprocals, roots, logarithms and the like miss slightly,\n"
    "                           to show whether code relies on their rounding\n"
    "  -j, --threads N          by default one for each processor\n"
    "      --upstream           the code is from LLVM's R600 target: broken precautions are\n"
    "                           warnings\n"
    "      --first-entry        run the code that a driver without further entries would\n"
    "      --cpu CHIP           for assembly or a CAL image that names none\n"
    "      --scratch BYTES      for each work-item of a kernel that has no description\n"
    "  -h, --help\n"
    "\n"
    "Graphics shaders:\n"
    "      --shader             runs one on X items (-g), and prints its exports\n"
    "      --gpr N=TYPE:DATA    what a GPR starts with: four dwords for each item\n"
    "      --parameter N=TYPE:DATA\n"
    "                           what a pixel shader interpolates: four dwords for each of 3 "
    "vertices\n"
    "      --constants N=TYPE:DATA\n"
    "      --texture N=IMAGE    N is the fetch resource\n"
    "      --sampler N=FLAG,...\n";

void fail(const char *format, ...) {
    va_list args;
    va_start(args, format);
    fflush(stdout);
    fputs("amdil-run: error: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    exit(EXIT_FAILURE);
}

static void flush_output(void) {
    if (fflush(stdout) || ferror(stdout))
        fail("cannot write the results: %s", strerror(errno));
}

/* ---- Options ---- */

static const struct option options[] = {
    {"kernel", required_argument, NULL, 'k'},
    {"global", required_argument, NULL, 'g'},
    {"local", required_argument, NULL, 'l'},
    {"offset", required_argument, NULL, 'O'},
    {"output", required_argument, NULL, 'o'},
    {"hex", no_argument, NULL, 'x'},
    {"stats", no_argument, NULL, 's'},
    {"trace", optional_argument, NULL, 'T'},
    {"cost", required_argument, NULL, 'C'},
    {"step-limit", required_argument, NULL, 'L'},
    {"threads", required_argument, NULL, 'j'},
    {"rough", no_argument, NULL, 'R'},
    {"first-entry", no_argument, NULL, '1'},
    {"upstream", no_argument, NULL, 'U'},
    {"cpu", required_argument, NULL, 'P'},
    {"scratch", required_argument, NULL, 'B'},
    {"shader", no_argument, NULL, 'S'},
    {"gpr", required_argument, NULL, 'G'},
    {"constants", required_argument, NULL, 'K'},
    {"texture", required_argument, NULL, 'X'},
    {"sampler", required_argument, NULL, 'M'},
    {"help", no_argument, NULL, 'h'},
    {"profile", optional_argument, NULL, 'F'},
    {"parameter", required_argument, NULL, 'I'},
    {0},
};

static uint32_t parse_triple(const char *text, uint32_t numbers[3]) {
    uint32_t count = 0;
    do
        numbers[count++] = parse_count(&text, UINT32_MAX);
    while (count < 3 && skip(&text, ","));
    expect_end(text);
    return count;
}

static uint64_t parse_single(const char *text, uint64_t most) {
    uint64_t number = parse_count(&text, most);
    expect_end(text);
    return number;
}

static void print_trace(void *stream, const char *line) {
    fprintf(stream, "%s\n", line);
}

static void apply_option(Run *run, int option, const char *value) {
    switch (option) {
    case 'k': run->kernel_name = value; break;
    case 'g': run->global_dimensions = parse_triple(value, run->global); break;
    case 'l': run->local_dimensions = parse_triple(value, run->local); break;
    case 'O': parse_triple(value, run->offset); break;
    case 'o': VECTOR_PUSH(&run->arena, run->output_files, value); break;
    case 'x': run->hex = true; break;
    case 's': run->stats = true; break;
    case 'F': run->profile_path = value ? value : "-"; break;
    case 'T':
        run->options.trace = print_trace;
        run->options.trace_context = stdout;
        parse_triple(value ? value : "0", run->options.trace_item);
        break;
    case 'C':
        if (!amdil_sim_set_costs(&run->costs, value))
            fail("the cost model cannot take '%s'", value);
        break;
    case 'L': run->options.step_limit = parse_single(value, UINT64_MAX); break;
    case 'j': run->options.threads = parse_single(value, UINT32_MAX); break;
    case 'R': run->options.rough = true; break;
    case '1': run->keeps_first_entry = true; break;
    case 'U': run->upstream = true; break;
    case 'P': run->cpu = value; break;
    case 'B': run->scratch_bytes = parse_single(value, UINT32_MAX); break;
    case 'S': run->shader = true; break;
    case 'G': VECTOR_PUSH(&run->arena, run->gprs, value); break;
    case 'I': VECTOR_PUSH(&run->arena, run->parameters, value); break;
    case 'K': VECTOR_PUSH(&run->arena, run->constants, value); break;
    case 'X': VECTOR_PUSH(&run->arena, run->textures, value); break;
    case 'M': VECTOR_PUSH(&run->arena, run->samplers, value); break;
    case 'h':
        fputs(help, stdout);
        flush_output();
        exit(EXIT_SUCCESS);
    default: fail("see amdil-run --help");
    }
}

/* Returns the file's name. */
static const char *parse_options(Run *run, int argc, char **argv) {
    for (int option; (option = getopt_long(argc, argv, "k:g:l:o:xsj:h", options, NULL)) != -1;)
        apply_option(run, option, optarg);
    if (optind == argc)
        fail("no input file; see amdil-run --help");
    if (!run->shader && (run->gprs.count || run->parameters.count || run->constants.count ||
                         run->textures.count || run->samplers.count))
        fail("--gpr, --parameter, --constants, --texture and --sampler need --shader");
    for (int i = optind + 1; i < argc; i++)
        VECTOR_PUSH(&run->arena, run->arguments, argv[i]);
    return argv[optind];
}

/* ---- Running ---- */

/* The simulator verifies what it loads, so the assembler need not. */
static AmdilBytes read_object(Run *run, const char *path) {
    const void *bytes;
    size_t size;
    const char *problem = read_file(&run->arena, path, DATA_LIMIT, &bytes, &size);
    if (problem)
        fail("%s", problem);
    const AmdilChip *chip = run->cpu ? amdil_find_chip(run->cpu) : NULL;
    if (run->cpu && !chip)
        fail("there is no chip called '%s'", run->cpu);
    if (amdil_is_elf(bytes, size)) {
        bool is_foreign = amdil_is_from_catalyst(bytes, size);
        problem = is_foreign ? amdil_read_catalyst(&run->arena, chip, bytes, size, &run->object)
                             : amdil_read_elf(&run->arena, bytes, size, &run->object);
        if (problem)
            fail("%s: %s", path, problem);
        return is_foreign ? amdil_write_elf(&run->arena, &run->object)
                          : (AmdilBytes){(uint8_t *)bytes, size, size};
    }
    AmdilAssemblyOptions assembly = {.file_name = path, .chip = chip, .skip_verifier = true};
    problem = amdil_parse_object(&run->arena, bytes, size, assembly, &run->object);
    if (problem) {
        fprintf(stderr, "%s\n", problem);
        exit(EXIT_FAILURE);
    }
    return amdil_write_elf(&run->arena, &run->object);
}

/* Upstream's objects also hold functions that are not kernels, as local symbols. */
static const AmdilEntry *choose_entry(Run *run) {
    const AmdilEntry *chosen = NULL;
    const char *names = "";
    uint32_t count = 0;
    for (uint32_t i = 0; i < run->object.entries.count; i++) {
        const AmdilEntry *entry = &run->object.entries.items[i];
        if (entry->further)
            continue;
        if (run->kernel_name && !strcmp(entry->name, run->kernel_name))
            return entry;
        if (entry->is_local)
            continue;
        chosen = entry;
        if (count++ < 32)
            names = arena_printf(&run->arena, "%s %s", names, entry->name);
    }
    if (!count)
        fail("the file has no kernels");
    if (run->kernel_name)
        fail("there is no kernel '%s'; the file has:%s", run->kernel_name, names);
    if (count > 1)
        fail("choose a kernel with -k; the file has:%s", names);
    return chosen;
}

SimProgram *load_entry(const Run *run, const char *name) {
    SimError error;
    SimProgram *program =
        amdil_sim_load(run->elf.items, run->elf.count, name, run->upstream, &error);
    if (!program)
        fail("%s", error.message);
    return program;
}

static void print_stats(const SimStats *stats) {
#define PRINT(name) printf(#name ": %" PRIu64 "\n", (uint64_t)stats->name)
    PRINT(cycles);
    printf("bound: %s\n", amdil_sim_unit_names[amdil_sim_bound(stats)]);
    for (SimUnit unit = 0; unit < SIM_UNIT_COUNT; unit++)
        printf("time_%s: %" PRIu64 "\n", amdil_sim_unit_names[unit], stats->unit_cycles[unit]);
    PRINT(least_cycles);
    PRINT(memory_bytes);
    PRINT(wavefronts);
    PRINT(cf_instructions);
    PRINT(alu_groups);
    PRINT(alu_instructions);
    PRINT(fetches);
    PRINT(memory_writes);
    PRINT(gprs);
    PRINT(waves_per_simd);
    printf("occupancy_limit: %s\n", stats->occupancy_limit);
    PRINT(broken_precautions);
#undef PRINT
}

/* Before the run, so that no file is replaced when a later one plainly cannot be. */
static void check_output_file(Run *run, const char *path, const char *program_path) {
    struct stat output, program;
    if (!strcmp(path, "-"))
        return;
    if (stat(path, &output) != 0) {
        if (access(dirname(arena_string(&run->arena, path, strlen(path))), W_OK) != 0)
            fail("cannot write '%s': %s", path, strerror(errno));
    } else if (S_ISDIR(output.st_mode)) {
        fail("cannot write '%s': %s", path, strerror(EISDIR));
    } else if (stat(program_path, &program) == 0 && program.st_dev == output.st_dev &&
               program.st_ino == output.st_ino) {
        fail("the output would replace the program '%s'", path);
    }
}

static void save(Run *run, const char *path, AmdilBytes bytes) {
    const char *problem = write_file(&run->arena, path, bytes.items, bytes.count);
    if (problem)
        fail("%s", problem);
}

static void save_outputs(Run *run) {
    for (uint32_t i = 0; i < run->output_contents.count; i++)
        save(run, run->output_files.items[i], run->output_contents.items[i]);
}

/* Returns the profile, if one is wanted. */
static AmdilBytes run_entry(Run *run, SimResult *result) {
    char *text = NULL;
    size_t size = 0;
    SimProfileRequest request = {.title = run->entry->name};
    if (run->profile_path) {
        request.is_picture = amdil_sim_names_picture(run->profile_path);
        request.out = open_memstream(&text, &size);
        if (!request.out)
            fail("out of memory");
        run->options.profile = &request;
    }
    (run->shader ? run_shader : run_kernel)(run, result);
    run->options.profile = NULL;
    if (!request.out)
        return (AmdilBytes){0};
    if (fclose(request.out))
        fail("out of memory");
    AmdilBytes profile = {arena_copy(&run->arena, text, size), size, size};
    free(text);
    return profile;
}

static void run_file(Run *run, const char *path) {
    for (uint32_t i = 0; i < run->output_files.count; i++)
        check_output_file(run, run->output_files.items[i], path);
    if (run->profile_path)
        check_output_file(run, run->profile_path, path);
    run->elf = read_object(run, path);
    SimResult result;
    run->entry = choose_entry(run);
    run->options.lines = &run->object.lines;
    run->options.entry_offset = run->entry->offset;
    AmdilBytes profile = run_entry(run, &result);
    if (result.error.status)
        fail("%s", result.error.message);
    if (run->stats)
        print_stats(&result.stats);
    flush_output();
    save_outputs(run);
    if (run->profile_path)
        save(run, run->profile_path, profile);
    if (*result.first_precaution)
        fprintf(stderr, "amdil-run: warning: %s\n", result.first_precaution);
}

int main(int argc, char **argv) {
    static Run run = {.global = {1, 1, 1}, .local = {1, 1, 1}, .options.costs = &run.costs};
    run.costs = amdil_sim_default_costs();
    if (setjmp(run.arena.on_failure))
        fail("out of memory");
    run_file(&run, parse_options(&run, argc, argv));
    arena_free(&run.arena);
    return EXIT_SUCCESS;
}
