#include "core/engine/codegen/llvm_build.h"

#include "core/engine/execute/failure.h"
#include "core/engine/execute/jit.h"
#include "core/engine/ir/qt_strings.h"
#include "core/recorder/diagnostic_log.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <mlir/Target/LLVMIR/Export.h>

#include <set>

namespace passlens {

/// Keeps the remarks that say why a loop is fast or slow. The others come by the thousand.
class LlvmBuild::Listener final : public llvm::DiagnosticHandler {
public:
  explicit Listener(LlvmBuild& build) : build_(build) {}

  bool isAnalysisRemarkEnabled(llvm::StringRef pass) const override {
    return pass == "loop-vectorize";
  }
  bool isMissedOptRemarkEnabled(llvm::StringRef pass) const override {
    return pass == "loop-vectorize" || pass == "regalloc";
  }
  bool isPassedOptRemarkEnabled(llvm::StringRef pass) const override {
    return pass == "loop-vectorize" || pass == "loop-unroll";
  }
  bool isAnyRemarkEnabled() const override { return true; }

  bool handleDiagnostics(const llvm::DiagnosticInfo& info) override {
    if (const auto* remark = llvm::dyn_cast<llvm::DiagnosticInfoOptimizationBase>(&info)) {
      const QString message = remark->isEnabled() ? messageOf(*remark) : QString();
      if (!message.isEmpty())
        build_.remarks_ += {Severity::Remark, subjectAt(remark->getLocation()), message};
    } else if (info.getSeverity() == llvm::DS_Error && build_.error_.isEmpty()) {
      ByteStream text;
      llvm::DiagnosticPrinterRawOStream printer(text);
      info.print(printer);
      build_.error_ = QString::fromUtf8(text.take()).simplified();
    }
    return true;
  }

private:
  Subject subjectAt(const llvm::DiagnosticLocation& place) const {
    return build_.lines_.subjectAt(place.getLine(), place.getColumn());
  }

  /// Returns an empty string for a routine remark.
  QString messageOf(const llvm::DiagnosticInfoOptimizationBase& remark) const {
    QString message = toQString(remark.getMsg());
    for (const auto& part : remark.getArgs()) {
      const Position source = subjectAt(part.Loc).source;
      if (part.Key == "Location")
        message.replace(toQString(part.Val),
                        source ? QString("line %1").arg(source.line) : "an unknown line");
    }
    // A pragma of C is no help here, and the register allocator's costs have no unit.
    static const QRegularExpression noise(
        R"(Use #pragma clang.*?separate loop|\. Enable vectorization of this loop with '#pragma.*|)"
        R"(\S+ total (folded )?\w+ cost|\d+ virtual registers copies)");
    message = message.remove(noise).simplified();
    if (remark.getPassName() == "regalloc")
      return message.contains("reloads") && message.endsWith("in loop")
                 ? "out of registers: " + message
                 : QString();
    return remark.getRemarkName() == "FullyUnrolled" ? QString() : message;
  }

