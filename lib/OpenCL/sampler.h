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
};

/* The AMDIL_SAMPLER_* bits that a kernel is given. */
uint32_t sampler_bits(cl_sampler sampler);

#endif
