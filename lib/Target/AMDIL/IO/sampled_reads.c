/* Whether coordinates are normalised is a field of the instruction, so a read through a sampler
 * argument branches. The reads of a filter share one such branch, and with it one fetch clause. */
#include "Target/AMDIL/IO/image_expansion.h"

enum { MAX_READS = 12, MAX_DISTANCE = 512 };

typedef struct {
    Function *function;
    Instr reads[MAX_READS];
    MirInstr *handles[MAX_READS];
    uint32_t count;
    uint32_t number;       /* Counts the batches, from 1. */
    VECTOR(uint32_t) late; /* By value: the last batch that it cannot precede. */
    InstrList early;       /* What can go before the batch, since its last read. */
} Batch;

static bool would_branch(const Instr *instr) {
    return instr->op == OP_IMAGE_LOAD &&
           origin_kind(instr->image.sampler_origin) == ORIGIN_ARGUMENT &&
           !(instr->image.flags & (IMAGE_INTEGER_COORDINATES | IMAGE_SCALE_IS_GIVEN));
}

static bool can_go_early(Opcode op) {
    return opcode_info[op].flags & OPCODE_ALU || op == OP_CBLOAD || op == OP_ARGUMENT ||
           op == OP_IMAGE_PARAM;
}

static bool is_late(const Batch *batch, const Instr *instr) {
    FOR_EACH_USE(use, instr)
        if (is_value(*use) && batch->late.items[use->value] == batch->number)
            return true;
    return false;
}

static void add_read(Batch *batch, MirInstr *handle, const Instr *read) {
    FOR_EACH_ITEM(early, batch->early)
        mir_move(*early, mir_parent(handle), batch->handles[0]);
    batch->early.count = 0;
    batch->handles[batch->count] = handle;
    batch->reads[batch->count++] = *read;
}

/* Moves the arithmetic that the later reads may need before the first. */
static void gather_reads(Batch *batch, MirInstr *handle, Origin sampler) {
    Arena *arena = &batch->function->arena;
    while (batch->late.count < mir_value_count(batch->function->mir))
        VECTOR_PUSH(arena, batch->late, 0);
    batch->count = batch->early.count = 0;
    batch->number++;
    for (uint32_t i = 0;
         i < MAX_DISTANCE && batch->count < MAX_READS && handle && !has_effects(mir_opcode(handle));
         i++, handle = mir_next(handle)) {
        Instr instr;
        mir_read(handle, &instr);
        bool is_ready = !is_late(batch, &instr);
        if (is_ready && can_go_early(instr.op)) {
            VECTOR_PUSH(arena, batch->early, handle);
            continue;
        }
        if (is_ready && would_branch(&instr) && instr.image.sampler_origin == sampler)
            add_read(batch, handle, &instr);
        FOR_EACH_DEF(def, &instr)
            if (is_value(*def))
                batch->late.items[def->value] = batch->number;
    }
}

static void with_given_scale(Builder *b, const Cases *cases, uint32_t index, Instr read) {
    (void)cases;
    read.image.flags |= IMAGE_SCALE_IS_GIVEN | (index ? 0 : IMAGE_NORMALIZED);
    add_instr(b, &read);
}

/* What follows the batch becomes a later block. */
static void dispatch_first_batch(Batch *batch, MirBlock *block) {
    for (MirInstr *handle = mir_first(block); handle; handle = mir_next(handle)) {
        Instr read;
        if (mir_opcode(handle) != OP_IMAGE_LOAD)
            continue;
        mir_read(handle, &read);
        if (!would_branch(&read))
            continue;
        gather_reads(batch, handle, read.image.sampler_origin);
        if (batch->count < 2)
            continue;
        for (uint32_t i = 1; i < batch->count; i++)
            mir_erase(batch->handles[i]);
        Builder b = {.function = batch->function};
        begin_replacement(&b, handle);
        dispatch_together(
            &b, &(Cases){2, is_normalized, with_given_scale, &read.uses[IMAGE_LOAD_SAMPLER]},
            batch->reads, batch->count);
        end_replacement(&b, handle);
        return;
    }
}

void batch_sampled_reads(Function *function) {
    if (!describe_kernel(function)->sampler_arg_count || function->prints_il)
        return;
    Batch batch = {.function = function};
    FOR_EACH_BLOCK(block, function)
        dispatch_first_batch(&batch, block);
}
