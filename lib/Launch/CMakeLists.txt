set(td ${PROJECT_SOURCE_DIR}/td)
set(generator ${PROJECT_SOURCE_DIR}/tools/generate/command_tables.py)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/commands.h ${CMAKE_CURRENT_BINARY_DIR}/commands.c)

add_custom_command(
  OUTPUT ${generated}
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen --dump-json -I ${td} ${td}/Commands.td
          -o commands.json
  COMMAND Python3::Interpreter ${generator} commands.json ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${generator} ${td}/Commands.td ${td}/Presets.td ${td}/Chips.td
  COMMENT "Generating the register and packet tables")

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(amdil-launch STATIC ${sources} ${generated})
target_link_libraries(amdil-launch PUBLIC amdil-isa m)
