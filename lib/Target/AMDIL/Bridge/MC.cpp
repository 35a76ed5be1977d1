// The classes that llvm-mc and llvm-objdump require. A word's format depends on its clause, so
// lib/ISA takes whole files and programs, and these only pass them through.
#include "Target/AMDIL/Bridge/mc.h"
#include "Target/AMDIL/Bridge/Bridge.h"
#include "amdil/isa.h"
#include "amdil/target.h"

#include "llvm/IR/LLVMContext.h"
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

// The two ways to ask LLVM's tools for AMD's syntax: --output-asm-variant=1 and -M amd.
constexpr unsigned AmdVariant = 1;
constexpr StringLiteral AmdOption = "amd";

// The bytes of one program, and their lines in each syntax that has been wanted.
class Program {
    Arena Memory{};
    std::optional<AmdilListing> Listings[2];

  public:
    const AmdilChip *const Chip;
    const ArrayRef<uint8_t> Bytes;

    Program(const AmdilChip *Chip, ArrayRef<uint8_t> Bytes) : Chip(Chip), Bytes(Bytes) {}
    ~Program() { arena_free(&Memory); }

    const AmdilListingLine *lineAt(uint64_t Offset, bool AsAmd) {
        std::optional<AmdilListing> &Lines = Listings[AsAmd];
        if (!Lines)
            Lines = mc_list_program(&Memory, Chip, Bytes.data(), Bytes.size(), {false, AsAmd});
        return amdil_find_listed(&*Lines, Offset);
    }
};

// An MCInst's operands are the address of a Program and, unless it is all of that, a line's offset.
void printProgram(const MCInst &Inst, AmdilStyle Style, raw_ostream &Out) {
    auto *Code = bit_cast<Program *>(static_cast<intptr_t>(Inst.getOperand(0).getImm()));
    if (Inst.getNumOperands() > 1) {
        const auto *Line = Code->lineAt(Inst.getOperand(1).getImm(), Style.uses_amd_syntax);
        Out << '\t' << (Line ? Line->text : "error: out of memory");
        return;
    }
    AmdilIsaResult Text =
        amdil_disassemble_code(Code->Bytes.data(), Code->Bytes.size(),
                               {Code->Chip, nullptr, Style.shows_encoding, Style.uses_amd_syntax});
    Out << StringRef(Text.error ? Text.error : Text.data).rtrim('\n');
    amdil_free_isa_result(&Text);
}

struct InstPrinter final : MCInstPrinter {
    bool UsesAmdSyntax = false;

    using MCInstPrinter::MCInstPrinter;
    std::pair<const char *, uint64_t> getMnemonic(const MCInst &) const override { return {}; }
    bool applyTargetSpecificCLOption(StringRef Option) override {
        UsesAmdSyntax |= Option == AmdOption;
        return Option == AmdOption;
    }
    void printInst(const MCInst *Inst, uint64_t, StringRef, const MCSubtargetInfo &,
                   raw_ostream &Out) override {
        printProgram(*Inst, {false, UsesAmdSyntax}, Out);
    }
};

struct Disassembler final : MCDisassembler {
    mutable std::optional<Program> Code;
    mutable std::optional<uint64_t> SymbolAddress;

    using MCDisassembler::MCDisassembler;

    Expected<bool> onSymbolStart(SymbolInfoTy &, uint64_t &, ArrayRef<uint8_t> Bytes,
                                 uint64_t Address) const override {
        Code.emplace(chipOf(STI), Bytes);
        SymbolAddress = Address;
        return false;
    }

    // Inside a symbol, gives one line at a time. Otherwise the bytes are one whole program.
    DecodeStatus getInstruction(MCInst &Inst, uint64_t &Size, ArrayRef<uint8_t> Bytes,
                                uint64_t Address, raw_ostream &Comments) const override {
        Size = Bytes.size();
        Program &Whole = SymbolAddress && Code ? *Code : Code.emplace(chipOf(STI), Bytes);
        Inst.addOperand(MCOperand::createImm(reinterpret_cast<intptr_t>(&Whole)));
        if (!SymbolAddress)
            return Success;
        const AmdilListingLine *Line = Whole.lineAt(Address - *SymbolAddress, false);
        Size = Line ? *SymbolAddress + Line->offset + Line->size - Address : 1;
        if (!Line)
            return Fail;
        if (Line->heading)
            Comments << Line->heading << '\n';
        Inst.addOperand(MCOperand::createImm(Line->offset));
        return Success;
    }
};

// Receives a finished file: text in `Style`, or else an object. `Owner` keeps its stream alive.
struct Streamer final : MCStreamer {
    std::shared_ptr<void> Owner;
    raw_ostream &Out;
    std::optional<AmdilStyle> Style;

    Streamer(MCContext &Context, raw_ostream &Out, std::optional<AmdilStyle> Style)
        : MCStreamer(Context), Out(Out), Style(Style) {}
    void emitInstruction(const MCInst &Inst, const MCSubtargetInfo &) override {
        printProgram(Inst, Style.value_or(AmdilStyle{}), Out);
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
                        Ours && Ours->Style ? &*Ours->Style : nullptr, &File);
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
MCStreamer *createStreamer(MCContext &Context, raw_ostream &Out, std::optional<AmdilStyle> Style,
                           std::unique_ptr<Owned> &Owner) {
    auto *Created = new Streamer(Context, Out, Style);
    Created->Owner = std::move(Owner);
    return Created;
}

void registerOutput(Target &T) {
    TargetRegistry::RegisterMCInstPrinter(
        T, [](const Triple &, unsigned Variant, const auto &...Info) -> MCInstPrinter * {
            if (Variant > AmdVariant)
                return nullptr;
            auto *Printer = new InstPrinter(Info...);
            Printer->UsesAmdSyntax = Variant == AmdVariant;
            return Printer;
        });
    TargetRegistry::RegisterMCCodeEmitter(
        T, [](const MCInstrInfo &, MCContext &) -> MCCodeEmitter * { return new CodeEmitter; });
    TargetRegistry::RegisterMCAsmBackend(
        T, [](const auto &...) -> MCAsmBackend * { return new AsmBackend; });
    TargetRegistry::RegisterAsmStreamer(
        T, [](MCContext &Context, auto Out, auto Printer, auto Emitter, auto) {
            AmdilStyle Style{Emitter != nullptr,
                             Printer && static_cast<InstPrinter &>(*Printer).UsesAmdSyntax};
            return createStreamer(Context, *Out, Style, Out);
        });
    TargetRegistry::RegisterELFStreamer(
        T, [](const Triple &, MCContext &Context, auto &&, auto &&Writer, auto &&) {
            return createStreamer(Context, static_cast<ELFObjectWriter &>(*Writer).OS, std::nullopt,
                                  Writer);
        });
}

} // namespace

bool amdil::wantsAmdSyntax(const MCTargetOptions &Options, LLVMContext &Context) {
    unsigned Variant = Options.OutputAsmVariant.value_or(0);
    if (Variant > AmdVariant ||
        any_of(Options.InstPrinterOptions, [](StringRef Option) { return Option != AmdOption; }))
        Context.emitError("the only other syntax is AMD's: --output-asm-variant=1 or -M amd");
    return Variant == AmdVariant || !Options.InstPrinterOptions.empty();
}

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
