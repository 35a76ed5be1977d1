# The tests run under lit (tools/dev test). A folder with a CMakeLists.txt builds its own programs.
file(GLOB test_builds CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(test_build ${test_builds})
  get_filename_component(folder ${test_build} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
