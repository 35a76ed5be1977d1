/* Samplers. */
#ifndef AMDIL_DRIVER_SAMPLER_H
#define AMDIL_DRIVER_SAMPLER_H

#include "context.h"

struct _cl_sampler {
    Object object;
    cl_context context;
    cl_bool normalized;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
    cl_sampler_properties listed[7]; /* Three pairs at most, and the terminator. */
    size_t listed_count;
};

/* The AMDIL_SAMPLER_* bits that a kernel is given. */
uint32_t sampler_bits(cl_sampler sampler);

#endif
