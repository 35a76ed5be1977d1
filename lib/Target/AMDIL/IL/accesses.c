/* The pseudos that IO expansion leaves, in Catalyst's ABI: arguments in cb1, tables in cb2, global
 * memory in UAVs, local memory in one LDS, and private memory in one indexed array. */
#include "Target/AMDIL/IL/printer.h"
#include "Target/AMDIL/MIR/pseudos.h"

/*===--- Arguments ---===*/

static void print_constant(IlPrinter *p, Operand result, uint32_t buffer, uint32_t dword) {
    il_line(p, IL_MOV, " %s, cb%u[%u].%c", il_destination_name(p, result), buffer, dword / IL_LANES,
            "xyzw"[dword % IL_LANES]);
}

static uint32_t grid_dword(const IlPrinter *p, uint32_t offset) {
    static const uint32_t slots[] = {CATALYST_GROUP_COUNT, CATALYST_GLOBAL_SIZE,
                                     CATALYST_LOCAL_SIZE};
    if (offset < AMDIL_CB_ARGUMENTS)
        return slots[offset / 12] * IL_LANES + offset / 4 % 3;
    offset -= p->abi.grid_offset;
    if (offset == AMDIL_GRID_WORK_DIM)
        return CATALYST_GLOBAL_SIZE * IL_LANES + 3;
    if (offset == AMDIL_GRID_PRINTF_BUFFER)
        return CATALYST_BUFFERS * IL_LANES + 1;
    return CATALYST_GLOBAL_OFFSET * IL_LANES + (offset - AMDIL_GRID_GLOBAL_OFFSET) / 4;
}

/* map_addressing, at run time. */
static void print_sampler_flags(IlPrinter *p, Operand result, uint32_t slot) {
    const char *mask = il_literal(p, AMDIL_SAMPLER_ADDRESS_MASK);
    il_line(p, IL_IAND, " " DATA ".x___, cb1[%u].x, %s", slot, mask);
    il_line(p, IL_IADD, " " DATA "._y__, " DATA ".x, " DATA ".x");
    il_line(p, IL_USHR, " " DATA "._y__, %s, " DATA ".y", il_literal(p, CATALYST_FROM_ADDRESSING));
    il_line(p, IL_IAND, " " DATA "._y__, " DATA ".y, %s", mask);
    il_line(p, IL_IXOR, " " DATA ".x___, cb1[%u].x, " DATA ".x", slot);
    il_line(p, IL_IOR, " %s, " DATA ".x, " DATA ".y", il_destination_name(p, result));
}

/* When IL is printed, the arguments are laid out as in cb1, from AMDIL_CB_ARGUMENTS on. */
static void print_argument(IlPrinter *p, Operand result, uint32_t offset) {
    static const uint32_t image_dwords[IMAGE_PARAM_COUNT] = {
        [IMAGE_PARAM_WIDTH] = CATALYST_IMAGE_SIZES,
        [IMAGE_PARAM_HEIGHT] = CATALYST_IMAGE_SIZES + 1,
        [IMAGE_PARAM_DEPTH] = CATALYST_IMAGE_SIZES + 2,
        [IMAGE_PARAM_CHANNEL_TYPE] = CATALYST_IMAGE_CHANNEL_TYPE,
        [IMAGE_PARAM_CHANNEL_ORDER] = CATALYST_IMAGE_CHANNEL_ORDER};
    const AmdilArg *arg = p->abi.args;
    while (arg + 1 < p->abi.args + p->abi.arg_count && arg[1].offset <= offset)
        arg++;
    uint32_t first = (arg->offset - AMDIL_CB_ARGUMENTS) / 4, dword = (offset - arg->offset) / 4;
    if (arg->kind == AMDIL_ARG_SAMPLER)
        print_sampler_flags(p, result, first / IL_LANES);
    else if (arg->kind != AMDIL_ARG_IMAGE)
        print_constant(p, result, CATALYST_CB_ARGUMENTS, first + dword);
    else if (dword == IMAGE_PARAM_ID)
        il_line(p, IL_MOV, " %s, %s", il_destination_name(p, result),
                il_literal(p, arg->resource_id));
    else
        print_constant(p, result, CATALYST_CB_ARGUMENTS,
                       first + image_dwords[dword % IMAGE_PARAM_COUNT]);
}

