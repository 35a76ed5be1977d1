/* Private memory: SSA values, arrays of registers, or scratch.
 *
 * Each region is a table of dwords. Where the low bits of an address are known, so is its column,
 * and one index serves a whole row. Otherwise selects pick the column. */
#include "Target/AMDIL/Lower/lower.h"

#include "Target/AMDIL/MIR/remarks.h"
#include "Target/AMDIL/Registers/budget.h"

#include <stdlib.h>

enum {
    MAX_COLUMNS = 8,         /* Of a region that is one row of values. */
    MAX_ARRAY_GPRS = 40,     /* For all arrays together. */
    GPRS_BESIDE_ARRAYS = 22, /* Left for everything else under a limit. */
    MAX_NARROW_ROWS = 32,    /* Beyond this, selects cost less than the waves that GPRs displace. */
    MAX_SCRATCH_ROWS = 4096,
};

typedef enum { IN_VALUES, IN_REGISTERS, IN_SCRATCH } Storage;

/* One object, or all those whose address escapes. */
typedef struct Region {
    uint32_t address, size;
    uint32_t row_alignment;     /* The exponent, of all the variable parts of addresses into it. */
    uint32_t store_rank;        /* The block of its stores, or UNREACHED while there are none. */
    bool is_read, is_scattered; /* Its stores do not all come first, in one block. */

    Storage storage;
    uint32_t columns, rows;
    uint32_t arrays[4]; /* The number of each column's. Its low bits are the channel. */
    uint32_t first;     /* Its element in scratch. */
    uint32_t classes;
    Operand values[MAX_COLUMNS];
} Region;

typedef struct {
    uint32_t array_count;
    uint32_t channel_rows[4];
} Registers;

struct PrivateMemory {
    VECTOR(Region) regions; /* In order of address. */
    Region exposed;
    Registers registers;
    uint64_t total_bytes;
};

static int compare_regions(const void *a, const void *b) {
    uint32_t x = ((const Region *)a)->address, y = ((const Region *)b)->address;
    return (x > y) - (x < y);
}

static Region new_region(uint32_t address, uint32_t size) {
    return (Region){address, larger(size, 4), .row_alignment = 4, .store_rank = UNREACHED};
}

PrivateMemory *find_private_objects(Graph *graph) {
    Arena *arena = &graph->function->arena;
    PrivateMemory *memory = ARENA_NEW(arena, PrivateMemory, 1);
    uint32_t exposed_start = UINT32_MAX, exposed_end = 0;
    for (Node *end = block_end(graph, 0), *node = end->next; node != end; node = node->next) {
        const Instr *instr = &node->instr;
        if (instr->op != OP_OBJECT || instr->object.space != SPACE_PRIVATE)
            continue;
        memory->total_bytes += instr->object.size + 15;
        if (instr->object.flags & OBJECT_EXPOSED) {
            exposed_start = smaller(exposed_start, instr->object.address);
            exposed_end = larger(exposed_end, instr->object.address + instr->object.size);
        } else {
            VECTOR_PUSH(arena, memory->regions,
                        new_region(instr->object.address, instr->object.size));
        }
    }
    exposed_start = smaller(exposed_start, exposed_end);
    memory->exposed = new_region(exposed_start, exposed_end - exposed_start);
    memory->total_bytes += memory->exposed.size;
    if (memory->regions.count)
        qsort(memory->regions.items, memory->regions.count, sizeof(Region), compare_regions);
    return memory;
}

/*===--- Choosing the storage ---===*/

static Region *region_of(PrivateMemory *memory, Origin origin) {
    Region key = {.address = origin_number(origin)}, *found = NULL;
    if (origin_kind(origin) == ORIGIN_OBJECT && memory->regions.count)
        found = bsearch(&key, memory->regions.items, memory->regions.count, sizeof key,
                        compare_regions);
    return found ? found : &memory->exposed;
}

