set(td ${PROJECT_SOURCE_DIR}/td)
file(GLOB td_files CONFIGURE_DEPENDS ${td}/IL*.td)
set(generator ${PROJECT_SOURCE_DIR}/tools/generate/il_tables.py)
add_custom_command(OUTPUT opcodes.h opcodes.c expansions.inc refused.md
                   COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen -I ${td} ${td}/IL.td --dump-json
                           -o records.json
                   COMMAND Python3::Interpreter ${generator} records.json .
                   DEPENDS ${td_files} ${generator})
add_custom_target(amdil-il-tables DEPENDS opcodes.h)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(amdil-il STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/opcodes.c)
add_dependencies(amdil-il amdil-il-tables)
target_include_directories(amdil-il SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(amdil-il PUBLIC amdil-isa LLVM)
