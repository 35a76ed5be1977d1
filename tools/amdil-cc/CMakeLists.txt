add_executable(amdil-cc main.c)
target_link_libraries(amdil-cc PRIVATE amdil amdil-support)
