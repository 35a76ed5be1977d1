// Implements modules.h.
#include "Modules/Bridge/modules.h"

#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace {

Error verify(Module &M) {
    std::string Message;
    raw_string_ostream Stream(Message);
    bool BrokenDebugInfo = false;
    if (verifyModule(M, &Stream, &BrokenDebugInfo))
        return createStringError("invalid IR: " + StringRef(Message).rtrim());
    if (BrokenDebugInfo)
        StripDebugInfo(M);
    return Error::success();
}

// materializeAll aborts on an invalid module that has debug information, so it comes last.
Expected<std::unique_ptr<Module>> readBitcode(MemoryBufferRef Buffer, LLVMContext &Context) {
    Expected<std::unique_ptr<Module>> M = getLazyBitcodeModule(Buffer, Context);
    if (!M)
        return M;
    for (Function &F : **M)
        if (Error E = F.materialize())
            return std::move(E);
    if (Error E = verify(**M))
        return std::move(E);
    if (Error E = (*M)->materializeAll())
        return std::move(E);
    return M;
}

std::unique_ptr<Module> readText(MemoryBufferRef Buffer, LLVMContext &Context,
                                 const char *DefaultLayout, raw_ostream &Log) {
    SourceMgr Sources;
    Sources.setDiagHandler(
        [](const SMDiagnostic &Warning, void *Stream) {
            Warning.print(nullptr, *static_cast<raw_ostream *>(Stream), false);
        },
        &Log);
    Sources.AddNewSourceBuffer(
        MemoryBuffer::getMemBufferCopy(Buffer.getBuffer(), Buffer.getBufferIdentifier()), SMLoc());
    auto M = std::make_unique<Module>(Buffer.getBufferIdentifier(), Context);
    SMDiagnostic Problem;
    LLParser Parser(Sources.getMemoryBuffer(1)->getBuffer(), Sources, Problem, M.get(), nullptr,
                    Context);
    auto Layout = [&](StringRef, StringRef Own) -> std::optional<std::string> {
        return Own.empty() ? DefaultLayout : Own.str();
    };
    if (!Parser.Run(/*UpgradeDebugInfo=*/false, Layout))
        return M;
    Problem.print(nullptr, Log, false);
    return nullptr;
}

struct RemarkFilter : DiagnosticHandler {
    const char *Pass = nullptr;

    bool isAnalysisRemarkEnabled(StringRef Name) const override { return Pass && Name == Pass; }

    bool handleDiagnostics(const DiagnosticInfo &Info) override {
        const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&Info);
        return (Remark && !isAnalysisRemarkEnabled(Remark->getPassName())) ||
               DiagnosticHandler::handleDiagnostics(Info);
    }
};

} // namespace

void amdil_filter_remarks(LLVMContextRef context, const char *pass) {
    auto Filter = std::make_unique<RemarkFilter>();
    Filter->Pass = pass;
    unwrap(context)->setDiagnosticHandler(std::move(Filter));
}

bool amdil_is_bitcode(const AmdilFile *file) {
    const auto *Bytes = static_cast<const unsigned char *>(file->data);
    return file->size >= 4 && isBitcode(Bytes, Bytes + file->size);
}

LLVMModuleRef amdil_read_module(LLVMContextRef context, const AmdilFile *file,
                                const char *default_layout, FILE *log) {
    StringRef Data(static_cast<const char *>(file->data), file->size);
    Data.consume_front("\xef\xbb\xbf");
    MemoryBufferRef Buffer(Data, file->name);
    std::string Messages;
    raw_string_ostream Log(Messages);
    std::unique_ptr<Module> M;
    auto Read = [&]() -> Error {
        if (amdil_is_bitcode(file))
            return readBitcode(Buffer, *unwrap(context)).moveInto(M);
        M = readText(Buffer, *unwrap(context), default_layout, Log);
        return M ? verify(*M) : Error::success();
    };
    if (Error E = Read()) {
        Log << file->name << ": error: " << toString(std::move(E)) << '\n';
        M.reset();
    }
    fputs(Messages.c_str(), log);
    return wrap(M.release());
}

void amdil_erase_named_metadata(LLVMModuleRef module) {
    for (NamedMDNode &Node : make_early_inc_range(unwrap(module)->named_metadata()))
        Node.eraseFromParent();
}

void amdil_on_exhausted_memory(void (*handler)()) {
    std::set_new_handler(handler);
    remove_bad_alloc_error_handler();
    install_bad_alloc_error_handler([](void *, const char *, bool) { std::get_new_handler()(); });
}
