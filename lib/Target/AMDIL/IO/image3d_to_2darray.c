/* amdil-image3d-to-2darray: records, for each 3D image, whether the third coordinate of some read
 * comes from an integer, and whether that of some read comes from a float or cannot be traced.
 *
 * A 3D image takes the floor of that coordinate and a 2D array rounds it, which is the same for a
 * whole number. So with integers only, and an unnormalised, nearest, clamp-to-edge sampler, a
 * driver may bind an array instead. Needs amdil-resources; changes only FunctionInfo. */
#include "Target/AMDIL/IO/candidates.h"
#include "Target/AMDIL/passes.h"

#include <math.h>
#include <string.h>

/* How many sums and products of whole numbers are looked through. */
enum { ARITHMETIC_DEPTH = 3 };

static bool is_whole(Function *function, Operand value, uint32_t depth);

static bool gives_whole(Function *function, const Instr *instr, uint32_t depth) {
    switch (instr->op) {
    case OP_INT_TO_FLT:
    case OP_UINT_TO_FLT: return true;
    case OP_MOV:
        if (is_imm(instr->uses[0])) {
            float number;
            memcpy(&number, &instr->uses[0].value, sizeof number);
            return number == floorf(number);
        }
        __attribute__((fallthrough));
    case OP_ADD:
    case OP_MUL_IEEE:
    case OP_MULADD_IEEE:
        FOR_EACH_USE(use, instr)
            if (!depth || !is_whole(function, *use, depth - 1))
                return false;
        return true;
    default: return false;
    }
}

static bool is_whole(Function *function, Operand value, uint32_t depth) {
    /* Arithmetic on many-way choices is not followed, to keep the search short. */
    enum { MAX_INNER_CHOICES = 4 };
    Definitions definitions = {0};
    if (!find_definitions(function, value, &definitions) ||
        (depth < ARITHMETIC_DEPTH && definitions.count > MAX_INNER_CHOICES))
        return false;
    FOR_EACH_ITEM(definition, definitions)
        if (!gives_whole(function, definition, depth))
            return false;
    return true;
}

static void classify_read(Candidates *candidates, MirInstr *handle, const AmdilKernel *abi) {
    Function *function = candidates->function;
    Instr load;
    mir_read(handle, &load);
    if (load.image.type != AMDIL_IMAGE_3D)
        return;
    /* A driver can tell from a sampler that it normalises, but not from a read that does. */
    bool is_integer = load.image.flags & IMAGE_INTEGER_COORDINATES ||
                      (!(load.image.flags & IMAGE_NORMALIZED) &&
                       is_whole(function, load.uses[IMAGE_LOAD_CZ], ARITHMETIC_DEPTH));
    uint32_t *images =
        is_integer ? function->info->read_at_int_depth : function->info->read_at_float_depth;
    Origins origins = image_candidates(candidates, handle, &load);
    FOR_EACH_ITEM(origin, origins) {
        uint32_t id = abi->args[origin_number(*origin)].resource_id;
        images[id / 32] |= 1U << id % 32;
    }
}

void run_image3d_to_2darray(Function *function) {
    const AmdilKernel *abi = &describe_kernel(function)->abi;
    bool has_3d_image = false;
    for (uint32_t i = 0; i < abi->arg_count; i++)
        has_3d_image |= abi->args[i].image_type == AMDIL_IMAGE_3D;
    if (!has_3d_image)
        return;
    Candidates candidates = {.function = function};
    FOR_EACH_BLOCK(block, function)
        FOR_EACH_INSTR(handle, block)
            if (mir_opcode(handle) == OP_IMAGE_LOAD)
                classify_read(&candidates, handle, abi);
}
