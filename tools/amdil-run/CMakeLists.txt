find_package(PNG REQUIRED)
add_executable(amdil-run main.c arguments.c kernel.c picture.c shader.c values.c)
target_link_libraries(amdil-run PRIVATE amdil-launch amdil-simulator PNG::PNG)
install(TARGETS amdil-run DESTINATION bin)
