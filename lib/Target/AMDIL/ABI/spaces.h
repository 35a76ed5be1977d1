/* What a module's address spaces mean. Its triple decides: under SPIR's, 0 is private, 2 constant
 * and 4 generic; under the others, 0 is generic, 4 and 2 constant and 5 private. */
#ifndef AMDIL_ABI_SPACES_H
#define AMDIL_ABI_SPACES_H

#include "Target/AMDIL/MIR/function.h"
#include "Target/AMDIL/MIR/pseudos.h"

#define KNOWN_TRIPLES "amdil, r600 or 32-bit spir"
bool has_known_triple(LLVMModuleRef module);
bool is_spir(LLVMModuleRef module);

bool is_generic_pointer(LLVMModuleRef module, LLVMValueRef value);

/* The memory of a pointer that is not generic. */
AddressSpace named_space(LLVMValueRef pointer);

/* The type of a pointer that names a memory. */
LLVMTypeRef named_pointer_type(LLVMModuleRef module, AddressSpace space);

/* The memory that a generic pointer was cast from, or SPACE_GENERIC if it is no such cast. */
AddressSpace space_before_cast(LLVMModuleRef module, LLVMValueRef pointer);

/* Whether it calls a built-in function on an image or sampler, which only looks like a pointer. */
bool takes_image(LLVMValueRef user);

/* A bit for each AddressSpace that the function's generic pointers may point into. */
uint32_t generic_sources(LLVMValueRef function);

/* Whether generic pointers are more than another name for private ones. */
bool needs_generic_pointers_traced(LLVMValueRef function);

/* Fails on a function of SPIR's conventions that uses its generic space under another triple. */
void check_spir_has_triple(Function *function);

/* The same, and on any write to constant memory, which LLVM's optimiser would delete. */
void check_constant_space(Function *function);

#endif
