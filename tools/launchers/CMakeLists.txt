# llc, opt, llvm-mc and llvm-objdump with the target loaded. Installed with the prefix amdil-.
# Static, so that the dynamic loader runs only once, for the tool. That rules out sanitizers.
add_compile_options(-fno-sanitize=all)
add_link_options(-static -fno-sanitize=all)
add_library(launcher-parts OBJECT arguments.c catalyst.c output.c ${PROJECT_SOURCE_DIR}/lib/Support/arena.c
  ${PROJECT_SOURCE_DIR}/lib/Support/file.c)
foreach(tool llc opt llvm-mc llvm-objdump)
  add_executable(amdil-${tool} launcher.c)
  set_target_properties(amdil-${tool} PROPERTIES OUTPUT_NAME ${tool})
  target_compile_definitions(amdil-${tool} PRIVATE TOOL="${LLVM_TOOLS_BINARY_DIR}/${tool}")
  target_link_libraries(amdil-${tool} PRIVATE launcher-parts)
  install(PROGRAMS $<TARGET_FILE:amdil-${tool}> DESTINATION bin RENAME amdil-${tool})
endforeach()
