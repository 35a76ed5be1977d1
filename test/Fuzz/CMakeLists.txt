# libFuzzer harnesses. They are programs only in a build configured with
# -DCMAKE_C_FLAGS=-fsanitize=fuzzer-no-link,address,undefined; any other just compiles them.
function(add_fuzzer name)
  if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzz-${name} ${name}.c)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${name} OBJECT ${name}.c)
  endif()
  target_link_libraries(fuzz-${name} PRIVATE ${ARGN})
endfunction()

add_fuzzer(assembly amdil-isa)
add_fuzzer(code amdil-isa)
add_fuzzer(object amdil-isa)
add_fuzzer(simulator amdil-simulator)
add_fuzzer(il amdil-il)
add_fuzzer(program-binary amdil z)
target_sources(fuzz-program-binary PRIVATE ../../lib/OpenCL/Driver/binary.c ../../lib/OpenCL/Driver/object.c)
