find_library(AMDIL_CLANG_LIBRARY clang-cpp HINTS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)
find_package(Threads REQUIRED)
set(base_header ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include/opencl-c-base.h)
set(prelude ${CMAKE_CURRENT_SOURCE_DIR}/prelude.cl)
set(archive ${PROJECT_BINARY_DIR}/lib/Builtins/builtins.archive)

add_library(amdil-compiler SHARED
  Bridge/Clang.cpp Bridge/Watcher.cpp builtins.c catalyst.c compile.c designators.c entry_points.c
  group_sizes.c inputs.c opencl_c.c optimize.c precision.c source_limits.c spirv.c spirv_rewriter.c
  unroll_hints.c upstream.c worker.c zero_tests.c)
add_dependencies(amdil-compiler amdil-builtins)
target_link_libraries(amdil-compiler PRIVATE
  amdil-job amdil-target amdil-il amdil-isa amdil-modules amdil-signature amdil-support
  ${AMDIL_CLANG_LIBRARY} Threads::Threads)
# Like LLVM, which may keep pointers into it, the library is never unloaded.
target_link_options(amdil-compiler PRIVATE
  LINKER:-z,defs LINKER:-z,nodelete LINKER:--exclude-libs,ALL)
set_target_properties(amdil-compiler PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/amdil)

set_source_files_properties(builtins.c PROPERTIES
  COMPILE_DEFINITIONS AMDIL_BUILTIN_ARCHIVE="${archive}" OBJECT_DEPENDS ${archive})
set_source_files_properties(opencl_c.c PROPERTIES
  COMPILE_DEFINITIONS "AMDIL_BASE_HEADER=\"${base_header}\";AMDIL_PRELUDE=\"${prelude}\""
  OBJECT_DEPENDS "${base_header};${prelude}")
set_source_files_properties(upstream.c PROPERTIES
  COMPILE_DEFINITIONS AMDIL_LIBCLC_DIR="${AMDIL_LIBCLC_DIR}")
