find_program(AMDIL_CLANG clang HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)
find_path(AMDIL_LIBCLC_DIR cedar-r600--.bc HINTS /usr/lib/clc REQUIRED)

add_library(amdil-signature STATIC signature.c)

add_executable(amdil-pack-builtins pack.c libclc.c)
target_link_libraries(amdil-pack-builtins PRIVATE amdil-signature amdil-modules amdil-support)
set_target_properties(amdil-pack-builtins PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

foreach(name arithmetic convert exponential gamma geometric half integer media memory relaxed
             special_values trigonometric work_items)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/Source/${name}.cl)
  add_custom_command(OUTPUT ${name}.bc
    COMMAND ${AMDIL_CLANG} -target r600-- -mcpu=cypress -cl-std=CL1.2 -Wall -Wextra -Werror -O2
            -ffp-contract=off -Xclang -fdenormal-fp-math-f32=preserve-sign,dynamic -fno-strict-aliasing
            -Xclang -cl-ext=+cl_khr_fp64 -Xclang -disable-llvm-passes -nogpulib -cl-no-stdinc
            -emit-llvm -c ${source} -o ${name}.bc
    DEPENDS ${source} Source/builtin.h
    VERBATIM)
  list(APPEND own_bitcode ${name}.bc)
endforeach()

# Cedar's library assumes no FMA, so it is right for every processor.
set(libclc ${AMDIL_LIBCLC_DIR}/cedar-r600--.bc ${AMDIL_LIBCLC_DIR}/tahiti-amdgcn--.bc)
add_custom_command(OUTPUT builtins.archive
  COMMAND amdil-pack-builtins builtins.archive ${libclc} ${own_bitcode}
  DEPENDS amdil-pack-builtins ${libclc} ${own_bitcode}
  VERBATIM)
add_custom_target(amdil-builtins DEPENDS builtins.archive)
