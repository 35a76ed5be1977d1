file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(amdil-simulator STATIC ${sources})
# Loops over lanes must vectorise, and must round as the source says on every host.
target_compile_options(amdil-simulator PRIVATE -fopenmp-simd -fno-math-errno -ffp-contract=off
                                               -Wno-pass-failed)
find_package(Threads REQUIRED)
target_link_libraries(amdil-simulator PUBLIC amdil-isa Threads::Threads m)
