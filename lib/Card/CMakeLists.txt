find_package(PkgConfig REQUIRED)
pkg_check_modules(DRM REQUIRED libdrm)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(amdil-virtual-card STATIC ${sources})
target_include_directories(amdil-virtual-card SYSTEM PUBLIC ${DRM_INCLUDE_DIRS})
target_link_libraries(amdil-virtual-card PUBLIC amdil-launch amdil-simulator)
