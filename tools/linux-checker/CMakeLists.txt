# build.sh makes the library, with Linux's part. This keeps ours compiling and linted without it.
add_library(linux-checker OBJECT checker.c)
target_link_libraries(linux-checker PRIVATE amdil-virtual-card)
