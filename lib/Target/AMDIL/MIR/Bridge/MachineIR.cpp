// Implements the blocks, instructions and values of mir.h.
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/Instruction.h"

#define GET_REGINFO_ENUM
#include "Target/AMDIL/register-info.inc"
#define GET_INSTRINFO_ENUM
#include "Target/AMDIL/instr-info.inc"

#include "Target/AMDIL/MIR/Bridge/Handles.h"

using namespace llvm;

namespace {

constexpr unsigned OpcodeBias = AMDIL::INSTRUCTION_LIST_END - unsigned(OPCODE_COUNT);
#define CHECK_OPCODE(name) static_assert(AMDIL::name == OP_##name + OpcodeBias);
TARGET_OPCODES(CHECK_OPCODE)

constexpr unsigned ChannelClasses[] = {AMDIL::GPR_XRegClassID, AMDIL::GPR_YRegClassID,
                                       AMDIL::GPR_ZRegClassID, AMDIL::GPR_WRegClassID,
                                       AMDIL::GPRRegClassID};
constexpr unsigned AbsoluteShift = 8;

Register virtualRegister(uint32_t Value) {
    return Register::index2VirtReg(Value);
}
MachineRegisterInfo &registers(MirFunction *Function) {
    return unwrap(Function)->getRegInfo();
}

const MCInstrDesc &describe(MachineFunction &MF, Opcode Op) {
    unsigned Number = Op == OP_PHI            ? unsigned(TargetOpcode::PHI)
                      : Op == OP_IMPLICIT_DEF ? unsigned(TargetOpcode::IMPLICIT_DEF)
                                              : Op + OpcodeBias;
    return MF.getSubtarget().getInstrInfo()->get(Number);
}

Register physicalRegister(MachineFunction &MF, uint32_t Encoding) {
    static const auto ByEncoding = [&MF] {
        std::array<MCPhysReg, 1024> Table{};
        for (MCPhysReg Reg = 1; Reg < AMDIL::NUM_TARGET_REGS; Reg++)
            Table[MF.getSubtarget().getRegisterInfo()->getEncodingValue(Reg)] = Reg;
        return Table;
    }();
    return ByEncoding[Encoding];
}

Register registerOf(MachineFunction &MF, Operand From) {
    return From.kind == OPERAND_VALUE      ? virtualRegister(From.value)
           : From.kind == OPERAND_REGISTER ? physicalRegister(MF, From.value)
                                           : Register();
}

Operand readOperand(const MachineOperand &MO) {
    if (MO.isReg()) {
        if (MO.getReg().isVirtual())
            return value_operand(MO.getReg().virtRegIndex());
        if (!MO.getReg())
            return {};
        const TargetRegisterInfo *TRI = MO.getParent()->getMF()->getSubtarget().getRegisterInfo();
        return {TRI->getEncodingValue(MO.getReg()), OPERAND_REGISTER, false, false};
    }
    if (MO.isImm())
        return imm_operand(MO.getImm());
    if (MO.isTargetIndex())
        return constant_operand(MO.getIndex(), MO.getOffset());
    if (MO.isMBB())
        return {uint32_t(MO.getMBB()->getNumber()), OPERAND_BLOCK, false, false};
    return {};
}

MachineOperand makeOperand(MachineFunction &MF, Operand From, bool IsDef) {
    switch (From.kind) {
    case OPERAND_IMM: return MachineOperand::CreateImm(int32_t(From.value));
    case OPERAND_CONSTANT:
        return MachineOperand::CreateTargetIndex(From.value >> 16,
                                                 int64_t(From.value & 0xffff) * 4);
    case OPERAND_BLOCK: return MachineOperand::CreateMBB(MF.getBlockNumbered(From.value));
    default: return MachineOperand::CreateReg(registerOf(MF, From), IsDef);
    }
}

void setImmediate(MachineOperand &MO, int64_t Value) {
    if (MO.isImm())
        MO.setImm(Value);
    else
        MO.ChangeToImmediate(Value);
}

void updateOperand(MachineFunction &MF, MachineOperand &MO, Operand From, bool IsDef) {
    MachineOperand Wanted = makeOperand(MF, From, IsDef);
    if (Wanted.isImm())
        setImmediate(MO, Wanted.getImm());
    else if (Wanted.isTargetIndex())
        MO.ChangeToTargetIndex(Wanted.getIndex(), Wanted.getOffset());
    else if (MO.isReg())
        MO.setReg(Wanted.getReg());
    else
        MO.ChangeToRegister(Wanted.getReg(), IsDef);
}

int32_t fieldOf(const Instr &Contents, unsigned Index) {
    const OpcodeInfo &Info = opcode_info[Contents.op];
    if (Index || !(Info.flags & OPCODE_HAS_MODIFIERS))
        return int32_t(Contents.fields[Index]);
    int32_t Modifiers = 0;
    for (unsigned I = 0; I < Info.use_count; I++)
        Modifiers |= (Contents.uses[I].negate | Contents.uses[I].absolute << AbsoluteShift) << I;
    return Modifiers;
}

void addOperands(MachineFunction &MF, MachineInstr &MI, const Instr &Contents) {
    FOR_EACH_DEF(Def, &Contents)
        MI.addOperand(MF, makeOperand(MF, *Def, true));
    FOR_EACH_USE(Use, &Contents)
        MI.addOperand(MF, makeOperand(MF, *Use, false));
    for (unsigned I = 0; I < opcode_info[Contents.op].field_count; I++)
        MI.addOperand(MF, MachineOperand::CreateImm(fieldOf(Contents, I)));
}

void keepOperands(MachineInstr &MI, unsigned Count) {
    while (MI.getNumOperands() > Count)
        MI.removeOperand(MI.getNumOperands() - 1);
}

bool isTerminator(const MachineInstr &MI) {
    return MI.getDesc().isTerminator();
}

void dropEdges(MachineBasicBlock &MBB) {
    while (!MBB.succ_empty())
        MBB.removeSuccessor(std::prev(MBB.succ_end()));
}

void dropEdges(MachineInstr &MI) {
    // A new terminator may have been added before the old one is erased.
    MachineBasicBlock &MBB = *MI.getParent();
    if (!isTerminator(MI))
        return;
    dropEdges(MBB);
    for (MachineInstr *Other : {MI.getPrevNode(), MI.getNextNode()})
        if (Other && isTerminator(*Other))
            for (MachineOperand &MO : Other->operands())
                if (MO.isMBB() && !MBB.isSuccessor(MO.getMBB()))
                    MBB.addSuccessorWithoutProb(MO.getMBB());
}

void addEdges(MachineInstr &MI) {
    if (isTerminator(MI))
        for (MachineOperand &MO : MI.operands())
            if (MO.isMBB() && !MI.getParent()->isSuccessor(MO.getMBB()))
                MI.getParent()->addSuccessorWithoutProb(MO.getMBB());
}

MirInstr *place(MachineBasicBlock &MBB, MachineInstr *Before, MachineInstr *MI) {
    MBB.insert(Before ? Before->getIterator() : MBB.instr_end(), MI);
    addEdges(*MI);
    return wrap(MI);
}

MirInstr *create(MachineBasicBlock &MBB, MachineInstr *Before, const Instr &Contents,
                 const DebugLoc &Location) {
    MachineFunction &MF = *MBB.getParent();
    MachineInstr *MI = MF.CreateMachineInstr(describe(MF, Contents.op), Location, true);
    addOperands(MF, *MI, Contents);
    return place(MBB, Before, MI);
}

} // namespace

