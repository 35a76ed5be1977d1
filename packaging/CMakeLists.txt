# What `cmake --install` and the Debian package hold (docs/install.md). Apart from amdil.icd, the
# installed tree names no path of its own, so it can be moved.
set_target_properties(amdil-cc amdil-run amdil amdil-opencl LLVMAMDIL PROPERTIES
  INSTALL_RPATH "$ORIGIN/../lib" INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS amdil-cc amdil-run amdil LLVMAMDIL LLVMAMDIL-static amdil-isa amdil-support
        amdil-launch
        RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
set_target_properties(amdil-worker amdil-compiler PROPERTIES
  INSTALL_RPATH "$ORIGIN" INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS amdil-worker amdil-compiler DESTINATION lib/amdil)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/amdil DESTINATION include)
install(FILES ${PROJECT_BINARY_DIR}/lib/amdil/opcodes.h DESTINATION include/amdil)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples DESTINATION share/doc/amdil)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/amdil RENAME copyright)
install(TARGETS amdil-opencl DESTINATION lib COMPONENT icd)
install(SCRIPT install_icd.cmake COMPONENT icd)

function(install_pkg_config name description flags libraries)
  configure_file(amdil.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()
set(run_path "-Wl,-rpath,\${libdir}")
install_pkg_config(amdil "Compiler for TeraScale GPUs" "" "${run_path} -lamdil")
install_pkg_config(amdil-target "LLVM target for TeraScale GPUs" -I${LLVM_INCLUDE_DIRS}
                   "${run_path} -lLLVMAMDIL -L${LLVM_LIBRARY_DIR} -lLLVM")
install_pkg_config(amdil-isa "Assembler and disassembler for TeraScale GPUs" ""
                   "-lamdil-isa -lamdil-support -lm")
install_pkg_config(amdil-launch "Kernel launching for drivers of TeraScale GPUs" ""
                   "-lamdil-launch -lamdil-isa -lamdil-support -lm")

include(CMakePackageConfigHelpers)
configure_file(AMDILConfig.cmake.in AMDILConfig.cmake @ONLY)
write_basic_package_version_file(AMDILConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/AMDILConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/AMDILConfigVersion.cmake DESTINATION lib/cmake/AMDIL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME amdil)
set(CPACK_PACKAGE_CONTACT "The AMDIL contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "compiler, simulator and OpenCL driver for TeraScale GPUs")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/triggers)

# What names no component is the main package.
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_NAME amdil)
set(CPACK_DEBIAN_UNSPECIFIED_DESCRIPTION "An LLVM target for AMD's R600 to Cayman GPUs, with an
OpenCL C compiler, an assembler and a simulator.")
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_DEPENDS
    "libc6, libstdc++6, llvm-22, libclang-cpp22, libpng16-16, zlib1g")
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_RECOMMENDS llvm-spirv-15)
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_SUGGESTS "amdil-opencl-icd, libclc-22, llvm-22-dev")

set(CPACK_DEBIAN_ICD_PACKAGE_NAME amdil-opencl-icd)
set(CPACK_DEBIAN_ICD_DESCRIPTION "The OpenCL 3.0 driver. It gives every OpenCL program a simulated
GPU or, with AMDIL_DEVICE=radeon, the machine's cards.")
set(CPACK_DEBIAN_ICD_PACKAGE_DEPENDS
    "amdil (= ${PROJECT_VERSION}), libc6, libdrm2, zlib1g, ocl-icd-libopencl1")
set(CPACK_DEBIAN_ICD_PACKAGE_PROVIDES opencl-icd)
set(CPACK_DEBIAN_ICD_PACKAGE_SUGGESTS clinfo)
# Up to this version, the main package had these files.
set(CPACK_DEBIAN_ICD_PACKAGE_REPLACES "amdil (<= 0.2.0)")
include(CPack)
