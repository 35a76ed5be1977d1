add_library(amdil-support STATIC arena.c file.c pointer_map.c process.c)
