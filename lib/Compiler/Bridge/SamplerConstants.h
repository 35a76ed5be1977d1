// clang gives a constant sampler no storage. It puts in the value where one is passed to a
// function, but elsewhere loads from a variable that is undefined or null. This puts it in
// everywhere, and must see each function before the code generator does.
#ifndef AMDIL_COMPILER_BRIDGE_SAMPLERCONSTANTS_H
#define AMDIL_COMPILER_BRIDGE_SAMPLERCONSTANTS_H

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclGroup.h"
#include "clang/AST/Expr.h"

namespace amdil {

class SamplerConstants : public clang::ASTConsumer {
    bool HandleTopLevelDecl(clang::DeclGroupRef Group) override {
        for (clang::Decl *Declaration : Group)
            if (auto *Function = llvm::dyn_cast<clang::FunctionDecl>(Declaration);
                Function && Function->doesThisDeclarationHaveABody())
                replaceLoadsIn(Function->getBody());
        return true;
    }

    static void replaceLoadsIn(clang::Stmt *Statement) {
        if (!Statement)
            return;
        for (clang::Stmt *&Child : Statement->children())
            if (clang::Expr *Value = constantNamedBy(llvm::dyn_cast_or_null<clang::Expr>(Child)))
                Child = Value;
            else
                replaceLoadsIn(Child);
    }

    static clang::Expr *constantNamedBy(clang::Expr *Use) {
        if (!Use || !Use->getType()->isSamplerT())
            return nullptr;
        auto *Name = llvm::dyn_cast<clang::DeclRefExpr>(Use->IgnoreParenLValueCasts());
        auto *Variable = Name ? llvm::dyn_cast<clang::VarDecl>(Name->getDecl()) : nullptr;
        if (!Variable || !Variable->hasGlobalStorage())
            return nullptr;
        auto *Value = llvm::dyn_cast_or_null<clang::CastExpr>(Variable->getInit());
        return Value && Value->getCastKind() == clang::CK_IntToOCLSampler ? Value : nullptr;
    }
};

} // namespace amdil

#endif
