/* A kernel's description as a list of members, which the note and assembly both follow. */
#ifndef AMDIL_ISA_DESCRIPTION_H
#define AMDIL_ISA_DESCRIPTION_H

#include "ISA/object.h"

/* A 32-bit member of one of the three records below. A list of them ends with a null name. */
typedef struct {
    const char *name;
    size_t offset;
    const char *const *value_names; /* Of an enumeration, ending with null. */
    bool is_bit_set;
    bool is_inferred; /* Left out of assembly, it is worked out rather than zero. */
} AmdilMember;

extern const AmdilMember amdil_kernel_members[];
extern const AmdilMember amdil_arg_members[];
extern const AmdilMember amdil_further_entry_members[];

uint32_t amdil_get_member(const AmdilMember *member, const void *record);
void amdil_set_member(const AmdilMember *member, void *record, uint32_t value);

/* The bytes that an argument takes in constant buffer 0; zero for a value, where it varies. */
uint32_t amdil_arg_kind_size(AmdilArgKind kind);

/* Refuses a description that would lead a driver outside its buffers and tables. */
const char *amdil_check_description(Arena *arena, const AmdilKernel *kernel);
/* The same for a further entry of the object, which must also follow a described kernel. */
const char *amdil_check_further_entry(Arena *arena, const AmdilObject *object,
                                      const AmdilEntry *entry);

AmdilBytes amdil_write_notes(Arena *arena, const AmdilObject *object);
/* Reads a section of notes, and gives what they say to the object and to the entries named. */
const char *amdil_read_notes(Arena *arena, const uint8_t *bytes, size_t size, AmdilObject *object);

#endif
