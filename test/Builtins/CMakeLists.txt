find_package(OpenCL REQUIRED)
add_executable(test-builtin-accuracy accuracy.c)
target_link_libraries(test-builtin-accuracy PRIVATE OpenCL::OpenCL m)
