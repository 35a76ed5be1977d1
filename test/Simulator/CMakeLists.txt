add_executable(test-simulator-api api.c)
target_link_libraries(test-simulator-api PRIVATE amdil-simulator)

# The libraries' sources are compiled again, with the sanitizers.
add_executable(fuzz-simulator EXCLUDE_FROM_ALL fuzz.c)
foreach(library amdil-support amdil-isa amdil-simulator)
  get_target_property(folder ${library} SOURCE_DIR)
  get_target_property(sources ${library} SOURCES)
  list(TRANSFORM sources PREPEND ${folder}/ REGEX "^[^/]")
  target_sources(fuzz-simulator PRIVATE ${sources})
endforeach()
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(fuzz-simulator PRIVATE -g -O1 ${sanitizers}
                                              $<TARGET_PROPERTY:amdil-simulator,COMPILE_OPTIONS>)
target_link_options(fuzz-simulator PRIVATE ${sanitizers})
add_dependencies(fuzz-simulator amdil-isa-tables)
