/* The file and the buffers share their read ports, so a schedule for one suits the other. A driver
 * chooses between them for the whole chip, so a shader cannot have both. */
#include "Target/AMDIL/Emit/constant_file.h"

#include <llvm-c/Core.h>
#include <string.h>

enum { CONSTANT_BUFFERS = 16 };

static void redirect(Function *function, const AmdilCf *clause, AmdilAluSource *source) {
    int lock = amdil_kcache_lock(function->chip->family, source->select);
    if (lock < 0)
        return;
    uint32_t constant = clause->kcache[lock].line * AMDIL_KCACHE_LINE_SIZE +
                        source->select % AMDIL_KCACHE_LOCK_SIZE;
    if (clause->kcache[lock].bank || constant >= AMDIL_CONSTANT_FILE_SIZE)
        fail(function, NULL, "the constant file is the first %d vectors of address space 8",
             AMDIL_CONSTANT_FILE_SIZE);
    source->select = (uint16_t)(AMDIL_SRC_CONSTANT_FILE + constant);
}

void use_constant_file(Function *function, AmdilProgram *program, AmdilAlu *alus) {
    static const char key[] = "amdil-constant-file";
    if (!LLVMGetStringAttributeAtIndex(function->ir, LLVMAttributeFunctionIndex, key, strlen(key)))
        return;
    if (function->chip->family >= AMDIL_FAMILY_EVERGREEN ||
        describe_kernel(function)->stage == STAGE_KERNEL)
        fail(function, NULL, "only shaders for R600 and R700 have a constant file");
    FOR_EACH_ITEM(cf, *program) {
        for (uint32_t i = 0; cf->fetch && i < cf->length; i++)
            if (cf->fetch[i].op == AMDIL_FETCH_OP_VFETCH &&
                cf->fetch[i].resource_id < CONSTANT_BUFFERS)
                fail(function, NULL,
                     "a shader with a constant file reads memory only at constant addresses");
        for (uint32_t i = 0; cf->alu && i < cf->length; i++, alus++)
            for (uint32_t s = 0; s < amdil_alu_ops[alus->op].source_count; s++)
                redirect(function, cf, &alus->src[s]);
        memset(cf->kcache, 0, sizeof cf->kcache);
    }
}
