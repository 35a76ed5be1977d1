/* bench-codegen PLUGIN TRIPLE CPU MODULE...: prints, for each module, the CPU seconds that
 * LLVMTargetMachineEmitToMemoryBuffer takes to make an object. Reading the module is not counted.
 */
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Support.h>
#include <llvm-c/TargetMachine.h>

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

/* A module's figure is the best of this many runs, or of as many as start within the budget. */
enum { MAX_RUNS = 3 };
static const double budget_seconds = 0.03;

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static double time_once(LLVMTargetMachineRef machine, const char *triple, const char *path) {
    LLVMContextRef context = LLVMContextCreate();
    LLVMMemoryBufferRef input, object;
    LLVMModuleRef module;
    char *message;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &input, &message) ||
        LLVMParseIRInContext2(context, input, &module, &message))
        errx(1, "%s: %s", path, message);
    LLVMSetTarget(module, triple);

    double start = cpu_seconds();
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMObjectFile, &message, &object))
        errx(1, "%s: %s", path, message);
    double seconds = cpu_seconds() - start;

    LLVMDisposeMemoryBuffer(object);
    LLVMDisposeMemoryBuffer(input);
    LLVMContextDispose(context);
    return seconds;
}

int main(int argc, char **argv) {
    if (argc < 4)
        errx(2, "usage: bench-codegen PLUGIN TRIPLE CPU MODULE...");
    const char *plugin = argv[1], *triple = argv[2], *cpu = argv[3];
    if (LLVMLoadLibraryPermanently(plugin))
        errx(1, "cannot load %s", plugin);
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();

    LLVMTargetRef target;
    char *message;
    if (LLVMGetTargetFromTriple(triple, &target, &message))
        errx(1, "%s", message);
    LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
        target, triple, cpu, "", LLVMCodeGenLevelDefault, LLVMRelocDefault, LLVMCodeModelDefault);
    for (int i = 4; i < argc; i++) {
        double best = INFINITY, spent = 0;
        for (int run = 0; run < MAX_RUNS && spent < budget_seconds; run++) {
            double seconds = time_once(machine, triple, argv[i]);
            spent += seconds;
            best = seconds < best ? seconds : best;
        }
        printf("%.9f\n", best);
    }
    LLVMDisposeTargetMachine(machine);
}