static void print_cbload(IlPrinter *p, const Instr *instr) {
    uint32_t offset = instr->cbload.offset;
    if (offset >= AMDIL_CB_ARGUMENTS && offset < p->abi.grid_offset)
        print_argument(p, instr->defs[0], offset);
    else
        print_constant(p, instr->defs[0], CATALYST_CB_GRID, grid_dword(p, offset));
}

static void print_object(IlPrinter *p, const Instr *instr) {
    uint32_t end = instr->object.address + instr->object.size;
    if (instr->object.space == SPACE_PRIVATE && p->private_bytes < end)
        p->private_bytes = end;
    il_line(p, IL_MOV, " %s, %s", il_destination_name(p, instr->defs[0]),
            il_literal(p, instr->object.address));
}

/*===--- Arrays of 16-byte elements ---===*/

static uint32_t dword_count(const Instr *instr) {
    return (instr->memory.bytes + 3) / 4;
}

/* Leaves the element's index in lane y of ADDRESS, and for a narrow access the place of its bits
 * in lane z. Returns the element. */
static const char *find_element(IlPrinter *p, const Instr *instr, uint32_t dword) {
    if (dword)
        il_line(p, IL_IADD, " " ADDRESS ".x___, " ADDRESS ".x, " LANE_OFFSETS ".y");
    il_line(p, IL_USHR, " " ADDRESS "._y__, " ADDRESS ".x, " LANE_OFFSETS ".y");
    if (instr->memory.bytes < 4)
        il_line(p, IL_ISHL, " " ADDRESS ".__z_, " ADDRESS ".x, %s", il_literal(p, 3));
    return instr->memory.space == SPACE_PRIVATE ? "x1[" ADDRESS ".y]"
           : instr->memory.space == SPACE_TEXT  ? "cb2[" ADDRESS ".y]"
                                                : "cb1[" ADDRESS ".y]";
}

static void print_narrowing(IlPrinter *p, const Instr *instr, const char *shift) {
    il_line(p, instr->memory.flags & MEMORY_SIGNED ? IL_IBIT_EXTRACT : IL_UBIT_EXTRACT,
            " " DATA ".x___, %s, %s, " DATA ".x", il_literal(p, 8 * instr->memory.bytes), shift);
}

static void print_array_load(IlPrinter *p, const Instr *instr) {
    if (instr->memory.align >= CATALYST_SLOT_BYTES) {
        il_line(p, IL_MOV, " " DATA ", %s", find_element(p, instr, 0));
    } else {
        const char *odd = il_temporary(p), *pair = il_temporary(p);
        for (uint32_t i = 0; i < dword_count(instr); i++) {
            const char *element = find_element(p, instr, i);
            il_line(p, IL_IAND, " %s.xy__, " ADDRESS ".x, " LANE_OFFSETS ".yzyz", odd);
            il_line(p, IL_CMOV_LOGICAL, " %s.xy__, %s.x, %s.ywyw, %s.xzxz", pair, odd, element,
                    element);
            il_line(p, IL_CMOV_LOGICAL, " " DATA ".%s, %s.y, %s.y, %s.x", il_lane_mask(i), odd,
                    pair, pair);
        }
    }
    if (instr->memory.bytes < 4)
        print_narrowing(p, instr, ADDRESS ".z");
}

