# The work-item functions and barriers of kernels that are compiled for the host.
add_library(host-runtime MODULE host_runtime.c)
