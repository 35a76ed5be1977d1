#include "Target/AMDIL/ABI/functions.h"

#include "Support/mangling.h"
#include "Target/AMDIL/ABI/il_functions.h"
#include "Target/AMDIL/IR/queries.h"

#include <strings.h>

static const TargetFunction functions[] = {
    {"get_global_id", CALL_QUERY, QUERY_GLOBAL_ID, COMPUTES, VARYING, COSTS_A_SLOT},
    {"get_local_id", CALL_QUERY, QUERY_LOCAL_ID, COMPUTES, VARYING, COSTS_A_SLOT},
    {"get_group_id", CALL_QUERY, QUERY_GROUP_ID, COMPUTES, UNIFORM, COSTS_A_SLOT},
    {"get_global_offset", CALL_QUERY, QUERY_GLOBAL_OFFSET, COMPUTES, UNIFORM, COSTS_A_SLOT},
    {"get_local_size", CALL_QUERY, QUERY_LOCAL_SIZE, COMPUTES, UNIFORM, COSTS_A_SLOT},
    {"get_global_size", CALL_QUERY, QUERY_GLOBAL_SIZE, COMPUTES, UNIFORM, COSTS_A_SLOT},
    {"get_num_groups", CALL_QUERY, QUERY_GROUP_COUNT, COMPUTES, UNIFORM, COSTS_A_SLOT},
    {"get_work_dim", CALL_WORK_DIM, 0, COMPUTES, UNIFORM, COSTS_A_SLOT},
    {"barrier", CALL_BARRIER, 0, SYNCHRONIZES, UNIFORM, COSTS_A_SLOT},
    {"mem_fence", CALL_FENCE, 0, SYNCHRONIZES, UNIFORM, COSTS_A_SLOT},
    {"read_mem_fence", CALL_FENCE, 0, SYNCHRONIZES, UNIFORM, COSTS_A_SLOT},
    {"write_mem_fence", CALL_FENCE, 0, SYNCHRONIZES, UNIFORM, COSTS_A_SLOT},
    {"printf", CALL_PRINTF, 0, AS_DECLARED, VARYING, COSTS_A_CALL},
    {"__amdil_printf_buffer", CALL_GRID_WORD, AMDIL_GRID_PRINTF_BUFFER, AS_DECLARED, UNIFORM,
     COSTS_A_SLOT},
    {"abort", CALL_CONSTANT, 0, AS_DECLARED, UNIFORM, COSTS_A_SLOT},

    {"read_imagef", CALL_IMAGE_READ, 0, READS_IMAGE, VARYING, COSTS_A_FETCH},
    {"read_imagei", CALL_IMAGE_READ, 0, READS_IMAGE, VARYING, COSTS_A_FETCH},
    {"read_imageui", CALL_IMAGE_READ, 0, READS_IMAGE, VARYING, COSTS_A_FETCH},
    {"write_imagef", CALL_IMAGE_WRITE, 0, WRITES_IMAGE, UNIFORM, COSTS_A_FETCH},
    {"write_imagei", CALL_IMAGE_WRITE, 0, WRITES_IMAGE, UNIFORM, COSTS_A_FETCH},
    {"write_imageui", CALL_IMAGE_WRITE, 0, WRITES_IMAGE, UNIFORM, COSTS_A_FETCH},
    {"get_image_width", CALL_IMAGE_PARAM, IMAGE_PARAM_WIDTH, COMPUTES, UNIFORM, COSTS_A_SLOT},
    {"get_image_height", CALL_IMAGE_PARAM, IMAGE_PARAM_HEIGHT, COMPUTES, UNIFORM, COSTS_A_SLOT},
    {"get_image_depth", CALL_IMAGE_PARAM, IMAGE_PARAM_DEPTH, COMPUTES, UNIFORM, COSTS_A_SLOT},
    {"get_image_channel_data_type", CALL_IMAGE_PARAM, IMAGE_PARAM_CHANNEL_TYPE, COMPUTES, UNIFORM,
     COSTS_A_SLOT},
    {"get_image_channel_order", CALL_IMAGE_PARAM, IMAGE_PARAM_CHANNEL_ORDER, COMPUTES, UNIFORM,
     COSTS_A_SLOT},
    {"get_image_dim", CALL_IMAGE_SHAPE, SHAPE_DIMENSIONS, COMPUTES, UNIFORM, COSTS_A_SLOT},
    {"get_image_array_size", CALL_IMAGE_SHAPE, SHAPE_LAYERS, COMPUTES, UNIFORM, COSTS_A_SLOT},
    {"__translate_sampler_initializer", CALL_SAMPLER, 0, COMPUTES, UNIFORM, COSTS_NOTHING},
    {"__amdil_image*", CALL_RAW_IMAGE_READ, 0, READS_IMAGE, VARYING, COSTS_A_FETCH},

    {IL_FUNC_NAME, CALL_IL_FUNCTION, OP_IL_FUNC, AS_DECLARED, VARYING, COSTS_A_CALL},
    {IL_CALL_NAME, CALL_IL_FUNCTION, OP_IL_CALL, AS_DECLARED, VARYING, COSTS_A_CALL},
    {IL_RETURN_NAME, CALL_IL_FUNCTION, OP_IL_GIVE, AS_DECLARED, VARYING, COSTS_A_CALL},

    {"__amdil_interpolate", CALL_INTERPOLATE, 0, COMPUTES, VARYING, COSTS_A_SLOT},
    {"__amdil_flat_input", CALL_FLAT_INPUT, 0, COMPUTES, VARYING, COSTS_A_SLOT},

    {"llvm.OpenCL.image.get.size.*", CALL_IMAGE_SHAPE, SHAPE_SIZE, COMPUTES, UNIFORM, COSTS_A_SLOT},
    {"llvm.OpenCL.image.get.format.*", CALL_IMAGE_SHAPE, SHAPE_FORMAT, COMPUTES, UNIFORM,
     COSTS_A_SLOT},
    {"llvm.OpenCL.image.get.resource.id*", CALL_IMAGE_PARAM, IMAGE_PARAM_ID, COMPUTES, UNIFORM,
     COSTS_A_SLOT},
    {"llvm.OpenCL.sampler.get.resource.id*", CALL_SAMPLER_ID, 0, COMPUTES, UNIFORM, COSTS_A_SLOT},
    {"llvm.opencl.image.get.width*", CALL_IMAGE_PARAM, IMAGE_PARAM_WIDTH, COMPUTES, UNIFORM,
     COSTS_A_SLOT},
    {"llvm.opencl.image.get.height*", CALL_IMAGE_PARAM, IMAGE_PARAM_HEIGHT, COMPUTES, UNIFORM,
     COSTS_A_SLOT},
    {"llvm.opencl.image.get.depth*", CALL_IMAGE_PARAM, IMAGE_PARAM_DEPTH, COMPUTES, UNIFORM,
     COSTS_A_SLOT},
    {"llvm.opencl.image.get.channel_data_type*", CALL_IMAGE_PARAM, IMAGE_PARAM_CHANNEL_TYPE,
     COMPUTES, UNIFORM, COSTS_A_SLOT},
    {"llvm.opencl.image.get.channel_order*", CALL_IMAGE_PARAM, IMAGE_PARAM_CHANNEL_ORDER, COMPUTES,
     UNIFORM, COSTS_A_SLOT},

    {"llvm.r600.read.tidig.*", CALL_QUERY, QUERY_LOCAL_ID, AS_DECLARED, VARYING, COSTS_A_SLOT},
    {"llvm.r600.read.tgid.*", CALL_QUERY, QUERY_GROUP_IN_PART, AS_DECLARED, UNIFORM, COSTS_A_SLOT},
    {"llvm.r600.read.local.size.*", CALL_QUERY, QUERY_LOCAL_SIZE, AS_DECLARED, UNIFORM,
     COSTS_A_SLOT},
    {"llvm.r600.read.global.size.*", CALL_QUERY, QUERY_GLOBAL_SIZE, AS_DECLARED, UNIFORM,
     COSTS_A_SLOT},
    {"llvm.r600.read.ngroups.*", CALL_QUERY, QUERY_GROUP_COUNT, AS_DECLARED, UNIFORM, COSTS_A_SLOT},
    /* LLVM's R600 target takes these two as well. */
    {"llvm.amdgcn.workitem.id.*", CALL_QUERY, QUERY_LOCAL_ID, AS_DECLARED, VARYING, COSTS_A_SLOT},
    {"llvm.amdgcn.workgroup.id.*", CALL_QUERY, QUERY_GROUP_IN_PART, AS_DECLARED, UNIFORM,
     COSTS_A_SLOT},
    {"llvm.r600.implicitarg.ptr", CALL_GRID_POINTER, 0, AS_DECLARED, UNIFORM, COSTS_A_SLOT},
    {"llvm.r600.group.barrier", CALL_BARRIER, 0, SYNCHRONIZES, UNIFORM, COSTS_A_SLOT},
    {"llvm.r600.rat.store.typed", CALL_TYPED_STORE, 0, AS_DECLARED, UNIFORM, COSTS_A_FETCH},
    {"llvm.r600.tex", CALL_TEXTURE, AMDIL_FETCH_OP_SAMPLE, AS_DECLARED, UNIFORM, COSTS_A_FETCH},
    {"llvm.r600.texc", CALL_TEXTURE, AMDIL_FETCH_OP_SAMPLE_C, AS_DECLARED, UNIFORM, COSTS_A_FETCH},
    {"llvm.r600.txl", CALL_TEXTURE, AMDIL_FETCH_OP_SAMPLE_L, AS_DECLARED, UNIFORM, COSTS_A_FETCH},
    {"llvm.r600.txlc", CALL_TEXTURE, AMDIL_FETCH_OP_SAMPLE_C_L, AS_DECLARED, UNIFORM,
     COSTS_A_FETCH},
    {"llvm.r600.txb", CALL_TEXTURE, AMDIL_FETCH_OP_SAMPLE_LB, AS_DECLARED, UNIFORM, COSTS_A_FETCH},
    {"llvm.r600.txbc", CALL_TEXTURE, AMDIL_FETCH_OP_SAMPLE_C_LB, AS_DECLARED, UNIFORM,
     COSTS_A_FETCH},
    {"llvm.r600.txf", CALL_TEXTURE, AMDIL_FETCH_OP_LD, AS_DECLARED, UNIFORM, COSTS_A_FETCH},
    {"llvm.r600.txq", CALL_TEXTURE, AMDIL_FETCH_OP_GET_TEXTURE_RESINFO, AS_DECLARED, UNIFORM,
     COSTS_A_FETCH},
    {"llvm.r600.ddx", CALL_TEXTURE, AMDIL_FETCH_OP_GET_GRADIENTS_H, AS_DECLARED, UNIFORM,
     COSTS_A_FETCH},
    {"llvm.r600.ddy", CALL_TEXTURE, AMDIL_FETCH_OP_GET_GRADIENTS_V, AS_DECLARED, UNIFORM,
     COSTS_A_FETCH},
    {"llvm.r600.cube", CALL_CUBE, 0, AS_DECLARED, UNIFORM, COSTS_A_SLOT},
    {"llvm.r600.dot4", CALL_DOT, 0, AS_DECLARED, UNIFORM, COSTS_A_SLOT},
    {"llvm.r600.kill", CALL_KILL, 0, AS_DECLARED, UNIFORM, COSTS_A_SLOT},
    {"llvm.r600.store.swizzle", CALL_EXPORT, 0, AS_DECLARED, UNIFORM, COSTS_A_SLOT},
    {"llvm.r600.store.stream.output", CALL_STREAM_OUT, 0, AS_DECLARED, UNIFORM, COSTS_A_SLOT},
};

