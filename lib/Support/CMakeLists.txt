add_library(amdil-support STATIC arena.c file.c pointer_map.c process.c spirv.c words.c)

set(AMDIL_SPIRV_TRANSLATOR /usr/bin/llvm-spirv-15 CACHE FILEPATH "The program that reads SPIR-V")
set_source_files_properties(spirv.c PROPERTIES
  COMPILE_DEFINITIONS AMDIL_SPIRV_TRANSLATOR="${AMDIL_SPIRV_TRANSLATOR}")
