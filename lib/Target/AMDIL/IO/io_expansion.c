/* amdil-io-expansion: binds the kernel to the ABI.
 *
 * Needs amdil-resources. Afterwards every image access carries resource ids as immediates;
 * arguments and image parameters are CBLOAD; each load of constant memory names the pool, the
 * tables or the arguments; and the only OBJECTs left are in private and local memory. */
#include "Target/AMDIL/ABI/kernel.h"
#include "Target/AMDIL/IO/image_expansion.h"
#include "Target/AMDIL/IO/windows.h"
#include "Target/AMDIL/passes.h"

/* The memories that an untraced constant pointer may point into, from the highest tag down. */
typedef struct {
    AddressSpace spaces[3];
    uint32_t count;
    Operand address; /* Of the load in hand. */
} ConstantMemories;

static uint32_t tag_of(const ConstantMemories *memories, AddressSpace space) {
    for (uint32_t i = 0; i < memories->count; i++)
        if (memories->spaces[i] == space)
            return space == SPACE_TEXT ? TAG_TEXT : space == SPACE_ARGUMENTS ? TAG_ARGUMENTS : 0;
    return 0;
}

/* Only where an address can be lost track of do the addresses of that memory carry a tag. */
static ConstantMemories find_constant_memories(Function *function, InstrList roots,
                                               bool has_constant_loads) {
    uint32_t exposed =
        has_constant_loads && module_layout(function)->holds_pointers ? 1 << SPACE_TEXT : 0;
    FOR_EACH_ITEM(handle, roots) {
        Instr root;
        mir_read(*handle, &root);
        if (root.op == OP_OBJECT && root.object.flags & OBJECT_EXPOSED)
            exposed |= 1U << root.object.space;
    }
    ConstantMemories memories = {0};
    if (exposed & 1 << SPACE_ARGUMENTS)
        memories.spaces[memories.count++] = SPACE_ARGUMENTS;
    if (exposed & 1 << SPACE_TEXT)
        memories.spaces[memories.count++] = SPACE_TEXT;
    memories.spaces[memories.count++] = SPACE_CONSTANT;
    return memories;
}

/*===--- Loads of constant memory ---===*/

static Operand is_in_memory(Builder *b, const Cases *cases, uint32_t index) {
    const ConstantMemories *memories = cases->context;
    AddressSpace space = memories->spaces[index];
    if (space == SPACE_CONSTANT)
        return BUILD(b, SETGT_UINT, IMM(TAG_TEXT), memories->address);
    return BUILD(b, SETE_INT, BUILD(b, AND_INT, memories->address, IMM(TAG_ARGUMENTS)),
                 IMM(tag_of(memories, space)));
}

static void load_from_memory(Builder *b, const Cases *cases, uint32_t index, Instr load) {
    const ConstantMemories *memories = cases->context;
    load.memory.space = memories->spaces[index];
    Operand *address = &load.uses[LOAD_ADDRESS];
    *address = BUILD(b, ADD_INT, *address, IMM(-tag_of(memories, load.memory.space)));
    add_instr(b, &load);
}

static void expand_load(Builder *b, MirInstr *handle, Instr load, ConstantMemories memories) {
    if (load.memory.space != SPACE_CONSTANT || load.memory.origin != ORIGIN_UNKNOWN) {
        if (!tag_of(&memories, load.memory.space))
            return;
        memories = (ConstantMemories){{load.memory.space}, 1, NO_OPERAND};
    }
    memories.address = load.uses[LOAD_ADDRESS];
    begin_replacement(b, handle);
    dispatch_cases(b, &(Cases){memories.count, is_in_memory, load_from_memory, &memories}, load);
    end_replacement(b, handle);
}

/*===--- Arguments, objects and samplers ---===*/

static Operand load_dword(Builder *b, uint32_t offset) {
    return *add_with_results(b, (Instr){.op = OP_CBLOAD, .cbload.offset = offset}, 1);
}

static Instr copy_of(Operand source) {
    return (Instr){.op = OP_MOV, .uses = {source}};
}

