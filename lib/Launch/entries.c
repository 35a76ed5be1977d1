/* Picks the entry of a kernel whose conditions a launch meets (docs/objects.md). */
#include "Launch/preamble.h"

#include <string.h>

bool amdil_has_buffer(const AmdilLaunch *launch, uint32_t index) {
    AmdilArgKind kind = launch->kernel->args[index].kind;
    return (kind == AMDIL_ARG_GLOBAL || kind == AMDIL_ARG_CONSTANT) && launch->args[index].pointer;
}

static bool ends_before(const AmdilArgValue *a, const AmdilArgValue *b) {
    return ((uint64_t)a->pointer + a->bytes - 1) / AMDIL_DISTINCT_BYTES <
           b->pointer / AMDIL_DISTINCT_BYTES;
}

static bool are_buffers_distinct(const AmdilLaunch *launch, uint32_t written_args) {
    for (uint32_t i = 0; i < launch->kernel->arg_count; i++) {
        if (!amdil_has_buffer(launch, i) || (i < 32 && !(written_args >> i & 1)))
            continue;
        for (uint32_t j = 0; j < launch->kernel->arg_count; j++) {
            const AmdilArgValue *a = &launch->args[i], *b = &launch->args[j];
            if (j != i && amdil_has_buffer(launch, j) &&
                !(a->bytes && b->bytes && (ends_before(a, b) || ends_before(b, a))))
                return false;
        }
    }
    return true;
}

static bool are_strides_small(const AmdilDispatch *dispatch, uint32_t strides) {
    for (; strides; strides &= strides - 1) {
        uint32_t offset = 4 * __builtin_ctz(strides), stride = 0;
        if (offset < dispatch->constant_bytes)
            memcpy(&stride, (const uint8_t *)dispatch->constants + offset, sizeof stride);
        if (stride < 1 || stride > AMDIL_MAX_STRIDE)
            return false;
    }
    return true;
}

const AmdilEntry *amdil_choose_entry(const AmdilLaunch *launch, const AmdilDispatch *dispatch,
                                     const AmdilEntry *first) {
    const AmdilObject *object = amdil_code_object(launch->code);
    uint32_t items = dispatch->local_size[0] * dispatch->local_size[1] * dispatch->local_size[2];
    const AmdilEntry *chosen = first;
    for (const AmdilEntry *entry = first; (entry = amdil_next_entry(object, entry));) {
        const AmdilFurtherEntry *further = entry->further;
        uint32_t holds = AMDIL_WHEN_PREAMBLE_HAS_RUN;
        if (items > first->description->max_group_size)
            holds |= AMDIL_WHEN_GROUP_IS_LARGER;
        if (are_buffers_distinct(launch, further->written_args))
            holds |= AMDIL_WHEN_BUFFERS_ARE_DISTINCT;
        if (are_strides_small(dispatch, further->strides))
            holds |= AMDIL_WHEN_STRIDES_ARE_SMALL;
        if (launch->keeps_first_entry)
            holds &= AMDIL_WHEN_GROUP_IS_LARGER;
        if (!(further->when & ~holds) && items <= further->max_group_size &&
            amdil_can_run_preamble(launch, dispatch->constants, further))
            chosen = entry;
    }
    return chosen;
}
