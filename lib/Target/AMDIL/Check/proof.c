#include "Target/AMDIL/Check/proof.h"

/* A name's two low bits. */
typedef enum { NOTHING, RESULT, CONSTANT, ON_ENTRY } Kind;

/* A hash table from three words to one. */
typedef struct {
    uint32_t key[3];
    MaybeIndex value;
} Entry;
typedef struct {
    Entry *entries;
    uint32_t count, capacity;
} Table;

typedef struct {
    Name found, expected;
    uint32_t block; /* At whose entry it must hold. */
    uint32_t line_block;
    const Line *line;
    const char *problem;
} Claim;

typedef struct {
    Name name;
    MaybeIndex block; /* The last that wrote it. */
} Cell;

struct Proof {
    Function *function;
    const Listing *listing;
    uint32_t block, result_count;
    Cell *cells;
    VECTOR(uint32_t) written;
    Table constants;
    Table exits;   /* Block and cell to a name. */
    Table claimed; /* Block and two names. */
    VECTOR(Claim) open;
};

static Name make_name(Kind kind, uint32_t number) {
    return number << 2 | kind;
}
static Kind kind_of(Name name) {
    return name & 3;
}

static Entry *find_entry(const Table *table, uint32_t a, uint32_t b, uint32_t c) {
    const uint64_t odd = 0x9e3779b97f4a7c15;
    for (uint64_t at = (((a * odd) + b) * odd + c) * odd >> 32;; at++) {
        Entry *entry = &table->entries[at & (table->capacity - 1)];
        if (!has_index(entry->value) ||
            (entry->key[0] == a && entry->key[1] == b && entry->key[2] == c))
            return entry;
    }
}

static Table new_table(Proof *proof, uint32_t capacity) {
    return (Table){ARENA_NEW(&proof->function->arena, Entry, capacity), 0, capacity};
}

/* Returns the value that the key has from now on: its old one, if it had one. */
static uint32_t add_entry(Proof *proof, Table *table, Entry added) {
    if (2 * table->count >= table->capacity) {
        Table old = *table;
        *table = new_table(proof, 2 * old.capacity);
        for (uint32_t i = 0; i < old.capacity; i++)
            if (has_index(old.entries[i].value))
                add_entry(proof, table, old.entries[i]);
    }
    Entry *entry = find_entry(table, added.key[0], added.key[1], added.key[2]);
    if (!has_index(entry->value)) {
        *entry = added;
        table->count++;
    }
    return index_in(entry->value);
}

Proof *begin_proof(Function *function, const Listing *listing, uint32_t cell_count) {
    Proof *proof = ARENA_NEW(&function->arena, Proof, 1);
    *proof = (Proof){function, listing, .cells = ARENA_NEW(&function->arena, Cell, cell_count)};
    proof->constants = new_table(proof, 64);
    proof->exits = new_table(proof, 64);
    proof->claimed = new_table(proof, 64);
    return proof;
}

Name new_result(Proof *proof) {
    return make_name(RESULT, proof->result_count++);
}

Name constant_name(Proof *proof, Name prefix, uint32_t word) {
    return add_entry(
        proof, &proof->constants,
        (Entry){{prefix, word}, some_index(make_name(CONSTANT, proof->constants.count))});
}

bool is_written(const Proof *proof, uint32_t cell) {
    return is_index(proof->cells[cell].block, proof->block);
}

Name read_cell(const Proof *proof, uint32_t cell) {
    return is_written(proof, cell) ? proof->cells[cell].name : make_name(ON_ENTRY, cell);
}

void write_cell(Proof *proof, uint32_t cell, Name name) {
    if (!is_written(proof, cell))
        VECTOR_PUSH(&proof->function->arena, proof->written, cell);
    proof->cells[cell] = (Cell){name, some_index(proof->block)};
}

static void refute(const Proof *proof, uint32_t block, const Line *line, const char *problem) {
    fail(proof->function, line->handle, "internal error: in block %u, %s %s", block,
         opcode_info[line->instr.op].name, problem);
}

void require(const Proof *proof, bool holds, const Line *line, const char *problem) {
    if (!holds)
        refute(proof, proof->block, line, problem);
}

static void add_claim(Proof *proof, Claim claim) {
    bool expects_entry = kind_of(claim.expected) == ON_ENTRY;
    /* Nothing is defined on entry to the function. */
    if (claim.found == claim.expected || !claim.expected || (expects_entry && !claim.block))
        return;
    if (!expects_entry &&
        (kind_of(claim.expected) == RESULT || kind_of(claim.found) != ON_ENTRY || !claim.block))
        refute(proof, claim.line_block, claim.line, claim.problem);
    /* A result did not exist on entry, so what is expected had better be undefined. */
    if (kind_of(claim.found) == RESULT)
        claim.found = UNDEFINED;
    uint32_t known = proof->claimed.count;
    add_entry(proof, &proof->claimed,
              (Entry){{claim.block, claim.found, claim.expected}, some_index(0)});
    if (proof->claimed.count != known)
        VECTOR_PUSH(&proof->function->arena, proof->open, claim);
}

void claim(Proof *proof, Name found, Name expected, const Line *line, const char *problem) {
    add_claim(proof, (Claim){found, expected, proof->block, proof->block, line, problem});
}

/* What a name on entry to a successor of the block is within the block. */
static Name name_on_exit(const Proof *proof, uint32_t block, Name name) {
    MaybeIndex stored = kind_of(name) == ON_ENTRY
                            ? find_entry(&proof->exits, block, name >> 2, 0)->value
                            : NO_INDEX;
    return has_index(stored) ? index_in(stored) : name;
}

static void settle_claims(Proof *proof) {
    while (proof->open.count) {
        Claim open = proof->open.items[--proof->open.count], earlier = open;
        MirBlock *block = proof->listing->blocks[open.block];
        for (uint32_t i = mir_predecessor_count(block); i--;) {
            earlier.block = mir_block_number(mir_predecessor(block, i));
            earlier.found = name_on_exit(proof, earlier.block, open.found);
            earlier.expected = name_on_exit(proof, earlier.block, open.expected);
            add_claim(proof, earlier);
        }
    }
}

void end_block(Proof *proof) {
    if (mir_successor_count(proof->listing->blocks[proof->block]))
        FOR_EACH_ITEM(cell, proof->written)
            add_entry(proof, &proof->exits,
                      (Entry){{proof->block, *cell}, some_index(proof->cells[*cell].name)});
    proof->written.count = 0;
    if (++proof->block == proof->listing->block_count)
        settle_claims(proof);
}
