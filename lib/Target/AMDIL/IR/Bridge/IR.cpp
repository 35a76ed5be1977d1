// Implements ir.h.
#include "Target/AMDIL/IR/Bridge/ir.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/StackLifetime.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

uint32_t ir_constant_word(LLVMValueRef constant, uint32_t index) {
    auto word = [index](const APInt &bits) {
        return static_cast<uint32_t>(bits.getRawData()[index / 2] >> index % 2 * 32);
    };
    if (auto *integer = dyn_cast<ConstantInt>(unwrap(constant)))
        return word(integer->getValue());
    return word(unwrap<ConstantFP>(constant)->getValueAPF().bitcastToAPInt());
}

const char *ir_constant_string(LLVMValueRef pointer, size_t *length) {
    StringRef text;
    if (!getConstantStringInfo(unwrap(pointer), text))
        return nullptr;
    *length = text.size();
    return text.empty() ? "" : text.data();
}

uint32_t ir_significant_bits(LLVMTargetDataRef layout, LLVMValueRef value, bool is_signed) {
    return is_signed ? ComputeMaxSignificantBits(unwrap(value), *unwrap(layout))
                     : computeKnownBits(unwrap(value), *unwrap(layout)).countMaxActiveBits();
}

uint32_t ir_known_alignment(LLVMTargetDataRef layout, LLVMValueRef value) {
    KnownBits known = computeKnownBits(unwrap(value), *unwrap(layout));
    return 1U << std::min(31U, known.countMinTrailingZeros());
}

LLVMValueRef ir_strip_offsets(LLVMTargetDataRef layout, LLVMValueRef pointer, uint32_t *offset) {
    *offset = 0;
    if (!isa<Argument, Constant>(getUnderlyingObject(unwrap(pointer))))
        return pointer;
    APInt sum(unwrap(layout)->getIndexTypeSizeInBits(unwrap(pointer)->getType()), 0);
    Value *base = unwrap(pointer)->stripAndAccumulateConstantOffsets(*unwrap(layout), sum, true);
    *offset = sum.getZExtValue();
    return wrap(base);
}

bool ir_constant_offset(LLVMTargetDataRef layout, LLVMValueRef gep, uint32_t *offset) {
    APInt sum(unwrap(layout)->getIndexTypeSizeInBits(unwrap(gep)->getType()), 0);
    bool isConstant = unwrap<GEPOperator>(gep)->accumulateConstantOffset(*unwrap(layout), sum);
    *offset = sum.getZExtValue();
    return isConstant;
}

float ir_allowed_error(LLVMValueRef instruction) {
    auto *operation = dyn_cast<FPMathOperator>(unwrap(instruction));
    return operation ? operation->getFPAccuracy() : 0;
}

LLVMValueRef ir_splat_value(LLVMValueRef value) {
    return wrap(getSplatValue(unwrap(value)));
}

const char *ir_intrinsic_name(LLVMValueRef function, size_t *length) {
    Intrinsic::ID id = unwrap<Function>(function)->getIntrinsicID();
    if (id == Intrinsic::not_intrinsic)
        return nullptr;
    StringRef name = Intrinsic::getBaseName(id);
    *length = name.size();
    return name.data();
}

bool ir_is_invariant_load(LLVMValueRef load) {
    return unwrap<Instruction>(load)->hasMetadata(LLVMContext::MD_invariant_load);
}

uint64_t ir_operand_alignment(LLVMValueRef call, uint32_t index) {
    return unwrap<CallBase>(call)->getParamAlign(index).valueOrOne().value();
}

IrParameter ir_parameter(LLVMValueRef argument) {
    auto *parameter = unwrap<Argument>(argument);
    IrParameter result = {parameter->getArgNo(), nullptr, 0, false, false};
    if (parameter->getType()->isPointerTy()) {
        MaybeAlign alignment = parameter->getParamAlign();
        result.pointee = wrap(parameter->getPointeeInMemoryValueType());
        result.alignment = alignment ? alignment->value() : 0;
        result.is_byval = parameter->hasByValAttr();
        result.is_noalias = parameter->hasNoAliasAttr();
    }
    return result;
}

LLVMMetadataRef ir_attached_node(LLVMValueRef function, const char *kind) {
    return wrap(unwrap<Function>(function)->getMetadata(kind));
}

LLVMMetadataRef ir_named_node(LLVMModuleRef module, const char *name, uint32_t index) {
    NamedMDNode *list = unwrap(module)->getNamedMetadata(name);
    return list && index < list->getNumOperands() ? wrap(list->getOperand(index)) : nullptr;
}

uint32_t ir_node_size(LLVMMetadataRef node) {
    return node ? unwrap<MDNode>(node)->getNumOperands() : 0;
}

