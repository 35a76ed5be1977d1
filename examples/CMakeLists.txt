# Builds against an installed AMDIL:
#   cmake -S examples -B FOLDER -DCMAKE_PREFIX_PATH=PREFIX && cmake --build FOLDER
cmake_minimum_required(VERSION 3.25)
project(AMDILExamples LANGUAGES C)
find_package(AMDIL 0.1 REQUIRED)

add_executable(embed embed.c)
target_link_libraries(embed PRIVATE AMDIL::amdil)
