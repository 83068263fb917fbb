#pragma once

#include "core/engine/codegen/llvm_build.h"
#include "core/engine/execute/jit.h"

#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/Object/ObjectFile.h>

namespace passlens {

/// An object file of one function, linked into this process.
class LoadedObject {
public:
  /// Adds a caller to a module that is already optimized, so the function stays as a back end would
  /// leave it. Then it emits and links the module. Throws an ExecutionFailure.
  LoadedObject(LlvmBuild& build, const std::string& entry, const Symbols& symbols);

  /// Runs the module's constructors.
  void initialize() const;
  /// Takes the address of each argument, and drops the result.
  void call(void** arguments) const;

  /// Hashes the code and its data, without the debug information.
  quint64 hash() const;
  uintptr_t codeBegin() const { return codeBegin_; }
  uintptr_t codeEnd() const { return codeBegin_ + code_.getSize(); }
  /// Counts the addresses by the place in the user's file that their instructions come from.
  std::map<Position, qint64> countBySource(const std::vector<uintptr_t>& addresses) const;

private:
  LineTable lines_;
  QByteArray bytes_;
  std::unique_ptr<llvm::object::ObjectFile> file_;
  llvm::object::SectionRef code_;
  std::unique_ptr<llvm::orc::LLJIT> jit_;
  uintptr_t codeBegin_ = 0;
  void (*caller_)(void**) = nullptr;
  void (*initializer_)(void**) = nullptr;
};

} // namespace passlens