/* Only an instruction that does no more than compute a value can be called. */
static bool is_callable(Opcode op) {
    const OpcodeInfo *info = &opcode_info[op];
    const AmdilOpInfo *alu = &amdil_alu_ops[info->parts[0].alu];
    bool is_whole =
        info->part_count > 1 || (!(alu->flags & AMDIL_ALU_IS_64_BIT) &&
                                 alu->slots[AMDIL_FAMILY_EVERGREEN] <= AMDIL_SLOTS_TRANS);
    return is_whole && !has_effects(op) &&
           !(alu->flags & (AMDIL_ALU_HAS_NO_RESULT | AMDIL_ALU_IS_LDS | AMDIL_ALU_READS_PARAMETER));
}

/* A few of them, such as MBCNT, depend on the lane, so none is promised to be uniform. */
static TargetFunction find_instruction(const char *mnemonic) {
    for (uint32_t op = 0; op < OPCODE_COUNT; op++) {
        const OpcodeInfo *info = &opcode_info[op];
        if (info->flags & OPCODE_ALU &&
            (!strcasecmp(mnemonic, amdil_alu_ops[info->parts[0].alu].name) ||
             !strcasecmp(mnemonic, info->name)) &&
            is_callable(op))
            return (TargetFunction){info->name, CALL_ALU, op, COMPUTES, VARYING, COSTS_A_SLOT};
    }
    return (TargetFunction){0};
}

TargetFunction find_target_function(LLVMValueRef callee) {
    static const char *const intrinsic_prefixes[] = {"llvm.r600.", "llvm.amdgcn.", NULL};
    if (!callee || !LLVMIsDeclaration(callee))
        return (TargetFunction){0};
    SourceName name = source_name(name_of(callee));
    bool is_intrinsic = LLVMGetIntrinsicID(callee);
    if (is_intrinsic != starts_with_any(name.text, intrinsic_prefixes))
        return (TargetFunction){0};
    if (is_intrinsic)
        name.text = ir_intrinsic_name(callee, &name.length);

    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (name_matches(functions[i].name, name.text, name.length))
            return functions[i];
    return starts_with(name.text, "__amdil_") ? find_instruction(name.text + strlen("__amdil_"))
                                              : (TargetFunction){0};
}
