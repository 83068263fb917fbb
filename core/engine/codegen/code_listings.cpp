// LLVM IR and assembly for reading, with the op of each instruction.

#include "core/engine/codegen/codegen.h"
#include "core/engine/codegen/finishing.h"
#include "core/engine/codegen/llvm_build.h"
#include "core/engine/execute/failure.h"
#include "core/engine/execute/program_module.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/queries/llvm_ir.h"

#include <llvm/IR/AssemblyAnnotationWriter.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/FormattedStream.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace passlens {
namespace {

/// Lists each instruction at its line while a module is printed.
class InstructionLister final : public llvm::AssemblyAnnotationWriter {
public:
  InstructionLister(const llvm::Module& module, const LineTable& lines) {
    for (const llvm::Function& function : module)
      for (const llvm::Instruction& instruction : llvm::instructions(function))
        if (const llvm::DebugLoc& place = instruction.getDebugLoc())
          subjects_[&instruction] = lines.subjectAt(place.getLine(), place.getCol());
  }

  void emitInstructionAnnot(const llvm::Instruction* instruction,
                            llvm::formatted_raw_ostream& stream) override {
    const Subject subject = subjects_.lookup(instruction);
    listed += {subject.op, {}, static_cast<int>(stream.getLine()) + 1, subject.source};
  }

  QList<ListedOp> listed;

private:
  llvm::DenseMap<const llvm::Instruction*, Subject> subjects_;
};

Listing listingOfLlvmIr(LlvmBuild& build) {
  const std::unique_ptr<llvm::Module> clone = llvm::CloneModule(build.module());
  InstructionLister lister(*clone, build.lines());
  llvm::StripDebugInfo(*clone);
  ByteStream text;
  clone->print(text, &lister);
  return {withShortLines(text.take()), lister.listed};
}

QByteArray withoutTabs(llvm::StringRef line) {
  constexpr qsizetype tabWidth = 8;
  QByteArray spaced;
  for (const char letter : line)
    spaced.append(letter == '\t' ? tabWidth - (spaced.size() % tabWidth) : 1,
                  letter == '\t' ? ' ' : letter);
  return spaced;
}

/// Keeps the instructions, their labels and LLVM's comments, and drops directives and data.
Listing listingOfAssembly(const QByteArray& assembly, const LineTable& lines) {
  Listing listing;
  Subject subject;
  bool isCode = true;
  int count = 0;
  for (const llvm::StringRef line :
       llvm::split(llvm::StringRef(assembly.constData(), assembly.size()), '\n')) {
    const auto [word, rest] = llvm::getToken(line);
    const bool isLabel = word.ends_with(':') && line.starts_with(word);
    if (word == ".loc") {
      const auto [number, afterNumber] = llvm::getToken(llvm::getToken(rest).second);
      subject = lines.subjectAt(toQString(number).toUInt(),
                                toQString(llvm::getToken(afterNumber).first).toUInt());
    } else if (llvm::is_contained({".text", ".data", ".bss", ".section"}, word)) {
      isCode = word == ".text" || rest.ltrim().starts_with(".text");
    }
    if (!isCode || word.empty() || (word.starts_with('.') && !isLabel) ||
        word.starts_with(".Ltmp") || word.starts_with(".Lfunc_") ||
        rest.ltrim().starts_with("-- ") || rest.ltrim().starts_with("kill: "))
      continue;
    listing.text += withoutTabs(line).sliced(line.starts_with('\t') ? 6 : 0) + '\n';
    ++count;
    if (line.starts_with('\t') && llvm::isAlpha(word.front()))
      listing.ops += {subject.op, {}, count, subject.source};
  }
  return listing;
}

QByteArray exportedCode(mlir::ModuleOp module, const protocol::Compile& job) {
  LlvmBuild build(module, job.options, LlvmBuild::Lines::Dropped);
  if (job.exported != BackendStage::LlvmIr)
    build.optimize();
  if (job.exported == BackendStage::Assembly)
    return build.emitCode(llvm::CodeGenFileType::AssemblyFile);
  ByteStream text;
  build.module().print(text, nullptr);
  return text.take();
}

} // namespace

Result<MachineCode> compileToListings(mlir::MLIRContext& context, const protocol::Compile& job) {
  try {
    const mlir::OwningOpRef<mlir::ModuleOp> loaded = loadProgram(context, job.bytecode);
    const mlir::ModuleOp module = innermostModuleOf(*loaded);
    MachineCode code{.finishedLowering = finishLowering(module)};
    declareElidedWeights(module);
    if (job.exported) {
      code.listings += {exportedCode(module, job)};
      return code;
    }
    detachLargeGlobals(module);
    LlvmBuild build(module, job.options, LlvmBuild::Lines::Followed);
    code.listings += listingOfLlvmIr(build);
    build.optimize();
    code.listings += listingOfLlvmIr(build);
    code.listings +=
        listingOfAssembly(build.emitCode(llvm::CodeGenFileType::AssemblyFile), build.lines());
    code.instructions = static_cast<int>(code.listings.last().ops.size());
    code.remarks = build.remarks();
    code.options = build.options();
    return code;
  } catch (const ExecutionFailure& failure) {
    return failure.error;
  }
}

} // namespace passlens
