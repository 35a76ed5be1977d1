find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

add_library(opencl-harness STATIC harness.c)
target_link_libraries(opencl-harness PUBLIC OpenCL::OpenCL Threads::Threads)
foreach(name buffers errors events images kernels programs queries ranges stored)
  add_executable(test-opencl-${name} ${name}.c)
  target_link_libraries(test-opencl-${name} PRIVATE opencl-harness)
endforeach()
