#pragma once

#include "core/engine/execute/failure.h"

#include <deque>
#include <functional>
#include <map>
#include <unordered_map>

namespace passlens {

/// A memref, as compiled code passes it.
class Buffer {
public:
  explicit Buffer(qint64 unrankedDescriptor);

  Tensor read(const ElementType& type) const;
  /// The buffer must be contiguous and have the tensor's shape.
  void write(const Tensor& tensor) const;

private:
  char* data_;
  qint64 offset_;
  Shape shape_;
  Shape strides_;
};

/// The host side of a compiled program. The program calls its tasks by number, to run reference
/// kernels, to exchange tensors, and to report failures.
class Runtime {
public:
  using Words = std::array<qint64, 3>;
  using Task = std::function<qint64(const Words&)>;

  Runtime();

  qint64 add(Task task);

  /// Returns a slot of the running function. A slot holds a value that host ops use.
  Tensor& slot(int number) { return frames_.back()[number]; }
  void release(int number) { frames_.back().erase(number); }
  void enterFunction() { frames_.emplace_back(); }
  void leaveFunction() { frames_.pop_back(); }
  std::map<QString, Tensor>& variables() { return variables_; }

  /// Defines a global that the program only declares. The data lives as long as the runtime.
  void provide(const std::string& symbol, QByteArray data, bool isWritable);
  /// Defines a function through which the program passes a Buffer of one element type to a task.
  void declareTransfer(const std::string& name);
  const std::map<std::string, const void*>& symbols() const { return symbols_; }

  /// Calls `entry`, and rethrows the ExecutionFailure of a task that fails.
  void run(void (*entry)());

  /// The program calls this (i64, i64, i64, i64) -> i64 function for tasks that take no Buffer.
  static constexpr const char* taskFunction = "passlens_task";

private:
  static qint64 runTask(qint64 number, qint64 first, qint64 second, qint64 third);

  std::vector<Task> tasks_;
  std::deque<std::unordered_map<int, Tensor>> frames_;
  std::map<QString, Tensor> variables_;
  std::deque<QByteArray> globals_;
  std::map<std::string, const void*> symbols_;
  std::optional<ExecutionFailure> failure_;
};

} // namespace passlens