template <typename Kind> static Kind *node_operand(LLVMMetadataRef node, uint32_t index) {
    return index < ir_node_size(node)
               ? dyn_cast_or_null<Kind>(unwrap<MDNode>(node)->getOperand(index).get())
               : nullptr;
}

LLVMMetadataRef ir_node_child(LLVMMetadataRef node, uint32_t index) {
    return wrap(node_operand<MDNode>(node, index));
}

LLVMValueRef ir_node_value(LLVMMetadataRef node, uint32_t index) {
    auto *operand = node_operand<ValueAsMetadata>(node, index);
    return operand ? wrap(operand->getValue()) : nullptr;
}

const char *ir_node_string(LLVMMetadataRef node, uint32_t index, size_t *length) {
    auto *operand = node_operand<MDString>(node, index);
    *length = operand ? operand->getLength() : 0;
    return operand ? operand->getString().data() : nullptr;
}

uint32_t ir_reverse_postorder(LLVMValueRef function, LLVMBasicBlockRef *blocks) {
    uint32_t count = 0;
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(unwrap<Function>(function)))
        blocks[count++] = wrap(block);
    return count;
}

bool ir_is_reducible(LLVMValueRef function) {
    SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> retreating;
    FindFunctionBackedges(*unwrap<Function>(function), retreating);
    if (retreating.empty())
        return true;
    DominatorTree tree(*unwrap<Function>(function));
    return all_of(retreating, [&](auto edge) { return tree.dominates(edge.second, edge.first); });
}

bool ir_loop_has_hint(LLVMValueRef branch, const char *name) {
    MDNode *hints = unwrap<Instruction>(branch)->getMetadata(LLVMContext::MD_loop);
    return hints && hints->getNumOperands() && hints->getOperand(0) == hints &&
           findOptionMDForLoopID(hints, name);
}

void ir_overlapping_lifetimes(LLVMValueRef function, const LLVMValueRef *allocas, uint32_t count,
                              bool *overlaps) {
    SmallVector<const AllocaInst *> list;
    for (uint32_t i = 0; i < count; i++)
        list.push_back(unwrap<AllocaInst>(allocas[i]));
    StackLifetime lifetimes(*unwrap<Function>(function), list, StackLifetime::LivenessType::May);
    lifetimes.run();
    for (const AllocaInst *row : list)
        for (const AllocaInst *column : list)
            *overlaps++ = lifetimes.getLiveRange(row).overlaps(lifetimes.getLiveRange(column));
}

void ir_merge_alloca(LLVMValueRef from, LLVMValueRef into) {
    auto *guest = unwrap<AllocaInst>(from), *host = unwrap<AllocaInst>(into);
    if (guest->comesBefore(host))
        host->moveBefore(guest->getIterator());
    host->setAlignment(std::max(host->getAlign(), guest->getAlign()));
    guest->replaceAllUsesWith(host);
    guest->eraseFromParent();
}

LLVMBasicBlockRef ir_split_block(LLVMValueRef first) {
    auto *instruction = unwrap<Instruction>(first);
    return wrap(instruction->getParent()->splitBasicBlock(instruction));
}

LLVMBasicBlockRef ir_join_edges(LLVMBasicBlockRef to, LLVMBasicBlockRef *from, uint32_t count) {
    ArrayRef predecessors(reinterpret_cast<BasicBlock **>(from), count);
    return wrap(SplitBlockPredecessors(unwrap(to), predecessors, ""));
}

LLVMBasicBlockRef ir_block_of_use(LLVMUseRef use) {
    auto *user = cast<Instruction>(unwrap(use)->getUser());
    auto *phi = dyn_cast<PHINode>(user);
    return wrap(phi ? phi->getIncomingBlock(*unwrap(use)) : user->getParent());
}

LLVMValueRef ir_move_to_variable(LLVMValueRef instruction) {
    return wrap(DemoteRegToStack(*unwrap<Instruction>(instruction)));
}

const char *ir_inline_call(LLVMValueRef call, LLVMValueRef callee,
                           void (*on_call)(void *, LLVMValueRef), void *context) {
    InlineFunctionInfo info;
    unwrap<CallBase>(call)->setCalledOperand(unwrap(callee));
    InlineResult result = InlineFunction(*unwrap<CallBase>(call), info);
    for (CallBase *copied : info.InlinedCallSites)
        on_call(context, wrap(copied));
    return result.isSuccess() ? nullptr : result.getFailureReason();
}

void ir_drop_debug_records(LLVMValueRef instruction) {
    unwrap<Instruction>(instruction)->dropDbgRecords();
}

void ir_delete_body(LLVMValueRef function) {
    unwrap<Function>(function)->deleteBody();
    unwrap<Function>(function)->setComdat(nullptr);
}
