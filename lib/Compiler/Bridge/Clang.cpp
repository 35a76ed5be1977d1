// Implements clang.h.
#include "Compiler/Bridge/clang.h"
#include "Compiler/Bridge/SamplerConstants.h"
#include "Compiler/Bridge/Watcher.h"

#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/IR/Module.h"

using namespace clang;
namespace vfs = llvm::vfs;

namespace {

// Reading a device or a pipe might never end.
class RegularFiles : public vfs::ProxyFileSystem {
  public:
    explicit RegularFiles(size_t MaxSize)
        : ProxyFileSystem(vfs::createPhysicalFileSystem()), MaxSize(MaxSize) {}

    llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine &Path) override {
        llvm::ErrorOr<vfs::Status> Status = status(Path);
        if (Status && Status->isOther())
            return std::make_error_code(std::errc::operation_not_supported);
        if (Status && Status->getSize() > MaxSize)
            return std::make_error_code(std::errc::file_too_large);
        return ProxyFileSystem::openFileForRead(Path);
    }

    // The directory may have been removed, which OverlayFileSystem does not check for.
    llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override {
        llvm::ErrorOr<std::string> Directory = ProxyFileSystem::getCurrentWorkingDirectory();
        return Directory ? *Directory : "/<removed>";
    }

  private:
    size_t MaxSize;
};

class WatchedPrinter : public TextDiagnosticPrinter {
  public:
    WatchedPrinter(llvm::raw_string_ostream &Log, DiagnosticOptions &Options,
                   const ClangWatcher &Watcher)
        : TextDiagnosticPrinter(Log, Options), Log(Log), Watcher(Watcher) {}

    void HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) override {
        size_t Start = Log.tell();
        TextDiagnosticPrinter::HandleDiagnostic(Level, Info);
        if (Level >= DiagnosticsEngine::Error)
            Watcher.on_error(Watcher.state, Log.str().c_str() + Start);
    }

  private:
    llvm::raw_string_ostream &Log;
    const ClangWatcher &Watcher;
};

// Unlike EmitLLVMOnlyAction, this sets up no pass manager and touches no global option.
class GenerateModule : public ASTFrontendAction {
  public:
    GenerateModule(const ClangJob &Job, llvm::LLVMContext &Context) : Job(Job), Context(Context) {}

    std::unique_ptr<llvm::Module> Result;

  private:
    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI, StringRef Name) override {
        amdil::attachWatcher(Job, CI);
        std::unique_ptr<CodeGenerator> Consumer = CreateLLVMCodeGen(CI, Name, Context);
        Generator = Consumer.get();
        std::vector<std::unique_ptr<ASTConsumer>> InOrder;
        InOrder.push_back(std::make_unique<amdil::SamplerConstants>());
        InOrder.push_back(std::move(Consumer));
        return std::make_unique<MultiplexConsumer>(std::move(InOrder));
    }

    void ExecuteAction() override {
        if (!Job.only_preprocesses)
            return ASTFrontendAction::ExecuteAction();
        Preprocessor &PP = getCompilerInstance().getPreprocessor();
        if (Job.preprocessed)
            return print(PP);
        PP.EnterMainSourceFile();
        Token Tok;
        do
            PP.Lex(Tok);
        while (Tok.isNot(tok::eof));
    }

    void print(Preprocessor &PP) {
        PreprocessorOutputOptions Options;
        Options.ShowCPP = true;
        std::string Text;
        llvm::raw_string_ostream Out(Text);
        DoPrintPreprocessedInput(PP, &Out, Options);
        fwrite(Text.data(), 1, Text.size(), Job.preprocessed);
    }

    void EndSourceFileAction() override { Result = Generator->ReleaseModule(); }

    const ClangJob &Job;
    llvm::LLVMContext &Context;
    CodeGenerator *Generator = nullptr;
};

IntrusiveRefCntPtr<vfs::FileSystem> createFileSystem(const ClangJob &Job) {
    auto Memory = llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
    auto Overlay = llvm::makeIntrusiveRefCnt<vfs::OverlayFileSystem>(
        llvm::makeIntrusiveRefCnt<RegularFiles>(Job.max_file_size));
    Overlay->pushOverlay(Memory);
    for (const AmdilFile &File : ArrayRef(Job.files, Job.file_count))
        Memory->addFile(File.name, 0,
                        llvm::MemoryBuffer::getMemBufferCopy(
                            StringRef(static_cast<const char *>(File.data), File.size), File.name));
    return Overlay;
}

AmdilStatus run(const ClangJob &Job, GenerateModule &Action, llvm::raw_string_ostream &Log) {
    CompilerInstance Compiler;
    DiagnosticOptions PlainOptions;
    TextDiagnosticPrinter OptionPrinter(Log, PlainOptions);
    DiagnosticsEngine OptionDiags(DiagnosticIDs::create(), PlainOptions, &OptionPrinter, false);
    if (!CompilerInvocation::CreateFromArgs(
            Compiler.getInvocation(), ArrayRef(Job.arguments, Job.argument_count), OptionDiags))
        return AMDIL_ERROR_OPTIONS;
    Compiler.getFrontendOpts().Inputs = {FrontendInputFile(Job.files[0].name, Language::OpenCL)};
    Compiler.getDiagnosticOpts().IgnoreWarnings |= Job.only_preprocesses;
    Compiler.setVirtualFileSystem(createFileSystem(Job));
    Compiler.createDiagnostics(new WatchedPrinter(Log, Compiler.getDiagnosticOpts(), Job.watcher));
    Compiler.setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
    return Compiler.ExecuteAction(Action) && Action.Result ? AMDIL_OK : AMDIL_ERROR_INPUT;
}

} // namespace

AmdilStatus amdil_run_clang(const ClangJob *job, LLVMContextRef context, LLVMModuleRef *module) {
    std::string Messages;
    llvm::raw_string_ostream Log(Messages);
    GenerateModule Action(*job, *llvm::unwrap(context));
    AmdilStatus Status = run(*job, Action, Log);
    if (job->log)
        fwrite(Messages.data(), 1, Messages.size(), job->log);
    *module = job->only_preprocesses ? nullptr : llvm::wrap(Action.Result.release());
    return Status;
}
