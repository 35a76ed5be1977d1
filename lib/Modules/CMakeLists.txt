add_library(amdil-modules STATIC Bridge/Modules.cpp)
target_include_directories(amdil-modules SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(amdil-modules PUBLIC LLVM)
# LLVM is built without assertions or exceptions, and its inline functions must match.
target_compile_options(amdil-modules PUBLIC
  "$<$<COMPILE_LANGUAGE:CXX>:-DNDEBUG;-fno-exceptions;-fvisibility-inlines-hidden>")
