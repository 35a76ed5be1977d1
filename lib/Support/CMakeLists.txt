add_library(amdil-support STATIC arena.c file.c)
