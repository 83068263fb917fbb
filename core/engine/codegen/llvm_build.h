#pragma once

#include "core/engine/codegen/line_table.h"
#include "core/model/codegen/machine_code.h"

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace passlens {

/// One module on its way through LLVM, built as clang builds position-independent code from LLVM
/// IR. Every method may throw an ExecutionFailure.
class LlvmBuild {
public:
  enum class Lines { Followed, Dropped };

  /// Translates a program in the LLVM dialect, and changes its locations.
  LlvmBuild(mlir::ModuleOp module, CodegenOptions options, Lines lines);
  ~LlvmBuild();
  Q_DISABLE_COPY_MOVE(LlvmBuild)

  llvm::Module& module() { return *module_; }
  const LineTable& lines() const { return lines_; }
  /// The options have the processor's name filled in.
  const CodegenOptions& options() const { return options_; }
  bool isForThisMachine() const;

  /// Runs LLVM's standard pipeline.
  void optimize();
  /// This changes the module, and can be done once.
  QByteArray emitCode(llvm::CodeGenFileType kind);
  /// Returns the remarks so far, each once for an op of the user's file.
  QList<Diagnostic> remarks() const;

private:
  class Listener;

  void makeMachine();

  CodegenOptions options_;
  LineTable lines_;
  QList<Diagnostic> remarks_;
  QString error_;
  llvm::LLVMContext context_;
  std::unique_ptr<llvm::Module> module_;
  std::unique_ptr<llvm::TargetMachine> machine_;
};

} // namespace passlens
