add_executable(amdil-worker main.c)
target_link_libraries(amdil-worker PRIVATE amdil-compiler)
set_target_properties(amdil-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/amdil)
