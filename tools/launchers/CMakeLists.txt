# llc, opt, llvm-mc and llvm-objdump with the target loaded. Installed with the prefix amdil-.
foreach(tool llc opt llvm-mc llvm-objdump)
  add_executable(amdil-${tool} launcher.c)
  set_target_properties(amdil-${tool} PROPERTIES OUTPUT_NAME ${tool})
  target_compile_definitions(amdil-${tool} PRIVATE TOOL="${LLVM_TOOLS_BINARY_DIR}/${tool}")
  # Static, so that the dynamic loader runs only once, for the tool.
  target_compile_options(amdil-${tool} PRIVATE -fno-sanitize=all)
  target_link_options(amdil-${tool} PRIVATE -static -fno-sanitize=all)
  install(PROGRAMS $<TARGET_FILE:amdil-${tool}> DESTINATION bin RENAME amdil-${tool})
endforeach()