MirBlock *mir_first_block(MirFunction *function) {
    return unwrap(function)->empty() ? nullptr : wrap(&unwrap(function)->front());
}
MirBlock *mir_next_block(MirBlock *block) {
    return wrap(unwrap(block)->getNextNode());
}
MirBlock *mir_previous_block(MirBlock *block) {
    return wrap(unwrap(block)->getPrevNode());
}
MirBlock *mir_block(MirFunction *function, uint32_t number) {
    return wrap(unwrap(function)->getBlockNumbered(number));
}
uint32_t mir_block_number(MirBlock *block) {
    return unwrap(block)->getNumber();
}
uint32_t mir_block_limit(MirFunction *function) {
    return unwrap(function)->getNumBlockIDs();
}
void mir_renumber_blocks(MirFunction *function) {
    unwrap(function)->RenumberBlocks();
}

MirBlock *mir_add_block(MirFunction *function, MirBlock *after) {
    MachineFunction &MF = *unwrap(function);
    MachineBasicBlock *MBB = MF.CreateMachineBasicBlock();
    MF.insert(after ? std::next(unwrap(after)->getIterator()) : MF.end(), MBB);
    return wrap(MBB);
}

void mir_move_block(MirBlock *block, MirBlock *after) {
    unwrap(block)->moveAfter(unwrap(after));
}

void mir_erase_block(MirBlock *block) {
    dropEdges(*unwrap(block));
    unwrap(block)->eraseFromParent();
}

MirBlock *mir_split_block(MirInstr *last) {
    MachineBasicBlock *MBB = unwrap(last)->getParent();
    MachineBasicBlock *Rest = unwrap(mir_add_block(wrap(MBB->getParent()), wrap(MBB)));
    Rest->splice(Rest->end(), MBB, std::next(MachineBasicBlock::iterator(unwrap(last))),
                 MBB->end());
    Rest->transferSuccessorsAndUpdatePHIs(MBB);
    return wrap(Rest);
}

