find_package(OpenCL REQUIRED)

add_library(test-through-spirv MODULE through_spirv.c)
target_link_libraries(test-through-spirv PRIVATE amdil-support OpenCL::OpenCL)
