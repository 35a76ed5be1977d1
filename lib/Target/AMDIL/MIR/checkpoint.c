#include "Target/AMDIL/MIR/checkpoint.h"

#include "Target/AMDIL/MIR/Bridge/source.h"

#include <llvm-c/DebugInfo.h>

typedef struct {
    Instr instr;
    uint32_t block;
    LLVMMetadataRef location;
} SavedLine;

typedef struct Checkpoint {
    LLVMValueRef owner;
    FunctionInfo info;
    uint32_t block_count, value_count;
    VECTOR(SavedLine) lines;
} Checkpoint;

void save_checkpoint(Function *function, const Listing *listing) {
    Module *module = function->module;
    if (!module->checkpoint)
        module->checkpoint = ARENA_NEW(&module->arena, Checkpoint, 1);
    Checkpoint *saved = module->checkpoint;
    *saved = (Checkpoint){function->ir, *function->info, listing->block_count, listing->value_count,
                          saved->lines};
    VECTOR_RESERVE(&module->arena, saved->lines, listing->lines.count);
    saved->lines.count = 0;
    bool has_locations = LLVMGetSubprogram(function->ir);
    for (uint32_t block = 0; block < listing->block_count; block++)
        FOR_EACH_LINE(line, listing, block)
            saved->lines.items[saved->lines.count++] =
                (SavedLine){line->instr, block, has_locations ? mir_location(line->handle) : NULL};
}

bool restore_checkpoint(Function *function) {
    const Checkpoint *saved = function->module->checkpoint;
    if (!saved || saved->owner != function->ir)
        return false;
    *function->info = saved->info;
    mir_leave_ssa(function->mir);
    for (uint32_t value = 0; value < saved->value_count; value++)
        mir_new_value(function->mir);
    for (uint32_t block = 0; block < saved->block_count; block++)
        mir_add_block(function->mir, NULL);
    FOR_EACH_ITEM(line, saved->lines) {
        MirInstr *added = mir_append(mir_block(function->mir, line->block), &line->instr, NULL);
        if (line->location)
            mir_set_location(added, line->location);
    }
    return true;
}
