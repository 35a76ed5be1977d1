// The classes that llvm-mc and llvm-objdump require. A word's format depends on its clause, so
// lib/ISA takes whole files and programs, and these only pass them through.
#include "Target/AMDIL/Bridge/mc.h"
#include "Target/AMDIL/Bridge/Bridge.h"
#include "amdil/isa.h"
#include "amdil/target.h"

#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace {

const AmdilChip *chipOf(const MCSubtargetInfo &STI) {
    return STI.getCPU().empty() ? amdil_default_chip()
                                : amdil_find_chip(STI.getCPU().str().c_str());
}

// An MCInst's two operands are the address and length of one of these.
enum Payload : uint8_t { LineOfText, WholeProgram };

void setPayload(MCInst &Inst, Payload Kind, StringRef Bytes) {
    Inst.setFlags(Kind);
    Inst.addOperand(MCOperand::createImm(reinterpret_cast<intptr_t>(Bytes.data())));
    Inst.addOperand(MCOperand::createImm(static_cast<int64_t>(Bytes.size())));
}

void printPayload(const MCInst &Inst, const MCSubtargetInfo &STI, bool ShowEncoding,
                  raw_ostream &Out) {
    StringRef Bytes(bit_cast<const char *>(static_cast<intptr_t>(Inst.getOperand(0).getImm())),
                    Inst.getOperand(1).getImm());
    if (Inst.getFlags() == LineOfText) {
        Out << '\t' << Bytes;
        return;
    }
    AmdilIsaResult Text =
        amdil_disassemble_code(Bytes.data(), Bytes.size(), {chipOf(STI), nullptr, ShowEncoding});
    Out << StringRef(Text.error ? Text.error : Text.data).rtrim('\n');
    amdil_free_isa_result(&Text);
}

struct InstPrinter final : MCInstPrinter {
    using MCInstPrinter::MCInstPrinter;
    std::pair<const char *, uint64_t> getMnemonic(const MCInst &) const override { return {}; }
    void printInst(const MCInst *Inst, uint64_t, StringRef, const MCSubtargetInfo &STI,
                   raw_ostream &Out) override {
        printPayload(*Inst, STI, false, Out);
    }
};

struct Disassembler final : MCDisassembler {
    mutable Arena Memory{};
    mutable AmdilListing Lines{};
    mutable std::optional<uint64_t> SymbolAddress;

    using MCDisassembler::MCDisassembler;
    ~Disassembler() override { arena_free(&Memory); }

    Expected<bool> onSymbolStart(SymbolInfoTy &, uint64_t &, ArrayRef<uint8_t> Bytes,
                                 uint64_t Address) const override {
        arena_free(&Memory);
        Lines = mc_list_program(&Memory, chipOf(STI), Bytes.data(), Bytes.size());
        SymbolAddress = Address;
        return false;
    }

    // Inside a symbol, gives one line at a time. Otherwise the bytes are one whole program.
    DecodeStatus getInstruction(MCInst &Inst, uint64_t &Size, ArrayRef<uint8_t> Bytes,
                                uint64_t Address, raw_ostream &Comments) const override {
        Size = Bytes.size();
        if (!SymbolAddress) {
            setPayload(Inst, WholeProgram, {reinterpret_cast<const char *>(Bytes.data()), Size});
            return Success;
        }
        const AmdilListingLine *Line = mc_find_line(&Lines, Address - *SymbolAddress);
        Size = Line ? *SymbolAddress + Line->offset + Line->size - Address : 1;
        if (!Line)
            return Fail;
        if (Line->heading)
            Comments << Line->heading << '\n';
        setPayload(Inst, LineOfText, Line->text);
        return Success;
    }
};

// Receives a finished file. `Owner` keeps its stream alive.
struct Streamer final : MCStreamer {
    std::shared_ptr<void> Owner;
    raw_ostream &Out;
    McOutput Output;

    Streamer(MCContext &Context, raw_ostream &Out, McOutput Output)
        : MCStreamer(Context), Out(Out), Output(Output) {}
    void emitInstruction(const MCInst &Inst, const MCSubtargetInfo &STI) override {
        printPayload(Inst, STI, Output == MC_TEXT_WITH_ENCODING, Out);
        Out << '\n';
    }
    void emitBytes(StringRef File) override { Out << File; }
    bool emitSymbolAttribute(MCSymbol *, MCSymbolAttr) override { return false; }
    void emitCommonSymbol(MCSymbol *, uint64_t, Align) override {}
};

// Assembles the file before LLVM's parser reads any of it, and leaves that nothing to read.
struct AsmParser final : MCTargetAsmParser {
    AsmParser(const MCSubtargetInfo &STI, MCAsmParser &Parser, const MCInstrInfo &Instrs,
              const MCTargetOptions &Options)
        : MCTargetAsmParser(Options, STI, Instrs) {
        Initialize(Parser);
    }

