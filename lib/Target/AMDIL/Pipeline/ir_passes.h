/* The target's passes for LLVM's optimiser, which takes them by name in a pipeline. */
#ifndef AMDIL_PIPELINE_IR_PASSES_H
#define AMDIL_PIPELINE_IR_PASSES_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>

LLVM_C_EXTERN_C_BEGIN

/* What default<O2> and its like start with. */
#define FIRST_IR_PASS "amdil-attributes"

/* LLVM's LICM revisits the whole function for each store that it moves out of a loop. In each run
 * of amdil-licm it may move about this many, and after that only loads and arithmetic. */
enum { STORES_THAT_LICM_MOVES = 256 };

typedef struct IrPass IrPass;

/* Null if there is none of that name. */
const IrPass *find_ir_pass(const char *name, size_t length);

/* Errors go to the module's LLVMContext. */
void run_ir_pass(const IrPass *pass, LLVMModuleRef ir);

LLVM_C_EXTERN_C_END

#endif
