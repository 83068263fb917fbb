#pragma once

#include "core/engine/codegen/call_arguments.h"
#include "core/engine/codegen/loaded_object.h"
#include "core/model/codegen/timing.h"

#include <QElapsedTimer>

namespace passlens {
namespace os {
class Sampler;
} // namespace os

/// A program's entry function as machine code, with its arguments, ready to be run many times.
class TimedFunction {
public:
  /// Throws an ExecutionFailure.
  TimedFunction(mlir::MLIRContext& context, const TimedProgram& timed, const InputChoice& inputs);

  /// Makes the first call, which shows what the function does to its inputs and to the heap.
  /// Returns its time.
  double callFirst();
  /// Returns the time of one call, in milliseconds. A quick function is called several times.
  double run(os::Sampler* sampler = nullptr);
  /// Returns false once the function has leaked too much that cannot be freed for it.
  bool canGoOn() const { return leakedBytes_ < 1 << 30; }
  /// Adds a note to the timing if the runs were too short for the clock.
  void noteShortRuns();
  /// Runs at least once, and until it has enough samples for the timing or the time is up.
  void profile(double mostMilliseconds);

  Timing timing;

private:
  Symbols provideGlobals(mlir::ModuleOp module);

  std::vector<AlignedBytes> globals_;
  std::optional<CallArguments> arguments_;
  std::optional<LoadedObject> object_;
  /// A function that can store a pointer in a global may want its memory in the next call.
  bool keepsMemory_ = false;
  bool writesInputs_ = true;
  int callsPerRun_ = 1;
  qint64 leakedBytes_ = 0;
  QElapsedTimer sinceOutput_;
};

} // namespace passlens
