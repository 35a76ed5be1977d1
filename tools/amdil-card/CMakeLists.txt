add_library(amdil-card-preload MODULE preload.c)
set_target_properties(amdil-card-preload PROPERTIES OUTPUT_NAME amdil-card)
target_link_libraries(amdil-card-preload PRIVATE amdil-virtual-card)
target_link_options(amdil-card-preload PRIVATE LINKER:-Bsymbolic LINKER:--exclude-libs,ALL)

add_executable(amdil-card main.c)
target_link_libraries(amdil-card PRIVATE amdil-virtual-card)
add_dependencies(amdil-card amdil-card-preload)
install(TARGETS amdil-card amdil-card-preload RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
