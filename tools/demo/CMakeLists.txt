find_package(PNG REQUIRED)
add_executable(demo-reference reference.c)
target_link_libraries(demo-reference PRIVATE PNG::PNG m)
