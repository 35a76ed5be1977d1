/* Addresses, loads, stores and the memory intrinsics. An access of any type and alignment is cut
 * into the pieces that the LOAD and STORE pseudos allow. */
#include "Target/AMDIL/ABI/spaces.h"
#include "Target/AMDIL/Select/calls.h"

#include <string.h>

enum {
    WIDEST_ACCESS = 16,
    CONSTANT_BUFFER_BYTES = 1 << 16,
    MAX_UNROLLED_ACCESSES = 32, /* Of a copy or fill, before it becomes a loop. */
    COPY_BATCH_BYTES = 64,      /* Loaded before any of it is stored. */
};

/* Where an access goes. */
typedef struct {
    LLVMValueRef pointer; /* Null once the address has a variable part of our own. */
    Operand address;
    uint32_t offset;
    AddressSpace space;
    uint32_t alignment; /* Of the address without the offset. */
    uint32_t flags;
} Place;

void require_evergreen(Selector *s, const char *feature) {
    if (s->function->chip->family < AMDIL_FAMILY_EVERGREEN)
        FAIL(s->b, "%s does not support %s, which came with Evergreen", s->function->chip->name,
             feature);
}

/*===--- Addresses ---===*/

Operand offset_pointer(Builder *b, Operand base, Operand offset, uint32_t flags) {
    if (!is_value(base) || is_imm_of(offset, 0))
        return BUILD(b, ADD_INT, base, offset);
    return *add_with_results(
        b, (Instr){.op = OP_POINTER_ADD, .uses = {base, offset}, .pointer.flags = flags}, 1);
}

/* The constant parts come last, where they can join the offset of an access. */
static Operand address_in_lane(Selector *s, LLVMValueRef gep, uint32_t lane) {
    Builder *b = s->b;
    uint32_t flags = LLVMGEPGetNoWrapFlags(gep) & LLVMGEPFlagNUSW ? ALU_NO_SIGNED_WRAP : 0;
    Operand address = word_of(s, LLVMGetOperand(gep, 0), lane, false);
    LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
    uint32_t constant = 0;
    for (int i = 1; i < LLVMGetNumOperands(gep); i++) {
        Operand index = word_of(s, LLVMGetOperand(gep, i), lane, true);
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            constant += LLVMOffsetOfElement(s->layout, type, index.value);
            type = member_type(type, index.value);
            continue;
        }
        type = i > 1 ? LLVMGetElementType(type) : type;
        b->flags = flags;
        Operand offset = BUILD(b, MULLO_INT, index, IMM(size_in_memory(s->function, b->at, type)));
        b->flags = 0;
        if (is_imm(offset))
            constant += offset.value;
        else
            address = offset_pointer(b, address, offset, flags);
    }
    return offset_pointer(b, address, IMM(constant), flags);
}

Words select_address(Selector *s, LLVMValueRef gep) {
    uint32_t lanes = word_count(s, LLVMTypeOf(gep));
    Operand *words = new_words(s->b, lanes);
    for (uint32_t lane = 0; lane < lanes; lane++)
        words[lane] = address_in_lane(s, gep, lane);
    return (Words){words, lanes};
}

AddressSpace accessed_space(Selector *s, LLVMValueRef pointer, bool writes) {
    AddressSpace space = space_before_cast(s->function->module->ir, pointer);
    space = space == SPACE_GENERIC ? space_of(pointer) : space;
    if (space >= SPACE_COUNT || (space > SPACE_PRIVATE && space < SPACE_ARGUMENTS))
        FAIL(s->b, "address space %u is not supported", space);
    if (writes && (space == SPACE_CONSTANT || space >= SPACE_ARGUMENTS))
        FAIL(s->b, "constant memory cannot be written");
    if (space == SPACE_LOCAL)
        require_evergreen(s, "local memory");
    return space;
}

static Place place_of(Selector *s, LLVMValueRef pointer, uint64_t alignment, bool writes) {
    if (alignment < 4) {
        uint64_t known = ir_known_alignment(s->layout, pointer);
        alignment = known > alignment ? known : alignment;
    }
    return (Place){.pointer = pointer,
                   .address = word_of(s, pointer, 0, false),
                   .space = accessed_space(s, pointer, writes),
                   .alignment = alignment < WIDEST_ACCESS ? alignment : WIDEST_ACCESS};
}

