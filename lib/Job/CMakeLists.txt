add_library(amdil-job STATIC channel.c job.c machine_code.c options.c)
target_link_libraries(amdil-job PUBLIC amdil-isa amdil-support m)

set(declarations "")
foreach(file job.h channel.h channel.c)
  file(READ ${file} text)
  string(APPEND declarations "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
string(SHA1 hash "${declarations}")
string(SUBSTRING ${hash} 0 8 hash)
set_source_files_properties(job.c PROPERTIES
  COMPILE_DEFINITIONS AMDIL_JOB_IDENTITY="${PROJECT_VERSION}+${hash}")
