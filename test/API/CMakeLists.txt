add_executable(test-static-target static_target.c)
target_link_libraries(test-static-target PRIVATE LLVMAMDIL-static)

add_library(test-host STATIC host.c)
target_link_libraries(test-host PUBLIC amdil)

add_executable(test-libamdil libamdil.c)
add_executable(test-libamdil-threads threads.c)
foreach(program test-libamdil test-libamdil-threads)
  target_link_libraries(${program} PRIVATE test-host)
  target_compile_options(${program} PRIVATE -fsanitize=address)
  target_link_options(${program} PRIVATE -fsanitize=address)
endforeach()

# Without the sanitizer, which has descriptors, mappings and handlers of its own.
foreach(program hosts mutations workers)
  add_executable(test-libamdil-${program} ${program}.c)
  target_link_libraries(test-libamdil-${program} PRIVATE test-host)
endforeach()

target_link_libraries(test-libamdil-hosts PRIVATE m)
target_compile_definitions(test-libamdil-hosts PRIVATE LLVM_LIBRARY="$<TARGET_FILE:LLVM>")

add_executable(test-both-libraries both_libraries.c)
target_link_libraries(test-both-libraries PRIVATE amdil LLVMAMDIL-static)
