#pragma once

#include "core/engine/execute/runtime.h"

#include <llvm/ADT/StringSet.h>
#include <mlir/IR/Builders.h>
#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// Builds the ops through which a program talks to its runtime.
class Glue : public mlir::ImplicitLocOpBuilder {
public:
  using Source = std::function<const Tensor&()>;
  using Sink = std::function<void(Tensor)>;

  Glue(mlir::ModuleOp module, Runtime& runtime);

  Runtime& runtime() const { return runtime_; }
  void moveBefore(mlir::Operation* op);
  void moveAfter(mlir::Operation* op);

  /// Builds a call to `task`, which takes up to three sign-extended integers and returns an i64.
  mlir::Value callTask(Runtime::Task task, mlir::ValueRange integers = {});
  /// Builds a check that stops the program with a failure of `op` if the i1 `isWrong` is true.
  void failIf(mlir::Value isWrong, mlir::Operation* op,
              std::function<QString(const Runtime::Words&)> predicate, mlir::ValueRange integers);

  /// Builds ops that pass `value` to `sink` at run time. A tensor or memref is copied whole, and a
  /// number or vector is sent one element at a time.
  void send(mlir::Value value, const Sink& sink);
  /// Builds ops that copy a tensor of this type from `source` at run time.
  mlir::Value receive(mlir::RankedTensorType type, const Source& source);
  /// Builds a tensor, memref, vector or number that holds `known`. The data is not copied, and the
  /// compiler cannot see its elements.
  mlir::Value refer(mlir::Type type, Tensor known);

private:
  void declare(llvm::StringRef name, mlir::TypeRange inputs, mlir::TypeRange results);
  mlir::Value referStrided(mlir::MemRefType type, const Tensor& known);
  mlir::Value word(qint64 number);
  mlir::Value asWord(mlir::Value number);
  void transfer(mlir::Value memref, std::function<void(const Buffer&)> use);

  mlir::ModuleOp module_;
  Runtime& runtime_;
  llvm::StringSet<> declared_;
};

} // namespace passlens
