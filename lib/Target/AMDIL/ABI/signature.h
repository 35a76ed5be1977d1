/* A kernel's arguments and attributes, from its parameters and OpenCL's metadata. */
#ifndef AMDIL_ABI_SIGNATURE_H
#define AMDIL_ABI_SIGNATURE_H

#include "Target/AMDIL/ABI/kernel.h"

/* `listing` is the kernel's node in !opencl.kernels, or null. */
void describe_signature(Function *function, LLVMMetadataRef listing, Kernel *kernel);

/* Reads "2d_array" and the like, which follows "image" in type names and in mangled names. */
AmdilImageType parse_image_type(const char *text);

#endif