uint32_t mir_successor_count(MirBlock *block) {
    return unwrap(block)->succ_size();
}
MirBlock *mir_successor(MirBlock *block, uint32_t index) {
    return wrap(unwrap(block)->succ_begin()[index]);
}
uint32_t mir_predecessor_count(MirBlock *block) {
    return unwrap(block)->pred_size();
}
MirBlock *mir_predecessor(MirBlock *block, uint32_t index) {
    return wrap(unwrap(block)->pred_begin()[index]);
}

MirInstr *mir_first(MirBlock *block) {
    return unwrap(block)->empty() ? nullptr : wrap(&unwrap(block)->instr_front());
}
MirInstr *mir_last(MirBlock *block) {
    return unwrap(block)->empty() ? nullptr : wrap(&unwrap(block)->instr_back());
}
MirInstr *mir_next(MirInstr *instr) {
    return wrap(unwrap(instr)->getNextNode());
}
MirInstr *mir_previous(MirInstr *instr) {
    return wrap(unwrap(instr)->getPrevNode());
}
MirBlock *mir_parent(MirInstr *instr) {
    return wrap(unwrap(instr)->getParent());
}

Opcode mir_opcode(MirInstr *instr) {
    unsigned Number = unwrap(instr)->getOpcode();
    return Number >= OpcodeBias + FIRST_TARGET_OPCODE ? Opcode(Number - OpcodeBias)
           : Number == TargetOpcode::PHI              ? OP_PHI
           : Number == TargetOpcode::IMPLICIT_DEF     ? OP_IMPLICIT_DEF
                                                      : OP_FOREIGN;
}

void mir_prefetch_operands(MirInstr *instr) {
    for (const MachineOperand &MO : unwrap(instr)->operands())
        __builtin_prefetch(&MO);
}

void mir_read(MirInstr *instr, Instr *contents) {
    *contents = {};
    contents->op = mir_opcode(instr);
    const OpcodeInfo &Info = opcode_info[contents->op];
    const MachineOperand *MO = unwrap(instr)->operands_begin();
    FOR_EACH_DEF(Def, contents)
        *Def = readOperand(*MO++);
    FOR_EACH_USE(Use, contents)
        *Use = readOperand(*MO++);
    for (unsigned I = 0; I < Info.field_count; I++)
        contents->fields[I] = MO++->getImm();
    if (!(Info.flags & OPCODE_HAS_MODIFIERS) || !contents->alu.modifiers)
        return;
    for (unsigned I = 0; I < Info.use_count; I++) {
        contents->uses[I].negate = contents->alu.modifiers >> I & 1;
        contents->uses[I].absolute = contents->alu.modifiers >> (I + AbsoluteShift) & 1;
    }
    contents->alu.modifiers = 0;
}

void mir_write(MirInstr *instr, const Instr *contents) {
    MachineInstr &MI = *unwrap(instr);
    MachineFunction &MF = *MI.getParent()->getParent();
    const OpcodeInfo &Old = opcode_info[mir_opcode(instr)], &Info = opcode_info[contents->op];
    if (&Old != &Info || isTerminator(MI)) {
        bool Reshaped = MI.isPHI() || isTerminator(MI) || Old.def_count != Info.def_count;
        dropEdges(MI);
        MI.setDesc(describe(MF, contents->op));
        if (Reshaped || isTerminator(MI)) {
            keepOperands(MI, 0);
            addOperands(MF, MI, *contents);
            addEdges(MI);
            return;
        }
        unsigned Count = Info.def_count + Info.use_count + Info.field_count;
        keepOperands(MI, Count);
        while (MI.getNumOperands() < Count)
            MI.addOperand(MF, MachineOperand::CreateImm(0));
    }
    MachineOperand *MO = MI.operands_begin();
    FOR_EACH_DEF(Def, contents)
        updateOperand(MF, *MO++, *Def, true);
    FOR_EACH_USE(Use, contents)
        updateOperand(MF, *MO++, *Use, false);
    for (unsigned I = 0; I < Info.field_count; I++)
        setImmediate(*MO++, fieldOf(*contents, I));
}

MirInstr *mir_insert(MirInstr *before, const Instr *contents) {
    MachineInstr *Before = unwrap(before);
    return create(*Before->getParent(), Before, *contents, Before->getDebugLoc());
}

MirInstr *mir_append(MirBlock *block, const Instr *contents, LLVMValueRef origin) {
    auto *Origin = dyn_cast_or_null<Instruction>(llvm::unwrap(origin));
    return create(*unwrap(block), nullptr, *contents, Origin ? Origin->getDebugLoc() : DebugLoc());
}

void mir_move(MirInstr *instr, MirBlock *block, MirInstr *before) {
    MachineInstr &MI = *unwrap(instr);
    dropEdges(MI);
    // Unlike removing and inserting, splicing leaves the use lists alone.
    unwrap(block)->splice(before ? MachineBasicBlock::iterator(unwrap(before))
                                 : unwrap(block)->end(),
                          MI.getParent(), MI);
    addEdges(MI);
}

