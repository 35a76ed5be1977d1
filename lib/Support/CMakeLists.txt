add_library(amdil-support STATIC arena.c)