static void print_array_store(IlPrinter *p, const Instr *instr) {
    if (instr->memory.align >= CATALYST_SLOT_BYTES && instr->memory.bytes >= 4) {
        il_line(p, IL_MOV, " %s.%s, " DATA, find_element(p, instr, 0),
                il_first_lanes(dword_count(instr)));
        return;
    }
    const char *chosen = il_temporary(p);
    for (uint32_t i = 0; i < dword_count(instr); i++) {
        const char *element = find_element(p, instr, i);
        const char *data = arena_printf(&p->function->arena, DATA ".%c", "xyzw"[i]);
        if (instr->memory.bytes < 4) {
            il_line(p, IL_UBIT_INSERT, " " DATA ", %s, " ADDRESS ".z, %s, %s",
                    il_literal(p, 8 * instr->memory.bytes), data, element);
            data = DATA;
        }
        il_line(p, IL_IAND, " %s, " ADDRESS ".x, " LANE_OFFSETS ".w", chosen);
        il_line(p, IL_IEQ, " %s, %s, " LANE_OFFSETS, chosen, chosen);
        il_line(p, IL_CMOV_LOGICAL, " %s, %s, %s, %s", element, chosen, data, element);
    }
}

/*===--- UAVs and LDS ---===*/

static const char *precision(const Instr *instr) {
    return instr->memory.flags & MEMORY_VOLATILE ? "_prec" : "";
}

static const char *arena_size(const Instr *instr) {
    return instr->memory.bytes == 1 ? "byte" : "short";
}

/* The guide does not say how an arena load fills the other bits. */
static void print_uav_load(IlPrinter *p, const Instr *instr) {
    bool is_cached =
        instr->memory.space == SPACE_CONSTANT || instr->memory.flags & MEMORY_INVARIANT;
    if (instr->memory.bytes >= 4) {
        p->uses_raw_uav = true;
        il_line(p, IL_UAV_RAW_LOAD, "%s_id(%d)%s " DATA ".%s, " ADDRESS ".x", precision(instr),
                CATALYST_RAW_UAV, is_cached ? "_cached" : "", il_first_lanes(dword_count(instr)));
        return;
    }
    p->uses_arena_uav = true;
    il_line(p, IL_UAV_ARENA_LOAD, "%s_id(%d)_size(%s) " DATA ".x___, " ADDRESS ".x",
            precision(instr), CATALYST_ARENA_UAV, arena_size(instr));
    print_narrowing(p, instr, LANE_OFFSETS ".x");
}

static void print_uav_store(IlPrinter *p, const Instr *instr) {
    if (instr->memory.bytes >= 4) {
        p->uses_raw_uav = true;
        il_line(p, IL_UAV_RAW_STORE, "%s_id(%d) mem0.%s, " ADDRESS ".x, " DATA, precision(instr),
                CATALYST_RAW_UAV, il_first_lanes(dword_count(instr)));
        return;
    }
    p->uses_arena_uav = true;
    il_line(p, IL_UAV_ARENA_STORE, "%s_id(%d)_size(%s) " ADDRESS ".x, " DATA ".x", precision(instr),
            CATALYST_ARENA_UAV, arena_size(instr));
}

static void print_lds_load(IlPrinter *p, const Instr *instr) {
    bool is_signed = instr->memory.flags & MEMORY_SIGNED;
    uint32_t bytes = instr->memory.bytes;
    IlOpcode opcode = bytes == 1   ? (is_signed ? IL_LDS_LOAD_BYTE : IL_LDS_LOAD_UBYTE)
                      : bytes == 2 ? (is_signed ? IL_LDS_LOAD_SHORT : IL_LDS_LOAD_USHORT)
                      : bytes == 4 ? IL_LDS_LOAD
                                   : IL_LDS_LOAD_VEC;
    il_line(p, opcode, "%s_id(%d) " DATA ".%s, " ADDRESS ".x%s", precision(instr), CATALYST_LDS,
            il_first_lanes(dword_count(instr)), bytes > 4 ? ", " LANE_OFFSETS ".x" : "");
}

