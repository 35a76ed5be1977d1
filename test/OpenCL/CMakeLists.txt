find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

add_library(opencl-harness STATIC harness.c)
target_link_libraries(opencl-harness PUBLIC OpenCL::OpenCL Threads::Threads amdil-virtual-card)
foreach(name buffers card errors events formats images kernels programs queries ranges stored
             version3)
  add_executable(test-opencl-${name} ${name}.c)
  target_link_libraries(test-opencl-${name} PRIVATE opencl-harness)
endforeach()

add_executable(test-opencl-cards cards.c)
target_link_libraries(test-opencl-cards PRIVATE OpenCL::OpenCL amdil-virtual-card)
# These two replace functions that the driver calls.
set_target_properties(test-opencl-card test-opencl-cards PROPERTIES ENABLE_EXPORTS ON)