void mir_move_body(MirBlock *from, MirBlock *to) {
    MachineBasicBlock *From = unwrap(from);
    unwrap(to)->splice(unwrap(to)->end(), From, From->begin(), std::prev(From->end()));
}

void mir_erase(MirInstr *instr) {
    dropEdges(*unwrap(instr));
    unwrap(instr)->eraseFromBundle();
}

MirInstr *mir_add_phi(MirBlock *block, uint32_t result) {
    Instr Phi{};
    Phi.op = OP_PHI;
    Phi.defs[0] = value_operand(result);
    return create(*unwrap(block), unwrap(mir_first(block)), Phi, {});
}

uint32_t mir_phi_count(MirInstr *phi) {
    return unwrap(phi)->getNumOperands() / 2;
}
uint32_t mir_phi_value(MirInstr *phi, uint32_t index) {
    return unwrap(phi)->getOperand(2 * index + 1).getReg().virtRegIndex();
}
MirBlock *mir_phi_block(MirInstr *phi, uint32_t index) {
    return wrap(unwrap(phi)->getOperand(2 * index + 2).getMBB());
}
void mir_phi_add(MirInstr *phi, uint32_t value, MirBlock *from) {
    unwrap(phi)->addOperand(MachineOperand::CreateReg(virtualRegister(value), false));
    unwrap(phi)->addOperand(MachineOperand::CreateMBB(unwrap(from)));
}
void mir_phi_set(MirInstr *phi, uint32_t index, uint32_t value, MirBlock *from) {
    unwrap(phi)->getOperand(2 * index + 1).setReg(virtualRegister(value));
    unwrap(phi)->getOperand(2 * index + 2).setMBB(unwrap(from));
}
void mir_phi_remove(MirInstr *phi, uint32_t index) {
    unwrap(phi)->removeOperand(2 * index + 2);
    unwrap(phi)->removeOperand(2 * index + 1);
}

bool mir_is_bundled_with_previous(MirInstr *instr) {
    return unwrap(instr)->isBundledWithPred();
}
void mir_bundle_with_previous(MirInstr *instr, bool bundled) {
    if (bundled)
        unwrap(instr)->bundleWithPred();
    else if (unwrap(instr)->isBundledWithPred())
        unwrap(instr)->unbundleFromPred();
}

static const TargetRegisterClass *channelClass(MirFunction *function, uint32_t channel) {
    return registers(function).getTargetRegisterInfo()->getRegClass(ChannelClasses[channel]);
}
uint32_t mir_new_value(MirFunction *function) {
    return registers(function)
        .createVirtualRegister(channelClass(function, ANY_CHANNEL))
        .virtRegIndex();
}
uint32_t mir_value_count(MirFunction *function) {
    return registers(function).getNumVirtRegs();
}
uint32_t mir_channel(MirFunction *function, uint32_t value) {
    const TargetRegisterClass *Class =
        registers(function).getRegClassOrNull(virtualRegister(value));
    return Class ? find(ChannelClasses, Class->getID()) - ChannelClasses : unsigned(ANY_CHANNEL);
}
void mir_set_channel(MirFunction *function, uint32_t value, uint32_t channel) {
    registers(function).setRegClass(virtualRegister(value), channelClass(function, channel));
}
MirInstr *mir_definition(MirFunction *function, uint32_t value) {
    MachineOperand *Def = registers(function).getOneDef(virtualRegister(value));
    return Def ? wrap(Def->getParent()) : nullptr;
}
uint32_t mir_users(MirFunction *function, uint32_t value, MirInstr **users, uint32_t limit) {
    uint32_t Count = 0;
    for (MachineOperand &Use : registers(function).use_operands(virtualRegister(value))) {
        if (Count == limit)
            break;
        if (users)
            users[Count] = wrap(Use.getParent());
        Count++;
    }
    return Count;
}
uint32_t mir_use_count(MirFunction *function, uint32_t value, uint32_t limit) {
    return mir_users(function, value, nullptr, limit);
}
void mir_rename_value(MirFunction *function, uint32_t from, uint32_t to) {
    registers(function).replaceRegWith(virtualRegister(from), virtualRegister(to));
}
void mir_start_over(MirFunction *function) {
    MachineFunction &MF = *unwrap(function);
    for (MachineBasicBlock &Block : MF)
        dropEdges(Block);
    while (!MF.empty())
        MF.erase(MF.begin());
    MF.RenumberBlocks();
    MF.getRegInfo().clearVirtRegs();
    MF.getProperties().setIsSSA().setTracksLiveness();
}

void mir_leave_ssa(MirFunction *function) {
    unwrap(function)->getProperties().resetIsSSA().resetTracksLiveness();
}
