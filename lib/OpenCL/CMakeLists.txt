find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

add_library(amdil-opencl MODULE
  amd_info.c binary.c buffer_commands.c build.c callback.c command.c context.c device_info.c
  dispatch.c event.c il.c image.c image_commands.c kernel.c kernel_info.c launch.c map.c memory_object.c
  object.c platform.c program.c queue.c sampler.c stats.c transfer.c upstream.c
  Device/batch.c Device/gpu.c Device/memory.c Device/pace.c Device/pool.c Device/radeon.c
  Device/run.c Device/simulated.c)
target_link_libraries(amdil-opencl PRIVATE
  amdil amdil-virtual-card ${DRM_LIBRARIES} ZLIB::ZLIB Threads::Threads m)
target_compile_definitions(amdil-opencl PRIVATE
  AMDIL_DRIVER_VERSION="${PROJECT_VERSION}" AMDIL_UPSTREAM_LLC="${LLVM_TOOLS_BINARY_DIR}/llc")
# The loader exports the same names as the driver, and must not get the driver's own calls.
target_link_options(amdil-opencl PRIVATE LINKER:-Bsymbolic LINKER:--exclude-libs,ALL LINKER:-z,nodelete)

file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/etc/OpenCL/vendors/amdil.icd
     CONTENT "$<TARGET_FILE:amdil-opencl>\n")
