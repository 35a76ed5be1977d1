#include "Target/AMDIL/MIR/writes.h"

#include "Target/AMDIL/MIR/pseudos.h"

static void note_write(Writes *writes, AddressSpace space, Origin origin) {
    if (space != SPACE_GLOBAL)
        return;
    uint32_t index = origin_number(origin);
    writes->arguments |= origin == ORIGIN_UNKNOWN    ? ~0U
                         : index < TRACKED_ARGUMENTS ? 1U << index
                                                     : 0;
    writes->any_is_unrestricted |= origin_kind(origin) == ORIGIN_ARGUMENT;
}

Writes find_writes(Function *function) {
    Writes writes = {0};
    FOR_EACH_BLOCK(block, function)
        FOR_EACH_INSTR(handle, block) {
            Instr write;
            if (mir_opcode(handle) != OP_STORE && mir_opcode(handle) != OP_ATOMIC)
                continue;
            mir_read(handle, &write);
            if (write.op == OP_STORE)
                note_write(&writes, write.memory.space, write.memory.origin);
            else
                note_write(&writes, write.atomic.space, write.atomic.origin);
        }
    return writes;
}

bool loads_from_argument(const Instr *load) {
    OriginKind kind = origin_kind(load->memory.origin);
    return load->op == OP_LOAD &&
           (load->memory.space == SPACE_GLOBAL || load->memory.space == SPACE_CONSTANT) &&
           !(load->memory.flags & MEMORY_VOLATILE) &&
           (kind == ORIGIN_ARGUMENT || kind == ORIGIN_RESTRICT_ARGUMENT) &&
           origin_number(load->memory.origin) < TRACKED_ARGUMENTS;
}

bool can_be_unwritten(Writes writes, const Instr *load, uint32_t *conditions) {
    if (load->memory.space == SPACE_CONSTANT)
        return true;
    if (writes.arguments >> origin_number(load->memory.origin) & 1)
        return false;
    if (writes.any_is_unrestricted && origin_kind(load->memory.origin) == ORIGIN_ARGUMENT)
        *conditions |= AMDIL_WHEN_BUFFERS_ARE_DISTINCT;
    return true;
}
