find_package(Threads REQUIRED)

add_library(amdil SHARED amdil.c remote.c workers.c)
add_dependencies(amdil amdil-worker)
target_link_libraries(amdil PRIVATE amdil-job Threads::Threads)
target_compile_definitions(amdil PRIVATE AMDIL_VERSION="${PROJECT_VERSION}")
# It is never unloaded, since the thread that waits for an idle worker runs its code.
target_link_options(amdil PRIVATE LINKER:-z,nodelete LINKER:--exclude-libs,ALL)
set_target_properties(amdil PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