static Place advanced(Place place, uint32_t bytes) {
    place.offset += bytes;
    return place;
}

/*===--- Accesses ---===*/

/* The next access that `size` bytes at the place take, with `done` of them behind. */
static Instr next_access(Opcode op, Place place, uint32_t done, uint32_t size) {
    uint32_t offset = place.offset + done, left = size - done;
    uint32_t alignment = 1U << __builtin_ctz(place.alignment | offset);
    uint32_t most =
        alignment < 4 || place.space >= SPACE_CONSTANT_BUFFER ? alignment : WIDEST_ACCESS;
    uint32_t bytes = smaller(most, left >= 4 ? left & ~3U : left >= 2 ? 2 : 1);
    return (Instr){.op = op,
                   .uses = {place.address},
                   .memory = {place.space, offset, bytes, alignment, place.flags, 0}};
}

static void add_access_fields(Selector *s, Fields *fields, const Instr *access, uint32_t done,
                              const Operand *words) {
    uint32_t bytes = access->memory.bytes;
    for (uint32_t i = 0; 4 * i < bytes; i++)
        VECTOR_PUSH(
            &s->function->arena, *fields,
            (Field){words ? words[i] : NO_OPERAND, 8 * (done + 4 * i), 8 * smaller(bytes, 4)});
}

/* Memory whose dwords need no access: a constant buffer, a struct argument, or a table. */
typedef struct {
    enum { KNOWN_NOT, KNOWN_BUFFER, KNOWN_ARGUMENT, KNOWN_TABLE } kind;
    uint32_t number; /* The bank, the argument's index or the table's address. */
    uint32_t offset, size;
} KnownMemory;

static KnownMemory known_memory(Selector *s, Place place) {
    if (place.space >= SPACE_ARGUMENTS && is_imm(place.address)) {
        uint32_t bank = place.space == SPACE_ARGUMENTS ? 0 : place.space - SPACE_CONSTANT_BUFFER;
        return (KnownMemory){KNOWN_BUFFER, bank, place.address.value + place.offset,
                             CONSTANT_BUFFER_BYTES};
    }
    if (!place.pointer || place.space == SPACE_LOCAL || place.space == SPACE_PRIVATE)
        return (KnownMemory){0};
    uint32_t offset;
    LLVMValueRef base = ir_strip_offsets(s->layout, place.pointer, &offset);
    offset += place.offset;
    if (LLVMIsAArgument(base) && s->kernel->stage == STAGE_KERNEL && ir_parameter(base).pointee) {
        uint32_t index = ir_parameter(base).index;
        return (KnownMemory){KNOWN_ARGUMENT, index, offset, s->kernel->abi.args[index].size};
    }
    const ModuleLayout *layout = LLVMIsAGlobalVariable(base) ? module_layout(s->function) : NULL;
    const Variable *table =
        layout && !layout->holds_pointers ? map_find(&layout->table_of, base) : NULL;
    return table ? (KnownMemory){KNOWN_TABLE, table->address, offset, table->size}
                 : (KnownMemory){0};
}

static Operand known_word(Selector *s, KnownMemory memory, uint32_t offset) {
    if (memory.kind == KNOWN_BUFFER)
        return constant_word(s, memory.number, offset);
    if (memory.kind == KNOWN_ARGUMENT)
        return *add_with_results(
            s->b, (Instr){.op = OP_ARGUMENT, .argument = {memory.number, offset}}, 1);
    uint32_t word;
    memcpy(&word, module_layout(s->function)->data + memory.number + offset, sizeof word);
    return IMM(word);
}