/* The exponent for the base of an address, from its own bits or from the whole's alignment. */
static uint32_t base_alignment(const Graph *graph, const Access *access) {
    return larger(alignment_bits(graph, access->address.base),
                  trailing_zeros(access->align | access->address.offset));
}

static void note_access(const Graph *graph, Region *region, const Access *access) {
    uint32_t rank = access->node->rank;
    region->row_alignment = smaller(region->row_alignment, base_alignment(graph, access));
    if (access->writes && region->store_rank == UNREACHED && !region->is_read)
        region->store_rank = rank;
    if (access->writes
            ? region->store_rank != rank
            : region->store_rank == UNREACHED || !dominates(&graph->cfg, region->store_rank, rank))
        region->is_scattered = true;
    region->is_read |= access->reads;
}

static void set_columns(Region *region, uint32_t columns) {
    region->columns = columns;
    region->rows = (region->size - 1) / (4 * columns) + 1;
}

/* Each column goes to the channel with the fewest rows so far. */
static bool reserve_registers(Registers *registers, Region *region, uint32_t budget) {
    Registers trial = *registers;
    for (uint32_t column = 0; column < region->columns; column++) {
        uint32_t *shortest = trial.channel_rows;
        for (uint32_t channel = 1; channel < 4; channel++)
            if (trial.channel_rows[channel] < *shortest)
                shortest = &trial.channel_rows[channel];
        *shortest += region->rows;
        region->arrays[column] = trial.array_count++ * 4 + (shortest - trial.channel_rows);
        if (*shortest > budget)
            return false;
    }
    *registers = trial;
    return true;
}

static uint32_t register_budget(const Graph *graph) {
    uint32_t limit = gpr_allowance(graph->function);
    return smaller(MAX_ARRAY_GPRS, larger(limit, GPRS_BESIDE_ARRAYS) - GPRS_BESIDE_ARRAYS);
}

static void place_in_scratch(Graph *graph, const PrivateMemory *memory, Region *region,
                             uint32_t natural_columns) {
    Function *function = graph->function;
    /* Leaving channels empty saves a write from having to read its row first. */
    set_columns(region, memory->total_bytes <= MAX_SCRATCH_ROWS * 4 ? natural_columns : 4);
    region->storage = IN_SCRATCH;
    region->first = function->info->scratch_bytes / 16;
    region->classes = 1U << (GLOBAL_CLASS_COUNT + region->address / 16 % SCRATCH_CLASS_COUNT);
    if (region->rows > MAX_SCRATCH_ROWS - region->first)
        fail(function, NULL, "private memory takes more than the limit of %u bytes",
             MAX_SCRATCH_ROWS * 16);
    function->info->scratch_bytes += region->rows * 16;
    function->info->needs |= AMDIL_NEEDS_SCRATCH;
}

static void place_region(Graph *graph, PrivateMemory *memory, Region *region) {
    if (region->size <= MAX_COLUMNS * 4 && !region->is_scattered &&
        !graph->loops.depth[region->store_rank]) {
        region->storage = IN_VALUES;
        set_columns(region, (region->size + 3) / 4);
        for (uint32_t column = 0; column < region->columns; column++)
            region->values[column] = imm_operand(0);
        return;
    }
    uint32_t natural_columns = 1U << (larger(region->row_alignment, 2) - 2);
    for (uint32_t columns = natural_columns; columns <= 4; columns *= 2) {
        set_columns(region, columns);
        if ((region->rows <= MAX_NARROW_ROWS || columns == 4) &&
            reserve_registers(&memory->registers, region, register_budget(graph))) {
            region->storage = IN_REGISTERS;
            for (uint32_t channel = 0; channel < 4; channel++)
                count_on_gprs(graph->function,
                              memory->registers.channel_rows[channel] + GPRS_BESIDE_ARRAYS);
            return;
        }
    }
    place_in_scratch(graph, memory, region, natural_columns);
}

static uint32_t row_shift(const Region *region) {
    return trailing_zeros(region->columns * 4);
}

