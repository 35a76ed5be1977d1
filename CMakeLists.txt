cmake_minimum_required(VERSION 3.25)
project(AMDIL VERSION 0.3.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_compile_options(-Wall -Wextra -Werror)
add_compile_definitions(_GNU_SOURCE)
# Headers are named from these roots: "amdil/kernel.h", "ISA/isa.h". Generated ones mirror lib/.
include_directories(include lib ${PROJECT_BINARY_DIR}/lib)

foreach(part lib/Support lib/ISA lib/Launch lib/Simulator lib/Card lib/IL lib/Target/AMDIL lib/Modules
             lib/Builtins lib/Job lib/Compiler lib/Client lib/OpenCL
             tools/amdil-worker tools/amdil-cc tools/amdil-run tools/amdil-card tools/amdil-probe
             tools/launchers tools/demo tools/bench tools/conformance tools/execute
             tools/linux-checker test packaging)
  add_subdirectory(${part})
endforeach()