static Fields load_bytes(Selector *s, Place place, uint32_t size) {
    Fields fields = {0};
    KnownMemory known = known_memory(s, place);
    if (known.kind != KNOWN_NOT && (uint64_t)known.offset + size <= known.size) {
        for (uint32_t at = known.offset & ~3U; at < known.offset + size; at += 4)
            VECTOR_PUSH(&s->function->arena, fields,
                        (Field){known_word(s, known, at), 8 * ((int64_t)at - known.offset), 32});
        return fields;
    }
    /* The IR's own pointers into constant buffer 0 are plain numbers, and the others carry tags. */
    if (place.space == SPACE_ARGUMENTS) {
        Operand start = hoist(
            s, (Instr){.op = OP_OBJECT, .object = {SPACE_ARGUMENTS, 0, CONSTANT_BUFFER_BYTES, 0}});
        place.address = offset_pointer(s->b, start, place.address, 0);
    }
    for (uint32_t done = 0; done < size;) {
        Instr load = next_access(OP_LOAD, place, done, size);
        uint32_t bytes = load.memory.bytes;
        if (bytes != size)
            load.memory.flags &= ~MEMORY_SIGNED;
        const Operand *words = add_with_results(s->b, load, (bytes + 3) / 4);
        if (bytes < 4)
            note_extended(s->b, words[0], 8 * bytes, load.memory.flags & MEMORY_SIGNED);
        add_access_fields(s, &fields, &load, done, words);
        done += bytes;
    }
    return fields;
}

static void store_bytes(Selector *s, Place place, uint32_t size, Fields data) {
    Fields pieces = {0};
    for (uint32_t done = 0; done < size;) {
        Instr store = next_access(OP_STORE, place, done, size);
        add_access_fields(s, &pieces, &store, done, NULL);
        done += store.memory.bytes;
    }
    regroup(s->b, data, pieces);
    const Field *piece = pieces.items;
    for (uint32_t done = 0; done < size;) {
        Instr store = next_access(OP_STORE, place, done, size);
        for (uint32_t i = 0; 4 * i < store.memory.bytes; i++)
            store.uses[STORE_X + i] = or_zero(piece++->word);
        add_instr(s->b, &store);
        done += store.memory.bytes;
    }
}

static uint32_t access_flags(Selector *s, LLVMValueRef access, uint32_t size) {
    bool is_atomic = LLVMGetOrdering(access) != LLVMAtomicOrderingNotAtomic;
    if (is_atomic && (size > 4 || LLVMGetAlignment(access) < size))
        FAIL(s->b, "an atomic access must be aligned and of at most 32 bits");
    return is_atomic || LLVMGetVolatile(access) ? MEMORY_VOLATILE : 0;
}

static uint32_t stored_size(Selector *s, LLVMTypeRef type) {
    return word_count(s, type) ? LLVMStoreSizeOfType(s->layout, type) : 0;
}

static bool is_sign_extended_next(LLVMValueRef load) {
    LLVMUseRef use = LLVMGetFirstUse(load);
    return use && kind_of(load) == LLVMIntegerTypeKind &&
           (LLVMIsASExtInst(LLVMGetUser(use)) || LLVMIsASIToFPInst(LLVMGetUser(use)));
}

Words select_load(Selector *s, LLVMValueRef load) {
    uint32_t size = stored_size(s, LLVMTypeOf(load));
    Place place = place_of(s, LLVMGetOperand(load, 0), LLVMGetAlignment(load), false);
    place.flags = access_flags(s, load, size) | (ir_is_invariant_load(load) ? MEMORY_INVARIANT : 0);
    if (size < 4 && is_sign_extended_next(load))
        place.flags |= MEMORY_SIGNED;
    Fields fields = load_bytes(s, place, size);
    fence_after(s, LLVMGetOrdering(load));
    return fields_to_value(s, fields, LLVMTypeOf(load));
}

Words select_store(Selector *s, LLVMValueRef store) {
    LLVMValueRef value = LLVMGetOperand(store, 0);
    uint32_t size = stored_size(s, LLVMTypeOf(value));
    Place place = place_of(s, LLVMGetOperand(store, 1), LLVMGetAlignment(store), true);
    place.flags = access_flags(s, store, size);
    fence_before(s, LLVMGetOrdering(store));
    store_bytes(s, place, size, value_to_fields(s, LLVMTypeOf(value), words_of(s, value)));
    return NO_WORDS;
}

/*===--- memcpy, memmove and memset ---===*/