static bool has_fixed_columns(const Graph *graph, const Access *access) {
    return access->region->storage == IN_VALUES
               ? is_imm(access->address.base)
               : base_alignment(graph, access) >= row_shift(access->region);
}

static void explain_scratch(const Graph *graph, const PrivateMemory *memory, const Access *first) {
    Remarks remarks = begin_remarks(graph->function, 0);
    add_remark(&remarks, first->node->mir, "ScratchArray",
               "%s in scratch: %u bytes are addressed at run time, and all arrays together may "
               "have %u bytes of registers",
               first->region == &memory->exposed ? "objects whose addresses escape are"
                                                 : "an array",
               first->region->size, 16 * register_budget(graph));
}

void place_private_objects(Lowering *lowering, PrivateMemory *memory) {
    Graph *graph = &lowering->graph;
    FOR_EACH_ITEM(at, lowering->accesses) {
        Access *access = *at;
        if (access->space != SPACE_PRIVATE)
            continue;
        access->region = region_of(memory, access->origin);
        access->own_offset = access->address.offset -= access->region->address;
        note_access(graph, access->region, access);
    }
    FOR_EACH_ITEM(at, lowering->accesses) {
        Access *access = *at;
        if (!access->region || !access->region->is_read)
            continue;
        if (!access->region->columns) {
            place_region(graph, memory, access->region);
            if (access->region->storage == IN_SCRATCH)
                explain_scratch(graph, memory, access);
        }
        access->classes = access->region->classes;
        access->reads |= access->bytes < 4 || !has_fixed_columns(graph, access);
    }
}

/*===--- Rows ---===*/

static bool is_out_of_bounds(const Region *region, Address row) {
    return is_imm(row.base) && row.base.value + row.offset >= region->rows;
}

static Instr array_access(Graph *graph, const Region *region, Opcode op, Address row,
                          uint32_t column) {
    if (row.offset >= region->rows || is_imm(row.base))
        row = (Address){emit_address(graph, row), 0};
    return (Instr){
        op, .uses = {row.base},
        .array = {.number = region->arrays[column], .length = region->rows, .offset = row.offset}};
}

static Instr scratch_access(Graph *graph, const Region *region, Opcode op, Address row) {
    Instr instr = {op, .scratch = {region->classes, region->first, region->rows}};
    Operand index = emit_address(graph, row);
    if (is_imm(index)) {
        instr.scratch.element += index.value;
        instr.scratch.length = 1;
    } else {
        instr.uses[op == OP_SCRATCH_READ ? SCRATCH_READ_INDEX : SCRATCH_WRITE_INDEX] = index;
    }
    return instr;
}

/* What is not used of it goes away as dead code. */
static void read_row(Graph *graph, const Region *region, Address row, Operand *cells) {
    bool is_outside = is_out_of_bounds(region, row);
    for (uint32_t column = 0; column < region->columns; column++)
        cells[column] = is_outside                     ? imm_operand(0)
                        : region->storage == IN_VALUES ? region->values[column]
                                                       : add_value(graph);
    if (is_outside || region->storage == IN_VALUES)
        return;
    if (region->storage == IN_SCRATCH) {
        Instr read = scratch_access(graph, region, OP_SCRATCH_READ, row);
        for (uint32_t column = 0; column < region->columns; column++)
            read.defs[column] = cells[column];
        add_node(graph, &read);
        return;
    }
    for (uint32_t column = 0; column < region->columns; column++) {
        Instr read = array_access(graph, region, OP_ARRAY_READ, row, column);
        read.defs[0] = cells[column];
        add_node(graph, &read);
    }
}

