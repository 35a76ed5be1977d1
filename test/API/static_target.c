/* Uses the static target as any other LLVM target, through llvm-c alone. */
#include "amdil/target.h"
#include "expect.h"

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/TargetMachine.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_BYTES = 512 };

static void keep_error(LLVMDiagnosticInfoRef info, void *message) {
    char *text = LLVMGetDiagInfoDescription(info);
    if (LLVMGetDiagInfoSeverity(info) == LLVMDSError)
        snprintf(message, MESSAGE_BYTES, "%s", text);
    LLVMDisposeMessage(text);
}

/* Expects either an error or an output that contains the text. */
static void compile(LLVMTargetMachineRef machine, const char *ir, LLVMCodeGenFileType type,
                    const char *in_error, const char *in_output) {
    char error[MESSAGE_BYTES] = "", *message;
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, keep_error, error);
    LLVMMemoryBufferRef text = LLVMCreateMemoryBufferWithMemoryRange(ir, strlen(ir), "ir", true);
    LLVMMemoryBufferRef output;
    LLVMModuleRef module;
    EXPECT(!LLVMParseIRInContext2(context, text, &module, &message));
    EXPECT(!LLVMTargetMachineEmitToMemoryBuffer(machine, module, type, &message, &output));
    if (in_error)
        EXPECT(strstr(error, in_error));
    else
        EXPECT(!*error && memmem(LLVMGetBufferStart(output), LLVMGetBufferSize(output), in_output,
                                 strlen(in_output)));
    LLVMDisposeMemoryBuffer(output);
    LLVMDisposeMemoryBuffer(text);
    LLVMContextDispose(context);
}

int main(void) {
    LLVMInitializeAMDILTargetInfo();
    LLVMInitializeAMDILTarget();
    LLVMInitializeAMDILTargetMC();
    LLVMInitializeAMDILAsmPrinter();
    LLVMTargetRef target;
    char *message;
    EXPECT(!LLVMGetTargetFromTriple("amdil--", &target, &message));
    LLVMTargetMachineRef machine =
        LLVMCreateTargetMachine(target, "amdil--", "cayman", "", LLVMCodeGenLevelDefault,
                                LLVMRelocDefault, LLVMCodeModelDefault);

    const char *good = "define amdgpu_kernel void @good(ptr addrspace(1) %p) {\n"
                       "  store i32 1, ptr addrspace(1) %p\n"
                       "  ret void\n"
                       "}";
    const char *bad = "declare void @elsewhere()\n"
                      "define amdgpu_kernel void @bad() {\n"
                      "  call void @elsewhere()\n"
                      "  ret void\n"
                      "}";
    compile(machine, bad, LLVMObjectFile, "elsewhere", NULL);
    compile(machine, good, LLVMObjectFile, NULL, "\177ELF");
    compile(machine, good, LLVMAssemblyFile, NULL, "STORE_DWORD");
    LLVMDisposeTargetMachine(machine);
    return 0;
}
