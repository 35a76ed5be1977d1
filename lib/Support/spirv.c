#include "Support/spirv.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

/* docs/limits.md states these. The bound on ids is the specification's own. */
enum { LATEST_VERSION = 0x10400, MAX_ID_BOUND = 0x3fffff };

enum { MAGIC = 0x07230203, VERSION_WORD = 1 };
enum { ADDRESSING_32 = 1, ADDRESSING_64 = 2, MEMORY_MODEL_OPENCL = 2 };

const char *spirv_translator(void) {
    const char *path = secure_getenv("AMDIL_SPIRV_TRANSLATOR");
    return path && *path ? path : AMDIL_SPIRV_TRANSLATOR;
}

bool has_spirv_translator(void) {
    return access(spirv_translator(), X_OK) == 0;
}

const char *check_spirv(Spirv module) {
    if (module.size / 4 < SPIRV_HEADER_WORDS || module.words[0] != MAGIC)
        return "it is not little-endian SPIR-V";
    if (module.size % 4)
        return "the SPIR-V ends inside a word";
    const uint32_t *end = module.words + module.size / 4, *model = NULL;
    bool is_untranslatable = false;
    FOR_EACH_SPIRV_INSTRUCTION(at, module) {
        if (!spirv_length(at) || spirv_length(at) > end - at)
            return "a SPIR-V instruction has an impossible length";
        if (*at == spirv_first_word(SPIRV_MEMORY_MODEL, 3))
            model = at;
        is_untranslatable |=
            spirv_opcode(at) == SPIRV_COPY_LOGICAL || spirv_opcode(at) == SPIRV_PTR_DIFF;
    }
    if (!model)
        return "the SPIR-V names no memory model";
    if (model[2] != MEMORY_MODEL_OPENCL)
        return "the SPIR-V is for Vulkan or OpenGL, and only OpenCL's kernels are supported";
    if (model[1] != ADDRESSING_32)
        return model[1] == ADDRESSING_64
                   ? "the SPIR-V has 64-bit addresses; compile it for spirv32"
                   : "the SPIR-V has no physical addresses; compile it for spirv32";
    if (module.words[VERSION_WORD] > LATEST_VERSION)
        return "the SPIR-V's version is later than 1.4";
    if (module.words[SPIRV_ID_BOUND_WORD] > MAX_ID_BOUND)
        return "the SPIR-V's bound on ids is more than 4194303";
    return is_untranslatable ? "the SPIR-V has OpCopyLogical or OpPtrDiff, which are not supported"
                             : NULL;
}

static bool is_spec_constant(const uint32_t *at) {
    return spirv_opcode(at) >= SPIRV_SPEC_CONSTANT_TRUE &&
           spirv_opcode(at) <= SPIRV_SPEC_CONSTANT && spirv_length(at) >= 3;
}

PointerMap index_spirv(Arena *arena, Spirv module) {
    PointerMap index = {0};
    FOR_EACH_SPIRV_INSTRUCTION(at, module) {
        uint32_t opcode = spirv_opcode(at), length = spirv_length(at);
        bool is_type = opcode >= SPIRV_TYPE_BOOL && opcode <= SPIRV_TYPE_STRUCT;
        if ((is_type || opcode == SPIRV_LABEL) && length >= 2)
            map_set_number(arena, &index, at[1], at);
        if (is_spec_constant(at) || (opcode == SPIRV_VARIABLE && length >= 4))
            map_set_number(arena, &index, at[2], at);
    }
    return index;
}

uint32_t spirv_scalar_bits(const PointerMap *index, uint32_t type) {
    const uint32_t *at = spirv_declaration(index, type);
    if (!at || spirv_opcode(at) > SPIRV_TYPE_FLOAT)
        return 0;
    if (spirv_opcode(at) == SPIRV_TYPE_BOOL)
        return 1;
    return spirv_length(at) >= 3 && at[2] >= 8 && at[2] <= 64 ? at[2] : 0;
}

static SpirvSpecialization set_constant(const PointerMap *index, uint32_t id, size_t size,
                                        const void *value) {
    uint32_t *at = spirv_declaration(index, id);
    if (!at || !is_spec_constant(at))
        return SPIRV_NO_SUCH_CONSTANT;
    bool is_number = spirv_opcode(at) == SPIRV_SPEC_CONSTANT;
    if (!size || size != howmany(spirv_scalar_bits(index, at[1]), 8) ||
        (is_number && spirv_length(at) != 3 + howmany(size, 4)))
        return SPIRV_WRONG_SIZE;
    if (is_number) {
        at[3] = 0;
        memcpy(&at[3], value, size);
    } else {
        bool is_true = *(const char *)value;
        *at = spirv_first_word(is_true ? SPIRV_SPEC_CONSTANT_TRUE : SPIRV_SPEC_CONSTANT_FALSE,
                               spirv_length(at));
    }
    return SPIRV_SPECIALIZED;
}

SpirvSpecialization specialize_spirv(Arena *arena, Spirv module, uint32_t spec_id, size_t size,
                                     const void *value) {
    PointerMap index = index_spirv(arena, module);
    SpirvSpecialization outcome = SPIRV_NO_SUCH_CONSTANT;
    FOR_EACH_SPIRV_INSTRUCTION(at, module) {
        if (*at == spirv_first_word(SPIRV_DECORATE, 4) && at[2] == SPIRV_DECORATION_SPEC_ID &&
            at[3] == spec_id)
            outcome = set_constant(&index, at[1], size, value);
    }
    return outcome;
}
