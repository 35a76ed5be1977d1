/* Samplers. */
#include "sampler.h"

#include <string.h>

uint32_t sampler_bits(cl_sampler sampler) {
    /* The API and the language list the addressing modes in the same order. */
    return (sampler->normalized ? AMDIL_SAMPLER_NORMALIZED : 0) |
           (sampler->addressing - CL_ADDRESS_NONE) * AMDIL_SAMPLER_CLAMP_TO_EDGE |
           (sampler->filter == CL_FILTER_LINEAR ? AMDIL_SAMPLER_LINEAR : AMDIL_SAMPLER_NEAREST);
}

cl_sampler clCreateSampler(cl_context context, cl_bool normalized, cl_addressing_mode addressing,
                           cl_filter_mode filter, cl_int *errcode) {
    if (!is_object(context, OBJECT_CONTEXT))
        return created(NULL, CL_INVALID_CONTEXT, errcode);
    if (normalized > CL_TRUE || addressing < CL_ADDRESS_NONE ||
        addressing > CL_ADDRESS_MIRRORED_REPEAT ||
        (filter != CL_FILTER_NEAREST && filter != CL_FILTER_LINEAR))
        return created(NULL, CL_INVALID_VALUE, errcode);
    cl_sampler sampler = new_object(sizeof *sampler, OBJECT_SAMPLER, context, NULL);
    if (!sampler)
        return created(NULL, CL_OUT_OF_HOST_MEMORY, errcode);
    sampler->context = context;
    sampler->normalized = normalized;
    sampler->addressing = addressing;
    sampler->filter = filter;
    return created(sampler, CL_SUCCESS, errcode);
}

cl_sampler clCreateSamplerWithProperties(cl_context context,
                                         const cl_sampler_properties *properties, cl_int *errcode) {
    /* The three names are consecutive. */
    cl_uint values[] = {CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST};
    bool is_given[3] = {0};
    size_t end = 0;
    for (; properties && properties[end]; end += 2) {
        cl_ulong index = properties[end] - CL_SAMPLER_NORMALIZED_COORDS;
        if (index >= 3 || is_given[index] || properties[end + 1] > CL_UINT_MAX)
            return created(NULL, CL_INVALID_VALUE, errcode);
        is_given[index] = true;
        values[index] = properties[end + 1];
    }
    cl_sampler sampler = clCreateSampler(context, values[0], values[1], values[2], errcode);
    if (sampler && properties) {
        sampler->listed_count = end + 1;
        memcpy(sampler->listed, properties, sampler->listed_count * sizeof *properties);
    }
    return sampler;
}

cl_int clRetainSampler(cl_sampler sampler) {
    return retain_checked(sampler, OBJECT_SAMPLER, CL_INVALID_SAMPLER);
}

cl_int clReleaseSampler(cl_sampler sampler) {
    return release_checked(sampler, OBJECT_SAMPLER, CL_INVALID_SAMPLER);
}

cl_int clGetSamplerInfo(cl_sampler sampler, cl_sampler_info name, size_t size, void *value,
                        size_t *size_ret) {
    if (!is_object(sampler, OBJECT_SAMPLER))
        return CL_INVALID_SAMPLER;
    Query query = {size, value, size_ret};
    switch (name) {
    case CL_SAMPLER_REFERENCE_COUNT: return ANSWER(query, cl_uint, sampler->object.references);
    case CL_SAMPLER_CONTEXT: return ANSWER(query, cl_context, sampler->context);
    case CL_SAMPLER_NORMALIZED_COORDS: return ANSWER(query, cl_bool, sampler->normalized);
    case CL_SAMPLER_ADDRESSING_MODE: return ANSWER(query, cl_addressing_mode, sampler->addressing);
    case CL_SAMPLER_FILTER_MODE: return ANSWER(query, cl_filter_mode, sampler->filter);
    case CL_SAMPLER_PROPERTIES:
        return answer(query, sampler->listed, sampler->listed_count * sizeof *sampler->listed);
    default: return CL_INVALID_VALUE;
    }
}
