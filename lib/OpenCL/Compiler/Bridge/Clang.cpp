// Implements clang.h.
#include "OpenCL/Compiler/Bridge/clang.h"

#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/MacroArgs.h"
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

// Reports tokens to the job, and once the job says stop, makes each an end of file.
class TokenWatcher : public PPCallbacks {
  public:
    TokenWatcher(const ClangJob &Job, Preprocessor &PP) : Job(Job), PP(PP) {
        PP.setPreprocessToken(true);
        PP.setTokenWatcher([this](const Token &Tok) { watch(const_cast<Token &>(Tok)); });
    }

    // Substituting an operand multiplies its tokens before any of them is read.
    void MacroExpands(const Token &Name, const MacroDefinition &Definition, SourceRange,
                      const MacroArgs *Operands) override {
        const MacroInfo *Macro = Definition.getMacroInfo();
        if (Macro && !Stopped)
            stopFor(Job.on_macro(forecast(Macro)), Name);
        if (!Operands || !Macro)
            return;
        auto *Mutable = const_cast<MacroArgs *>(Operands);
        ArrayRef<Token> Body = Macro->tokens();
        for (size_t I = 0; I < Body.size(); I++) {
            int Index = Body[I].isAnnotation() || !Body[I].getIdentifierInfo()
                            ? -1
                            : Macro->getParameterNum(Body[I].getIdentifierInfo());
            if (Index < 0)
                continue;
            bool IsLiteral = (I > 0 && Body[I - 1].isOneOf(tok::hash, tok::hashhash)) ||
                             (I + 1 < Body.size() && Body[I + 1].is(tok::hashhash));
            auto *First = const_cast<Token *>(Operands->getUnexpArgument(Index));
            if (!IsLiteral && Operands->ArgNeedsPreexpansion(First, PP))
                First = const_cast<Token *>(Mutable->getPreExpArgument(Index, PP).data());
            for (const Token *Tok = First; !Stopped && Tok->isNot(tok::eof); Tok++)
                stopFor(report(*Tok, IsLiteral), Name);
            if (Stopped)
                First->setKind(tok::eof);
        }
    }

    void PragmaDirective(SourceLocation, PragmaIntroducerKind) override { InPragma = true; }

  private:
    // `#pragma clang __debug` prints and crashes on purpose, and its handler cannot be replaced.
    void hideDebugPragma(Token &Tok) {
        InPragma = InPragma && Tok.isNot(tok::eod);
        if (InPragma && Tok.is(tok::identifier) && Tok.getIdentifierInfo()->isStr("__debug"))
            Tok.setIdentifierInfo(PP.getIdentifierInfo("__ignored"));
    }

    // The tokens in a macro and in the macros that it names, without expanding any.
    size_t forecast(const MacroInfo *Macro) {
        auto [Known, IsNew] = Forecasts.try_emplace(Macro, 0);
        if (!IsNew)
            return Known->second;
        size_t Count = Macro->getNumTokens();
        for (const Token &Tok : Macro->tokens())
            if (const MacroInfo *Inner =
                    Tok.is(tok::identifier) ? PP.getMacroInfo(Tok.getIdentifierInfo()) : nullptr)
                Count = llvm::SaturatingAdd(Count, forecast(Inner));
        return Forecasts[Macro] = Count;
    }

    const char *report(const Token &Tok, bool IsRespelled) const {
        return Job.on_token(Job.watcher, Tok.isAnnotation() ? 0 : Tok.getLength(), IsRespelled);
    }

    bool stopFor(const char *Message, const Token &At) {
        if (Message) {
            DiagnosticsEngine &Diags = PP.getDiagnostics();
            Diags.Report(PP.getSourceManager().getExpansionLoc(At.getLocation()),
                         Diags.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
                << Message;
            Diags.setSuppressAllDiagnostics(true);
            Stopped = true;
        }
        return Stopped;
    }

    void watch(Token &Tok) {
        hideDebugPragma(Tok);
        bool IsParsed = std::exchange(ParsedCount, PP.getTokenCount()) != PP.getTokenCount();
        if (!Stopped && !stopFor(report(Tok, false), Tok) && IsParsed)
            stopFor(Job.on_parsed_token(Job.watcher, tok::getPunctuatorSpelling(Tok.getKind())),
                    Tok);
        if (Stopped && Tok.isNot(tok::eod)) {
            SourceLocation Location = Tok.getLocation();
            Tok.startToken();
            Tok.setKind(tok::eof);
            Tok.setLocation(Location);
        }
    }

    const ClangJob &Job;
    Preprocessor &PP;
    llvm::DenseMap<const MacroInfo *, size_t> Forecasts;
    unsigned ParsedCount = 0;
    bool InPragma = false, Stopped = false;
};

// Unlike EmitLLVMOnlyAction, this sets up no pass manager and touches no global option.
class GenerateModule : public ASTFrontendAction {
  public:
    GenerateModule(const ClangJob &Job, llvm::LLVMContext &Context) : Job(Job), Context(Context) {}

    std::unique_ptr<llvm::Module> Result;

  private:
    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI, StringRef Name) override {
        Preprocessor &PP = CI.getPreprocessor();
        PP.addPPCallbacks(std::make_unique<TokenWatcher>(Job, PP));
        std::unique_ptr<CodeGenerator> Consumer = CreateLLVMCodeGen(CI, Name, Context);
        Generator = Consumer.get();
        return Consumer;
    }

    void ExecuteAction() override {
        if (!Job.only_preprocesses)
            return ASTFrontendAction::ExecuteAction();
        Preprocessor &PP = getCompilerInstance().getPreprocessor();
        PP.EnterMainSourceFile();
        Token Tok;
        do
            PP.Lex(Tok);
        while (Tok.isNot(tok::eof));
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

AmdilStatus run(const ClangJob &Job, GenerateModule &Action, raw_ostream &Log) {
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
    Compiler.createDiagnostics(new TextDiagnosticPrinter(Log, Compiler.getDiagnosticOpts()));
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
