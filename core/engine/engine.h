#pragma once

#include "core/engine/record/diagnostic_log.h"
#include "core/engine/record/recording.h"
#include "core/protocol/messages.h"

#include <functional>

namespace passlens {

/// One run of a pipeline on a file. It knows nothing of sockets or processes.
class Engine {
public:
  using Send = std::function<void(protocol::FromEngine)>;

  explicit Engine(protocol::Run request);

  /// Loads the file and runs the passes, sending the plan, each step, and the end.
  void run(const Send& send);

  /// About a step that has been sent. One other thread may call this while `run` goes on.
  protocol::Answer answer(const protocol::Question& question);

private:
  Result<Plan> plan() const;
  Result<> runSteps(const Send& send);
  Step load();
  Step runPass(StepIndex index, const PassSpec& pass);
  void loadDialectsOf(const Plan& plan);
  /// Counts the ops, and keeps the IR.
  void record(Step& step);
  QList<Diagnostic> diagnosticsOf(DiagnosticLog& log) const;

  protocol::Run request_;
  std::unique_ptr<mlir::MLIRContext> context_;
  mlir::FallbackAsmResourceMap externalResources_;
  Recording recording_;
  Lineage& lineage_ = recording_.lineage();
  /// The passes work on this one throughout. A clone has another order of uses, which can change
  /// what a pass does.
  mlir::OwningOpRef<mlir::ModuleOp> module_;
  int latestOpCount_ = 0;
};

} // namespace passlens
