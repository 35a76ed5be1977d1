set(td ${PROJECT_SOURCE_DIR}/td)
file(GLOB td_files CONFIGURE_DEPENDS ${td}/*.td)
set(tblgen ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen -I ${td} -I ${LLVM_INCLUDE_DIRS} ${td}/AMDIL.td
           --write-if-changed)

set(generated)
foreach(kind register-info instr-info subtarget)
  add_custom_command(OUTPUT ${kind}.inc COMMAND ${tblgen} --gen-${kind} -o ${kind}.inc
                     DEPENDS ${td_files})
  list(APPEND generated ${CMAKE_CURRENT_BINARY_DIR}/${kind}.inc)
endforeach()
set(generator ${PROJECT_SOURCE_DIR}/tools/generate/machine_opcodes.py)
add_custom_command(OUTPUT opcodes.h opcodes.c
                   COMMAND ${tblgen} --dump-json -o records.json
                   COMMAND Python3::Interpreter ${generator} records.json .
                   DEPENDS ${td_files} ${generator})
add_custom_target(amdil-target-tables DEPENDS ${generated} opcodes.h)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
list(FILTER sources EXCLUDE REGEX "/plugin.c$")
add_library(LLVMAMDIL-static STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/opcodes.c)
set_target_properties(LLVMAMDIL-static PROPERTIES OUTPUT_NAME LLVMAMDIL)
add_dependencies(LLVMAMDIL-static amdil-target-tables amdil-isa-tables amdil-il-tables)
target_include_directories(LLVMAMDIL-static SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
# LLVM is built without assertions or exceptions, and its inline functions must match.
target_compile_options(LLVMAMDIL-static PRIVATE
                       $<$<COMPILE_LANGUAGE:CXX>:-DNDEBUG -fno-exceptions -fvisibility-inlines-hidden>)
target_link_libraries(LLVMAMDIL-static PUBLIC amdil-isa amdil-support LLVM m)

add_library(LLVMAMDIL SHARED plugin.c)
target_link_libraries(LLVMAMDIL PRIVATE LLVMAMDIL-static)
target_link_options(LLVMAMDIL PRIVATE LINKER:-z,defs)