static void print_lds_store(IlPrinter *p, const Instr *instr) {
    uint32_t bytes = instr->memory.bytes;
    if (bytes > 4)
        il_line(p, IL_LDS_STORE_VEC, "%s_id(%d) mem0.%s, " ADDRESS ".x, " LANE_OFFSETS ".x, " DATA,
                precision(instr), CATALYST_LDS, il_first_lanes(dword_count(instr)));
    else
        il_line(p,
                bytes == 1   ? IL_LDS_STORE_BYTE
                : bytes == 2 ? IL_LDS_STORE_SHORT
                             : IL_LDS_STORE,
                "%s_id(%d) " ADDRESS ".x, " DATA ".x", precision(instr), CATALYST_LDS);
}

static void print_address(IlPrinter *p, const Instr *instr, Operand address) {
    uint32_t space = instr->memory.space;
    uint32_t offset = instr->memory.offset - (space == SPACE_ARGUMENTS ? AMDIL_CB_ARGUMENTS : 0);
    const char *base = il_source_name(p, address);
    if (offset)
        il_line(p, IL_IADD, " " ADDRESS ".x___, %s, %s", base, il_literal(p, offset));
    else
        il_line(p, IL_MOV, " " ADDRESS ".x___, %s", base);
    p->uses_lds |= space == SPACE_LOCAL;
    p->uses_data |= space == SPACE_TEXT;
    if (space == SPACE_PRIVATE && !p->private_bytes)
        p->private_bytes = CATALYST_SLOT_BYTES;
}

static void print_load(IlPrinter *p, const Instr *instr) {
    print_address(p, instr, instr->uses[LOAD_ADDRESS]);
    switch (instr->memory.space) {
    case SPACE_GLOBAL:
    case SPACE_CONSTANT: print_uav_load(p, instr); break;
    case SPACE_LOCAL: print_lds_load(p, instr); break;
    default: print_array_load(p, instr);
    }
    il_scatter(p, DATA, instr->defs, dword_count(instr));
}

static void print_store(IlPrinter *p, const Instr *instr) {
    il_gather(p, DATA, &instr->uses[STORE_X], dword_count(instr));
    print_address(p, instr, instr->uses[STORE_ADDRESS]);
    switch (instr->memory.space) {
    case SPACE_LOCAL: print_lds_store(p, instr); break;
    case SPACE_PRIVATE: print_array_store(p, instr); break;
    default: print_uav_store(p, instr);
    }
}

static void print_atomic(IlPrinter *p, const Instr *instr) {
#define FORMS(name)                                                                                \
    {                                                                                              \
        {IL_UAV_##name, IL_UAV_READ_##name}, {                                                     \
            IL_LDS_##name, IL_LDS_READ_##name                                                      \
        }                                                                                          \
    }
    /* By operation, by whether it is local, and by whether it gives the old value. */
    static const IlOpcode opcodes[][2][2] = {
        [ATOMIC_EXCHANGE] = {{0, IL_UAV_READ_XCHG}, {0, IL_LDS_READ_XCHG}},
        [ATOMIC_COMPARE_EXCHANGE] = {{IL_UAV_CMP, IL_UAV_READ_CMP_XCHG},
                                     {IL_LDS_CMP, IL_LDS_READ_CMP_XCHG}},
        [ATOMIC_ADD] = FORMS(ADD),
        [ATOMIC_SUB] = FORMS(SUB),
        [ATOMIC_AND] = FORMS(AND),
        [ATOMIC_OR] = FORMS(OR),
        [ATOMIC_XOR] = FORMS(XOR),
        [ATOMIC_MIN_INT] = FORMS(MIN),
        [ATOMIC_MAX_INT] = FORMS(MAX),
        [ATOMIC_MIN_UINT] = FORMS(UMIN),
        [ATOMIC_MAX_UINT] = FORMS(UMAX),
    };
#undef FORMS
    bool is_local = instr->atomic.space == SPACE_LOCAL;
    bool returns = is_given(instr->defs[0]) || instr->atomic.operation == ATOMIC_EXCHANGE;
    const char *values = il_source_name(p, instr->uses[ATOMIC_VALUE]);
    if (instr->atomic.operation == ATOMIC_COMPARE_EXCHANGE) {
        const char *expected = il_source_name(p, instr->uses[ATOMIC_EXPECTED]);
        values = arena_printf(&p->function->arena, "%s, %s", is_local ? expected : values,
                              is_local ? values : expected);
    }
    *(is_local ? &p->uses_lds : &p->uses_raw_uav) = true;
    il_line(p, opcodes[instr->atomic.operation][is_local][returns], "_%s(%d) %s%s, %s",
            is_local && returns ? "resource" : "id", is_local ? CATALYST_LDS : CATALYST_RAW_UAV,
            returns ? DATA ".x___, " : "", il_source_name(p, instr->uses[ATOMIC_ADDRESS]), values);
    il_scatter(p, DATA, instr->defs, 1);
}

