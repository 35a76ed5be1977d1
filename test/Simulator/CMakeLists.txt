add_executable(test-simulator-api api.c)
target_link_libraries(test-simulator-api PRIVATE amdil-simulator)
