# The benchmark's two measuring programs. The rest of it is Python.
add_executable(bench-count count.c)
target_link_libraries(bench-count PRIVATE amdil-isa)

add_executable(bench-codegen codegen_time.c)
target_include_directories(bench-codegen SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(bench-codegen PRIVATE LLVM)