static void print_fence(IlPrinter *p, const Instr *instr) {
    uint32_t spaces = instr->fence.spaces;
    if (instr->op == OP_BARRIER || spaces & (FENCE_LOCAL | FENCE_GLOBAL))
        il_line(p, IL_FENCE, "%s%s%s", instr->op == OP_BARRIER ? "_threads" : "",
                spaces & FENCE_LOCAL ? "_lds" : "", spaces & FENCE_GLOBAL ? "_memory" : "");
}

/*===--- Images ---===*/

/* IL has the layer of a 1D array in y. */
static void print_coordinates(IlPrinter *p, const Instr *instr, const Operand *xyz) {
    bool is_1d_array = instr->image.type == AMDIL_IMAGE_1D_ARRAY;
    il_line(p, IL_MOV, " " ADDRESS ".x000, %s", il_source_name(p, xyz[0]));
    il_gather(p, ADDRESS,
              (Operand[]){NO_OPERAND, xyz[is_1d_array ? 2 : 1], is_1d_array ? NO_OPERAND : xyz[2]},
              3);
}

static void print_image_load(IlPrinter *p, const Instr *instr) {
    Operand image = instr->uses[IMAGE_LOAD_IMAGE], sampler = instr->uses[IMAGE_LOAD_SAMPLER];
    print_coordinates(p, instr, &instr->uses[IMAGE_LOAD_CX]);
    if (is_given(sampler))
        il_line(p, IL_SAMPLE,
                "_resource(%u)_sampler(%u)_coordtype(%snormalized) " DATA ", " ADDRESS, image.value,
                sampler.value, instr->image.flags & IMAGE_NORMALIZED ? "" : "un");
    else
        il_line(p, IL_LOAD, "_resource(%u) " DATA ", " ADDRESS, image.value);
    il_scatter(p, DATA, instr->defs, IL_LANES);
}

static void print_image_store(IlPrinter *p, const Instr *instr) {
    print_coordinates(p, instr, &instr->uses[IMAGE_STORE_CX]);
    il_gather(p, DATA, &instr->uses[IMAGE_STORE_X], IL_LANES);
    il_line(p, IL_UAV_STORE, "_id(%u) " ADDRESS ", " DATA, instr->uses[IMAGE_STORE_IMAGE].value);
}

bool il_print_access(IlPrinter *p, const Instr *instr) {
    switch (instr->op) {
    case OP_INPUT:
        il_line(p, IL_MOV, " %s, %s.%c", il_destination_name(p, instr->defs[0]),
                instr->input.gpr ? GROUP_ID : LOCAL_ID, "xyzw"[instr->input.channel]);
        return true;
    case OP_CBLOAD: print_cbload(p, instr); return true;
    case OP_OBJECT: print_object(p, instr); return true;
    case OP_LOAD: print_load(p, instr); return true;
    case OP_STORE: print_store(p, instr); return true;
    case OP_ATOMIC: print_atomic(p, instr); return true;
    case OP_FENCE:
    case OP_BARRIER: print_fence(p, instr); return true;
    case OP_IMAGE_LOAD: print_image_load(p, instr); return true;
    case OP_IMAGE_STORE: print_image_store(p, instr); return true;
    default: return false;
    }
}
