// What Clang.cpp needs of Watcher.cpp.
#ifndef AMDIL_COMPILER_BRIDGE_WATCHER_H
#define AMDIL_COMPILER_BRIDGE_WATCHER_H

#include "Compiler/Bridge/clang.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace amdil {
// The compiler must have its preprocessor.
void attachWatcher(const ClangJob &Job, clang::CompilerInstance &Compiler);
} // namespace amdil

#endif