  LlvmBuild& build_;
};

LlvmBuild::LlvmBuild(mlir::ModuleOp module, CodegenOptions options, Lines lines)
    : options_(std::move(options)) {
  context_.setDiagnosticHandler(std::make_unique<Listener>(*this));
  if (lines == Lines::Followed)
    lines_.annotate(module);
  DiagnosticLog log;
  module_ = mlir::translateModuleToLLVMIR(module, context_);
  if (const auto errors = log.takeErrors(); !module_)
    throw failureOf("the IR", {},
                    "cannot be translated to LLVM IR" +
                        (errors.empty() ? "" : ": " + toQString(errors.front().message)));
  if (module_->getTargetTriple().getArchName().empty())
    module_->setTargetTriple(hostMachine().getTargetTriple());
  makeMachine();
  module_->setDataLayout(machine_->createDataLayout());
}

LlvmBuild::~LlvmBuild() = default;

bool LlvmBuild::isForThisMachine() const {
  const llvm::Triple& host = hostMachine().getTargetTriple();
  return module_->getTargetTriple().getArch() == host.getArch() &&
         module_->getTargetTriple().getObjectFormat() == host.getObjectFormat();
}

void LlvmBuild::makeMachine() {
  llvm::InitializeAllTargetInfos();
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();
  const llvm::Triple triple = module_->getTargetTriple();
  std::string reason;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, reason);
  if (!target)
    throw failureOf("the IR", {}, "is for a target that LLVM lacks: " + toQString(triple.str()));
  const bool isNative = (options_.cpu.isEmpty() || options_.cpu == "native") && isForThisMachine();
  const std::string cpu = isNative ? hostMachine().getCPU() : options_.cpu.toStdString();
  // LLVM only warns of a name that it does not know, and aborts at a 32-bit processor.
  using Subtarget = std::unique_ptr<llvm::MCSubtargetInfo>;
  if (!isNative && !cpu.empty() &&
      (!Subtarget(target->createMCSubtargetInfo(triple, "", ""))->isCPUStringValid(cpu) ||
       (triple.getArch() == llvm::Triple::x86_64 &&
        !Subtarget(target->createMCSubtargetInfo(triple, cpu, ""))->checkFeatures("+64bit"))))
    throw ExecutionFailure{
        {QString("LLVM has no %1 processor named '%2'; llc -mcpu=help lists them")
             .arg(toQString(triple.getArchName()), options_.cpu)}};
  options_.cpu = cpu.empty() ? toQString(triple.getArchName()) : toQString(cpu);
  llvm::TargetOptions settings;
  settings.MCOptions.AsmVerbose = true;
  settings.UseInitArray = true;
  machine_.reset(target->createTargetMachine(
      triple, cpu, isNative ? hostMachine().getFeatures().getString() : "", settings,
      llvm::Reloc::PIC_, std::nullopt, static_cast<llvm::CodeGenOptLevel>(options_.optLevel)));
}

void LlvmBuild::optimize() {
  llvm::PipelineTuningOptions tuning;
  tuning.LoopUnrolling = tuning.LoopInterleaving = tuning.LoopVectorization =
      tuning.SLPVectorization = options_.optLevel >= 2;
  const std::array levels{llvm::OptimizationLevel::O0, llvm::OptimizationLevel::O1,
                          llvm::OptimizationLevel::O2, llvm::OptimizationLevel::O3};
  runStandardPipeline(*module_, *machine_, levels.at(options_.optLevel), tuning);
}

QByteArray LlvmBuild::emitCode(llvm::CodeGenFileType kind) {
  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  {
    // The passes flush their stream when they are destroyed.
    llvm::legacy::PassManager passes;
    passes.add(new llvm::TargetLibraryInfoWrapperPass(module_->getTargetTriple()));
    if (machine_->addPassesToEmitFile(passes, stream, nullptr, kind))
      error_ = "its target cannot write this kind of file";
    else
      passes.run(*module_);
  }
  if (!error_.isEmpty())
    throw failureOf("the IR", {}, "cannot be compiled: " + error_);
  return {bytes.data(), static_cast<qsizetype>(bytes.size())};
}

QList<Diagnostic> LlvmBuild::remarks() const {
  const QString bareRefusal = "loop not vectorized";
  std::set<std::pair<Position, QString>> seen;
  // A refusal without its reason says nothing beside one that has it.
  for (const Diagnostic& remark : remarks_)
    if (remark.message.startsWith(bareRefusal + ':'))
      seen.emplace(remark.subject.source, bareRefusal);
  QList<Diagnostic> distinct;
  for (const Diagnostic& remark : remarks_)
    if (seen.emplace(remark.subject.source, remark.message).second)
      distinct += remark;
  std::ranges::stable_sort(distinct, {}, [](const Diagnostic& one) { return one.subject.source; });
  return distinct;
}

} // namespace passlens
