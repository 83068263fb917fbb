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
  /// The buffer has the tensor's shape, and no gaps.
  void write(const Tensor& tensor) const;

private:
  char* data_;
  qint64 offset_;
  Shape shape_;
  Shape strides_;
};

/// The other half of a compiled program. That calls tasks here by number, to run the reference's
/// kernels, to take and give tensors, and to report what must not happen.
class Runtime {
public:
  using Words = std::array<qint64, 3>;
  using Task = std::function<qint64(const Words&)>;

  Runtime();

  qint64 add(Task task);

  /// Where a value of the function that is running stays while only kernels use it.
  Tensor& slot(int number) { return frames_.back()[number]; }
  void release(int number) { frames_.back().erase(number); }
  void enterFunction() { frames_.emplace_back(); }
  void leaveFunction() { frames_.pop_back(); }
  std::map<QString, Tensor>& variables() { return variables_; }

  /// Data for a global that the program only declares. It lives as long as this does.
  void provide(const std::string& symbol, QByteArray data, bool isWritable);
  /// A function of the program's that runs a task on a Buffer. There is one for each element type.
  void declareTransfer(const std::string& name);
  const std::map<std::string, const void*>& symbols() const { return symbols_; }

  /// Throws the failure of a task.
  void run(void (*entry)());

  /// The program's (i64, i64, i64, i64) -> i64 for all other tasks.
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
