// Tells a ClangWatcher what clang reads, and once it says stop, makes each token an end of file.
#include "Compiler/Bridge/Watcher.h"
#include "Compiler/Bridge/BuiltinCache.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace {

class Callbacks : public PPCallbacks {
  public:
    Callbacks(const ClangJob &Job, CompilerInstance &Compiler)
        : Watcher(Job.watcher), Compiler(Compiler), PP(Compiler.getPreprocessor()),
          Sources(PP.getSourceManager()) {
        PP.setPreprocessToken(true);
        // The token is the lexer's caller's own variable, so it may be changed.
        PP.setTokenWatcher([this](const Token &Tok) { watch(const_cast<Token &>(Tok)); });
    }

    void MacroExpands(const Token &Name, const MacroDefinition &Definition, SourceRange,
                      const MacroArgs *Operands) override {
        const MacroInfo *Macro = Definition.getMacroInfo();
        if (Macro && !Stopped)
            stopFor(Watcher.on_macro(Watcher.state, forecast(Macro)), Name.getLocation());
        if (Macro && Operands)
            reportOperands(Macro, Operands, Name.getLocation());
        if (Macro && Stopped)
            disableMacrosIn(Macro);
    }

    void PragmaDirective(SourceLocation, PragmaIntroducerKind) override { InPragma = true; }

  private:
    // Substituting an operand multiplies its tokens before any of them is read.
    void reportOperands(const MacroInfo *Macro, const MacroArgs *Operands, SourceLocation At) {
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
                stopFor(report(*Tok, IsLiteral), At);
            if (Stopped)
                First->setKind(tok::eof);
        }
    }

    MacroInfo *macroNamedBy(const Token &Tok) const {
        return Tok.isAnnotation() || !Tok.getIdentifierInfo()
                   ? nullptr
                   : PP.getMacroInfo(Tok.getIdentifierInfo());
    }

    // Macros that expand to nothing would go on without giving a token to stop at.
    void disableMacrosIn(const MacroInfo *Macro) const {
        for (const Token &Tok : Macro->tokens())
            if (MacroInfo *Inner = macroNamedBy(Tok); Inner && Inner != Macro && Inner->isEnabled())
                Inner->DisableMacro();
    }

    // A pragma's handler cannot be replaced, so its name is.
    void hidePragma(Token &Tok) {
        InPragma = InPragma && Tok.isNot(tok::eod);
        if (InPragma && Tok.is(tok::identifier) &&
            Watcher.hides_pragma_word(Tok.getIdentifierInfo()->getNameStart()))
            Tok.setIdentifierInfo(PP.getIdentifierInfo("__ignored"));
    }

    // The tokens in a macro and in the macros that it names, without expanding any.
    size_t forecast(const MacroInfo *Macro) {
        auto [Known, IsNew] = Forecasts.try_emplace(Macro, 0);
        if (!IsNew)
            return Known->second;
        size_t Count = Macro->getNumTokens();
        for (const Token &Tok : Macro->tokens())
            if (const MacroInfo *Inner = macroNamedBy(Tok))
                Count = llvm::SaturatingAdd(Count, forecast(Inner));
        return Forecasts[Macro] = Count;
    }

    const char *report(const Token &Tok, bool IsRespelled) const {
        return Watcher.on_token(Watcher.state, Tok.isAnnotation() ? 0 : Tok.getLength(),
                                IsRespelled);
    }

    const char *reportParsed(const Token &Tok) const {
        return Watcher.on_parsed_token(Watcher.state, tok::getPunctuatorSpelling(Tok.getKind()),
                                       Tok.is(tok::numeric_constant) ? Tok.getLiteralData()
                                                                     : nullptr);
    }

    const VarDecl *latestVariable() {
        DeclContext *Scope = Compiler.getSema().CurContext;
        Decl *&Last = LastDeclarations[Scope];
        for (Decl *Next = Last ? Last : *Scope->decls_begin(); Next;
             Next = Next->getNextDeclInContext())
            Last = Next;
        return dyn_cast_if_present<VarDecl>(Last);
    }

    // clang declares a variable before it takes the token after the `=`.
    void reportInitializer() {
        const VarDecl *Variable = latestVariable();
        if (!Variable || Variable->isInvalidDecl() || Variable->getEndLoc() != BeforeEquals)
            return;
        if (auto Size = Compiler.getASTContext().getTypeSizeInCharsIfKnown(Variable->getType()))
            stopFor(Watcher.on_initializer(Watcher.state, Size->getQuantity()),
                    Variable->getLocation());
    }

    void reportLine(const Token &Tok) const {
        if (PresumedLoc Place = Sources.getPresumedLoc(Tok.getLocation()); Place.isValid())
            Watcher.on_line(Watcher.state, Place.getFilename(), Place.getLine());
    }

    void stopFor(const char *Message, SourceLocation At) {
        if (!Message)
            return;
        DiagnosticsEngine &Diags = PP.getDiagnostics();
        Diags.Report(Sources.getExpansionLoc(At),
                     Diags.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
            << Message;
        Diags.setSuppressAllDiagnostics(true);
        Stopped = true;
    }

    void watch(Token &Tok) {
        hidePragma(Tok);
        bool IsParsed = std::exchange(ParsedCount, PP.getTokenCount()) != PP.getTokenCount();
        if (!Stopped)
            stopFor(report(Tok, false), Tok.getLocation());
        if (!Stopped && IsParsed)
            stopFor(reportParsed(Tok), Tok.getLocation());
        if (!Stopped && IsParsed && Compiler.hasSema()) {
            if (Tok.isAtStartOfLine())
                reportLine(Tok);
            if (FollowsEquals)
                reportInitializer();
            Builtins.see(Compiler.getSema(), Tok);
            FollowsEquals = Tok.is(tok::equal);
            if (!FollowsEquals)
                BeforeEquals = Tok.getLocation();
        }
        if (Stopped && Tok.isNot(tok::eod)) {
            SourceLocation Location = Tok.getLocation();
            Tok.startToken();
            Tok.setKind(tok::eof);
            Tok.setLocation(Location);
        }
    }

    const ClangWatcher &Watcher;
    CompilerInstance &Compiler;
    Preprocessor &PP;
    const SourceManager &Sources;
    amdil::BuiltinCache Builtins;
    llvm::DenseMap<const MacroInfo *, size_t> Forecasts;
    llvm::DenseMap<DeclContext *, Decl *> LastDeclarations;
    SourceLocation BeforeEquals;
    size_t ParsedCount = 0;
    bool InPragma = false, FollowsEquals = false, Stopped = false;
};

} // namespace

void amdil::attachWatcher(const ClangJob &Job, CompilerInstance &Compiler) {
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<Callbacks>(Job, Compiler));
}
