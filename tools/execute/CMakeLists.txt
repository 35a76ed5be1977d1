# The work-item functions and barriers of kernels that are compiled for the host.
add_library(host-runtime MODULE host_runtime.c)
# It also brings the library functions that those kernels' code may call.
target_link_libraries(host-runtime PRIVATE -Wl,--no-as-needed m gcc_s)