/* Chars, shorts and packed structs need not start on a dword. */
static Instr argument_dword(Builder *b, const Instr *instr) {
    const Function *function = b->function;
    const AmdilKernel *abi = &describe_kernel(b->function)->abi;
    if (instr->argument.index >= abi->arg_count)
        fail(b->function, b->before, "there is no argument %u", instr->argument.index);
    const AmdilArg *arg = &abi->args[instr->argument.index];
    uint32_t offset = arg->offset + instr->argument.offset, first = offset & ~3U;
    if (arg->kind == AMDIL_ARG_IMAGE)
        return copy_of(IMM(instr->argument.index));
    if (arg->kind == AMDIL_ARG_LOCAL && function->info->local_bytes && !function->prints_il)
        return (Instr){.op = OP_ADD_INT,
                       .uses = {load_dword(b, offset), IMM(function->info->local_bytes)},
                       .alu.flags = ALU_NO_SIGNED_WRAP};
    if (offset == first)
        return (Instr){.op = OP_CBLOAD, .cbload.offset = offset};
    Operand low = load_dword(b, first),
            high = arg->offset + arg->size > first + 4 ? load_dword(b, first + 4) : IMM(0);
    return copy_of(BUILD(b, BIT_ALIGN_INT, high, low, IMM(8 * (offset - first))));
}

static void expand_root(Builder *b, MirInstr *handle, const ConstantMemories *memories) {
    Instr root;
    mir_read(handle, &root);
    if (root.op == OP_OBJECT &&
        (root.object.space == SPACE_LOCAL || root.object.space == SPACE_PRIVATE))
        return;
    if (!mir_use_count(b->function->mir, root.defs[0].value, 1)) {
        mir_erase(handle);
        return;
    }
    b->before = handle;
    Instr plain = root.op == OP_ARGUMENT ? argument_dword(b, &root)
                  : root.op == OP_SAMPLER
                      ? copy_of(IMM(root.sampler.flags))
                      : copy_of(IMM(root.object.address + tag_of(memories, root.object.space)));
    plain.defs[0] = root.defs[0];
    mir_write(handle, &plain);
}

void run_io_expansion(Function *function) {
    batch_sampled_reads(function);
    InstrList roots = {0}, loads = {0}, images = {0};
    bool has_constant_loads = false;
    FOR_EACH_BLOCK(block, function) {
        FOR_EACH_INSTR(handle, block) {
            Instr load;
            switch (mir_opcode(handle)) {
            case OP_ARGUMENT:
            case OP_OBJECT:
            case OP_SAMPLER: VECTOR_PUSH(&function->arena, roots, handle); break;
            case OP_IMAGE_LOAD:
            case OP_IMAGE_STORE:
            case OP_IMAGE_PARAM:
            case OP_SAMPLER_ID: VECTOR_PUSH(&function->arena, images, handle); break;
            case OP_LOAD:
                mir_read(handle, &load);
                has_constant_loads |=
                    load.memory.space == SPACE_CONSTANT || load.memory.space == SPACE_TEXT;
                VECTOR_PUSH(&function->arena, loads, handle);
                break;
            default: break;
            }
        }
    }

    /* Backwards, as a dispatch splits its block and moves all that follows it. */
    Builder builder = {.function = function};
    Candidates candidates = {.function = function};
    for (uint32_t i = images.count; i-- > 0;) {
        Instr instr;
        mir_read(images.items[i], &instr);
        begin_replacement(&builder, images.items[i]);
        expand_image_pseudo(&builder, &candidates, images.items[i], instr);
        end_replacement(&builder, images.items[i]);
    }
    open_windows(function, &loads);
    ConstantMemories memories = find_constant_memories(function, roots, has_constant_loads);
    for (uint32_t i = memories.count > 1 ? loads.count : 0; i-- > 0;) {
        Instr load;
        mir_read(loads.items[i], &load);
        expand_load(&builder, loads.items[i], load, memories);
    }
    FOR_EACH_ITEM(handle, roots)
        expand_root(&builder, *handle, &memories);
}
