// clang declares all the overloads of a built-in function anew at each call, which takes about
// 17 KB. This declares them once, and lets lookups inside function bodies find them. At file scope
// they are out of sight, so a program's own function of the same name still hides them.
#ifndef AMDIL_COMPILER_BRIDGE_BUILTINCACHE_H
#define AMDIL_COMPILER_BRIDGE_BUILTINCACHE_H

#include "clang/Sema/Lookup.h"

namespace amdil {

class BuiltinCache {
  public:
    // For each token that the parser gets. It looks a callee up once it has the bracket.
    void see(clang::Sema &Actions, const clang::Token &Tok) {
        if (!Actions.getCurFunctionDecl())
            while (!Visible.empty())
                Actions.IdResolver.RemoveDecl(Visible.pop_back_val());
        else if (Previous && Tok.is(clang::tok::l_paren))
            show(Actions, Previous, Tok.getLocation());
        Previous = Tok.is(clang::tok::identifier) ? Tok.getIdentifierInfo() : nullptr;
    }

  private:
    llvm::ArrayRef<clang::NamedDecl *>
    overloadsOf(clang::Sema &Actions, clang::IdentifierInfo *Name, clang::SourceLocation At) {
        auto [Known, IsNew] = Overloads.try_emplace(Name);
        if (IsNew && !Name->getBuiltinID()) {
            clang::LookupResult Found(Actions, Name, At, clang::Sema::LookupOrdinaryName);
            Actions.LookupBuiltin(Found);
            Known->second.assign(Found.begin(), Found.end());
        }
        return Known->second;
    }

    void show(clang::Sema &Actions, clang::IdentifierInfo *Name, clang::SourceLocation At) {
        if (Actions.IdResolver.begin(Name) == Actions.IdResolver.end())
            for (clang::NamedDecl *Overload : llvm::reverse(overloadsOf(Actions, Name, At)))
                Actions.IdResolver.AddDecl(Visible.emplace_back(Overload));
    }

    llvm::DenseMap<clang::IdentifierInfo *, std::vector<clang::NamedDecl *>> Overloads;
    llvm::SmallVector<clang::NamedDecl *> Visible;
    clang::IdentifierInfo *Previous = nullptr;
};

} // namespace amdil

#endif