    void onBeginOfFile() override {
        const SourceMgr &Sources = getSourceManager();
        StringRef Text = Sources.getMemoryBuffer(Sources.getMainFileID())->getBuffer();
        const auto *Ours = dynamic_cast<Streamer *>(&getStreamer());
        Arena Memory{};
        AmdilBytes File{};
        AmdilErrorPlace Fault =
            mc_assemble(&Memory, Text.data(), Text.size(), getSTI().getCPU().str().c_str(),
                        Ours ? Ours->Output : MC_OBJECT, &File);
        if (Fault.cause)
            getParser().printError(SMLoc::getFromPointer(Text.data() + Fault.offset), Fault.cause);
        else
            getStreamer().emitBytes({reinterpret_cast<const char *>(File.items), File.count});
        arena_free(&Memory);
        getLexer().setBuffer(Text, Text.end());
        while (getLexer().isNot(AsmToken::Eof))
            getLexer().Lex();
    }

    bool parseRegister(MCRegister &, SMLoc &, SMLoc &) override { return true; }
    ParseStatus tryParseRegister(MCRegister &, SMLoc &, SMLoc &) override {
        return ParseStatus::NoMatch;
    }
    bool parseInstruction(ParseInstructionInfo &, StringRef, SMLoc, OperandVector &) override {
        return true;
    }
    bool matchAndEmitInstruction(SMLoc, unsigned &, OperandVector &, MCStreamer &, uint64_t &,
                                 bool) override {
        return true;
    }
    void convertToMapAndConstraints(unsigned, const OperandVector &) override {}
};

// LLVM hands over the output stream, and the wish for encodings, only by way of these three.
struct TargetWriter final : MCELFObjectTargetWriter {
    TargetWriter() : MCELFObjectTargetWriter(false, 0, ELF::EM_AMDGPU, false) {}
    unsigned getRelocType(const MCFixup &, const MCValue &, bool) const override { return 0; }
};

struct AsmBackend final : MCAsmBackend {
    AsmBackend() : MCAsmBackend(endianness::little) {}
    std::unique_ptr<MCObjectTargetWriter> createObjectTargetWriter() const override {
        return std::make_unique<TargetWriter>();
    }
    void applyFixup(const MCFragment &, const MCFixup &, const MCValue &, uint8_t *, uint64_t,
                    bool) override {}
    bool writeNopData(raw_ostream &, uint64_t, const MCSubtargetInfo *) const override {
        return false;
    }
};

struct CodeEmitter final : MCCodeEmitter {
    void encodeInstruction(const MCInst &, SmallVectorImpl<char> &, SmallVectorImpl<MCFixup> &,
                           const MCSubtargetInfo &) const override {}
};

template <typename Owned>
MCStreamer *createStreamer(MCContext &Context, raw_ostream &Out, McOutput Output,
                           std::unique_ptr<Owned> &Owner) {
    auto *Created = new Streamer(Context, Out, Output);
    Created->Owner = std::move(Owner);
    return Created;
}

void registerOutput(Target &T) {
    TargetRegistry::RegisterMCInstPrinter(
        T, [](const Triple &, unsigned, const auto &...Info) -> MCInstPrinter * {
            return new InstPrinter(Info...);
        });
    TargetRegistry::RegisterMCCodeEmitter(
        T, [](const MCInstrInfo &, MCContext &) -> MCCodeEmitter * { return new CodeEmitter; });
    TargetRegistry::RegisterMCAsmBackend(
        T, [](const auto &...) -> MCAsmBackend * { return new AsmBackend; });
    TargetRegistry::RegisterAsmStreamer(
        T, [](MCContext &Context, auto Out, auto, auto Emitter, auto) {
            return createStreamer(Context, *Out, Emitter ? MC_TEXT_WITH_ENCODING : MC_TEXT, Out);
        });
    TargetRegistry::RegisterELFStreamer(
        T, [](const Triple &, MCContext &Context, auto &&, auto &&Writer, auto &&) {
            return createStreamer(Context, static_cast<ELFObjectWriter &>(*Writer).OS, MC_OBJECT,
                                  Writer);
        });
}

} // namespace

void LLVMInitializeAMDILAsmParser() {
    registerOutput(amdil::theTarget());
    RegisterMCAsmParser<AsmParser> Registered(amdil::theTarget());
}

void LLVMInitializeAMDILDisassembler() {
    registerOutput(amdil::theTarget());
    TargetRegistry::RegisterMCDisassembler(
        amdil::theTarget(),
        [](const Target &, const MCSubtargetInfo &STI, MCContext &Context) -> MCDisassembler * {
            return chipOf(STI) ? new Disassembler(STI, Context) : nullptr;
        });
}
