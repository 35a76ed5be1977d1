/* amdil-worker: the process that libamdil starts to compile in (docs/embedding.md). */
#include "Job/job.h"

extern const Compiler amdil_compiler;

int main(void) {
    amdil_compiler.serve();
    return 1; /* It returns only if it cannot begin. */
}
