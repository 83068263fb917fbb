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

  /// Up to three integers, each with its sign extended, give one i64.
  mlir::Value callTask(Runtime::Task task, mlir::ValueRange integers = {});
  /// Stops the program with a failure of `op` if an i1 is set.
  void failIf(mlir::Value isWrong, mlir::Operation* op,
              std::function<QString(const Runtime::Words&)> predicate, mlir::ValueRange integers);

  /// A copy of a tensor or a memref goes to the runtime; a number or a vector, an element at a
  /// time.
  void send(mlir::Value value, const Sink& sink);
  /// A tensor of this type, copied from the runtime.
  mlir::Value receive(mlir::RankedTensorType type, const Source& source);
  /// A tensor, memref, vector or number that is known before the program runs, without a copy and
  /// without letting the compiler see its elements.
  mlir::Value refer(mlir::Type type, Tensor known);

private:
  void declare(llvm::StringRef name, mlir::TypeRange inputs, mlir::TypeRange results);
  mlir::Value word(qint64 number);
  mlir::Value asWord(mlir::Value number);
  void transfer(mlir::Value memref, std::function<void(const Buffer&)> use);

  mlir::ModuleOp module_;
  Runtime& runtime_;
  llvm::StringSet<> declared_;
};

} // namespace passlens
