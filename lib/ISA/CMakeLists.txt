set(td ${PROJECT_SOURCE_DIR}/td)
set(generator ${PROJECT_SOURCE_DIR}/tools/generate/isa_tables.py)
set(generated ${PROJECT_BINARY_DIR}/lib/amdil/opcodes.h ${CMAKE_CURRENT_BINARY_DIR}/tables.c
              ${CMAKE_CURRENT_BINARY_DIR}/packing.c)

add_custom_command(
  OUTPUT ${generated}
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen --dump-json -I ${td} ${td}/Hardware.td
          -o hardware.json
  COMMAND Python3::Interpreter ${generator} hardware.json ${PROJECT_BINARY_DIR}/lib
  DEPENDS ${generator} ${td}/Hardware.td ${td}/Chips.td ${td}/Formats.td ${td}/Operands.td
          ${td}/AluOps.td ${td}/FetchOps.td ${td}/ControlFlowOps.td
  COMMENT "Generating the instruction tables")
add_custom_target(amdil-isa-tables DEPENDS ${generated})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(amdil-isa STATIC ${sources} ${generated})
add_dependencies(amdil-isa amdil-isa-tables)
target_link_libraries(amdil-isa PUBLIC amdil-support)
