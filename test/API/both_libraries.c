/* A host may use libamdil and its own copy of the target side by side, even in one process. */
#include "amdil/amdil.h"
#include "amdil/target.h"
#include "expect.h"

#include <llvm-c/TargetMachine.h>

static void compile(void) {
    static const char source[] = "kernel void k(global int *p) { *p = 1; }";
    AmdilFile file = {"k.cl", source, sizeof source - 1, AMDIL_LANGUAGE_OPENCL_C};
    const AmdilResult *result =
        amdil_compile(&(AmdilJob){.inputs = &file, .input_count = 1, .options = "-in-process"});
    EXPECT(result->status == AMDIL_OK && result->kernel_count == 1);
    amdil_free_result(result);
}

int main(void) {
    compile();
    LLVMInitializeAMDILTargetInfo();
    LLVMTargetRef target;
    EXPECT(!LLVMGetTargetFromTriple("amdil--", &target, NULL));
    compile();
    return 0;
}
