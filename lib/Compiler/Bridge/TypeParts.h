// Counts the parts of a type as if it were written out in full, with each element of an array.
#ifndef AMDIL_COMPILER_BRIDGE_TYPEPARTS_H
#define AMDIL_COMPILER_BRIDGE_TYPEPARTS_H

#include "clang/AST/Decl.h"

namespace amdil {

inline uint64_t countParts(clang::QualType Type);

// The fields so far. A flexible array has no bound.
inline uint64_t countParts(const clang::RecordDecl *Record) {
    uint64_t Parts = 1;
    for (const clang::FieldDecl *Field : Record->fields()) {
        if (Field->getType()->isIncompleteArrayType())
            return UINT64_MAX;
        if (!Field->isInvalidDecl())
            Parts = llvm::SaturatingAdd(Parts, countParts(Field->getType()));
    }
    return Parts;
}

// Behind a pointer or in a function's type, a record is only a name.
inline uint64_t countNamed(clang::QualType Type) {
    return Type->getBaseElementTypeUnsafe()->isRecordType() ? 1 : countParts(Type);
}

inline uint64_t countParts(clang::QualType Type) {
    if (const clang::ArrayType *Array = Type->getAsArrayTypeUnsafe()) {
        const auto *Sized = llvm::dyn_cast<clang::ConstantArrayType>(Array);
        return llvm::SaturatingMultiply(std::max<uint64_t>(Sized ? Sized->getLimitedSize() : 1, 1),
                                        countParts(Array->getElementType()));
    }
    if (const clang::RecordDecl *Record = Type->getAsRecordDecl())
        return countParts(Record);
    if (Type->isPointerType())
        return countNamed(Type->getPointeeType());
    const auto *Function = Type->getAs<clang::FunctionType>();
    uint64_t Parts = Function ? countNamed(Function->getReturnType()) : 1;
    if (const auto *Prototype = llvm::dyn_cast_or_null<clang::FunctionProtoType>(Function))
        for (clang::QualType Parameter : Prototype->param_types())
            Parts = llvm::SaturatingAdd(Parts, countNamed(Parameter));
    return Parts;
}

} // namespace amdil

#endif