/* Writes the cells that differ from `old`. */
static void write_row(Graph *graph, Region *region, Address row, const Operand *cells,
                      const Operand *old) {
    if (is_out_of_bounds(region, row))
        return;
    Instr write = {0};
    if (region->storage == IN_SCRATCH)
        write = scratch_access(graph, region, OP_SCRATCH_WRITE, row);
    bool changes = false;
    for (uint32_t column = 0; column < region->columns; column++) {
        if (same_operand(cells[column], old[column]))
            continue;
        changes = true;
        if (region->storage == IN_VALUES) {
            region->values[column] = cells[column];
        } else if (region->storage == IN_SCRATCH) {
            write.uses[SCRATCH_WRITE_X + column] = cells[column];
        } else {
            write = array_access(graph, region, OP_ARRAY_WRITE, row, column);
            write.uses[ARRAY_WRITE_VALUE] = cells[column];
            add_node(graph, &write);
        }
    }
    if (changes && region->storage == IN_SCRATCH)
        add_node(graph, &write);
}

/*===--- Accesses ---===*/

/* Where one dword of an access lies. The low bits of `position` are its byte in the row. */
typedef struct {
    Address row;
    Operand position;
} Cell;

static Cell locate(Graph *graph, const Access *access, uint32_t dword) {
    const Region *region = access->region;
    Address address = {access->address.base, access->address.offset + 4 * dword};
    if (region->storage == IN_VALUES)
        return (Cell){{imm_operand(0), 0}, emit_address(graph, address)};
    uint32_t shift = row_shift(region);
    if (!has_fixed_columns(graph, access)) {
        Operand position = emit_address(graph, address);
        return (Cell){scale_address(graph, position, shift), position};
    }
    /* The pseudo's own address still has the flags that say that it does not wrap. */
    const Instr *pseudo = &access->node->instr;
    uint32_t added = pseudo->memory.offset + 4 * dword - region->address;
    uint32_t low = (address.offset - added) & low_bits(shift);
    Address row =
        scale_address(graph, pseudo->uses[access->writes ? STORE_ADDRESS : LOAD_ADDRESS], shift);
    row.offset += (int32_t)(low + added) >> shift;
    return (Cell){row, imm_operand(address.offset & low_bits(shift))};
}

static void put(Graph *graph, const Region *region, Operand *cells, Operand position,
                Operand dword) {
    uint32_t mask = (low_bits(32 - leading_zeros(region->columns - 1))) * 4;
    position = emit_with_imm(graph, OP_AND_INT, position, mask);
    for (uint32_t column = 0; column < region->columns; column++)
        cells[column] =
            emit(graph, ternary(OP_CNDE_INT, emit_with_imm(graph, OP_XOR_INT, position, column * 4),
                                dword, cells[column]));
}

static bool same_address(Address a, Address b) {
    return same_operand(a.base, b.base) && a.offset == b.offset;
}

/* Does the dwords from `dword` on that share a row, and returns the next. */
static uint32_t access_row(Graph *graph, Access *access, uint32_t dword) {
    Region *region = access->region;
    Cell cell = locate(graph, access, dword);
    Address row = cell.row;
    Operand old[MAX_COLUMNS], cells[MAX_COLUMNS];
    read_row(graph, region, row, old);
    for (uint32_t column = 0; column < region->columns; column++)
        cells[column] = old[column];
    for (;;) {
        Operand found = emit_pick(graph, cells, region->columns, cell.position);
        Operand bit = access->bytes < 4 ? emit_bit_offset(graph, cell.position) : NO_OPERAND;
        Operand *data = &access->data[dword];
        if (access->writes)
            put(graph, region, cells, cell.position,
                is_given(bit) ? emit_insert(graph, found, bit, access->bytes, *data) : *data);
        else if (is_given(bit))
            *data = emit_extract(graph, found, bit, access->bytes, loads_signed(access));
        else
            *data = found;
        if (++dword >= access->bytes / 4)
            break;
        cell = locate(graph, access, dword);
        if (!same_address(cell.row, row))
            break;
    }
    write_row(graph, region, row, cells, old);
    return dword;
}

void lower_private_access(Graph *graph, Access *access) {
    if (!access->region->is_read)
        return;
    for (uint32_t dword = 0; dword * 4 < access->bytes;) {
        if (dword && access->reads && access->writes && access->classes)
            emit_wait(graph, access->classes);
        dword = access_row(graph, access, dword);
    }
}
