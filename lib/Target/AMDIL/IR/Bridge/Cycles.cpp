// Implements cycles.h.
#include "Target/AMDIL/IR/Bridge/cycles.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CycleInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

void ir_visit_cycles(LLVMValueRef function, IrCycleVisitor *visit, void *context) {
    CycleInfo Cycles;
    Cycles.compute(*unwrap<Function>(function));
    for (const Cycle *Outermost : Cycles.toplevel_cycles()) {
        for (const Cycle *Each : depth_first(Outermost)) {
            SmallVector<LLVMBasicBlockRef> Blocks;
            for (BasicBlock *Block : Each->blocks())
                Blocks.push_back(wrap(Block));
            visit(context, wrap(Each->getHeader()), Blocks.data(), Blocks.size());
        }
    }
}

void ir_demote_phis_of_irreducible_cycles(LLVMValueRef function) {
    CycleInfo Cycles;
    Cycles.compute(*unwrap<Function>(function));
    for (const Cycle *Outermost : Cycles.toplevel_cycles())
        for (const Cycle *Each : depth_first(Outermost))
            for (BasicBlock *Entry : Each->entries())
                while (!Each->isReducible() && isa<PHINode>(Entry->front()))
                    DemotePHIToStack(cast<PHINode>(&Entry->front()));
}

void ir_visit_dominators(LLVMValueRef function,
                         void (*visit)(void *, LLVMBasicBlockRef, LLVMBasicBlockRef),
                         void *context) {
    DominatorTree Tree(*unwrap<Function>(function));
    for (DomTreeNode *Node : depth_first(Tree.getRootNode()))
        visit(context, wrap(Node->getBlock()),
              Node->getIDom() ? wrap(Node->getIDom()->getBlock()) : nullptr);
}
