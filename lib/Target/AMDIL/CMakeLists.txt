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
add_library(amdil-target STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/opcodes.c)
add_dependencies(amdil-target amdil-target-tables amdil-isa-tables amdil-il-tables)
target_include_directories(amdil-target SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
# LLVM is built without assertions or exceptions, and its inline functions must match.
target_compile_options(amdil-target PRIVATE
                       $<$<COMPILE_LANGUAGE:CXX>:-DNDEBUG -fno-exceptions -fvisibility-inlines-hidden>)
target_link_libraries(amdil-target PUBLIC amdil-isa amdil-support LLVM m)

add_library(LLVMAMDIL SHARED Bridge/plugin.c)
target_link_libraries(LLVMAMDIL PRIVATE amdil-target)
target_link_options(LLVMAMDIL PRIVATE LINKER:-z,defs)

# The static library for embedders is one object in which only the API is global, so that the
# passes' short names cannot collide with theirs.
set(parts $<TARGET_FILE:amdil-target> $<TARGET_FILE:amdil-isa> $<TARGET_FILE:amdil-support>)
add_custom_command(OUTPUT target.o
                   COMMAND ${LLVM_TOOLS_BINARY_DIR}/ld.lld -r --force-group-allocation
                           --undefined-glob=LLVMInitializeAMDIL* ${parts} -o target.o
                   COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-objcopy --wildcard
                           --keep-global-symbol=LLVMInitializeAMDIL* target.o
                   DEPENDS amdil-target amdil-isa amdil-support VERBATIM)
add_library(LLVMAMDIL-static STATIC target.o)
set_target_properties(LLVMAMDIL-static PROPERTIES OUTPUT_NAME LLVMAMDIL LINKER_LANGUAGE CXX)
target_include_directories(LLVMAMDIL-static SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(LLVMAMDIL-static INTERFACE LLVM m stdc++)
