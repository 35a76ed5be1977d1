# Writes the file that names the driver to the OpenCL loader. It depends on the prefix, which is
# known only when installing.
if(CMAKE_INSTALL_PREFIX STREQUAL "/usr")
  set(icd /etc/OpenCL/vendors/amdil.icd)
  set(driver libamdil-opencl.so)
else()
  get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
  set(icd "${prefix}/etc/OpenCL/vendors/amdil.icd")
  set(driver "${prefix}/lib/libamdil-opencl.so")
endif()
message(STATUS "Installing: $ENV{DESTDIR}${icd}")
file(WRITE "$ENV{DESTDIR}${icd}" "${driver}\n")
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${icd}")
