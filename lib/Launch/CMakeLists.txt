file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(amdil-launch STATIC ${sources})
target_link_libraries(amdil-launch PUBLIC amdil-isa m)
