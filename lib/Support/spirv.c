#include "Support/spirv.h"

#include <unistd.h>

enum { MAGIC = 0x07230203, LATEST_VERSION = 0x10400 };
enum { ADDRESSING_32 = 1, ADDRESSING_64 = 2, MEMORY_MODEL_OPENCL = 2 };

const char spirv_translator[] = AMDIL_SPIRV_TRANSLATOR;

bool has_spirv_translator(void) {
    return access(spirv_translator, X_OK) == 0;
}

const char *check_spirv(Spirv module) {
    if (module.size / 4 < SPIRV_HEADER_WORDS || module.words[0] != MAGIC)
        return "it is not little-endian SPIR-V";
    if (module.size % 4)
        return "the SPIR-V ends inside a word";
    const uint32_t *end = module.words + module.size / 4, *model = NULL;
    FOR_EACH_SPIRV_INSTRUCTION(at, module) {
        if (!spirv_length(at) || spirv_length(at) > end - at)
            return "a SPIR-V instruction has an impossible length";
        if (*at == spirv_first_word(SPIRV_MEMORY_MODEL, 3))
            model = at;
    }
    if (!model)
        return "the SPIR-V names no memory model";
    if (model[2] != MEMORY_MODEL_OPENCL)
        return "the SPIR-V is for Vulkan or OpenGL, and only OpenCL's kernels are supported";
    if (model[1] != ADDRESSING_32)
        return model[1] == ADDRESSING_64
                   ? "the SPIR-V has 64-bit addresses; compile it for spirv32"
                   : "the SPIR-V has no physical addresses; compile it for spirv32";
    return module.words[1] > LATEST_VERSION ? "the SPIR-V's version is later than 1.4" : NULL;
}

const uint32_t *spirv_find_type(Spirv module, uint32_t type) {
    FOR_EACH_SPIRV_INSTRUCTION(at, module) {
        uint32_t opcode = spirv_opcode(at);
        if (opcode == SPIRV_FUNCTION)
            break;
        if (opcode >= SPIRV_TYPE_BOOL && opcode <= SPIRV_TYPE_VECTOR && spirv_length(at) >= 2 &&
            at[1] == type)
            return at;
    }
    return NULL;
}

uint32_t spirv_scalar_bits(Spirv module, uint32_t type) {
    const uint32_t *at = spirv_find_type(module, type);
    if (!at || spirv_opcode(at) == SPIRV_TYPE_VECTOR)
        return 0;
    if (spirv_opcode(at) == SPIRV_TYPE_BOOL)
        return 1;
    return spirv_length(at) >= 3 && at[2] >= 8 && at[2] <= 64 ? at[2] : 0;
}
