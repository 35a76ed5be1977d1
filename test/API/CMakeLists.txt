add_executable(test-static-target static_target.c)
target_link_libraries(test-static-target PRIVATE LLVMAMDIL-static)

add_executable(test-libamdil libamdil.c)
add_executable(test-libamdil-threads threads.c)
foreach(program test-libamdil test-libamdil-threads)
  target_link_libraries(${program} PRIVATE amdil)
  target_compile_options(${program} PRIVATE -fsanitize=address)
  target_link_options(${program} PRIVATE -fsanitize=address)
endforeach()

# Without the sanitizer, whose allocator ends the process itself when memory runs out.
foreach(program isolation mutations)
  add_executable(test-libamdil-${program} ${program}.c)
  target_link_libraries(test-libamdil-${program} PRIVATE amdil)
endforeach()

add_executable(test-both-libraries both_libraries.c)
target_link_libraries(test-both-libraries PRIVATE amdil LLVMAMDIL-static)
