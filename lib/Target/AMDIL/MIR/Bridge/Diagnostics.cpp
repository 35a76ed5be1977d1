// Implements source.h, and the errors and remarks of mir.h.
#include "Target/AMDIL/MIR/Bridge/Handles.h"
#include "Target/AMDIL/MIR/Bridge/source.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"

using namespace llvm;

// LLVM gives line 0 to what it has merged from several lines.
static const DILocation *knownLocation(MirInstr *Instr) {
    const DILocation *Location = Instr ? unwrap(Instr)->getDebugLoc().get() : nullptr;
    while (Location && !Location->getLine())
        Location = Location->getInlinedAt();
    return Location;
}

// Metadata's strings end with a zero.
template <typename Node> static SourceLine lineOf(const Node *Place) {
    if (!Place || !Place->getLine() || Place->getFilename().empty())
        return {"", "", 0};
    StringRef Directory = Place->getDirectory();
    return {Directory.empty() ? "" : Directory.data(), Place->getFilename().data(), // NOLINT
            Place->getLine()};
}

bool mir_wants_line_table(MirFunction *function) {
    const DISubprogram *Subprogram = unwrap(function)->getFunction().getSubprogram();
    return Subprogram && Subprogram->getUnit() &&
           Subprogram->getUnit()->getEmissionKind() != DICompileUnit::NoDebug;
}

SourceLine mir_function_line(MirFunction *function) {
    return lineOf(unwrap(function)->getFunction().getSubprogram());
}

SourceLine mir_source_line(MirInstr *instr) {
    return lineOf(knownLocation(instr));
}

LLVMMetadataRef mir_location(MirInstr *instr) {
    return wrap(unwrap(instr)->getDebugLoc().get());
}

void mir_set_location(MirInstr *instr, LLVMMetadataRef location) {
    unwrap(instr)->setDebugLoc(cast_or_null<DILocation>(unwrap(location)));
}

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

namespace {

// LLVM's own prints "<unknown>:0:0" for a place that it does not know.
struct AnalysisRemark final : OptimizationRemarkAnalysis {
    using OptimizationRemarkAnalysis::OptimizationRemarkAnalysis;
    void print(DiagnosticPrinter &Out) const override {
        if (isLocationAvailable())
            Out << getLocationStr() << ": ";
        Out << getMsg();
    }
};

} // namespace

void mir_remark_at(MirFunction *function, MirInstr *at, const char *name, const char *message) {
    const Function &F = unwrap(function)->getFunction();
    const DILocation *Location = knownLocation(at);
    DiagnosticLocation Where =
        Location ? DiagnosticLocation(DebugLoc(Location)) : DiagnosticLocation(F.getSubprogram());
    AnalysisRemark Remark("amdil", name, Where, &F.getEntryBlock());
    Remark << message;
    F.getContext().diagnose(Remark);
}

void mir_remark(MirFunction *function, const char *const *keys, const uint32_t *figures,
                uint32_t count) {
    const Function &F = unwrap(function)->getFunction();
    AnalysisRemark Remark("amdil", "KernelFigures", &F);
    Remark << DiagnosticInfoOptimizationBase::Argument("kernel", F.getName()) << ":";
    for (uint32_t I = 0; I < count; I++)
        Remark << " " << keys[I] << "="
               << DiagnosticInfoOptimizationBase::Argument(keys[I], figures[I]);
    F.getContext().diagnose(Remark);
}
