find_package(OpenCL REQUIRED)
find_package(ZLIB REQUIRED)

add_executable(amdil-probe main.c report.c isolate.c card.c sources.c checks.c arithmetic.c steps.c)
set(kernels ${CMAKE_CURRENT_SOURCE_DIR}/kernels)
set_source_files_properties(sources.c PROPERTIES
  COMPILE_DEFINITIONS KERNELS="${kernels}" OBJECT_DEPENDS "${kernels}.cl;${kernels}.s")
target_compile_options(amdil-probe PRIVATE -ffp-contract=off)
target_include_directories(amdil-probe PRIVATE ..)
target_link_libraries(amdil-probe PRIVATE amdil-launch OpenCL::OpenCL ZLIB::ZLIB m)
target_include_directories(amdil-probe SYSTEM PRIVATE ${DRM_INCLUDE_DIRS})
add_dependencies(amdil-probe amdil-opencl)
install(TARGETS amdil-probe DESTINATION bin COMPONENT icd)
