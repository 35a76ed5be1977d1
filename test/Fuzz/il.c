/* For libFuzzer: any text gives valid IR, or an error with a position. */
#include "IL/il.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    LLVMContextRef context = LLVMContextCreate();
    IlError error;
    LLVMModuleRef module = amdil_il_read(context, (const char *)data, size,
                                         &amdil_chips[size % AMDIL_CHIP_COUNT], &error);
    if (module) {
        LLVMVerifyModule(module, LLVMAbortProcessAction, NULL);
        LLVMDisposeModule(module);
    } else if (!error.line || !error.column || !*error.message) {
        abort();
    }
    LLVMContextDispose(context);
    return 0;
}
