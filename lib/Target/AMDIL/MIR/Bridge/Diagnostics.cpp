// Implements the errors and remarks of mir.h.
#include "Target/AMDIL/MIR/Bridge/Handles.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;

// Prints as "file:line:column: in function f: message", without the parts that are unknown.
static void report(LLVMContext &Context, const Function *F, const DebugLoc &Location,
                   StringRef Message) {
    std::string Text;
    raw_string_ostream Out(Text);
    if (DiagnosticLocation Where(Location); Where.isValid())
        Out << Where.getRelativePath() << ':' << Where.getLine() << ':' << Where.getColumn()
            << ": ";
    if (F)
        Out << "in function " << F->getName() << ": ";
    Out << Message;
    Context.emitError(Text);
}

void mir_report_error(MirFunction *function, MirInstr *at, const char *message) {
    const Function &F = unwrap(function)->getFunction();
    report(F.getContext(), &F, at ? unwrap(at)->getDebugLoc() : DebugLoc(), message);
}

void ir_report_error(LLVMModuleRef module, LLVMValueRef function, LLVMValueRef at,
                     const char *message) {
    auto *At = dyn_cast_or_null<Instruction>(unwrap(at));
    auto *Named = dyn_cast_or_null<Function>(unwrap(function ? function : at));
    report(unwrap(module)->getContext(), At ? At->getFunction() : Named,
           At ? At->getDebugLoc() : DebugLoc(), message);
}

bool mir_verify(MirFunction *function, const char *after_pass) {
    std::string Message = std::string("internal error: bad machine code after ") + after_pass;
    raw_string_ostream Out(Message);
    bool Passed = unwrap(function)->verify(nullptr, nullptr, &Out, /*AbortOnError=*/false);
    if (!Passed)
        mir_report_error(function, nullptr, Message.c_str());
    return Passed;
}

bool mir_wants_remarks(MirFunction *function) {
    LLVMContext &Context = unwrap(function)->getFunction().getContext();
    return Context.getLLVMRemarkStreamer() ||
           Context.getDiagHandlerPtr()->isAnalysisRemarkEnabled("amdil");
}

void mir_remark(MirFunction *function, const char *const *keys, const uint32_t *figures,
                uint32_t count) {
    const Function &F = unwrap(function)->getFunction();
    OptimizationRemarkAnalysis Remark("amdil", "KernelFigures", &F);
    Remark << DiagnosticInfoOptimizationBase::Argument("kernel", F.getName()) << ":";
    for (uint32_t I = 0; I < count; I++)
        Remark << " " << keys[I] << "="
               << DiagnosticInfoOptimizationBase::Argument(keys[I], figures[I]);
    F.getContext().diagnose(Remark);
}