typedef struct {
    Place to, from;
    Operand fill; /* A byte in each quarter; given only for memset. */
} Copy;

static void copy_bytes(Selector *s, Copy copy, uint32_t offset, uint32_t size) {
    Fields data = {0};
    if (!is_given(copy.fill))
        data = load_bytes(s, advanced(copy.from, offset), size);
    for (uint32_t done = 0; is_given(copy.fill) && done < size;) {
        Instr store = next_access(OP_STORE, advanced(copy.to, offset), done, size);
        add_access_fields(s, &data, &store, done,
                          (Operand[]){copy.fill, copy.fill, copy.fill, copy.fill});
        done += store.memory.bytes;
    }
    store_bytes(s, advanced(copy.to, offset), size, data);
}

static Place indexed(Selector *s, Place place, Operand offset, uint32_t step) {
    place.pointer = NULL;
    place.address = offset_pointer(s->b, place.address, offset, ALU_NO_SIGNED_WRAP);
    place.alignment = smaller(place.alignment, step);
    return place;
}

/* `size` is a multiple of `step`. */
static void copy_in_loop(Selector *s, Copy copy, Operand size, uint32_t step,
                         Operand runs_backward) {
    Builder *b = s->b;
    Conditional unless_empty = {0};
    if (is_value(size))
        unless_empty = begin_if(b, size);
    Operand last = BUILD(b, SUB_INT, size, IMM(step));
    Operand offset = word_choose(b, runs_backward, last, IMM(0)),
            stride = word_choose(b, runs_backward, IMM(-step), IMM(step));
    Repeat repeat = begin_repeat(b, &offset, 1);
    copy.to = indexed(s, copy.to, offset, step);
    if (!is_given(copy.fill))
        copy.from = indexed(s, copy.from, offset, step);
    copy_bytes(s, copy, 0, step);
    Operand next = BUILD(b, ADD_INT, offset, stride);
    end_repeat(b, &repeat, &next, BUILD(b, SETGT_UINT, size, next));
    if (is_value(size))
        end_if(b, &unless_empty);
}

Words select_transfer(Selector *s, LLVMValueRef call, uint32_t transfer) {
    Builder *b = s->b;
    LLVMValueRef source = LLVMGetOperand(call, 1), length = LLVMGetOperand(call, 2);
    Copy copy = {.to = place_of(s, LLVMGetOperand(call, 0), ir_operand_alignment(call, 0), true)};
    if (transfer == TRANSFER_SET)
        copy.fill = BUILD(b, MULLO_INT, word_of(s, source, 0, false), IMM(0x01010101));
    else
        copy.from = place_of(s, source, ir_operand_alignment(call, 1), false);
    copy.to.flags = copy.from.flags = call_operand(s, call, 3, 1)->value ? MEMORY_VOLATILE : 0;

    Operand size = word_of(s, length, 0, false);
    uint32_t alignment =
        smaller(copy.to.alignment, transfer == TRANSFER_SET ? WIDEST_ACCESS : copy.from.alignment);
    uint32_t widest = alignment < 4 ? alignment : WIDEST_ACCESS;
    bool may_overlap = transfer == TRANSFER_MOVE && copy.from.space != SPACE_CONSTANT;
    if (is_imm(size) &&
        size.value <= (may_overlap ? COPY_BATCH_BYTES : MAX_UNROLLED_ACCESSES * widest)) {
        for (uint32_t done = 0; done < size.value; done += COPY_BATCH_BYTES)
            copy_bytes(s, copy, done, smaller(COPY_BATCH_BYTES, size.value - done));
    } else if (is_imm(size) && !may_overlap) {
        uint32_t tail = size.value % widest;
        copy_in_loop(s, copy, IMM(size.value - tail), widest, IMM(0));
        copy_bytes(s, copy, size.value - tail, tail);
    } else {
        Operand runs_backward =
            may_overlap ? BUILD(b, SETGT_UINT, copy.to.address, copy.from.address) : IMM(0);
        copy_in_loop(s, copy, size, smaller(widest, ir_known_alignment(s->layout, length)),
                     runs_backward);
    }
    return NO_WORDS;
}
